"""What every model is: typed options, tables that it learns, and a folder of SQL that scores and explains."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from dbrec.dataset import Axis, Regularization, Summary
from dbrec.engine.resources import Need
from dbrec.engine.templates import Plan, Tables
from dbrec.errors import DbrecError
from dbrec.run.runner import Runner

BILLION = 10**9


class Option(NamedTuple):
    kind: type
    low: float
    high: float
    refits: bool  # whether it changes what a fit learns


def option(default: Any, kind: type, low: float = 0, high: float = BILLION, *, refits: bool = True) -> Any:
    """A field that users may set, as in `name:option=value`."""
    return field(default=default, metadata={"option": Option(kind, low, high, refits)})


class Prepared(NamedTuple):
    tables: Tables
    seconds: float | None = None  # its share of work done together, if that is not an even one


@dataclass(frozen=True)
class Model:
    name: str
    description: str = field(compare=False)
    settings: tuple[str, ...] = field(default=(), compare=False)  # as the user spelled them, such as "k=20"
    axis: Axis = "item"  # what it compares, or learns about

    # In sql/models. A stage that is not there is looked for in the folders of the base classes.
    folder: ClassVar[str]
    kind: ClassVar[str]
    learns: ClassVar[bool] = False  # whether `fit` gives tables
    has_neighbors: ClassVar[bool] = False  # whether it has the stage `ranked_neighbors`
    has_reasons: ClassVar[bool] = False  # whether its lists have the stage `reasons`
    has_ceilings: ClassVar[bool] = False  # and the stage `ceilings`, which bounds its scores
    liking: ClassVar[Model | None] = None  # the predictor whose `estimate` its scores carry
    spare_fillers: ClassVar[int] = 0  # how many more popular items than a list needs compete to fill it
    shared_columns: ClassVar[Mapping[str, str]] = {}  # see sql/tuning/sharing.sql

    def fit(self, run: Runner, plan: Plan) -> Tables:
        """Learn from the plan's ratings. Its stages then read the tables by these names."""
        return {}

    def prepare(self, run: Runner, plan: Plan) -> Tables:
        """For speed only: compute some of its stages for the plan's `targets`, which may be many."""
        return {}

    def prepare_queries(self, run: Runner, plan: Plan) -> Tables:
        """The same for stages that need only the `history`, so that lists can use them too."""
        return {}

    def memory(self, summary: Summary, limit: float) -> Need | None:
        """What `fit` holds in numpy, and what would bring that within `limit` bytes."""
        return None

    @classmethod
    def fit_together(cls, run: Runner, plan: Plan, models: Sequence[Self]) -> dict[Self, Prepared]:
        return {model: Prepared(model.fit(run, plan.of(model))) for model in models}

    @classmethod
    def prepare_together(cls, run: Runner, plan: Plan, models: Sequence[Self]) -> dict[Self, Prepared]:
        return {model: Prepared(model.prepare(run, plan.of(model))) for model in models}

    def team(self, plan: Plan) -> Hashable:
        """Models of one team are fitted and prepared together."""
        return self

    @property
    def parts(self) -> tuple[Model, ...]:
        """The models whose stages it reads."""
        return ()

    @property
    def needs_fit(self) -> bool:
        """Whether it cannot answer without its tables. If so, it answers from a stale fit too."""
        return self.learns or any(part.needs_fit for part in self.parts)

    @property
    def pruned(self) -> bool:
        """Whether it answers from only the neighbors that a fit stores."""
        return False

    @property
    def positive(self) -> bool:
        """Whether only positive weights make neighbors."""
        return False

    @property
    def summed_items(self) -> int:
        """If its lists sum stored weights: over how many items most of those spread."""
        return 0

    @property
    def regularization(self) -> Regularization:
        return Regularization()

    @property
    def options(self) -> dict[str, Option]:
        """Those that make sense for this model. Its own come before those of the base classes."""
        found = {each.name: each.metadata["option"] for each in fields(self) if "option" in each.metadata}
        return {name: found[name] for cls in type(self).__mro__ for name in vars(cls) if name in found}

    def along(self, axis: Axis) -> Self:
        """The model as it finds neighbors along an axis."""
        if not self.has_neighbors:
            raise DbrecError(f"{self.name} has no neighbors. `dbrec methods` shows which methods do.")
        if axis != self.axis:
            other = "`dbrec similar ITEM`" if axis == "user" else "`dbrec neighbors USER`"
            raise DbrecError(f"{self.name} compares {self.axis}s. Use it with {other}.")
        return self

    # The rest follows from the above.

    @property
    def label(self) -> str:
        return ":".join((self.name, *self.settings))

    @property
    def option_values(self) -> str:
        values = {name: getattr(self, name) for name in self.options}
        return " ".join(
            f"{name}={value if isinstance(value, str) else str(value).lower().removesuffix('.0')}"
            for name, value in values.items()
            if value is not None
        )

    @property
    def across(self) -> Axis:
        return "user" if self.axis == "item" else "item"

    @cached_property
    def family(self) -> tuple[Model, ...]:
        """Its parts, theirs, and last itself."""
        return tuple(dict.fromkeys([*(each for part in self.parts for each in part.family), self]))

    @cached_property
    def basis(self) -> Hashable:
        """Models with the same basis learn the same tables."""
        own = (each for each in fields(self) if each.compare and each.name != "axis")
        return tuple(
            getattr(self, each.name) for each in own if "option" not in each.metadata or each.metadata["option"].refits
        )

    @cached_property
    def keys(self) -> tuple[Hashable, ...]:
        """Under which a plan holds its biases, what it has learned, and what it has prepared."""
        return self.regularization, self.basis, self

    @cached_property
    def folders(self) -> tuple[str, ...]:
        return tuple(vars(cls)["folder"] for cls in type(self).__mro__ if "folder" in vars(cls))


@dataclass(frozen=True)
class Predictor(Model):
    """Its folder has `estimates` and `contributions`."""

    min_ratings: int = option(5, int, refits=False)

    folder = "predictor"
    has_intervals: ClassVar[bool] = False  # whether its estimates have a margin
    has_overlaps: ClassVar[bool] = False  # and a mean_overlap


@dataclass(frozen=True)
class BiasedPredictor(Predictor):
    """One that starts from the baseline's biases, or falls back on them."""

    reg_item: float = option(Regularization().item, float)
    reg_user: float = option(Regularization().user, float)

    @property
    def regularization(self) -> Regularization:
        return Regularization(self.reg_item, self.reg_user)


@dataclass(frozen=True)
class Ranker(Model):
    """Its folder has `points` and `scores`, and if it has reasons `reasons` and `explanation`."""

    kind = "ranker"
