"""Writes a serving copy, and swaps it in under any readers of the old one."""

import os
from dataclasses import replace

from dbrec.engine.templates import statement
from dbrec.errors import require
from dbrec.result import Result
from dbrec.store.comments import PUBLIC
from dbrec.store.contents import TABLES, read_contents
from dbrec.store.current import Store
from dbrec.store.saving import put_fits


def export(store: Store, path: str | os.PathLike[str]) -> Result:
    engine, contents = store.engine, store.contents
    require(contents.fits, "Nothing is fitted, so a copy could not recommend. Run `dbrec fit` first.")
    store.note_if_stale(*(fit.method for fit in contents.fits.values()))
    copy, old = Store(engine, path, "dbrec_copy"), Store(engine, path, "dbrec_old_copy")
    is_source = copy.file.path.exists() and copy.file.path.samefile(store.file.path)
    require(not is_source, "Export to another file than the database itself.")
    tables = [*TABLES.values()][1:]
    tables += [table for fit in contents.fits.values() for table in (fit.rows, *fit.own_statistics.values()) if table]
    try:
        # The old copy stays attached until the swap, which keeps an app from writing to it meanwhile.
        if old.file.exists:
            _check_replaceable(store, old)
        with copy.file.building(replaces=True), copy.file.transaction():
            copy.file.put_ratings(store.stored, statement("everything", store.stored.tables["source"]))
            for table in tables:
                copy.file.put("table", table, statement("everything", store.file.table(table)))
            put_fits(copy.file, replace(contents, exported=_digest(store)), [])
    finally:
        old.file.close()
    report = {"file": copy.file.name, "ratings": store.fingerprint.n_rows, "bytes": copy.file.path.stat().st_size}
    return Result.of_dicts(engine, [report])


def _digest(store: Store) -> str:
    (titles,) = store.engine.first(store.stored, "titles_digest")
    return f"{store.fingerprint.n_rows}:{store.fingerprint.checksum} {titles}"


def _check_replaceable(store: Store, old: Store) -> None:
    old.file.open()
    name, contents = old.file.name, read_contents(old.file)
    exported = contents and contents.exported
    require(exported, f"{name} is not a copy made by `dbrec export`, and was left as it is. Name another file.")
    objects = old.file.objects()
    added = [added for added, (_, ours) in objects.items() if not ours or added.startswith("evaluation_")]
    for table in ("ratings", "items"):
        added += [
            f"{table}.{column}"
            for column in store.engine.columns(old.file.table(table))
            if column not in PUBLIC[table][1].split()
        ]
    require(
        not added, f"Replacing {name} would lose what was added to it: {', '.join(added[:5])}. Export to another file."
    )
    (ratings_then, titles_then), (ratings_now, titles_now) = str(exported).split(), _digest(old).split()
    require(
        titles_now in (titles_then, _digest(store).split()[1]),
        f"Replacing {name} would lose changes to its items. Export to another file.",
    )
    if ratings_now != ratings_then:
        (count,) = store.engine.first(old.stored.using(ours=store.stored.tables["source"]), "added_ratings")
        require(
            not count,
            f"Replacing {name} would lose {count:,} rating(s) added to it. "
            f"Bring them in with `dbrec load {name} --append` first.",
        )
