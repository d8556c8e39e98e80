"""What a database file holds, and the plans that read it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from dbrec.dataset import Dataset
from dbrec.engine.templates import Plan, Tables
from dbrec.models.catalog import CATALOG, PREFERRED_PREDICTORS, PREFERRED_RANKERS
from dbrec.models.model import Model, Predictor, Ranker

FORMAT_VERSION = 2
MODEL_PREFIX = "dbrec_model_"
# The file's table behind each name that templates use.
TABLES = {
    "source": "ratings",
    "titles": "items",
    "links": "dbrec_links",
    "known_ratings": "dbrec_ratings",
    "known_users": "dbrec_users",
    "known_items": "dbrec_items",
}

# From a table's name in the file to the name that a statement must use for it.
Locate = Callable[[str], str]


class Fingerprint(NamedTuple):
    n_rows: int
    checksum: int


@dataclass(frozen=True)
class Fit:
    model: Model
    fitted_at: datetime
    saw: Fingerprint
    tables: tuple[Tables, ...]  # for each member of the model's family
    is_chosen: bool = False  # as a default, by the user

    def learned(self, locate: Locate = str) -> Iterator[tuple[Model, Tables]]:
        for member, tables in zip(self.model.family, self.tables, strict=True):
            yield member, {stage: locate(table) for stage, table in tables.items()}


@dataclass(frozen=True)
class Contents:
    dataset: Dataset
    saw: Fingerprint  # the ratings behind the stored statistics
    fits: Mapping[str, Fit] = field(default_factory=dict)  # one per method name
    version: int = FORMAT_VERSION
    began_in_format_1: bool = False  # whose default ranker it keeps until it has a fit of another

    def plan(self, locate: Locate) -> Plan:
        """The plan with the stored statistics."""
        return Plan(self.dataset).using(**{stage: locate(table) for stage, table in TABLES.items()})

    def fitted_plan(self, locate: Locate) -> Plan:
        """The same with every fit, stale or not."""
        plan = self.plan(locate)
        for fit in self.fits.values():
            for member, tables in fit.learned(locate):
                plan = plan.owning(member.basis, tables)
        return plan

    def as_fitted(self, model: Model) -> Model:
        """The model with the options of its fit, if it has one."""
        return self.fits[model.name].model if model.name in self.fits else model

    def fits_behind(self, model: Model) -> list[Fit]:
        bases = {member.basis for member in model.family}
        return [fit for fit in self.fits.values() if any(member.basis in bases for member in fit.model.family)]

    def has_tables_of(self, model: Model) -> bool:
        return any(member.basis == model.basis for fit in self.fits.values() for member in fit.model.family)

    def can_serve(self, model: Model) -> bool:
        """Whether nothing needs fitting before it answers."""
        return all(self.has_tables_of(member) for member in model.family if member.learns and member.needs_fit)

    def chosen(self, role: type[Model]) -> Model | None:
        return next((fit.model for fit in self.fits.values() if fit.is_chosen and isinstance(fit.model, role)), None)

    @property
    def predictor(self) -> Model | None:
        """The default. Counts have none."""
        default = self.chosen(Predictor) or self._first_fitted(PREFERRED_PREDICTORS) or PREFERRED_PREDICTORS[-1]
        return None if self.dataset.counts else default

    @property
    def ranker(self) -> Model:
        unfitted = CATALOG["ease"] if self.began_in_format_1 else PREFERRED_RANKERS[0]
        return self.chosen(Ranker) or self._first_fitted(PREFERRED_RANKERS) or unfitted

    @property
    def for_similar_items(self) -> Model:
        """The ranker, or up_next if that has no neighbors. The defaults of format 1 keep theirs: item_baseline."""
        if self.ranker.name == PREFERRED_RANKERS[-1].name and self.predictor == self.without_fit_for_items:
            return self.without_fit_for_items
        return self.ranker if self.ranker.has_neighbors else self.as_fitted(PREFERRED_RANKERS[0])

    @property
    def without_fit_for_items(self) -> Model:
        return self.as_fitted(PREFERRED_PREDICTORS[-1])

    def _first_fitted(self, models: tuple[Model, ...]) -> Model | None:
        return next((self.fits[model.name].model for model in models if model.name in self.fits), None)
