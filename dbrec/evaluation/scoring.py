"""Scores models on one fold: their predictions of its ratings, or their lists against its liked items."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from time import perf_counter

import numpy as np

from dbrec.engine.templates import Plan, statement
from dbrec.errors import require
from dbrec.evaluation.metrics import Sums, error_sums, list_sums
from dbrec.models import together
from dbrec.models.model import Model
from dbrec.run import asking
from dbrec.run.lists import make_lists
from dbrec.run.runner import Runner

MOST_RATED = 100


@dataclass(eq=False)
class Score:
    """What one model has gathered over the folds so far."""

    model: Model
    errors: list[Sums] = field(default_factory=list)
    lists: list[Sums] = field(default_factory=list)
    catalog_shares: list[float] = field(default_factory=list)
    top_shares: list[float] = field(default_factory=list)
    seconds: float = 0.0


def with_fits(run: Runner, plan: Plan, scores: Sequence[Score], for_lists: bool) -> Plan:
    """Fit what must be fitted. Lists ask about every item, so they gain from stored neighbors too."""
    clock, members = together.Clock(), together.members(score.model for score in scores)
    plan = together.fit(run, plan, [each for each in members if each.needs_fit or (for_lists and each.pruned)], clock)
    for score in scores:
        score.seconds += clock.of(score.model)
    return plan


def score_predictions(run: Runner, plan: Plan, scores: Sequence[Score], outcomes: str | None = None) -> None:
    """With a table of `outcomes`, every prediction is added to it."""
    engine, clock = run.engine, together.Clock()
    tested = engine.arrays(plan.query("actuals"))
    users, position = np.unique(tested["user_key"], return_inverse=True)
    plan = together.predict(run, plan.asking(with_overlaps=bool(outcomes)), [score.model for score in scores], clock)
    for score in scores:
        started, ready = perf_counter(), plan.of(score.model)
        found = engine.arrays(ready.query("predicted"))
        at = found["target_no"]
        score.errors.append(
            error_sums(users, position[at], tested["actual"][at], found["prediction"], found["covered"])
        )
        score.seconds += clock.of(score.model) + perf_counter() - started
        if outcomes:
            engine.run(statement("insert", outcomes, ready.query("outcomes")))


def for_lists(run: Runner, plan: Plan) -> Plan:
    """Ask for the list of each user who has something to find."""
    plan = run.engine.materialize(plan, "relevant")
    require(
        run.engine.count(plan.tables["relevant"]), "No tested rating counts as liked, so lists have nothing to find."
    )
    history = "their_ratings" if plan.question.stored_users else "revealed"
    return run.engine.materialize(asking.for_people(plan, plan.tables["relevant"], history), "queries", "given")


def score_lists(run: Runner, plan: Plan, scores: Sequence[Score], length: int) -> None:
    engine = run.engine
    wanted = engine.arrays(plan.query("relevant_counts"))
    for score in scores:
        started = perf_counter()
        with engine.scope():
            listed = together.with_own_biases(run, plan, [score.model]).of(score.model)
            listed = together.prepare_lists(run, asking.for_list(listed, length, asking.Filters()))
            rows = engine.arrays(listed.using(chosen=make_lists(engine, listed, "chosen")).query("hits"))
        hit = rows["hit"]
        score.lists.append(
            list_sums(wanted["user_key"], wanted["n_relevant"], rows["query_no"][hit], rows["rank"][hit], length)
        )
        score.catalog_shares.append(len(np.unique(rows["item_no"])) / plan.summary.n_items)
        score.top_shares.append(np.count_nonzero(rows["item_no"] < MOST_RATED) / max(len(hit), 1))
        score.seconds += perf_counter() - started
