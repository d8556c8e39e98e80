"""The lists that are the same for everyone, which any other must beat."""

from dataclasses import dataclass

from dbrec.engine.templates import Plan, Tables
from dbrec.models.model import Ranker
from dbrec.run.runner import Runner


@dataclass(frozen=True)
class Popular(Ranker):
    folder = "popular"


@dataclass(frozen=True)
class Trending(Popular):
    folder = "trending"
    learns = True

    def fit(self, run: Runner, plan: Plan) -> Tables:
        return {"recency": run.engine.create("recency", plan.query("recency"))}
