"""From ratings to the statistics that every model starts from."""

from dbrec.dataset import Scale, Summary
from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan
from dbrec.errors import require
from dbrec.run.runner import Runner

BIASES = ("known_users", "known_items")
STATISTICS = ("known_ratings", *BIASES)


def without_repeats(engine: Engine, plan: Plan) -> Plan:
    """Ready the plan to read `distinct_ratings` from its `source`. Usually they are the same."""
    plan = engine.materialize(plan, "repeated_pairs")
    return plan if engine.count(plan.tables["repeated_pairs"]) else plan.using(distinct_ratings=plan.tables["source"])


def with_statistics(run: Runner, plan: Plan, scale: Scale) -> Plan:
    """Number the plan's `training` ratings and compute their means, biases, IUF weights and norms."""
    engine, scale = run.engine, Scale(1.0, 1.0) if plan.dataset.counts else scale
    plan = engine.materialize(plan.without(*STATISTICS), "user_numbers", "item_numbers")
    totals = engine.first(plan, "totals")
    require(totals[0], "No ratings are left to learn from.")
    plan = plan.describing(summary=Summary(*scale, *totals), titles_are_live=False)
    return engine.materialize(plan, "known_ratings", "item_biases", *BIASES)


def with_biases(run: Runner, plan: Plan) -> Plan:
    """Give the plan's model the statistics under its own regularization, if that is not the usual one."""
    model = plan.model
    if model.regularization == plan.dataset.regularization or BIASES[0] in plan.tables_of(model):
        return plan
    numbered = plan.using(user_numbers=plan.tables["known_users"], item_numbers=plan.tables["known_items"])
    tables = run.engine.materialize(numbered.without("item_biases", *BIASES), "item_biases", *BIASES).tables
    return plan.owning(model.regularization, {stage: tables[stage] for stage in BIASES})
