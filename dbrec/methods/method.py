"""A method is a row of settings for the one pipeline. Methods that agree on a part of it share that part's work."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Axis = Literal["user", "item"]
Center = Literal["none", "global", "user", "item", "baseline", "grade"]
Measure = Literal["cosine", "whole_cosine", "euclidean", "manhattan", "product"]
SingleOverlap = Literal["same", "dropped", "by_difference"]


class Space(NamedTuple):
    """How a rating becomes an entry of a vector."""

    center: Center
    iuf: bool

    @property
    def name(self) -> str:
        return f"{self.center}_iuf" if self.iuf else self.center


class Similarity(NamedTuple):
    """Everything that decides the weight of a pair of users or items."""

    axis: Axis
    space: Space
    measure: Measure
    single_overlap: SingleOverlap
    smoothing: float
    single_overlap_scale: float
    scaled: bool
    shrink: float
    positive: bool


class Ranking(NamedTuple):
    """Everything that decides the order of a target's neighbors."""

    similarity: Similarity
    min_overlap: int
    keep: int | None
    cut: Literal["top", "half", "all"]
    per_dimension: bool


@dataclass(frozen=True)
class Method:
    name: str
    description: str
    kind: Literal["average", "neighbors", "ranker"]
    center: Center = "none"
    axis: Axis = "user"
    measure: Measure = "cosine"
    single_overlap: SingleOverlap = "same"
    scaled: bool = False
    positive: bool = False
    half: bool = False
    pruned: bool = False
    # Users may set the fields below. `settings` is what they did set, such as "k=20".
    settings: tuple[str, ...] = ()
    k: int | None = None
    iuf: bool = False
    amplify: float = 1.0
    per_dimension: bool = False
    min_overlap: int = 1
    min_neighbors: int = 1
    smoothing: float = 1.05
    single_overlap_scale: float = 1.0
    reg_item: float = 3.0
    reg_user: float = 5.0
    keep: int = 300
    shrink: float = 0.0
    damping: float = 0.0
    min_ratings: int = 5
    reg: float = 300.0
    max_items: int = 6000

    @property
    def label(self) -> str:
        return ":".join((self.name, *self.settings))

    @property
    def has_neighbors(self) -> bool:
        return self.kind == "neighbors" or self.pruned

    @property
    def option_values(self) -> str:
        values = {option: getattr(self, option) for option in self.options}
        spelled = {
            option: str(value).lower().removesuffix(".0") for option, value in values.items() if value is not None
        }
        return " ".join(f"{option}={value}" for option, value in spelled.items())

    def equals(self, other: "Method") -> bool:
        """However the two were spelled."""
        return replace(self, settings=()) == replace(other, settings=())

    @property
    def regularization(self) -> tuple[float, float]:
        return self.reg_item, self.reg_user

    @property
    def similarity(self) -> Similarity:
        return Similarity(
            self.axis,
            Space(self.center, self.iuf),
            self.measure,
            self.single_overlap,
            self.smoothing,
            self.single_overlap_scale,
            self.scaled,
            self.shrink,
            self.positive,
        )

    @property
    def ranking(self) -> Ranking:
        return Ranking(
            self.similarity,
            self.min_overlap,
            self.keep if self.pruned else None,
            "half" if self.half else "top" if self.k else "all",
            self.per_dimension,
        )

    @property
    def options(self) -> list[str]:
        """The options that make sense for this method."""
        if self.kind == "ranker":
            return ["reg", "keep", "max_items"] if self.pruned else []
        shared = ["reg_item", "reg_user", "min_ratings"]
        if self.kind == "average":
            return shared
        applies = {
            "k": not self.half,
            "iuf": self.axis == "user",
            "amplify": not self.half,
            "per_dimension": not self.half,
            "min_overlap": True,
            "min_neighbors": True,
            "smoothing": self.single_overlap == "by_difference",
            "single_overlap_scale": self.single_overlap == "by_difference",
            "shrink": self.measure in ("cosine", "whole_cosine"),
            "damping": self.center != "none",
            "keep": True,
        }
        return [option for option, applicable in applies.items() if applicable] + shared
