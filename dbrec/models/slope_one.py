"""Slope One (Lemire and Maclachlan 2005): the user's mean, plus how the item is rated beside those that they rated."""

from dataclasses import dataclass

from dbrec.engine.templates import Plan, Tables
from dbrec.models.model import BiasedPredictor
from dbrec.run.matrix import Matrix
from dbrec.run.runner import Runner


@dataclass(frozen=True)
class SlopeOne(BiasedPredictor):
    folder = "slope_one"
    kind = "item-based"

    def prepare(self, run: Runner, plan: Plan) -> Tables:
        return run.tally(plan, Matrix(cells="differences", own="own_ratings"))
