"""The library: one method per command. Each imports its own machinery, so that a quick question starts quickly."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from datetime import date
from numbers import Integral
from typing import TYPE_CHECKING, Any, Self, Unpack

from dbrec.engine.duck import Engine
from dbrec.engine.resources import DEFAULT_MEMORY_LIMIT
from dbrec.engine.spark import Spark, cluster_for
from dbrec.errors import require
from dbrec.methods.catalog import CATALOG, DEFAULT_FOR_USERS, DEFAULT_PREDICTOR, DEFAULT_RANKER
from dbrec.methods.method import Method
from dbrec.methods.spelling import Spellings, parse_method, parse_methods
from dbrec.pipeline import asking
from dbrec.reading.options import FileOptions, Hints, Source
from dbrec.result import Result
from dbrec.serving import neighbors, recommend
from dbrec.serving.lookup import Id, Lookup, id_text
from dbrec.store.current import Store

if TYPE_CHECKING:
    from dbrec.evaluation.run import Evaluation

Path = str | os.PathLike[str]
DEFAULT_PATH = "ratings.duckdb"


def connect(
    path: Path = DEFAULT_PATH,
    *,
    memory_limit: str = DEFAULT_MEMORY_LIMIT,
    threads: int | None = None,
    force: bool = False,
    progress: bool = False,
    strict: bool = False,
    notify: Callable[[str], None] | None = None,
) -> "Database":
    """Use a database file, which `load` creates. It is open for writing only while a call writes.

    `force` starts work that is estimated to take very long. `strict` makes an unknown id an error instead of a
    fallback. `notify` receives the remarks that otherwise go to the `dbrec` logger.
    """
    return Database(Store(Engine(memory_limit, threads, progress, force, notify), path), strict)


class Database:
    def __init__(self, store: Store, strict: bool) -> None:
        self._store, self._engine, self._lookup = store, store.engine, Lookup(store, strict)

    @property
    def name(self) -> str:
        """The path, as it was given."""
        return self._store.file.name

    @property
    def exists(self) -> bool:
        with self._engine.operation():
            return self._store.file.exists

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Release the file. Results stay readable."""
        with self._engine.operation():
            self._store.close()

    def load(
        self,
        *sources: Source,
        titles: Source | None = None,
        titles_table: str | None = None,
        titles_columns: str | Sequence[str] | None = None,
        append: bool = False,
        replace: bool = False,
        spark: Any = None,
        staging: Path | None = None,
        **options: Unpack[FileOptions],
    ) -> Result:
        """Load ratings, and report what was understood."""
        from dbrec.store.load import load

        with self._engine.operation(), cluster_for(self._engine, Spark(spark, staging)) as cluster:
            hints, title_hints = Hints(**options), Hints(table=titles_table, columns=titles_columns)
            return load(
                self._store,
                sources,
                titles,
                hints,
                title_hints=title_hints,
                append=append,
                replace=replace,
                cluster=cluster,
            )

    def info(self) -> Result:
        """The counts, scale and models of the database."""
        from dbrec.store.queries import info

        with self._engine.operation():
            return info(self._store)

    def methods(self) -> Result:
        """Every method, with its options and their defaults."""
        rows = [
            {
                "method": method.name,
                "kind": f"{method.axis}-based" if method.kind == "neighbors" else method.kind,
                "description": method.description,
                "options": method.option_values,
            }
            for method in CATALOG.values()
        ]
        return Result.of_dicts(self._engine, rows)

    def sql(self, query: str) -> Result:
        """Run SQL on the file, macros included."""
        from dbrec.store.queries import run_sql

        with self._engine.operation():
            return run_sql(self._store, query)

    def sample(
        self,
        path: Path,
        *,
        users: int | None = None,
        items: int | None = None,
        seed: int = 0,
        per_user: Path | None = None,
    ) -> Result:
        """Draw users and items into a new database, and with `per_user` into a folder of one file each."""
        from dbrec.store.sample import sample

        with self._engine.operation():
            return sample(self._store, path, users, items, seed, per_user)

    def fit(self, methods: Spellings = None, *, spark: Any = None, staging: Path | None = None) -> Result:
        """Store models and macros in the file: by default item_baseline and ease. Stale models are refitted."""
        from dbrec.store.fit import fit

        wanted = parse_methods(methods)
        with self._engine.operation(), cluster_for(self._engine, Spark(spark, staging)) as cluster:
            return fit(self._store, wanted, cluster)

    def predict(
        self,
        user: Id | None = None,
        items: Id | Iterable[Id] = (),
        methods: Spellings = None,
        *,
        pairs: Source | None = None,
        fill: Source | None = None,
        round: bool = False,
        show_sql: bool = False,
        spark: Any = None,
        staging: Path | None = None,
        **options: Unpack[FileOptions],
    ) -> Result:
        """Predict a user's ratings of items, or `pairs`, or the gaps in a `fill`. `show_sql` gives the SQL instead."""
        from dbrec.serving import predict

        require(
            sum(each is not None for each in (user, pairs, fill)) == 1, "Give USER and ITEMs, or --pairs, or --fill."
        )
        wanted, store = parse_methods(methods), self._store
        for method in wanted:
            require(
                method.kind != "ranker",
                f"{method.name} ranks items and predicts no ratings. Use it with `dbrec recommend`.",
            )
        with self._engine.operation(), cluster_for(self._engine, Spark(spark, staging)) as cluster:
            wanted = wanted or [store.contents.as_fitted(DEFAULT_PREDICTOR)]
            if user is not None:
                Hints(**options).check_used()
                plan = predict.about_user(store, self._lookup.user(user), self._lookup.items(_several(items)))
            elif pairs is not None:
                plan = predict.about_pairs(store, pairs, Hints(**options), cluster)
            else:
                plan = predict.about_fill(store, fill, Hints(**options))
            return (
                predict.as_sql(store, plan, wanted, round)
                if show_sql
                else predict.answer(store, plan, wanted, round, cluster)
            )

    def recommend(
        self,
        user: Id | None = None,
        n: int = 10,
        *,
        rate: Mapping[Any, float] | None = None,
        ratings: Source | None = None,
        all: bool = False,
        method: str | None = None,
        genre: str | None = None,
        exclude: Id | Iterable[Id] = (),
        **options: Unpack[FileOptions],
    ) -> Result:
        """The best unrated items for a user, for someone who would `rate` so, for a file of `ratings`, or for `all`."""
        newcomer = rate is not None or ratings is not None
        require((user is not None) + newcomer + all == 1, "Say whose list: USER, --rate or --ratings, or --all.")
        store, lookup, hints = self._store, self._lookup, Hints(**options)
        if ratings is None or isinstance(ratings, Mapping):
            hints.check_used()
        with self._engine.operation():
            if genre is not None:
                lookup.check_genre(genre)
            wish = recommend.Wish(
                self._method(method, DEFAULT_RANKER), _length(n), genre, lookup.items(_several(exclude))
            )
            if all:
                return recommend.for_everyone(store, wish)
            if user is not None:
                return recommend.for_one(store, wish, lambda plan: asking.for_user(plan, lookup.user(user)))
            from dbrec.serving.newcomer import own_ratings

            history = own_ratings(lookup, rate, ratings, hints)
            return recommend.for_one(
                store, wish, lambda plan: asking.for_newcomer(plan, history.items, history.ratings)
            )

    def similar(self, item: Id, n: int = 10, *, method: str | None = None) -> Result:
        """The items most like an item."""
        with self._engine.operation():
            chosen = self._method(method, DEFAULT_PREDICTOR)
            return neighbors.nearest(self._store, "item", self._lookup.items([item])[0], _length(n), chosen)

    def neighbors(self, user: Id, n: int = 10, *, method: str | None = None) -> Result:
        """The users most like a user."""
        with self._engine.operation():
            chosen = self._method(method, DEFAULT_FOR_USERS)
            return neighbors.nearest(self._store, "user", self._lookup.user(user), _length(n), chosen)

    def explain(self, user: Id, item: Id, *, method: str | None = None) -> Result:
        """The neighbors behind a prediction. `base` plus the contributions is the prediction before clamping."""
        with self._engine.operation():
            chosen = self._method(method, DEFAULT_PREDICTOR)
            return neighbors.explain(self._store, self._lookup.user(user), self._lookup.items([item])[0], chosen)

    def evaluate(
        self,
        methods: Spellings = None,
        *,
        train: Source | None = None,
        test: Source | None = None,
        fill: Source | None = None,
        holdout: float | None = None,
        folds: int | None = None,
        given: int | None = None,
        last: int | None = None,
        after: str | date | None = None,
        user: Id | None = None,
        items: Id | Iterable[Id] = (),
        seed: int = 0,
        lists: bool = False,
        n: int = 10,
        predictions: bool = False,
        save: str | None = None,
        plot: Path | None = None,
        spark: Any = None,
        staging: Path | None = None,
        **options: Unpack[FileOptions],
    ) -> "Evaluation":
        """Compare methods on held-out ratings. With `predictions`, `user` or `save`, the result has `.predictions`."""
        from dbrec.evaluation import run, saved
        from dbrec.evaluation.plot import check_picture, draw
        from dbrec.evaluation.protocols import Protocol
        from dbrec.reading.reader import reader

        engine, store = self._engine, self._store
        wanted = parse_methods(methods) or [CATALOG["baseline"], DEFAULT_PREDICTOR]
        picture = check_picture(plot) if plot else None
        rated = any(method.kind != "ranker" for method in wanted)
        require(rated or not predictions, "Rankers predict no ratings, so --predictions has nothing to give.")
        require(save is None or save.strip(), "--save needs a name.")
        with engine.operation():
            if user is not None and train is None:
                user, items = self._lookup.user(user), self._lookup.items(_several(items))
            chosen = [id_text(item) for item in _several(items)]
            protocol = Protocol(
                test, fill, holdout, folds, given, last, after, None if user is None else id_text(user), chosen, seed
            )
            job = run.Job(wanted, protocol, lists, _length(n), predictions or user is not None or save is not None)
            with (
                store.changing() if save else nullcontext(),
                cluster_for(engine, Spark(spark, staging)) as cluster,
                reader(engine, Hints(**options), cluster) as files,
            ):
                known = (store.distinct(), store.scale) if train is None else run.from_files(engine, files, train)
                evaluation, outcomes = run.evaluate(engine, files, *known, job, cluster)
                if save and outcomes:
                    saved.save(store, save, evaluation, outcomes)
            if picture:
                draw(evaluation, wanted, picture)
            return evaluation

    def export(self, path: Path) -> Result:
        """Write a compact copy for apps to read, replacing an earlier one in a single step."""
        from dbrec.store.export import export

        with self._engine.operation():
            return export(self._store, path)

    def forget(self, *users: Id | Iterable[Id]) -> Result:
        """Remove users from the file and its bytes, refit its models, and name the exports that must be made again."""
        from dbrec.store.forget import forget

        with self._engine.operation():
            return forget(self._store, sorted({id_text(user) for each in users for user in _several(each)}))

    def _method(self, spelling: str | None, default: Method) -> Method:
        return parse_method(spelling) if spelling else self._store.contents.as_fitted(default)


def _several(ids: Id | Iterable[Id]) -> list[Id]:
    return list(ids) if isinstance(ids, Iterable) and not isinstance(ids, str) else [ids]


def _length(n: int) -> int:
    require(isinstance(n, Integral) and n >= 1, "-n takes a whole number, 1 or more.")
    return min(int(n), 2**31)
