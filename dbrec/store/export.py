"""Writes a serving copy, swaps it in under any readers of the old one, and finds what an app has changed in one."""

import os

from dbrec.engine.duck import is_database
from dbrec.engine.templates import Plan, statement
from dbrec.errors import DbrecError, require
from dbrec.reading.options import Source
from dbrec.result import Result
from dbrec.store.comments import PUBLIC
from dbrec.store.contents import EXPORTED_ITEMS, EXPORTED_RATINGS, TABLES
from dbrec.store.current import Store
from dbrec.store.saving import put_fits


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
            copy.file.put("table", EXPORTED_ITEMS, statement("everything", "items"))
            put_fits(copy.file, contents, [])
    finally:
        old.file.close()
    report = {"file": copy.file.name, "ratings": store.fingerprint.n_rows, "bytes": copy.file.path.stat().st_size}
    return Result.of_dicts(engine, [report])


def apps_changes(database: Store, source: Source) -> tuple[str, str] | None:
    """If the source is a serving copy, tables of the ratings and titles that are new in it."""
    if not isinstance(source, str | os.PathLike):
        return None
    engine, copy = database.engine, Store(database.engine, source, "dbrec_old_copy")
    path = copy.file.path
    if path == database.file.path or not path.is_file() or not is_database(path):
        return None
    try:
        if plan := _as_copy(copy):
            ratings, items = (engine.create(stage, plan.query(stage)) for stage in ("apps_ratings", "apps_items"))
            return ratings, items
        return None
    finally:
        copy.file.close()


def _as_copy(copy: Store) -> Plan | None:
    copy.file.open()
    objects = copy.file.objects(with_macros=False)
    if EXPORTED_ITEMS not in objects:
        return None
    given = {"exported_items": EXPORTED_ITEMS, "exported_ratings": EXPORTED_RATINGS}
    return copy.distinct().using(
        **{stage: copy.file.table(table) for stage, table in given.items() if table in objects}
    )


def _check_replaceable(store: Store, old: Store) -> None:
    engine, name, plan = store.engine, old.file.name, _as_copy(old)
    if plan is None:
        raise DbrecError(f"{name} is not a copy from `dbrec export`. Name another file.")
    added = [added for added, (_, ours) in old.file.objects().items() if not ours or added.startswith("evaluation_")]
    added += old.file.added_columns()
    require(
        not added, f"Replacing {name} would lose what was added to it: {', '.join(added[:5])}. Export to another file."
    )
    if not old.changed and "exported_ratings" not in plan.tables and not engine.rows(plan.query("apps_items")):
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
