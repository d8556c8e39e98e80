"""The two small tables in which a file describes itself. Files of format 1 are read as they are."""

import json
from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

import duckdb

from dbrec.dataset import Dataset, IdTypes, Scale, Summary
from dbrec.engine.templates import Plan, Tables, sql_type, statement
from dbrec.errors import require
from dbrec.models.model import Model
from dbrec.models.spelling import parse_method, weight_files
from dbrec.result import Result
from dbrec.run.statistics import BIASES
from dbrec.store.contents import FORMAT_VERSION, MODEL_PREFIX, Contents, Fingerprint, Fit
from dbrec.store.file import DatabaseFile

Row = Mapping[str, Any]


def read_meta(file: DatabaseFile) -> Row | None:
    """None if dbrec has loaded nothing into this file."""
    try:
        meta: Row = _rows(file, "dbrec_meta")[0]
    except duckdb.CatalogException:
        return None
    require(
        meta["format_version"] <= FORMAT_VERSION,
        f"{file.name} has format version {meta['format_version']}, from a newer dbrec. This one reads up to "
        f"{FORMAT_VERSION}: upgrade it.",
    )
    return meta


def read_contents(file: DatabaseFile) -> Contents | None:
    if (meta := read_meta(file)) is None:
        return None
    require(
        not meta.get("is_public"),
        f"{file.name} is a public export, and holds no ratings. Ask its macros, with `dbrec sql` or any client.",
    )
    summary = Summary(**{each.name: meta[each.name] for each in fields(Summary)})
    dataset = Dataset(
        IdTypes(meta["user_type"], meta["item_type"]),
        Scale(meta["least_allowed"], meta["most_allowed"]),
        counts=meta.get("counts", False),
        summary=summary,
        padded_ids=meta["padded_ids"],
        has_repeats=meta["n_rows"] != summary.n_ratings,
        titles_are_live=True,
    )
    fits = {fit.model.name: fit for fit in map(_fit, _rows(file, "dbrec_fits"))}
    saw, version = Fingerprint(meta["n_rows"], meta["checksum"]), meta["format_version"]
    return Contents(dataset, saw, fits, version, meta.get("began_in_format_1", version == 1))


def write_contents(file: DatabaseFile, contents: Contents) -> None:
    dataset, fits = contents.dataset, contents.fits.values()
    write_meta(
        file,
        **asdict(dataset.summary),
        **dict(zip(("user_type", "item_type"), dataset.id_types, strict=True)),
        **dict(zip(("least_allowed", "most_allowed"), dataset.allowed, strict=True)),
        **contents.saw._asdict(),
        padded_ids=dataset.padded_ids,
        counts=dataset.counts,
        began_in_format_1=contents.began_in_format_1,
    )
    columns = {
        "method": ("VARCHAR", [fit.model.label for fit in fits]),
        "options": ("VARCHAR", [fit.model.option_values for fit in fits]),
        "fitted_at": ("TIMESTAMP", [fit.fitted_at for fit in fits]),
        "n_rows": ("BIGINT", [fit.saw.n_rows for fit in fits]),
        "checksum": ("BIGINT", [fit.saw.checksum for fit in fits]),
        "is_default": ("BOOLEAN", [fit.model in (contents.predictor, contents.ranker) for fit in fits]),
        "is_chosen": ("BOOLEAN", [fit.is_chosen for fit in fits]),
        "tables": ("VARCHAR", [json.dumps(fit.tables) for fit in fits]),
        "weights": ("VARCHAR", [json.dumps(weight_files(fit.model)) for fit in fits]),
    }
    _put_rows(file, "dbrec_fits", columns)


def write_meta(file: DatabaseFile, **facts: object) -> None:
    meta = {"format_version": FORMAT_VERSION, **facts}
    _put_rows(file, "dbrec_meta", {name: (sql_type(value), [value]) for name, value in meta.items()})


def _fit(row: Row) -> Fit:
    model = parse_method(row["method"], json.loads(row.get("weights", "{}")).__getitem__)
    tables = json.loads(row["tables"]) if "tables" in row else [_tables_in_format_1(model)]
    saw = Fingerprint(row["n_rows"], row["checksum"])
    return Fit(model, row["fitted_at"], saw, tuple(tables), row.get("is_chosen", False))


def _tables_in_format_1(model: Model) -> Tables:
    name = f"{MODEL_PREFIX}{model.name}"
    own_biases = BIASES if model.regularization != Dataset.regularization else ()
    return {stage: f"{name}_{stage}" for stage in own_biases} | ({"ranked_neighbors": name} if model.learns else {})


def _rows(file: DatabaseFile, table: str) -> Result:
    return Result.fetch(file.engine, statement("everything", file.table(table)))


def _put_rows(file: DatabaseFile, table: str, columns: Mapping[str, Any]) -> None:
    file.put("table", table, Plan().setting(columns=columns).query("given_rows"))
