"""Describes the file, and runs the user's own SQL on it."""

from contextlib import nullcontext

import duckdb

from dbrec.engine.templates import Query, statement
from dbrec.errors import require
from dbrec.result import Result
from dbrec.store.current import Store
from dbrec.store.format import read_meta

_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN, duckdb.StatementType.SET)


def info(store: Store) -> Result:
    plan, contents = store.current(), store.contents
    summary, fits = plan.summary, contents.fits.values()
    report = {
        "file": store.file.name,
        "ratings": summary.n_ratings,
        "users": summary.n_users,
        "items": summary.n_items,
        "scale": "counts" if plan.dataset.counts else str(summary.scale),
        "mean": None if plan.dataset.counts else summary.mean,
        "density": summary.n_ratings / summary.n_users / summary.n_items,
        "titled_items": store.engine.first(plan, "titled_count")[0],
        "models": ", ".join(fit.model.label + (" (stale)" if fit.saw != store.fingerprint else "") for fit in fits),
        "format_version": contents.version,
        "default_predictor": contents.predictor and contents.predictor.label,
        "default_ranker": contents.ranker.label,
    }
    return Result.of_dicts(store.engine, [report])


def run_sql(store: Store, text: str) -> Result:
    """The rows of the last statement. The file is opened for writing only if some statement could write."""
    statements = store.engine.connection.extract_statements(text)
    require(statements, "The query is empty.")
    store.file.open()
    read_meta(store.file)
    reads = all(each.type in _READING for each in statements)
    with nullcontext() if reads else store.writing(), store.engine.watching_files() as opened:
        result = _run(store, statements)
    result.inputs = opened
    return result


def _run(store: Store, statements: list[duckdb.Statement]) -> Result:
    engine, (*earlier, last) = store.engine, statements
    engine.run(statement("use", store.file.alias))
    try:
        for each in earlier:
            engine.rows(Query(each.query))
        if last.type != duckdb.StatementType.SELECT:
            return Result.fetch(engine, Query(last.query))
        with engine.showing("Running the query"):
            return Result.of_table(engine, engine.create("result", statement("users_query", last.query)))
    finally:
        engine.roll_back()  # a transaction that the text left open
