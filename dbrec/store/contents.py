"""What a database file holds, and the plans that read it."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime
from typing import Any, NamedTuple

import duckdb

from dbrec.dataset import IdTypes, Scale
from dbrec.engine.templates import Plan, sql_type, statement
from dbrec.errors import require
from dbrec.methods.catalog import DEFAULT_PREDICTOR
from dbrec.methods.method import Method
from dbrec.methods.spelling import parse_method
from dbrec.pipeline.training import ONE_STATEMENT, Summary
from dbrec.store.file import DatabaseFile

FORMAT_VERSION = 1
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
    method: Method
    fitted_at: datetime
    saw: Fingerprint
    variance: float

    @property
    def rows(self) -> str | None:
        return f"{MODEL_PREFIX}{self.method.name}" if self.method.has_neighbors else None

    @property
    def own_statistics(self) -> dict[str, str]:
        """A fit that regularizes the biases its own way stores them too."""
        if self.method.regularization == DEFAULT_PREDICTOR.regularization:
            return {}
        return {stage: f"{MODEL_PREFIX}{self.method.name}_{stage}" for stage in ("known_users", "known_items")}


@dataclass(frozen=True)
class Contents:
    summary: Summary
    id_types: IdTypes
    allowed: Scale  # what a new rating may be
    saw: Fingerprint  # the ratings behind the stored statistics
    padded_ids: bool
    fits: Mapping[str, Fit] = field(default_factory=dict)  # one per method name

    @property
    def has_repeats(self) -> bool:
        return self.saw.n_rows != self.summary.n_ratings

    def plan(self, locate: Locate) -> Plan:
        plan = ONE_STATEMENT.using(**{stage: locate(table) for stage, table in TABLES.items()})
        return plan.setting(
            summary=self.summary,
            id_types=self.id_types,
            allowed=self.allowed,
            padded_ids=self.padded_ids,
            has_repeats=self.has_repeats,
        )

    def as_fitted(self, method: Method) -> Method:
        """The method with the options of its fit, if it has one."""
        return self.fits[method.name].method if method.name in self.fits else method

    def fit_of(self, method: Method) -> Fit | None:
        return self.fits.get(method.name) if self.as_fitted(method).equals(method) else None

    def plan_of(self, method: Method, locate: Locate) -> tuple[Plan, str | None]:
        """The plan with the statistics that a method was fitted on, and the table of its rows if there is one."""
        plan, fit = self.plan(locate), self.fit_of(method)
        if fit is None:
            return plan, None
        plan = plan.using(**{stage: locate(table) for stage, table in fit.own_statistics.items()})
        plan = plan.setting(
            summary=replace(self.summary, variance=fit.variance), reg_item=method.reg_item, reg_user=method.reg_user
        )
        return plan, fit.rows and locate(fit.rows)


def read_contents(file: DatabaseFile) -> Contents | None:
    """None if dbrec has loaded nothing into this file."""
    try:
        cursor = file.engine.run(statement("everything", file.table("dbrec_meta")))
    except duckdb.CatalogException:
        return None
    meta = dict(zip([name for name, *_ in cursor.description or []], cursor.fetchall()[0], strict=True))
    require(
        meta["format_version"] <= FORMAT_VERSION,
        f"{file.name} has format version {meta['format_version']}, from a newer dbrec. This one reads up to "
        f"{FORMAT_VERSION}: upgrade it.",
    )
    rows = file.engine.rows(statement("everything", file.table("dbrec_fits")))
    fits = [Fit(parse_method(label), at, Fingerprint(*saw), variance) for label, _, at, *saw, variance in rows]
    return Contents(
        Summary(**{each.name: meta[each.name] for each in fields(Summary)}),
        IdTypes(meta["user_type"], meta["item_type"]),
        Scale(meta["least_allowed"], meta["most_allowed"]),
        Fingerprint(meta["n_rows"], meta["checksum"]),
        meta["padded_ids"],
        {fit.method.name: fit for fit in fits},
    )


def write_contents(file: DatabaseFile, contents: Contents) -> None:
    meta = {
        "format_version": FORMAT_VERSION,
        **asdict(contents.summary),
        **dict(zip(("user_type", "item_type"), contents.id_types, strict=True)),
        **dict(zip(("least_allowed", "most_allowed"), contents.allowed, strict=True)),
        **contents.saw._asdict(),
        "padded_ids": contents.padded_ids,
    }
    _put_rows(file, "dbrec_meta", {name: (sql_type(value), [value]) for name, value in meta.items()})
    fits = contents.fits.values()
    columns = {
        "method": ("VARCHAR", [fit.method.label for fit in fits]),
        "options": ("VARCHAR", [fit.method.option_values for fit in fits]),
        "fitted_at": ("TIMESTAMP", [fit.fitted_at for fit in fits]),
        "n_rows": ("BIGINT", [fit.saw.n_rows for fit in fits]),
        "checksum": ("BIGINT", [fit.saw.checksum for fit in fits]),
        "variance": ("DOUBLE", [fit.variance for fit in fits]),
    }
    _put_rows(file, "dbrec_fits", columns)


def _put_rows(file: DatabaseFile, table: str, columns: Mapping[str, Any]) -> None:
    file.put("table", table, Plan().setting(columns=columns).query("given_rows"))
