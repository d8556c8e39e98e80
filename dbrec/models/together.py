"""Fits and asks several models at once, sharing the work that they have in common."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from time import perf_counter

from dbrec.dataset import Dataset
from dbrec.engine.duck import Engine
from dbrec.engine.resources import check_fits, numpy_bytes
from dbrec.engine.templates import Plan
from dbrec.errors import require
from dbrec.models.model import Model, Predictor, Prepared
from dbrec.run.runner import Runner
from dbrec.run.statistics import with_biases
lazy from dbrec.run.blocks import check_effort, in_words

# A predictor's list stores a prediction for every user and item, at about this many pair rows' work each.
_PREDICTION_COST = 480
NO_RATINGS = (
    "This file holds counts, so it has no rating to predict. Ask for lists: up_next, ease, trending or popular."
)


class Clock(dict[Model, float]):
    """The seconds spent on each model. Shared work is split among the models that shared it."""

    def add(self, model: Model, seconds: float) -> None:
        self[model] = self.get(model, 0) + seconds

    def of(self, model: Model) -> float:
        return sum(self.get(member, 0) for member in model.family)


def members(models: Iterable[Model]) -> list[Model]:
    """The models and their parts, each once, parts first."""
    return list(dict.fromkeys(member for model in models for member in model.family))


def check_feedback(dataset: Dataset, models: Iterable[Model]) -> None:
    require(not dataset.counts or not any(isinstance(model, Predictor) for model in models), NO_RATINGS)


def note_strangers(engine: Engine, plan: Plan) -> None:
    """A few are normal in a file. Many suggest the wrong file, or titles in place of ids."""
    total, *counts = engine.first(plan, "strangers") if "asked" in plan.tables else (0, 0, 0)
    for count, kind in zip(counts, ("a user with no known ratings", "an unknown item id"), strict=True):
        if count > total / 4:
            engine.notify(f"{count:,} of the {total:,} pairs name {kind}, so methods have little to go on there.")


def with_own_biases(run: Runner, plan: Plan, models: Iterable[Model]) -> Plan:
    for member in members(models):
        plan = with_biases(run, plan.of(member)).of(plan.model)
    return plan


def fit(run: Runner, plan: Plan, learners: Iterable[Model], clock: Clock | None = None) -> Plan:
    """The plan with the tables of these models, of which it may have some already. Parts must come first."""
    missing = {model.basis: model for model in learners if model.learns and model.basis not in plan.owned}
    for model in missing.values():
        if need := model.memory(plan.summary, numpy_bytes(run.engine.limit)):
            check_fits(f"Fitting {model.label}", need, run.engine.limit)
    plan = with_own_biases(run, plan, missing.values())
    for team in _teams(plan, missing.values()):
        for model, tables in _timed(type(team[0]).fit_together, run, plan, team, clock):
            plan = plan.owning(model.basis, tables)
    return plan


def predict(run: Runner, plan: Plan, models: Sequence[Model], clock: Clock | None = None) -> Plan:
    """The plan in which each model's `predictions` of the `targets` are cheap to read."""
    engine, asked = run.engine, members(models)
    plan = with_own_biases(run, engine.materialize(plan, "targets"), asked)
    if not plan.question.stored_users:
        for model in {model.regularization: model for model in asked}.values():
            tables = engine.materialize(plan.of(model), "history", "profiles").tables
            plan = plan.owning(model.regularization, {stage: tables[stage] for stage in ("history", "profiles")})
    plan = prepare_queries(run, plan, asked, clock)
    for team in _teams(plan, asked):
        for model, tables in _timed(type(team[0]).prepare_together, run, plan, team, clock):
            plan = plan.owning(model, tables)
    return plan


def prepare_queries(run: Runner, plan: Plan, models: Iterable[Model], clock: Clock | None = None) -> Plan:
    for model in members(models):
        started = perf_counter()
        plan = plan.owning(model, model.prepare_queries(run, plan.of(model)))
        if clock is not None:
            clock.add(model, perf_counter() - started)
    return plan


def prepare_lists(run: Runner, plan: Plan, clock: Clock | None = None) -> Plan:
    """The plan in which its model's lists are cheap to make. For a predictor that takes every unrated item's rating."""
    engine, model, question = run.engine, plan.model, plan.question
    if question.is_single and not isinstance(model, Predictor):
        return plan
    plan = engine.materialize(plan, "queries", "given")
    if not isinstance(model, Predictor):
        return prepare_queries(run, plan, filter(None, (model, question.predictor)), clock)

    plan = engine.materialize(plan, "allowed_items")
    targets = engine.count(plan.tables["queries"]) * engine.count(plan.tables["allowed_items"])
    job = f"Ranking by {model.label} makes {in_words(targets)} predictions"
    check_effort(engine, targets * _PREDICTION_COST, job, "Rank by up_next, ask for fewer users")
    plan = predict(run, plan.asking(every_item=True).swapping(targets="unrated_targets"), [model], clock).of(model)
    return plan.owning(model, {"predictions": engine.create("predictions", plan.query("predictions"))})


def _teams(plan: Plan, models: Iterable[Model]) -> list[list[Model]]:
    teams: dict[Hashable, list[Model]] = {}
    for model in models:
        teams.setdefault(model.team(plan), []).append(model)
    return list(teams.values())


def _timed(
    work: Callable[[Runner, Plan, list[Model]], dict[Model, Prepared]],
    run: Runner,
    plan: Plan,
    team: list[Model],
    clock: Clock | None,
) -> list[tuple[Model, dict[str, str]]]:
    started = perf_counter()
    done = work(run, plan.of(team[0]), team)
    for model, (_, seconds) in done.items():
        if clock is not None:
            clock.add(model, (perf_counter() - started) / len(team) if seconds is None else seconds)
    return [(model, dict(each.tables)) for model, each in done.items()]
