"""Writes a serving copy, and swaps it in under any readers of the old one."""

import os
import secrets
from pathlib import Path

from dbrec.engine.failures import plain_errors
from dbrec.engine.templates import Plan, identifier, statement
from dbrec.errors import DbrecError, require
from dbrec.result import Result
from dbrec.store.comments import MARK, PUBLIC
from dbrec.store.contents import MODEL_PREFIX, TABLES
from dbrec.store.copies import EXPORTED, EXPORTS, check_replaceable, count_forgets, recorded
from dbrec.store.current import Store
from dbrec.store.saving import put_fits
from dbrec.writing import is_among


def export(store: Store, path: str | os.PathLike[str]) -> Result:
    engine, contents = store.engine, store.contents
    require(contents.fits, "Nothing is fitted, so a copy could not recommend. Run `dbrec fit` first.")
    require(not store.changed, "The ratings have changed since the last fit. Run `dbrec fit` first.")
    store.note_if_stale(*(fit.model for fit in contents.fits.values()))
    copy, old = Store(engine, path, "dbrec_copy"), Store(engine, path, "dbrec_old_copy")
    require(not is_among(copy.file.path, [store.file.path]), "Export to another file than the database itself.")
    tables = _served_tables(store)
    identity = {"export_id": ("VARCHAR", [secrets.token_hex(16)]), "forgets": ("INTEGER", [count_forgets(store)])}
    try:
        if replaces := old.file.exists:
            check_replaceable(store, old)
        with copy.file.building([store.file.path], old.file if replaces else None), copy.file.transaction():
            for table, about in tables.items():
                rows = statement("everything", store.file.table(identifier(table)))
                if table in PUBLIC:
                    copy.file.put_editable(table, store.stored, rows)
                else:
                    copy.file.put("table", identifier(table), rows, about=about)
            copy.file.put("table", EXPORTED["export"], Plan().setting(columns=identity).query("given_rows"))
            copy.file.put("table", EXPORTED["exported_items"], statement("everything", "items"))
            put_fits(copy.file, contents, [])
    finally:
        old.file.close()
    report = {"file": copy.file.name, "ratings": store.fingerprint.n_rows, "bytes": copy.file.path.stat().st_size}
    remember_export(store, copy.file.path)
    return Result.of_dicts(engine, [report])


def remember_export(store: Store, path: Path) -> None:
    """So that `forget` can name it. A database that others are reading cannot be told, and still exports."""
    if str(path) in recorded(store, "exports", "copy_path"):
        return
    try:
        with plain_errors(), store.changing():
            paths = sorted({*recorded(store, "exports", "copy_path"), str(path)})
            rows = Plan().setting(columns={"copy_path": ("VARCHAR", paths)}).query("given_rows")
            with store.file.transaction():
                store.file.put("table", EXPORTS, rows)
    except DbrecError:
        store.engine.notify(f"{store.file.name} cannot be written to now, so `dbrec forget` will not name this copy.")


def _served_tables(store: Store) -> dict[str, str]:
    """The ratings, titles, statistics, models and stored lists, each with its description."""
    named = {*TABLES.values(), *store.file.stored_lists()}
    return {
        name: comment.removesuffix(MARK)
        for name, kind, comment in sorted(store.engine.objects(store.file.alias))
        if name in named or (kind == "table" and comment.endswith(MARK) and name.startswith(MODEL_PREFIX))
    }
