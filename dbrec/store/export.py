"""Writes a serving copy, swaps it in under any readers of the old one, and finds what an app has changed in one."""

import os
from dataclasses import replace

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, statement
from dbrec.errors import require
from dbrec.reading.options import Source
from dbrec.reading.text import File
from dbrec.result import Result
from dbrec.store.comments import PUBLIC
from dbrec.store.contents import TABLES, read_contents
from dbrec.store.current import Store
from dbrec.store.saving import put_fits

_EXPORTED_ITEMS = "dbrec_exported_items"


def export(store: Store, path: str | os.PathLike[str]) -> Result:
    engine, contents = store.engine, store.contents
    require(contents.fits, "Nothing is fitted, so a copy could not recommend. Run `dbrec fit` first.")
    require(not store.changed, "The ratings have changed since the last fit. Run `dbrec fit` first.")
    store.note_if_stale(*(fit.method for fit in contents.fits.values()))
    copy, old = Store(engine, path, "dbrec_copy"), Store(engine, path, "dbrec_old_copy")
    is_source = copy.file.path.exists() and copy.file.path.samefile(store.file.path)
    require(not is_source, "Export to another file than the database itself.")
    tables = [*TABLES.values()]
    tables += [table for fit in contents.fits.values() for table in (fit.rows, *fit.own_statistics.values()) if table]
    try:
        # The old copy stays attached until the swap, which keeps an app from writing to it meanwhile.
        if old.file.exists:
            _check_replaceable(store, old)
        with copy.file.building(replaces=True), copy.file.transaction():
            for table in tables:
                rows = statement("everything", store.file.table(table))
                if table in PUBLIC:
                    copy.file.put_editable(table, store.stored, rows)
                else:
                    copy.file.put("table", table, rows)
            copy.file.put("table", _EXPORTED_ITEMS, statement("everything", "items"))
            put_fits(copy.file, replace(contents, exported=True), [])
    finally:
        old.file.close()
    report = {"file": copy.file.name, "ratings": store.fingerprint.n_rows, "bytes": copy.file.path.stat().st_size}
    return Result.of_dicts(engine, [report])


def apps_changes(engine: Engine, source: Source, database: Store) -> tuple[str, str] | None:
    """If the source is a serving copy, tables of the ratings and titles that are new in it."""
    if not isinstance(source, str | os.PathLike):
        return None
    copy = Store(engine, source, "dbrec_old_copy")
    path = copy.file.path
    if path == database.file.path or not path.is_file() or not File(path, "").starts_with(b"DUCK", 8):
        return None
    try:
        if plan := _as_copy(copy):
            return engine.create("ratings", plan.query("apps_ratings")), engine.create(
                "items", plan.query("apps_items")
            )
        return None
    finally:
        copy.file.close()


def _as_copy(copy: Store) -> Plan | None:
    copy.file.open()
    contents = read_contents(copy.file)
    return (
        copy.distinct().using(exported_items=copy.file.table(_EXPORTED_ITEMS))
        if contents and contents.exported
        else None
    )


def _check_replaceable(store: Store, old: Store) -> None:
    engine, name, plan = store.engine, old.file.name, _as_copy(old)
    require(plan, f"{name} is not a copy from `dbrec export`, or has been refitted since. Name another file.")
    assert plan is not None
    added = [added for added, (_, ours) in old.file.objects().items() if not ours or added.startswith("evaluation_")]
    for table in ("ratings", "items"):
        columns = engine.columns(old.file.table(table))
        added += [f"{table}.{column}" for column in columns if column not in PUBLIC[table][1].split()]
    require(
        not added, f"Replacing {name} would lose what was added to it: {', '.join(added[:5])}. Export to another file."
    )
    if not old.changed and not engine.rows(plan.query("apps_items")):
        return
    ours = store.stored.tables
    ratings, deleted, titles = engine.first(plan.using(our_ratings=ours["source"], our_items=ours["titles"]), "losses")
    require(
        not ratings + titles,
        f"Replacing {name} would lose {ratings:,} rating(s) and {titles:,} title(s) added to it. "
        f"Bring them in with `dbrec load {name} --append` first.",
    )
    require(
        not deleted,
        f"Replacing {name} would bring back {deleted:,} rating(s) deleted from it. "
        "Delete them from the database too, or remove the copy.",
    )
