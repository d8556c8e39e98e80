"""Finds what an app has changed in a serving copy.

A change is whatever differs from the baseline: what the copy was exported with, or what the database last took from it.
"""

import os
from collections.abc import Mapping
from typing import NamedTuple

from dbrec.engine.templates import Plan
from dbrec.errors import DbrecError, require
from dbrec.reading.options import Source
from dbrec.store.contents import EXPORTED, TAKEN
from dbrec.store.current import Store


class Changes(NamedTuple):
    """Working tables."""

    ratings: str
    items: str
    taken: Mapping[str, str]  # what the database's TAKEN tables become once it has these


def apps_changes(database: Store, source: Source, taken: Mapping[str, str]) -> Changes | None:
    """None unless the source is a serving copy. `taken` holds what this load has taken from other copies."""
    if not isinstance(source, str | os.PathLike):
        return None
    engine, copy = database.engine, Store(database.engine, source, "dbrec_old_copy")
    path = copy.file.path
    if path == database.file.path or not engine.is_database(path):
        return None
    try:
        if (plan := _as_copy(database, copy)) is None:
            return None
        plan = engine.materialize(plan.using(**taken).setting(copy_path=str(path)), "apps_ratings", "apps_items")
        now_taken = {stage: engine.create(stage, plan.setting(taken=stage).query("now_taken")) for stage in TAKEN}
        return Changes(plan.tables["apps_ratings"], plan.tables["apps_items"], now_taken)
    finally:
        copy.file.close()


def check_replaceable(database: Store, copy: Store) -> None:
    engine, name, plan = database.engine, copy.file.name, _as_copy(database, copy)
    if plan is None:
        raise DbrecError(f"{name} is not a copy from `dbrec export`. Name another file.")
    added = [added for added, (_, ours) in copy.file.objects().items() if not ours or added.startswith("evaluation_")]
    added += copy.file.added_columns()
    require(
        not added, f"Replacing {name} would lose what was added to it: {', '.join(added[:5])}. Export to another file."
    )
    # Comparing all ratings is slow, and most copies are only read.
    as_exported = not copy.changed and "exported_ratings" not in plan.tables
    plan = engine.materialize(plan, "apps_items", "taken_from_copy")
    if not as_exported or engine.count(plan.tables["apps_items"]) or engine.count(plan.tables["taken_from_copy"]):
        _check_nothing_lost(database, name, plan)
    if dropped := sorted(copy.contents.fits.keys() - database.contents.fits.keys()):
        engine.notify(f"The old {name} had a fit of {' and '.join(dropped)}, which the new one lacks.")


def _check_nothing_lost(database: Store, name: str, plan: Plan) -> None:
    ours = database.stored.tables
    plan = plan.using(our_ratings=ours["source"], our_items=ours["titles"])
    ratings, deleted, titles = database.engine.first(plan, "losses")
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


def _as_copy(database: Store, copy: Store) -> Plan | None:
    copy.file.open()
    exported = copy.file.tables_among(EXPORTED)
    return copy.distinct().using(**exported, **database.file.tables_among(TAKEN)) if "export" in exported else None
