"""From ratings to the statistics that every method starts from."""

from dataclasses import dataclass, replace
from typing import Protocol

from dbrec.dataset import Scale
from dbrec.engine.duck import Engine, Row
from dbrec.engine.templates import Plan
from dbrec.errors import require
from dbrec.methods.catalog import DEFAULT_PREDICTOR
from dbrec.methods.method import Axis

STATISTICS = ("known_ratings", "known_users", "known_items")

# A pair join within this many ratings stays in the processor's cache, and runs at twice the speed.
TILE_SIZE = 2_000_000

# Left as they are, these switches give the plan for one small question in one statement.
ONE_STATEMENT = Plan().setting(
    tile_size=TILE_SIZE,
    by_topic=None,
    from_weights=False,
    sorted_votes=False,
    block=None,
    people_block=None,
    triangle=None,
    dense_rows=False,
    sorted_for_blocks=False,
    voters_only=False,
    stored_users=False,
    held_out=False,
    every_item=False,
    by_dimension=False,
    with_overlaps=False,
    reg_item=DEFAULT_PREDICTOR.reg_item,
    reg_user=DEFAULT_PREDICTOR.reg_user,
)


@dataclass(frozen=True)
class Summary:
    """The single numbers that describe a set of ratings. Templates take them as constants."""

    low: float
    high: float
    n_ratings: int
    n_users: int
    n_items: int
    most_by_user: int
    most_by_item: int
    mean: float
    variance: float = 0.0

    @property
    def scale(self) -> Scale:
        return Scale(self.low, self.high)

    def size(self, axis: Axis) -> int:
        return self.n_users if axis == "user" else self.n_items

    def most_ratings(self, axis: Axis) -> int:
        return self.most_by_user if axis == "user" else self.most_by_item


class Runner(Protocol):
    """DuckDB or a Spark cluster."""

    def materialize(self, plan: Plan, *stages: str) -> Plan: ...
    def first(self, plan: Plan, stage: str) -> Row: ...
    def upload(self, plan: Plan, stage: str) -> Plan: ...
    def download(self, plan: Plan, *stages: str) -> Plan: ...


def summary_of(plan: Plan) -> Summary:
    summary: Summary = plan.context["summary"]
    return summary


def without_repeats(engine: Engine, plan: Plan) -> Plan:
    """Ready the plan to read `distinct_ratings` from its `source`. Usually they are the same."""
    plan = engine.materialize(plan, "repeated_pairs")
    return plan if engine.count(plan.tables["repeated_pairs"]) else plan.using(distinct_ratings=plan.tables["source"])


def with_statistics(runner: Runner, plan: Plan, scale: Scale) -> Plan:
    """Number the plan's `training` ratings and compute their means, biases, IUF weights and norms."""
    plan = runner.materialize(runner.upload(plan.without(*STATISTICS), "training"), "user_numbers", "item_numbers")
    totals = runner.first(plan, "totals")
    require(totals[0], "No ratings are left to learn from.")
    plan = runner.materialize(plan.setting(summary=Summary(*scale, *totals)), "known_ratings")
    return _with_biases(runner, plan)


def with_regularization(runner: Runner, plan: Plan, reg_item: float, reg_user: float) -> Plan:
    if (reg_item, reg_user) == (plan.context["reg_item"], plan.context["reg_user"]):
        return plan
    numbered = plan.using(user_numbers=plan.tables["known_users"], item_numbers=plan.tables["known_items"])
    unbiased = numbered.without("item_biases", "known_users", "known_items")
    return _with_biases(runner, unbiased.setting(reg_item=reg_item, reg_user=reg_user))


def _with_biases(runner: Runner, plan: Plan) -> Plan:
    plan = runner.materialize(plan, "item_biases", "known_users", "known_items")
    (variance,) = runner.first(plan, "residual_variance")
    return runner.download(plan, *STATISTICS).setting(summary=replace(summary_of(plan), variance=variance))
