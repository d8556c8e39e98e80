"""Makes top-N lists for one person or for everyone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dbrec.engine.templates import Plan
from dbrec.methods.catalog import DEFAULT_PREDICTOR
from dbrec.methods.method import Method
from dbrec.pipeline import asking
from dbrec.result import Result
from dbrec.store.current import Store
from dbrec.store.macros import list_plan

# Adds to a plan whose lists are wanted.
Audience = Callable[[Plan], Plan]
# On a list from stored models, DuckDB's other optimizers take longer than they save.
_WORTH_THEIR_TIME = {
    "build_side_probe_side",
    "cte_inlining",
    "filter_pushdown",
    "join_filter_pushdown",
    "top_n_window_elimination",
    "unused_columns",
}


@dataclass(frozen=True)
class Wish:
    ranker: Method
    length: int
    genre: str | None
    exclude: Sequence[str]


def for_one(store: Store, wish: Wish, audience: Audience) -> Result:
    engine, plan = store.engine, _plan(store, wish, audience, 1)
    skipped = engine.optimizers - _WORTH_THEIR_TIME if "fitted" in plan.tables else ()
    with engine.settings(disabled_optimizers=",".join(skipped)):
        return Result.fetch(engine, plan.query("recommendations"))


def for_everyone(store: Store, wish: Wish) -> Result:
    from dbrec.pipeline.lists import make_lists

    def everyone(plan: Plan) -> Plan:
        live = store.distinct()
        live = live.using(people=live.tables["source"]).swapping(queries="every_user", given="their_ratings")
        live = store.engine.materialize(live, "queries", "given")
        return plan.using(queries=live.tables["queries"], given=live.tables["given"]).setting(name_users=True)

    lists = make_lists(store.engine, _plan(store, wish, everyone, store.contents.summary.n_users), "recommendations")
    return Result.of_table(store.engine, store.engine.create("lists", Plan().using(lists=lists).query("sorted_lists")))


def _plan(store: Store, wish: Wish, audience: Audience, people: int) -> Plan:
    engine, contents, ranker = store.engine, store.contents, wish.ranker

    def listing(plan: Plan) -> Plan:
        return audience(asking.listing(plan, ranker, wish.length, wish.genre, list(wish.exclude)))

    if ranker.kind != "ranker":
        from dbrec.pipeline.lists import rank_by_prediction

        return rank_by_prediction(engine, listing(store.current()), ranker, store.fresh_rows())
    predictor = contents.as_fitted(DEFAULT_PREDICTOR)
    unfitted = [method for method in (ranker, predictor) if method.has_neighbors and not contents.fit_of(method)]
    if ranker.has_neighbors and ranker not in unfitted and (people == 1 or not unfitted):
        store.note_if_stale(ranker, predictor)
        return listing(list_plan(contents, ranker, store.file.table))
    return listing(unstored(store, ranker, predictor, people))


def unstored(store: Store, ranker: Method, predictor: Method, people: int = 1) -> Plan:
    """The list plan for current ratings, with whatever the file has no fresh fit of computed now."""
    from dbrec.pipeline.fitting import fit_rows
    from dbrec.pipeline.training import with_regularization

    plan = store.current()
    rows = {method: table for method in (ranker, predictor) if (table := store.fresh_rows_of(method))}
    needed = [
        method
        for method in ([ranker, predictor] if people > 1 else [ranker])
        if method.has_neighbors and method not in rows
    ]
    if needed:
        labels = " and ".join(method.label for method in needed)
        store.engine.notify(f"Fitting {labels} for this answer only. `dbrec fit` would store it.")
        rows |= fit_rows(store.engine, plan, needed)
    plan = with_regularization(store.engine, plan, *predictor.regularization)
    plan = asking.for_method(plan, predictor, rows.get(predictor)).swapping(targets="listed_targets")
    return plan.using(ease=rows[ranker]) if ranker in rows else plan
