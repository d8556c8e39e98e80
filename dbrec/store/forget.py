"""Removes users from every table of dbrec's, and from the file's bytes."""

import secrets
from collections.abc import Sequence

from dbrec.engine.templates import Plan, identifier, statement
from dbrec.errors import require
from dbrec.result import Result
from dbrec.run.runner import Runner
from dbrec.store.contents import TABLES
from dbrec.store.copies import EXPORTED, FORGOTTEN, put_taken, recorded, records
from dbrec.store.current import Store
from dbrec.store.file import DatabaseFile
from dbrec.store.fit import fit
from dbrec.store.saving import put_fits, put_statistics
from dbrec.writing import scratch_beside

_SAVED = {"runs": "evaluation_runs", "run_predictions": "evaluation_predictions"}


def forget(store: Store, users: Sequence[str]) -> Result:
    require(users, "Name the users to forget.")
    engine, file = store.engine, store.file
    with store.changing():  # which fails while others read the file, and folds its log into it
        _check_known(store, users)
    try:
        models = [each.model.label for each in store.contents.fits.values()]
        own, is_copy = _tables(file, ours=False), bool(file.tables_among(EXPORTED))
        copies = sorted(recorded(store, "exports", "copy_path") | recorded(store, "taken_changes", "copy_path"))
        n_ratings = _remove(store, users) if file.in_memory else _rewrite(store, users)
    finally:
        store.close()
    if is_copy:
        engine.notify(f"{file.name} is a copy. Forget them in its database too, or the next export brings them back.")
    if own:
        engine.notify(
            f"Your own tables were kept as they are: {', '.join(own)}. If they hold these users, delete those rows "
            "and run `dbrec forget` again, which clears the bytes."
        )
    if copies:
        engine.notify(f"Earlier exports may still hold them. Export again to: {', '.join(copies)}")
    report = {
        "file": file.name,
        "users": len(users),
        "ratings_removed": n_ratings,
        "refitted": ", ".join(models),
        "export_again": ", ".join(copies),
        "own_tables_kept": ", ".join(own),
    }
    return Result.of_dicts(engine, [report])


def _check_known(store: Store, users: Sequence[str]) -> None:
    """A mistyped id must not pass for a user who is gone."""
    plan = records(store).setting(users=list(users), user_tables=_tables_with_users(store.file))
    unknown = ", ".join(f"'{user}'" for (user,) in store.engine.rows(plan.query("strangers_to_forget")))
    require(
        store.engine.force or not unknown,
        f"Unknown user {unknown}, so nobody was forgotten. If their rows are deleted already, or only in a copy, "
        "pass --force.",
    )


def _rewrite(store: Store, users: Sequence[str]) -> int:
    """Deleted rows stay in a file's bytes. So the work is done on a draft, of which only the live rows are copied."""
    engine, file = store.engine, store.file
    new = DatabaseFile(engine, file.path, "dbrec_rewritten")
    with new.building([], replaced=file, like=file), scratch_beside(file.path) as folder:
        draft = Store(engine, folder / "draft.duckdb", "dbrec_draft")
        draft.file.name = file.name
        try:
            with draft.file.building([], like=file):
                draft.file.copy_from(file)
            n_ratings = _remove(draft, users)
            new.copy_from(draft.file)
        finally:
            draft.close()
    return n_ratings


def _remove(store: Store, users: Sequence[str]) -> int:
    """Delete the users' rows, and compute anew all that was learned from them. Gives the number of their ratings."""
    engine, file = store.engine, store.file
    with store.changing() as contents:
        plan = records(store).setting(users=list(users), new_salt=secrets.token_hex(16))
        forgotten = engine.create("forgotten", plan.query("now_forgotten"))
        tables, saved, ratings = _tables_with_users(file), file.tables_among(_SAVED), file.table(TABLES["source"])
        n_before = engine.count(ratings)
        with file.transaction():
            if saved.keys() == _SAVED.keys():
                engine.run(Plan().using(**saved).setting(users=list(users)).query("delete_runs_about"))
            for table in tables:
                engine.run(statement("delete_users", table, list(users)))
            n_after = engine.count(ratings)
            require(n_after, f"No ratings would be left, so {file.name} was left as it is. Delete the file instead.")
            file.put("table", FORGOTTEN, statement("everything", forgotten))
            put_taken(file, plan)
    if contents.fits:
        fit(store, Runner(engine), [each.model for each in contents.fits.values()])
    else:
        with store.changing() as contents:
            plan = store.current()
            if store.changed:
                with file.transaction():
                    put_fits(file, put_statistics(engine, file, plan, contents), [])
    return n_before - n_after


def _tables_with_users(file: DatabaseFile) -> list[str]:
    tables = [file.table(identifier(name)) for name in _tables(file, ours=True)]
    return [table for table in tables if "user_id" in file.engine.columns(table)]


def _tables(file: DatabaseFile, ours: bool) -> list[str]:
    """dbrec's tables, or else the user's. `ratings` is dbrec's even if the user has made it anew."""
    return sorted(
        name
        for name, (kind, marked) in file.objects(with_macros=False).items()
        if (name in TABLES.values() or marked) == ours and (kind == "table" or name in TABLES.values())
    )
