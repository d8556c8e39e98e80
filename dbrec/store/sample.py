"""Draws users and items into a new database."""

import os
from contextlib import ExitStack
from pathlib import Path

from dbrec.engine.templates import Plan
from dbrec.errors import require
from dbrec.result import Result
from dbrec.run.runner import Runner
from dbrec.store.current import Store
from dbrec.store.load import write_ratings
from dbrec.writing import whole


def sample(
    store: Store,
    path: str | os.PathLike[str],
    users: int | None,
    items: int | None,
    seed: int,
    per_user: str | os.PathLike[str] | None,
) -> Result:
    engine, new = store.engine, Store(store.engine, path, "dbrec_sample")
    require(not new.file.exists, f"{new.file.name} exists already. Name a new file.")
    folder = None if per_user is None else _empty_folder(per_user, new)
    require(all(size is None or size > 0 for size in (users, items)), "--users and --items must be 1 or more.")
    plan = store.current()
    summary = plan.summary
    for axis, size, most in (("user", users, summary.n_users), ("item", items, summary.n_items)):
        if size and size > most:
            engine.notify(f"There are only {most:,} {axis}s, so all are drawn.")
    plan = plan.setting(
        users=min(users or summary.n_users, summary.n_users),
        items=min(items or summary.n_items, summary.n_items),
        seed=seed,
    )
    drawn = Plan(plan.dataset).using(source=engine.create("drawn", plan.query("sampled_ratings")))
    require(engine.count(drawn.tables["source"]), "The drawn users rated none of the drawn items. Draw more.")
    # The database takes its place first. It can fail to the end, while the folder then has only to be renamed.
    with ExitStack() as last, new.file.building([store.file.path]):
        drawn = drawn.setting(title_tables=[plan.tables["titles"]], link_tables=[plan.tables["links"]])
        summary = write_ratings(new, Runner(engine), drawn, summary.scale, None).summary
        if folder:
            folder.parent.mkdir(parents=True, exist_ok=True)
            (partial := last.enter_context(whole(folder, [store.file.path]))).mkdir()
            for number, (text,) in enumerate(engine.rows(drawn.query("per_user_files")), 1):
                (partial / f"user_{number:07d}.txt").write_text(text, encoding="utf-8")
    report = {"file": new.file.name, "ratings": summary.n_ratings, "users": summary.n_users, "items": summary.n_items}
    return Result.of_dicts(engine, [report])


def _empty_folder(name: str | os.PathLike[str], new: Store) -> Path:
    folder = Path(name).resolve()
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    require(is_free, f"{name} exists, and is not an empty folder. Give --per-user a new one.")
    require(
        folder != Path.cwd() and not folder.is_mount() and not new.file.path.is_relative_to(folder),
        f"The files appear in one step, so --per-user needs a folder of its own, such as {Path(name, 'users')}.",
    )
    return folder
