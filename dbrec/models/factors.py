"""Bayesian matrix factorization. numpy learns the items' factors, and SQL solves for a user from their history."""

from dataclasses import dataclass, replace
from typing import Self

from dbrec.dataset import Axis, Summary
from dbrec.engine.resources import Need
from dbrec.engine.templates import Plan, Tables
from dbrec.models.model import Predictor, option
from dbrec.run.runner import Runner
lazy from dbrec.run.factoring import learn_factors, solve_tastes


@dataclass(frozen=True)
class Factors(Predictor):
    k: int = option(20, int, 1, 100)
    features: int = option(48, int, 1, 200)
    rounds: int = option(12, int, 1, 200)
    seed: int = option(0, int)

    folder = kind = "factors"
    learns = has_neighbors = has_intervals = True

    def fit(self, run: Runner, plan: Plan) -> Tables:
        size = self.memory(plan.summary, 0).size
        return learn_factors(run.engine, plan, size)

    def prepare_queries(self, run: Runner, plan: Plan) -> Tables:
        question = plan.question
        if question.is_single and not (question.wants_neighbors and self.axis == "user"):
            return {}

        if question.wants_neighbors:
            return {"all_tastes": solve_tastes(run.engine, plan.asking(stored_users=True))}
        return {"tastes": solve_tastes(run.engine, plan)}

    def memory(self, summary: Summary, limit: float) -> Need:
        rows = summary.n_users + summary.n_items
        return Need(16 * summary.n_ratings + 4 * rows * (4 * self.features + 4 * self.k), "fit on a `dbrec sample`")

    def along(self, axis: Axis) -> Self:
        return replace(self, axis=axis)


FACTORS = Factors("factors", "Bayesian matrix factorization (default predictor once fitted)")
