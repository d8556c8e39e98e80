"""Writes new statistics and fits into the file, with the views and macros that depend on them."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, Query, statement
from dbrec.methods.method import Method
from dbrec.pipeline.training import STATISTICS, Runner, summary_of, with_regularization
from dbrec.store.contents import (
    MODEL_PREFIX,
    TABLES,
    Contents,
    Fingerprint,
    Fit,
    write_contents,
)
from dbrec.store.copies import EXPORTED, TAKEN
from dbrec.store.file import DatabaseFile
from dbrec.store.macros import publish


class NewFit(NamedTuple):
    fit: Fit
    tables: Mapping[str, Query]


def new_fit(runner: Runner, plan: Plan, method: Method, rows: str | None, at: datetime, saw: Fingerprint) -> NewFit:
    """A fit whose tables are ready to be copied into the file."""
    plan = with_regularization(runner, plan, *method.regularization)
    fit = Fit(method, at, saw, summary_of(plan).variance)
    tables = {table: statement("everything", plan.tables[stage]) for stage, table in fit.own_statistics.items()}
    if fit.rows and rows:
        tables[fit.rows] = plan.using(fitted=rows).query("sorted_model")
    return NewFit(fit, tables)


def put_statistics(engine: Engine, file: DatabaseFile, plan: Plan, earlier: Contents | None) -> Contents:
    """Store the statistics of the file's `ratings`. They number everything anew, so the models' rows are dropped."""
    if earlier is None:
        file.drop(*EXPORTED.values(), *TAKEN.values())
    elif "export" in (exported := file.tables_among(EXPORTED)) and "exported_ratings" not in exported:
        file.put("table", EXPORTED["exported_ratings"], earlier.plan(file.table).query("exported_ratings"))
    file.drop(*file.ours(MODEL_PREFIX))
    for stage in STATISTICS:
        file.put("table", TABLES[stage], statement("everything", plan.tables[stage]))
    ratings = file.table("ratings")
    stored = plan.using(source=ratings).setting(has_repeats=engine.count(ratings) != summary_of(plan).n_ratings)
    saw = Fingerprint(*engine.first(stored, "fingerprint"))
    (padded_ids,) = engine.first(plan, "has_padded_ids")
    return Contents(summary_of(plan), plan.context["id_types"], plan.context["allowed"], saw, padded_ids)


def put_fits(file: DatabaseFile, contents: Contents, fits: list[NewFit]) -> None:
    """Add these fits to those of `contents`, and finish the file."""
    for fit, tables in fits:
        if earlier := contents.fits.get(fit.method.name):
            file.drop(*earlier.own_statistics.values())
        for table, select in tables.items():
            file.put("table", table, select)
    contents = replace(contents, fits={**contents.fits, **{fit.method.name: fit for fit, _ in fits}})
    write_contents(file, contents)
    publish(file, contents)
