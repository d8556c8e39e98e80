"""What an app has changed in a serving copy.

A row has changed if it differs from what the database last took from that copy, or else from what was exported. The
copy knows what was exported. The database keeps only digests of what it took, so it holds nothing of a deleted user.
"""

from pathlib import Path
from typing import Any

from dbrec.engine.templates import Plan, statement
from dbrec.errors import DbrecError, require
from dbrec.result import Result
from dbrec.store.current import Store
from dbrec.store.file import DatabaseFile
from dbrec.store.format import read_meta
from dbrec.writing import is_among

# Only in a copy. Its statistics show the ratings that it was given, until new ones replace them.
EXPORTED = {stage: f"dbrec_{stage}" for stage in ("export", "exported_items", "exported_ratings")}
# Only once a copy has been appended. Older files hold plain rows, until the next append or forget digests them.
_PLAIN = {stage: f"dbrec_{stage}" for stage in ("taken_items", "taken_ratings")}
TAKEN = {"taken_changes": "dbrec_taken", **_PLAIN}
FORGOTTEN, EXPORTS = "dbrec_forgotten", "dbrec_exports"


def records(database: Store) -> Plan:
    """The plan that reads what a database knows about its copies."""
    tables = database.file.tables_among({**TAKEN, "forgotten_users": FORGOTTEN, "exports": EXPORTS})
    has_plain_rows = _PLAIN.keys() <= tables.keys()
    plan = Plan().using(**tables).setting(has_plain_rows=has_plain_rows)
    return database.engine.materialize(plan, "taken_changes") if has_plain_rows else plan


def recorded(database: Store, stage: str, column: str) -> set[Any]:
    table = records(database).tables.get(stage)
    return {value for (value,) in database.engine.rows(statement("distinct", column, table))} if table else set()


def count_forgets(database: Store) -> int:
    """A copy is exported with this number, so that the users of any later `forget` are not taken from it."""
    return len(recorded(database, "forgotten_users", "forget_no"))


def put_taken(file: DatabaseFile, plan: Plan) -> None:
    """In a transaction: store the plan's `taken_changes`, if they are new."""
    table = TAKEN["taken_changes"]
    if (rows := plan.tables.get("taken_changes")) not in (None, file.table(table)):
        file.put("table", table, statement("everything", rows))
        file.drop(*_PLAIN.values())


def apps_changes(database: Store, path: Path, name: str, known: Plan) -> Plan | None:
    """The working tables `apps_ratings`, `apps_items` and `now_taken`. None unless the file is a serving copy."""
    engine = database.engine
    # A database is made of whole pages. That spares asking about each of thousands of text files.
    if path.stat().st_size % 4096 or is_among(path, [database.file.path]) or not engine.is_database(path):
        return None
    copy = Store(engine, path, "dbrec_old_copy")
    try:
        if (plan := _as_copy(copy, known)) is None:
            return None
        if plan.context["forgets"] < count_forgets(database):
            engine.notify(f"{name} is older than a `dbrec forget`. The forgotten users' ratings in it are left out.")
        plan = plan.setting(copy_path=str(Path(name).absolute()))
        return engine.materialize(plan, "apps_ratings", "apps_items", "now_taken")
    finally:
        copy.file.close()


def check_replaceable(database: Store, copy: Store) -> None:
    engine, name, plan = database.engine, copy.file.name, _as_copy(copy, records(database))
    if plan is None:
        require(
            not (read_meta(copy.file) or {}).get("is_public"),
            f"{name} is a public export, which ratings must not reach. Pass --public, or name another file.",
        )
        raise DbrecError(f"{name} is not a copy from `dbrec export`. Name another file.")
    added = [added for added, (_, ours) in copy.file.objects().items() if not ours or added.startswith("evaluation_")]
    added += copy.file.added_columns()
    require(
        not added, f"Replacing {name} would lose what was added to it: {', '.join(added[:5])}. Export to another file."
    )
    # Comparing all ratings is slow, and most copies are only read.
    plan = engine.materialize(plan, "apps_items")
    if (
        copy.changed
        or plan.tables.keys() & {"exported_ratings", "taken_changes"}
        or engine.count(plan.tables["apps_items"])
    ):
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


def _as_copy(copy: Store, known: Plan) -> Plan | None:
    copy.file.open()
    exported = copy.file.tables_among(EXPORTED)
    if "export" not in exported:
        return None
    about = Result.fetch(copy.engine, statement("everything", exported["export"]))[0]
    plan = copy.distinct().using(**exported, **known.tables)
    return plan.setting(**known.context, secret=about["export_id"], forgets=about.get("forgets", 0))
