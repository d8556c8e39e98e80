"""Makes top-N lists for one person or for everyone, and finds the audience of an item."""

from collections.abc import Callable
from dataclasses import dataclass

from dbrec.engine.templates import Plan
from dbrec.models import together
from dbrec.models.model import Model, Predictor
from dbrec.result import Result
from dbrec.run import asking
from dbrec.run.runner import Runner
from dbrec.store.current import Store
from dbrec.store.stored_lists import check_name, put_lists
lazy from dbrec.run.lists import make_lists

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
class ListRequest:
    model: Model
    length: int
    filters: asking.Filters


def for_one(store: Store, request: ListRequest, whose: Callable[[Plan], Plan]) -> Result:
    engine, plan = store.engine, whose(_plan(store, request))
    predictor, arguments = plan.question.predictor, plan.question.arguments
    from_fits = (
        request.model.needs_fit and plan.owned is store.fitted.owned and not isinstance(request.model, Predictor)
    )
    if not from_fits or (predictor and not (predictor.needs_fit or (predictor.pruned and plan.tables_of(predictor)))):
        return Result.fetch(engine, together.prepare_lists(Runner(engine), plan).query("recommendations"))
    key = (request.model, request.length, *arguments)
    if key not in store.statements:
        store.statements[key] = plan.query("recommendations")
    query = store.statements[key]
    with engine.settings(disabled_optimizers=",".join(engine.optimizers - _WORTH_THEIR_TIME)):
        return Result.fetch(engine, query._replace(values={name: arguments[name] for name in query.values}))


def for_everyone(store: Store, request: ListRequest, into: str | None) -> Result:
    """The lists, or a report on the table that they were stored in."""
    if into is not None:
        check_name(store, into)
    lists = store.engine.create("lists", Plan().using(result=_unsorted_lists(store, request)).query("sorted_lists"))
    if into is None:
        return Result.of_table(store.engine, lists)
    return put_lists(store, into, lists, f"of {request.length} by {request.model.label}")


def audience(store: Store, model: Model, item: str, length: int) -> Result:
    engine, lists = store.engine, _unsorted_lists(store, ListRequest(model, 1, asking.Filters(among=[item])))
    users = engine.create("audience", Plan().using(result=lists).setting(length=length).query("audience"))
    if not (found := Result.of_table(engine, users)):
        engine.notify(f"Item {item} has no audience: nobody had rated it at the last load or fit, or everybody has.")
    return found


def _unsorted_lists(store: Store, request: ListRequest) -> str:
    run, plan = Runner(store.engine), store.distinct(_plan(store, request))
    if (predictor := plan.question.predictor) and predictor.pruned:
        plan = together.fit(run, plan, [predictor]).of(request.model)
    plan = asking.for_people(plan, plan.tables["source"]).asking(names_users=True)
    return make_lists(store.engine, together.prepare_lists(run, plan), "recommendations")


def _plan(store: Store, request: ListRequest) -> Plan:
    model = request.model
    predictor = model if isinstance(model, Predictor) else store.contents.predictor
    plan = store.plan_for(Runner(store.engine), [*filter(None, (model, predictor))], stored_statistics=model.needs_fit)
    return asking.for_list(plan.of(model), request.length, request.filters, predictor)
