"""Shows who or what is similar, and why a prediction or a score came out as it did."""

from dbrec.errors import require
from dbrec.models import together
from dbrec.models.model import Model, Predictor
from dbrec.result import Result
from dbrec.run import asking
from dbrec.run.runner import Runner
from dbrec.store.current import Store
from dbrec.store.macros import explaining


def nearest(store: Store, model: Model, subject: str, length: int) -> Result:
    """Along the model's axis. An item without ratings gets those of like genres and year."""
    engine, run = store.engine, Runner(store.engine)
    from_fit = model.needs_fit or (model.pruned and store.contents.has_tables_of(model))
    plan = store.plan_for(run, [model], stored_statistics=from_fit).of(model)
    if not from_fit and length > getattr(model, "keep", 0):  # more than a fit stores
        plan = plan.alone().without("ranked_neighbors")
    plan = together.prepare_queries(run, asking.for_neighbors(plan, subject, length), [model])
    found = Result.fetch(engine, plan.query("nearest"))
    if found or model.axis == "user":
        return found
    if not (found := Result.fetch(engine, plan.query("alike_by_genre"))):
        engine.notify(f"{model.label} finds nothing like item {subject}: it has too few ratings, or no genres or year.")
    return found


def explain(store: Store, user: str, item: str, model: Model, ranker: Model | None) -> Result:
    """With a fitted `ranker`, also why that lists the item."""
    require(
        isinstance(model, Predictor) or model.has_reasons,
        f"{model.name} counts the ratings that are liked. See n_liked in item_stats.",
    )
    ranker = ranker if ranker and store.contents.can_serve(ranker) else None
    plan = store.plan_for(Runner(store.engine), [*filter(None, (model, ranker))], stored_statistics=model.needs_fit)
    plan, stage = explaining(asking.about_item(asking.for_user(plan.of(model), user), item), ranker)
    return Result.fetch(store.engine, plan.query(stage))
