"""Scores methods on one fold: their predictions of its ratings, or their lists against its liked items."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from time import perf_counter

import numpy as np

from dbrec.engine.duck import Engine
from dbrec.engine.spark import Cluster
from dbrec.engine.templates import Plan, statement
from dbrec.errors import require
from dbrec.evaluation.metrics import Sums, error_sums, list_sums
from dbrec.methods.method import Method
from dbrec.pipeline import asking
from dbrec.pipeline.fitting import fit_rows
from dbrec.pipeline.lists import make_lists, rank_by_prediction
from dbrec.pipeline.predictions import predict
from dbrec.pipeline.training import summary_of


@dataclass
class Score:
    """What one method has gathered over the folds so far."""

    errors: list[Sums] = field(default_factory=list)
    lists: list[Sums] = field(default_factory=list)
    catalog_shares: list[float] = field(default_factory=list)
    seconds: float = 0.0


def score_predictions(
    engine: Engine, plan: Plan, scores: dict[Method, Score], outcomes: str | None, cluster: Cluster | None
) -> None:
    """With a table of `outcomes`, every prediction is added to it."""
    methods = [method for method in scores if method.kind != "ranker"]
    if not methods:
        return
    tested = engine.arrays(plan.query("actuals"))
    users, position = np.unique(tested["user_key"], return_inverse=True)
    for method, (ready, seconds) in predict(
        engine, plan.setting(with_overlaps=bool(outcomes)), methods, None, cluster
    ).items():
        started = perf_counter()
        found = engine.arrays(ready.query("predicted"))
        at = found["target_no"]
        scores[method].errors.append(
            error_sums(users, position[at], tested["actual"][at], found["prediction"], found["covered"])
        )
        scores[method].seconds += seconds + perf_counter() - started
        if outcomes:
            engine.run(statement("insert", outcomes, ready.setting(label=method.label).query("outcomes")))


def score_lists(
    engine: Engine,
    plan: Plan,
    scores: dict[Method, Score],
    methods: Sequence[Method],
    length: int,
    cluster: Cluster | None,
) -> None:
    plan = engine.materialize(plan, "relevant")
    require(engine.count(plan.tables["relevant"]), "No tested rating counts as liked, so lists have nothing to find.")
    history = "list_histories" if plan.context["stored_users"] else "revealed"
    plan = (
        plan.using(people=plan.tables["relevant"])
        .setting(stored_users=False)
        .swapping(queries="every_user", given=history)
    )
    plan = engine.materialize(plan, "queries", "given")
    wanted = engine.arrays(plan.query("relevant_counts"))
    started = perf_counter()
    models = fit_rows(engine, plan, [method for method in methods if method.pruned], cluster)
    fitting = (perf_counter() - started) / max(len(models), 1)
    for method in methods:
        started = perf_counter()
        with engine.scope():
            listed = asking.listing(plan, method, length, None, [])
            if method.kind != "ranker":
                listed = rank_by_prediction(engine, listed, method, models, cluster)
            elif method in models:
                listed = listed.using(ease=models[method])
            rows = engine.arrays(listed.using(chosen=make_lists(engine, listed, "chosen")).query("hits"))
        hit, score = rows["hit"], scores[method]
        score.lists.append(
            list_sums(wanted["user_key"], wanted["n_relevant"], rows["query_no"][hit], rows["rank"][hit], length)
        )
        score.catalog_shares.append(len(np.unique(rows["item_no"])) / summary_of(plan).n_items)
        score.seconds += perf_counter() - started + (fitting if method in models else 0)
