"""Writes new statistics and fits into the file, with the views and macros that depend on them."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, Query, statement
from dbrec.run.statistics import STATISTICS
from dbrec.store.contents import FORMAT_VERSION, MODEL_PREFIX, TABLES, Contents, Fingerprint, Fit
from dbrec.store.copies import EXPORTED, TAKEN
from dbrec.store.file import DatabaseFile
from dbrec.store.format import write_contents
from dbrec.store.macros import publish


def put_statistics(engine: Engine, file: DatabaseFile, plan: Plan, earlier: Contents | None) -> Contents:
    """Store the statistics of the file's `ratings`. They number everything anew, so the models' rows are dropped."""
    if earlier is None:
        file.drop(*EXPORTED.values(), *TAKEN.values(), *map(str.lower, file.stored_lists()))
    elif "export" in (exported := file.tables_among(EXPORTED)) and "exported_ratings" not in exported:
        file.put("table", EXPORTED["exported_ratings"], earlier.plan(file.table).query("exported_ratings"))
    file.drop(*file.ours(MODEL_PREFIX))
    for stage in STATISTICS:
        file.put("table", TABLES[stage], statement("everything", plan.tables[stage]))
    ratings = file.table("ratings")
    stored = plan.using(source=ratings).describing(has_repeats=engine.count(ratings) != plan.summary.n_ratings)
    (padded_ids,) = engine.first(plan, "has_padded_ids")
    dataset = stored.describing(padded_ids=padded_ids, titles_are_live=True).dataset
    saw = Fingerprint(*engine.first(stored, "fingerprint"))
    return Contents(dataset, saw, began_in_format_1=bool(earlier and earlier.began_in_format_1))


def put_fits(file: DatabaseFile, contents: Contents, new: Sequence[Fit]) -> None:
    """Add fits to those of `contents`, and finish the file. Their tables are working tables, or the file's own."""
    kept = {name: fit for name, fit in contents.fits.items() if name not in {each.model.name for each in new}}
    prefix = file.table("")
    names = {prefix + name: name for fit in kept.values() for tables in fit.tables for name in tables.values()}
    learned = [(member, *each) for fit in new for member, tables in fit.learned() for each in tables.items()]
    names |= {table: table.removeprefix(prefix) for *_, table in learned if table.startswith(prefix)}
    file.drop(*(name for name in file.ours(MODEL_PREFIX) if name not in names.values()))
    for member, stage, table in learned:
        if table not in names:
            choices = (f"{MODEL_PREFIX}{member.name}_{stage}{suffix or ''}" for suffix in itertools.count())
            names[table] = next(name for name in choices if name not in names.values())
            file.put("table", names[table], in_order(file.engine, table))
    for fit in new:
        kept[fit.model.name] = replace(fit, tables=tuple(tables for _, tables in fit.learned(names.__getitem__)))
    contents = replace(contents, fits=kept, version=FORMAT_VERSION)
    write_contents(file, contents)
    publish(file, contents)


def in_order(engine: Engine, table: str) -> Query:
    order = [column for column in ("subject_no", "rank", "user_no", "item_no") if column in engine.columns(table)]
    return Plan().using(learned=table).setting(order=order).query("sorted_table")
