"""Runs an evaluation, and ranks the methods with error bars."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from dbrec.dataset import Scale
from dbrec.engine.duck import Engine
from dbrec.engine.spark import Cluster
from dbrec.engine.templates import Plan
from dbrec.errors import require
from dbrec.evaluation.metrics import Sums, error_metrics, gaps_to_best, list_metrics
from dbrec.evaluation.protocols import Protocol, splits
from dbrec.evaluation.scoring import Score, score_lists, score_predictions
from dbrec.methods.method import Method
from dbrec.pipeline.training import ONE_STATEMENT, with_statistics, without_repeats
from dbrec.reading.options import Source
from dbrec.reading.reader import Reader
from dbrec.reading.scale import with_room
from dbrec.result import Result

LIST_COLUMNS = dict.fromkeys(("ndcg", "recall", "precision", "catalog_coverage"), "DOUBLE")
COLUMNS = {
    "method": "VARCHAR",
    "n": "BIGINT",
    **dict.fromkeys(("rmse", "mae", "coverage"), "DOUBLE"),
    **LIST_COLUMNS,
    "seconds": "DOUBLE",
    "best": "BOOLEAN",
    **dict.fromkeys(("gap_low", "gap_high"), "DOUBLE"),
    "verdict": "VARCHAR",
}


class Evaluation(Result):
    """One row per method."""

    protocol: str
    predictions: Result | None = None


@dataclass(frozen=True)
class Job:
    methods: Sequence[Method]
    protocol: Protocol
    lists: bool  # whether predictors make lists too
    length: int
    keeps_predictions: bool


def from_files(engine: Engine, files: Reader, train: Source) -> tuple[Plan, Scale]:
    ratings = files.ratings([train])
    allowed = ratings.scale if files.hints.scale else with_room(ratings.scale)
    plan = ONE_STATEMENT.using(source=ratings.table).setting(id_types=ratings.id_types, allowed=allowed)
    return without_repeats(engine, plan), ratings.scale


def evaluate(
    engine: Engine, files: Reader, plan: Plan, scale: Scale, job: Job, cluster: Cluster | None
) -> tuple[Evaluation, str | None]:
    """Test on the plan's `distinct_ratings`. Also returns the table of every prediction, if the job keeps them."""
    scores = {method: Score() for method in job.methods}
    listing = [method for method in job.methods if job.lists or method.kind == "ranker"]
    require(
        not listing or job.protocol.user is None,
        "--user compares predicted ratings. Test lists with --holdout or --last.",
    )
    outcomes = None
    for fold in splits(engine, files, plan, job.protocol, scale):
        if job.keeps_predictions and outcomes is None:
            outcomes = engine.create("outcomes", fold.query("no_outcomes"))
            release = engine.keep(outcomes)  # it must outlast the fold
        fold = with_statistics(cluster or engine, fold, scale)
        score_predictions(engine, fold, scores, outcomes, cluster)
        if listing:
            score_lists(engine, fold, scores, listing, job.length, cluster)
    columns = {name: kind for name, kind in COLUMNS.items() if listing or name not in LIST_COLUMNS}
    evaluation = Evaluation.of_dicts(engine, _rows(scores, job.protocol.seed), columns)
    evaluation.protocol = job.protocol.split[1]
    if outcomes:
        release()
        titled = plan.using(outcomes=outcomes).setting(titled="titles" in plan.tables)
        evaluation.predictions = Result.of_table(engine, engine.create("titled", titled.query("titled_outcomes")))
    return evaluation, outcomes


def _rows(scores: dict[Method, Score], seed: int) -> list[dict[str, Any]]:
    """Methods that made lists compete on nDCG, and the others on RMSE."""
    rows = {method: {"method": method.label, "seconds": score.seconds} for method, score in scores.items()}
    contests: dict[str, dict[Method, Sums]] = {"squared": {}, "ndcg": {}}
    for method, score in scores.items():
        if score.lists:
            lists = contests["ndcg"][method] = Sums.pooled(score.lists)
            rows[method] |= {"n": lists.n, "catalog_coverage": fmean(score.catalog_shares), **list_metrics(lists)}
        if score.errors:
            errors = Sums.pooled(score.errors)
            rows[method] |= error_metrics(errors)
            contests["squared"] |= {} if score.lists else {method: errors}
    for total, entrants in contests.items():
        for method, verdict in zip(entrants, _verdicts(list(entrants.values()), total, seed), strict=True):
            rows[method] |= verdict
    return list(rows.values())


def _verdicts(entrants: list[Sums], total: str, seed: int) -> list[dict[str, Any]]:
    if len(entrants) < 2:
        return [{"best": True, "verdict": "best"} for _ in entrants]
    best, gaps = gaps_to_best(entrants, total, seed)
    # One user's errors cannot be resampled, so they prove nothing about others.
    several = len(entrants[0].users) > 1
    return [
        {
            "best": at == best,
            "gap_low": float(low) if several else None,
            "gap_high": float(high) if several else None,
            "verdict": "best" if at == best else None if not several else "worse" if low > 1e-12 else "within noise",
        }
        for at, (low, high) in enumerate(gaps)
    ]
