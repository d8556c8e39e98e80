"""Draws users and items into a new database."""

import os
from pathlib import Path

from dbrec.errors import require
from dbrec.pipeline.training import ONE_STATEMENT, summary_of
from dbrec.result import Result
from dbrec.store.current import Store
from dbrec.store.load import write_ratings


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
    require(
        per_user is None or not any(Path(per_user).glob("*")), f"The folder {per_user} is not empty. Name a new one."
    )
    require(all(size is None or size > 0 for size in (users, items)), "--users and --items must be 1 or more.")
    plan = store.current()
    summary = summary_of(plan)
    for axis, size, most in (("user", users, summary.n_users), ("item", items, summary.n_items)):
        if size and size > most:
            engine.notify(f"There are only {most:,} {axis}s, so all are drawn.")
    plan = plan.setting(
        users=min(users or summary.n_users, summary.n_users),
        items=min(items or summary.n_items, summary.n_items),
        seed=seed,
    )
    drawn = ONE_STATEMENT.setting(id_types=store.contents.id_types, allowed=store.contents.allowed)
    drawn = drawn.using(source=engine.create("drawn", plan.query("sampled_ratings")))
    require(engine.count(drawn.tables["source"]), "The drawn users rated none of the drawn items. Draw more.")
    with new.writing():
        drawn = drawn.setting(title_tables=[plan.tables["titles"]], link_tables=[plan.tables["links"]])
        summary = summary_of(write_ratings(new, drawn, summary.scale, None, None))
        if per_user is not None:
            Path(per_user).mkdir(parents=True, exist_ok=True)
            for number, (text,) in enumerate(engine.rows(drawn.query("per_user_files")), 1):
                Path(per_user, f"user_{number:07d}.txt").write_text(text, encoding="utf-8")
    report = {"file": new.file.name, "ratings": summary.n_ratings, "users": summary.n_users, "items": summary.n_items}
    return Result.of_dicts(engine, [report])
