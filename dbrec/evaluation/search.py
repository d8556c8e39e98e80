"""Searches methods and options on a validation split, and tests each winner on ratings that the search never saw."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from numbers import Real
from time import perf_counter
from typing import Any

from dbrec.dataset import Scale
from dbrec.engine.failures import plain_errors
from dbrec.engine.templates import Plan
from dbrec.errors import DbrecError, require
from dbrec.evaluation.protocols import Protocol, protocol_for_lists, splits
from dbrec.evaluation.run import USUAL_LENGTH, compared
from dbrec.evaluation.scoring import Score, for_lists, score_lists, score_predictions, with_fits
from dbrec.models import together
from dbrec.models.catalog import CATALOG, SEARCH_SPACES
from dbrec.models.model import Model, Predictor
from dbrec.models.spelling import parse_method, with_options
from dbrec.result import Result
from dbrec.run.runner import Runner
from dbrec.run.statistics import with_statistics
from dbrec.store.current import Store
from dbrec.store.fit import fit, usual_models

COLUMNS = {
    "goal": "VARCHAR",
    "role": "VARCHAR",
    "method": "VARCHAR",
    "trials": "INTEGER",
    **dict.fromkeys(("validation", "rmse", "ndcg", "gap_low", "gap_high"), "DOUBLE"),
    "verdict": "VARCHAR",
    "is_default": "BOOLEAN",
}
# Of the time. Rankers gain more from a search, and get the rest.
_PREDICTORS_SHARE = 0.25
# After the search come two tests and a fit, each on more ratings than a trial has.
_TRIALS_RESERVED = 3.5
# Where to start besides the default: what suits dense ratings, sparse ones, and fads.
_RANKERS = ("up_next", "up_next:reg=30:dropout=1", "trending", "ease")
_PREDICTORS = ("factors", "baseline", "item_baseline")
# A gain smaller than this share is not followed.
_LEAST_GAIN = 1e-4
# Fewer can leave a split empty.
_LEAST_RATINGS = 10


def tune(store: Store, minutes: float, seed: int, fits: bool) -> Result:
    require(isinstance(minutes, Real) and 0 < minutes < 1e6, "--minutes takes a number above 0.")
    started, run, chosen = perf_counter(), Runner(store.engine), []
    rows: dict[Model, dict[str, Any]] = {}
    require(
        store.fingerprint.n_rows >= _LEAST_RATINGS,
        f"Tuning needs at least {_LEAST_RATINGS} ratings: some to learn from, some to search on and some to test on.",
    )
    if fits:
        with store.changing():  # a file that cannot be written is refused now, not after the search
            pass
    for default in usual_models(store.contents):
        deadline = started + 60 * minutes * (_PREDICTORS_SHARE if isinstance(default, Predictor) else 1)
        model, compared_rows = _tune(run, store.distinct(), store.scale, default, deadline, seed)
        chosen.append(model)
        rows |= compared_rows
    if fits:
        fit(store, run, chosen, as_defaults=True)
    in_use = (store.contents.predictor, store.contents.ranker)
    return Result.of_dicts(
        store.engine, [row | {"is_default": model in in_use} for model, row in rows.items()], COLUMNS
    )


def _tune(
    run: Runner, plan: Plan, scale: Scale, default: Model, deadline: float, seed: int
) -> tuple[Model, dict[Model, dict[str, Any]]]:
    """The model to use in place of `default`, and a row for each of the two. The plan has `distinct_ratings`."""
    engine, ranks = run.engine, not isinstance(default, Predictor)
    protocol = protocol_for_lists(engine, plan, Protocol(seed=seed)) if ranks else Protocol(seed=seed)
    engine.notify(f"Searching {'rankers' if ranks else 'predictors'}, to be tested on {protocol.split[1]}.")
    with closing(splits(engine, None, plan, protocol, scale, with_times=ranks)) as folds:
        test = next(folds)
        rest = plan.using(distinct_ratings=engine.create("rest", test.query("training")))
        inner = (
            protocol_for_lists(engine, rest, Protocol(seed=seed + 1))
            if protocol.last
            else replace(protocol, seed=seed + 1)
        )
        with closing(splits(engine, None, rest, inner, scale, with_times=ranks)) as validations:
            started = perf_counter()
            judge = _judge(run, next(validations), scale, default)
            # What the trials share is computed twice more: for the test and for the fit.
            losses = _search(run, judge, default, deadline - 2 * (perf_counter() - started))
        winner = min(losses, key=losses.__getitem__)
        finalists, judge = list(dict.fromkeys([default, winner])), _judge(run, test, scale, default)
        scores = [judge(model) for model in finalists]
    with engine.in_numpy():
        rows = compared(scores, seed)
    chosen = winner if _loss(scores[-1]) <= _loss(scores[0]) else default
    return chosen, {
        model: row
        | {"goal": "lists" if ranks else "ratings", "trials": len(losses), "validation": abs(losses[model])}
        | {"role": " and ".join(role for role, each in (("default", default), ("winner", winner)) if each == model)}
        for model, row in zip(finalists, rows, strict=True)
    }


def _judge(run: Runner, fold: Plan, scale: Scale, default: Model) -> Callable[[Model], Score]:
    """Scores a model on the fold. Statistics, and the parts of the default, are computed once."""
    ranks, fold = not isinstance(default, Predictor), with_statistics(run, fold, scale)
    shared = [*default.family[:-1], *([] if ranks else [default])]
    fold = together.fit(run, fold, [model for model in shared if model.needs_fit])
    fold = for_lists(run, fold) if ranks else run.engine.materialize(fold, "targets")

    def judge(model: Model) -> Score:
        score = Score(model)
        with run.engine.scope():
            fitted = with_fits(run, fold, [score], ranks)
            score_lists(run, fitted, [score], USUAL_LENGTH) if ranks else score_predictions(run, fitted, [score])
        return score

    return judge


def _search(run: Runner, judge: Callable[[Model], Score], default: Model, deadline: float) -> dict[Model, float]:
    losses: dict[Model, float] = {}
    slowest = 0.0
    for model in _candidates(default, losses):
        if losses and perf_counter() + (1 + _TRIALS_RESERVED) * slowest > deadline:
            run.engine.notify("The time is up. More --minutes would try more.")
            break
        started = perf_counter()
        try:
            with plain_errors():
                losses[model] = _loss(judge(model))
        except DbrecError as error:
            if not losses:
                raise
            losses[model] = float("inf")
            run.engine.notify(f"Skipped {model.label}. {error}")
            continue
        slowest = max(slowest, perf_counter() - started)
        metric = "RMSE" if isinstance(model, Predictor) else "nDCG"
        run.engine.notify(f"Trial {len(losses)}: {metric} {abs(losses[model]):.4f} for {model.label}")
    return losses


def _candidates(default: Model, losses: dict[Model, float]) -> Iterator[Model]:
    """Some starts, a climb from the best, and blends. Each has its loss recorded before the next is chosen."""

    def untried(models: Sequence[Model]) -> Iterator[Model]:
        return (model for model in models if model not in losses)

    predicts = isinstance(default, Predictor)
    yield from untried([default, *map(parse_method, _PREDICTORS if predicts else _RANKERS)])
    # A start without options may lead now and still lose to a tuned one.
    best = min((model for model in losses if model.name in SEARCH_SPACES), key=losses.__getitem__)
    while True:
        for model in untried(_steps_from(best)):
            yield model
            if losses[model] < losses[best] - _LEAST_GAIN * abs(losses[best]):
                best = model
                break
        else:
            break
    best, *others = sorted((model for model in losses if model.name in CATALOG), key=losses.__getitem__)
    if predicts and (second := next((model for model in others if model.name != best.name), None)):
        yield from untried(
            [parse_method(f"{share}*{best.label} + {1 - share:.1f}*{second.label}") for share in (0.8, 0.6)]
        )


def _steps_from(model: Model) -> list[Model]:
    """One option at a time, to the next value down or up."""
    steps = []
    for name, values in SEARCH_SPACES[model.name].items():
        now = getattr(model, name)
        for value in [*[each for each in values if each < now][-1:], *[each for each in values if each > now][:1]]:
            steps.append(with_options(model, **{name: value}))
    return steps


def _loss(score: Score) -> float:
    return -score.lists[0].mean("ndcg") if score.lists else float(score.errors[0].mean("squared") ** 0.5)
