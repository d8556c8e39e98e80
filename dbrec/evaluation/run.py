"""Runs an evaluation, and ranks the models with error bars."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from dbrec.dataset import Dataset, Scale
from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan
from dbrec.errors import require
from dbrec.evaluation.metrics import Sums, error_metrics, gaps_to_best, list_metrics
from dbrec.evaluation.protocols import Protocol, protocol_for_lists, splits
from dbrec.evaluation.scoring import Score, for_lists, score_lists, score_predictions, with_fits
from dbrec.models import together
from dbrec.models.catalog import CATALOG
from dbrec.models.model import Model, Predictor
from dbrec.reading.options import Source
from dbrec.reading.reader import Reader
from dbrec.reading.scale import with_room
from dbrec.result import Result
from dbrec.run.runner import Runner
from dbrec.run.statistics import with_statistics, without_repeats

USUAL_LENGTH = 10
LIST_COLUMNS = dict.fromkeys(("ndcg", "recall", "precision", "catalog_coverage", "top_100_share"), "DOUBLE")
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
    models: Sequence[Model]
    protocol: Protocol
    lists: bool  # whether predictors make lists too
    length: int
    keeps_predictions: bool


def usual_models(dataset: Dataset) -> list[Model]:
    names = ("popular", "trending", "up_next") if dataset.counts else ("baseline", "item_baseline", "factors")
    return [CATALOG[name] for name in names]


def from_files(engine: Engine, files: Reader, train: Source) -> tuple[Plan, Scale]:
    ratings = files.ratings([train])
    allowed = ratings.scale if files.hints.scale else with_room(ratings.scale)
    plan = Plan(Dataset(ratings.id_types, allowed, ratings.counts)).using(source=ratings.table)
    return without_repeats(engine, plan), ratings.scale


def evaluate(run: Runner, files: Reader, plan: Plan, scale: Scale, job: Job) -> tuple[Evaluation, str | None]:
    """Test on the plan's `distinct_ratings`. Also returns the table of every prediction, if the job keeps them."""
    engine, scores = run.engine, [Score(model) for model in job.models]
    together.check_feedback(plan.dataset, job.models)
    predicting = [score for score in scores if isinstance(score.model, Predictor)]
    listing = [score for score in scores if job.lists or not isinstance(score.model, Predictor)]
    require(listing or job.length == USUAL_LENGTH, "-n is the length of lists. Pass --lists, or name a ranker.")
    require(
        not listing or job.protocol.user is None,
        "--user compares predicted ratings. Test lists with --holdout or --last.",
    )
    of_lists = protocol_for_lists(engine, plan, job.protocol) if listing else job.protocol
    tests = [(job.protocol, predicting, []), (of_lists, [], listing)]
    if of_lists is job.protocol or job.lists or not predicting:
        tests = [(of_lists, predicting, listing)]
    outcomes = None
    for protocol, predicting, listing in tests:
        for fold in splits(engine, files, plan, protocol, scale, with_times=bool(listing)):
            files.check_options()
            if job.keeps_predictions and outcomes is None:
                outcomes = engine.create("outcomes", fold.query("no_outcomes"))
                release = engine.keep(outcomes)  # it must outlast the fold
            fold = with_statistics(run, fold, scale)
            fold = with_fits(run, fold, [each for each in scores if each in predicting + listing], bool(listing))
            if predicting:
                fold = engine.materialize(fold, "targets")
                together.note_strangers(engine, fold)
                score_predictions(run, fold, predicting, outcomes)
            if listing:
                score_lists(run, for_lists(run, fold.without("targets")), listing, job.length)
    columns = {name: kind for name, kind in COLUMNS.items() if listing or name not in LIST_COLUMNS}
    with engine.in_numpy() if len(scores) > 1 else nullcontext():
        evaluation = Evaluation.of_dicts(engine, compared(scores, job.protocol.seed), columns)
    evaluation.protocol = ", and for lists on ".join(protocol.split[1] for protocol, *_ in tests)
    if outcomes:
        release()
        titled = plan.using(outcomes=outcomes)
        evaluation.predictions = Result.of_table(engine, engine.create("titled", titled.query("titled_outcomes")))
    return evaluation, outcomes


def compared(scores: Sequence[Score], seed: int) -> list[dict[str, Any]]:
    """Models that made lists compete on nDCG, and the others on RMSE, unless all their answers were fallbacks."""
    rows: list[dict[str, Any]] = [{"method": score.model.label, "seconds": score.seconds} for score in scores]
    contests: dict[str, list[tuple[dict[str, Any], Sums]]] = {"squared": [], "ndcg": []}
    for row, score in zip(rows, scores, strict=True):
        if score.lists:
            lists = Sums.pooled(score.lists)
            shares = {"catalog_coverage": fmean(score.catalog_shares), "top_100_share": fmean(score.top_shares)}
            row |= {"n": lists.n, **shares, **list_metrics(lists)}
        if score.errors:
            errors = Sums.pooled(score.errors)
            row |= error_metrics(errors)
        if row.get("coverage") == 0:
            row |= {"best": False, "verdict": "predicted nothing"}
        elif score.lists:
            contests["ndcg"].append((row, lists))
        else:
            contests["squared"].append((row, errors))
    for total, entrants in contests.items():
        for (row, _), verdict in zip(entrants, _verdicts([sums for _, sums in entrants], total, seed), strict=True):
            row |= verdict
    return rows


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
