"""The library: one method per command. Their machinery is imported lazily, so that a quick question starts quickly."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from datetime import date
from numbers import Integral
from typing import Any, Self, Unpack

from dbrec.dataset import Axis
from dbrec.engine.duck import Engine
from dbrec.engine.resources import DEFAULT_MEMORY_LIMIT
from dbrec.errors import require
from dbrec.models.catalog import CATALOG, DEFAULT_FOR_USERS
from dbrec.models.model import Model, Predictor
from dbrec.models.spelling import Spellings, parse_method, parse_methods
from dbrec.models.together import NO_RATINGS, check_feedback
from dbrec.reading.options import FileOptions, Hints, Source
from dbrec.result import Result
from dbrec.run import asking
from dbrec.run.runner import runner
from dbrec.serving import neighbors, recommend
from dbrec.serving.filters import Years, read_filters
from dbrec.serving.lookup import Id, Lookup, id_text, several
from dbrec.store.current import Store
lazy from dbrec.evaluation import run as running
lazy from dbrec.evaluation import saved
lazy from dbrec.evaluation.plot import check_picture, draw
lazy from dbrec.evaluation.protocols import Protocol
lazy from dbrec.evaluation.run import Evaluation
lazy from dbrec.evaluation.search import tune
lazy from dbrec.reading.reader import reader
lazy from dbrec.serving import predict
lazy from dbrec.serving.newcomer import own_ratings
lazy from dbrec.store.export import export
lazy from dbrec.store.fit import fit
lazy from dbrec.store.forget import forget
lazy from dbrec.store.load import load
lazy from dbrec.store.public import USUAL_MIN_RATERS, export_public
lazy from dbrec.store.queries import info, run_sql
lazy from dbrec.store.sample import sample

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
) -> Database:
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
        hints, title_hints = Hints(**options), Hints(table=titles_table, columns=titles_columns)
        with self._engine.operation(), runner(self._engine, spark, staging) as run:
            return load(
                self._store, run, sources, titles, hints, title_hints=title_hints, append=append, replace=replace
            )

    def info(self) -> Result:
        """The counts, scale and models of the database."""
        with self._engine.operation():
            return info(self._store)

    def methods(self) -> Result:
        """Every method, with its options and their defaults."""
        rows = [
            {"method": model.name, "kind": model.kind, "description": model.description, "options": model.option_values}
            for model in CATALOG.values()
        ]
        return Result.of_dicts(self._engine, rows)

    def sql(self, query: str) -> Result:
        """Run SQL on the file, macros included."""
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
        with self._engine.operation():
            return sample(self._store, path, users, items, seed, per_user)

    def fit(
        self, methods: Spellings = None, *, default: bool = False, spark: Any = None, staging: Path | None = None
    ) -> Result:
        """Store models and macros in the file: by default factors and up_next. Stale models are refitted.

        With `default`, these methods become what `predict` and `recommend` use.
        """
        wanted = parse_methods(methods)
        with self._engine.operation(), runner(self._engine, spark, staging) as run:
            return fit(self._store, run, wanted, default)

    def tune(self, minutes: float = 5, *, seed: int = 0, fit: bool = True) -> Result:
        """Search methods and options, and fit each winner as the default unless it is worse on unseen ratings."""
        with self._engine.operation():
            return tune(self._store, minutes, seed, fit)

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
        require(
            sum(each is not None for each in (user, pairs, fill)) == 1, "Give USER and ITEMs, or --pairs, or --fill."
        )
        require(user is not None or not several(items), "ITEMs go with USER, not with --pairs or --fill.")
        require(not show_sql or spark is None, "--show-sql prints DuckDB's SQL and runs nothing. Leave out --spark.")
        models, store, hints = parse_methods(methods), self._store, Hints(**options)
        for model in models:
            require(
                isinstance(model, Predictor),
                f"{model.name} ranks items and predicts no ratings. Use it with `dbrec recommend`.",
            )
        with self._engine.operation(), runner(self._engine, spark, staging) as run:
            models = models or [self._model(None, store.contents.predictor)]
            check_feedback(store.contents.dataset, models)
            models = predict.teachable(store, models, pairs is not None) if show_sql else models
            if user is not None:
                hints.check_used()
                plan = predict.about_user(
                    store, run, models, self._lookup.user(user), self._lookup.items(several(items))
                )
            elif pairs is not None:
                plan = predict.about_pairs(store, run, models, pairs, hints)
            else:
                plan = predict.about_fill(store, run, models, fill, hints)
            plan = plan.asking(rounded=round)
            return predict.as_sql(store, plan, models) if show_sql else predict.answer(run, plan, models)

    def recommend(
        self,
        user: Id | None = None,
        n: int = 10,
        *,
        rate: Mapping[Any, float] | None = None,
        rated_at: Mapping[Any, date | str] | None = None,
        ratings: Source | None = None,
        all: bool = False,
        into: str | None = None,
        method: str | None = None,
        genre: str | Iterable[str] | None = None,
        years: Years = None,
        among: Iterable[Id] | Source | None = None,
        exclude: Id | Iterable[Id] = (),
        **options: Unpack[FileOptions],
    ) -> Result:
        """The best unrated items for a user, for someone who would `rate` so, for a file of `ratings`, or for `all`.

        `rated_at` gives the times of `rate`. `into` stores the lists of all in a table of the file.
        """
        newcomer = rate is not None or ratings is not None
        require((user is not None) + newcomer + all == 1, "Say whose list: USER, --rate or --ratings, or --all.")
        require(all or into is None, "--into stores everyone's lists. Pass --all too.")
        require(rated_at is None or rate is not None, "rated_at gives the times of `rate`. Pass that too.")
        store, lookup, hints = self._store, self._lookup, Hints(**options)
        if ratings is None or isinstance(ratings, Mapping):
            hints.check_used()
        with self._engine.operation(), nullcontext() if into is None else store.changing():
            model = self._model(method, store.contents.ranker)
            request = recommend.ListRequest(model, _length(n), read_filters(lookup, genre, years, among, exclude))
            if all:
                return recommend.for_everyone(store, request, into)
            if user is not None:
                known = lookup.user(user)
                return recommend.for_one(store, request, lambda plan: asking.for_user(plan, known))

            history = own_ratings(lookup, rate, ratings, hints, rated_at or {})
            return recommend.for_one(store, request, lambda plan: asking.for_newcomer(plan, *history))

    def audience(self, item: Id, n: int = 10, *, method: str | None = None) -> Result:
        """The users who have not rated an item and are most likely to want it."""
        with self._engine.operation():
            model = self._model(method, self._store.contents.ranker)
            return recommend.audience(self._store, model, self._lookup.items([item])[0], _length(n))

    def similar(self, item: Id, n: int = 10, *, method: str | None = None) -> Result:
        """The items most like an item."""
        with self._engine.operation():
            model = self._comparing("item", method, self._store.contents.for_similar_items)
            return neighbors.nearest(self._store, model, self._lookup.items([item])[0], _length(n))

    def neighbors(self, user: Id, n: int = 10, *, method: str | None = None) -> Result:
        """The users most like a user."""
        with self._engine.operation():
            model = self._comparing("user", method, self._store.contents.as_fitted(DEFAULT_FOR_USERS))
            return neighbors.nearest(self._store, model, self._lookup.user(user), _length(n))

    def explain(self, user: Id, item: Id, *, method: str | None = None) -> Result:
        """What adds up to a prediction, or to a ranker's score. With no method, also why the item is listed."""
        with self._engine.operation():
            contents = self._store.contents
            model = self._model(method, contents.predictor or contents.ranker)
            ranker = None if method or model == contents.ranker else contents.ranker
            return neighbors.explain(self._store, self._lookup.user(user), self._lookup.items([item])[0], model, ranker)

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
    ) -> Evaluation:
        """Compare methods on held-out ratings. With `predictions`, `user` or `save`, the result has `.predictions`."""
        engine, store, models = self._engine, self._store, parse_methods(methods)
        picture = check_picture(plot) if plot else None
        require(save is None or save.strip(), "--save needs a name.")
        with engine.operation():
            if user is not None and train is None:
                user, items = self._lookup.user(user), self._lookup.items(several(items))
            chosen = [id_text(item) for item in several(items)]
            protocol = Protocol(
                test, fill, holdout, folds, given, last, after, None if user is None else id_text(user), chosen, seed
            )
            with (
                store.changing() if save else nullcontext(),
                runner(engine, spark, staging) as run,
                reader(engine, Hints(**options), run.spark) as files,
            ):
                plan, scale = (
                    (store.distinct(), store.scale) if train is None else running.from_files(engine, files, train)
                )
                models = models or running.usual_models(plan.dataset)
                rated = any(isinstance(model, Predictor) for model in models)
                require(rated or not predictions, "Rankers predict no ratings, so --predictions has nothing to give.")
                keeps = predictions or user is not None or save is not None
                evaluation, outcomes = running.evaluate(
                    run, files, plan, scale, running.Job(models, protocol, lists, _length(n), keeps)
                )
                if save and outcomes:
                    saved.save(store, save, evaluation, outcomes)
            if picture:
                draw(evaluation, models, picture)
            return evaluation

    def export(self, path: Path, *, public: bool = False, min_raters: int | None = None) -> Result:
        """Write a compact copy for apps to read, replacing an earlier one in a single step.

        A `public` one holds nothing about any user, and nothing learned of items with fewer than `min_raters` raters.
        """
        require(public or min_raters is None, "--min-raters needs --public.")
        with self._engine.operation():
            if public:
                return export_public(self._store, path, USUAL_MIN_RATERS if min_raters is None else min_raters)
            return export(self._store, path)

    def forget(self, *users: Id | Iterable[Id]) -> Result:
        """Remove users from the file and its bytes, refit its models, and name the exports that must be made again."""
        with self._engine.operation():
            return forget(self._store, sorted({id_text(user) for each in users for user in several(each)}))

    def _model(self, spelling: str | None, default: Model | None) -> Model:
        model = default if spelling is None else parse_method(spelling)
        require(model, NO_RATINGS)
        assert model
        check_feedback(self._store.contents.dataset, [model])
        return model

    def _comparing(self, axis: Axis, spelling: str | None, default: Model) -> Model:
        return self._model(spelling, default).along(axis)


def _length(n: int) -> int:
    require(isinstance(n, Integral) and n >= 1, "-n takes a whole number, 1 or more.")
    return min(int(n), 2**31)
