"""Shows who or what is similar, and why a prediction came out as it did."""

from dbrec.engine.templates import Plan
from dbrec.errors import require
from dbrec.methods.catalog import DEFAULT_PREDICTOR
from dbrec.methods.method import Axis, Method
from dbrec.pipeline import asking
from dbrec.pipeline.training import with_regularization
from dbrec.result import Result
from dbrec.serving.recommend import unstored
from dbrec.store.current import Store


def nearest(store: Store, axis: Axis, subject: str, length: int, method: Method) -> Result:
    require(method.has_neighbors, f"{method.name} has no neighbors. `dbrec methods` shows which methods do.")
    other = "`dbrec similar ITEM`" if axis == "user" else "`dbrec neighbors USER`"
    require(method.axis == axis, f"{method.name} compares {method.axis}s. Use it with {other}.")
    fit = store.contents.fit_of(method)
    if fit and (method.pruned or (length <= method.keep and store.fresh_rows_of(method))):
        store.note_if_stale(method)
        plan, rows = store.contents.plan_of(method, store.file.table)
    elif method.kind == "ranker":
        plan = unstored(store, method, DEFAULT_PREDICTOR)
        rows = plan.tables["ease"]
    else:
        plan, rows = _current(store, method), None
    return Result.fetch(store.engine, asking.nearest(plan, method, subject, length, rows).query("nearest"))


def explain(store: Store, user: str, item: str, method: Method) -> Result:
    require(method.name != "popular", "popular counts the ratings that are liked. See n_liked in item_stats.")
    rows = store.fresh_rows_of(method)
    if method.kind != "ranker":
        plan, stage = asking.for_method(_current(store, method), method, rows), "explanation"
    elif store.contents.fit_of(method):
        store.note_if_stale(method)
        plan, rows = store.contents.plan_of(method, store.file.table)
        plan, stage = plan.using(ease=str(rows)), "score_explanation"
    else:
        plan, stage = unstored(store, method, DEFAULT_PREDICTOR).swapping(targets="targets"), "score_explanation"
    return Result.fetch(store.engine, asking.about_item(asking.for_user(plan, user), item).query(stage))


def _current(store: Store, method: Method) -> Plan:
    return with_regularization(store.engine, store.current(), *method.regularization)
