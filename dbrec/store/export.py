"""Writes a serving copy, and swaps it in under any readers of the old one."""

import os
import secrets

from dbrec.engine.templates import Plan, statement
from dbrec.errors import require
from dbrec.result import Result
from dbrec.store.comments import PUBLIC
from dbrec.store.contents import EXPORTED, TABLES
from dbrec.store.copies import check_replaceable
from dbrec.store.current import Store
from dbrec.store.saving import put_fits
from dbrec.writing import is_among


def export(store: Store, path: str | os.PathLike[str]) -> Result:
    engine, contents = store.engine, store.contents
    require(contents.fits, "Nothing is fitted, so a copy could not recommend. Run `dbrec fit` first.")
    require(not store.changed, "The ratings have changed since the last fit. Run `dbrec fit` first.")
    store.note_if_stale(*(fit.method for fit in contents.fits.values()))
    copy, old = Store(engine, path, "dbrec_copy"), Store(engine, path, "dbrec_old_copy")
    require(not is_among(copy.file.path, [store.file.path]), "Export to another file than the database itself.")
    tables = [*TABLES.values()]
    tables += [table for fit in contents.fits.values() for table in (fit.rows, *fit.own_statistics.values()) if table]
    try:
        if replaces := old.file.exists:
            check_replaceable(store, old)
        with copy.file.building([store.file.path], old.file if replaces else None), copy.file.transaction():
            for table in tables:
                rows = statement("everything", store.file.table(table))
                if table in PUBLIC:
                    copy.file.put_editable(table, store.stored, rows)
                else:
                    copy.file.put("table", table, rows)
            identity = Plan().setting(columns={"export_id": ("VARCHAR", [secrets.token_hex(8)])})
            copy.file.put("table", EXPORTED["export"], identity.query("given_rows"))
            copy.file.put("table", EXPORTED["exported_items"], statement("everything", "items"))
            put_fits(copy.file, contents, [])
    finally:
        old.file.close()
    report = {"file": copy.file.name, "ratings": store.fingerprint.n_rows, "bytes": copy.file.path.stat().st_size}
    return Result.of_dicts(engine, [report])
