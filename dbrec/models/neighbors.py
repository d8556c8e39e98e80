"""The neighborhood methods: similar users, or similar items, vote on a rating."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Literal, Self

from dbrec.engine.templates import Plan
from dbrec.models.model import BILLION, BiasedPredictor, Option, Prepared, option
from dbrec.run.asking import for_whole_matrix
from dbrec.run.matrix import Arrays, Matrix, Task
from dbrec.run.runner import Runner
lazy from dbrec.numerics.dimensions import weigh_dimensions

# What a user's own similarity may read.
SUMS = ("overlap", "xy", "xx", "yy", "abs_gap", "squared_gap")
# The files in sql/similarity: the sums that each reads, and its formula for --show-sql.
_OF_ONE = ", or if the overlap is 1: scale / (rating_gap + smoothing)"
_SIMILARITIES = {
    "cosine": ("xy xx yy rating_gap", "cosine = Σxy / {shared}{scaled}" + _OF_ONE),
    "pearson": ("xy xx yy", "Pearson correlation = Σxy / {shared}, if the overlap is more than 1"),
    "adjusted_cosine": ("xy xx yy rating_gap", "adjusted cosine = Σxy / {shared}" + _OF_ONE),
    "whole_cosine": ("xy", "cosine of the whole vectors = Σxy / ({whole})"),
    "euclidean": ("squared_gap", "similarity = 1 / (1 + √Σ(x − y)²)"),
    "manhattan": ("abs_gap", "similarity = 1 / (1 + Σ|x − y| / overlap)"),
}


@dataclass(frozen=True)
class Neighbors(BiasedPredictor):
    similarity: str = "cosine"
    center: Literal["none", "user", "item", "baseline"] = "none"
    scaled: bool = False  # times log10 of the overlap
    only_positive: bool = False
    half: bool = False  # the closer half vote, instead of the best k
    prunes: bool = False

    k: int | None = option(None, int, 1, 100_000, refits=False)
    iuf: bool = option(False, bool)
    amplify: float = option(1.0, float, 0, 20, refits=False)
    per_dimension: bool = option(False, bool, refits=False)
    min_overlap: int = option(1, int, 1)
    min_neighbors: int = option(1, int, 1, refits=False)
    smoothing: float = option(1.05, float, 0.001, 1000)
    single_overlap_scale: float = option(1.0, float, 0, 1000)
    shrink: float = option(0.0, float)
    damping: float = option(0.0, float, refits=False)
    keep: int = option(300, int, 1, 100_000)
    weight: str | None = option(None, str)  # the user's own expression, in place of the similarity

    folder = "neighbors"
    learns = has_neighbors = has_overlaps = True
    shared_columns: ClassVar = {
        "deviation": "center",
        **dict.fromkeys(("entry", *SUMS[1:], "rating_gap", "x_norm", "y_norm"), "space"),
        "similarity": "measure",
        **dict.fromkeys(("total_vote", "total_weight", "n_votes", "total_overlap"), "label"),
    }

    @property
    def kind(self) -> str:  # type: ignore[override]
        return f"{self.axis}-based"

    @property
    def needs_fit(self) -> bool:
        return False

    @property
    def pruned(self) -> bool:
        return self.prunes

    @property
    def positive(self) -> bool:
        return self.only_positive

    @property
    def options(self) -> dict[str, Option]:
        formula = None if self.weight else self.similarity
        applies = {
            **dict.fromkeys(("k", "amplify", "per_dimension"), not self.half),
            **dict.fromkeys(("smoothing", "single_overlap_scale"), formula in ("cosine", "adjusted_cosine")),
            "iuf": self.axis == "user",
            "shrink": formula not in (None, "euclidean", "manhattan"),
            "damping": self.center != "none",
        }
        return {name: each for name, each in super().options.items() if applies.get(name, True)}

    @classmethod
    def fit_together(cls, run: Runner, plan: Plan, models: Sequence[Self]) -> dict[Self, Prepared]:
        plan = for_whole_matrix(_with_variance(run, plan, models)).tuned(group=models)
        with run.cells(plan, _matrix(models)) as cells:
            filled = cells.fill("Ranking neighbors", [Task([model], "ranked_neighbors") for model in models])
        return {model: Prepared({"ranked_neighbors": each.table}) for model, each in zip(models, filled, strict=True)}

    @classmethod
    def prepare_together(cls, run: Runner, plan: Plan, models: Sequence[Self]) -> dict[Self, Prepared]:
        rankings: dict[Hashable, list[Self]] = {}
        for model in models:
            rankings.setdefault(model._ranking, []).append(model)
        tasks = [
            Task(alike, "tallies", ("dimensions", partial(_weigh, plan, alike)) if alike[0].per_dimension else None)
            for alike in rankings.values()
        ]
        stored = bool(models[0]._stored_rows(plan))
        plan = plan if stored else _with_variance(run, plan, models)
        tallies = run.tally_together(plan, _matrix(models, asked=True, stored=stored), tasks)
        return {model: Prepared({"tallies": table}, seconds) for model, (table, seconds) in tallies.items()}

    def team(self, plan: Plan) -> Hashable:
        return self.folder, self.axis, self.regularization, self._stored_rows(plan)

    # What the templates ask.

    @property
    def space(self) -> str:
        return f"{self.center}_iuf" if self.iuf else self.center

    @property
    def measure(self) -> Hashable:
        """Everything that decides the similarity of a pair."""
        own = (self.similarity, self.scaled, self.smoothing, self.single_overlap_scale, self.shrink)
        return self.space, self.weight or own

    @property
    def formula(self) -> str:
        if self.weight:
            return "similarity = your own expression"
        return _SIMILARITIES[self.similarity][1].format(
            shared="(√(Σx² Σy²) + shrink·σ²)" if self.shrink else "√(Σx² Σy²)",
            whole="‖x‖ ‖y‖ + shrink·σ²" if self.shrink else "‖x‖ ‖y‖",
            scaled=" · log10(overlap)" if self.scaled else "",
        )

    @property
    def whole_norms(self) -> bool:
        return self.similarity == "whole_cosine" and not self.weight

    @property
    def largest_weight(self) -> float:
        return (
            float("inf") if self.weight else max(10 if self.scaled else 1, self.single_overlap_scale / self.smoothing)
        )

    @property
    def voters(self) -> str:
        return "vectors" if self.axis == "user" else "own_vectors"

    def cells(self, fitted: bool) -> str:
        """The stage with the neighbors who may vote."""
        return "candidates" if not self.pruned else "stored_weights" if fitted else "weights"

    def sums_with(self, group: Sequence[Self]) -> list[str]:
        """The sums that it reads, or any model of the group that centers alike."""
        words = " ".join(
            each.weight or _SIMILARITIES[each.similarity][0] for each in group or [self] if each.space == self.space
        )
        return [name for name in (*SUMS[1:], "rating_gap") if name in words.lower()] or ["xy"]

    @property
    def _ranking(self) -> Hashable:
        """Everything that decides the order of a target's votes."""
        cut = (self.pruned and self.keep, self.half, bool(self.k), self.per_dimension)
        return self.measure, self.positive, self.min_overlap, cut

    def _stored_rows(self, plan: Plan) -> str | None:
        return plan.tables_of(self).get("ranked_neighbors") if self.pruned else None


def _matrix(models: Sequence[Neighbors], asked: bool = False, stored: bool = False) -> Matrix:
    first = models[0]
    return Matrix(
        cells="similarities",
        own="own_vectors" if asked else None,
        voters=first.voters,
        partners="vectors",
        symmetric=not any(model.weight for model in models),
        in_duckdb_dialect=any(model.weight for model in models),
        width=len({space for model in models for space in (model.space, model.center)}),
        stored=first.keep if stored else None,
        kept=max(model.keep for model in models) if all(model.pruned for model in models) else None,
        whole_rows=any(model.pruned for model in models),
        held=None if any(model.per_dimension or model.half for model in models) else max(m.k or 1 for m in models),
        active_first=first.whole_norms,
    )


def _with_variance(run: Runner, plan: Plan, models: Sequence[Neighbors]) -> Plan:
    """Stored rows are not what a new computation should read."""
    plan = plan.alone().without("ranked_neighbors")
    return run.engine.materialize(plan, "residual_variance") if any(model.shrink for model in models) else plan


def _weigh(plan: Plan, models: Sequence[Neighbors], votes: Arrays) -> Arrays:
    return weigh_dimensions(votes, [model.k or BILLION for model in models], plan.question.with_overlaps)
