"""Loads ratings and titles into the file."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace as changed

from dbrec.dataset import Scale, Summary
from dbrec.engine.templates import Plan, statement
from dbrec.errors import DbrecError, require
from dbrec.models.together import with_own_biases
from dbrec.reading.options import Hints, Source
from dbrec.reading.reader import Reader, Table, reader
from dbrec.reading.scale import with_room
from dbrec.reading.text import File, name_of
from dbrec.result import Result
from dbrec.run.runner import Runner
from dbrec.run.statistics import with_statistics, without_repeats
from dbrec.store.contents import TABLES, Contents, Fit
from dbrec.store.copies import apps_changes, put_taken, records
from dbrec.store.current import Store
from dbrec.store.format import read_contents
from dbrec.store.macros import VIEWS
from dbrec.store.saving import put_fits, put_statistics


def load(
    store: Store,
    run: Runner,
    sources: Sequence[Source],
    titles: Source | None,
    hints: Hints,
    *,
    title_hints: Hints,
    append: bool,
    replace: bool,
) -> Result:
    require(not (append and replace), "Pass --append or --replace, not both.")
    require(sources or (titles is not None and not replace), "Name a file, folder or zip of ratings to load.")
    require(titles is not None or title_hints == Hints(), "--titles-table and --titles-columns describe --titles.")
    engine = store.engine
    with store.writing():
        earlier = _earlier(store, keeps=append or not sources, replaces=replace)
        require(sources or earlier, "Titles need ratings. Name the ratings to load too.")
        if not sources:  # the file options can only be meant for the titles
            title_hints = hints.overridden_by(title_hints)
        with reader(engine, hints, run.spark) as files:
            sources, retitled, taken = _only_changes(store, sources, files) if earlier else (sources, [], {})
            if retitled:  # a serving copy is read, even if it has no changes
                files.heed("skip_bad", "scale", "feedback", "table")
            allowed, counts = (earlier.dataset.allowed, earlier.dataset.counts) if earlier else (None, None)
            ratings = files.ratings(sources, allowed, counts) if sources else None
            titled = files.titles(titles, ratings, title_hints.overridden_by(Hints(multiline=hints.multiline)))
            links = files.links()
        counts = ratings.counts if ratings else counts
        plan, scale = Plan().describing(counts=counts), None
        if ratings:
            scale, allowed = ratings.scale, ratings.scale if hints.scale else with_room(ratings.scale)
            plan = plan.using(source=ratings.table).describing(id_types=ratings.id_types, allowed=allowed)
        if earlier:
            plan, scale = _after(store, earlier, plan, scale, bool(hints.scale))
        assert scale is not None
        n_read, n_new = engine.count(plan.tables["source"]), engine.count(ratings.table) if ratings else 0
        old = store.stored.tables if earlier else {}
        title_tables = [old.get("titles"), *retitled, *(each.table for each in titled)]
        tables = {"title_tables": title_tables, "link_tables": [old.get("links"), links]}
        plan = plan.using(**taken).setting(**{name: [*filter(None, each)] for name, each in tables.items()})
        plan = write_ratings(store, run, plan, scale, earlier)
        summary, sheet = plan.summary, ratings.sheets[0] if ratings else None
        if sheet and sheet.guessed and not earlier and _looks_swapped(summary):
            engine.notify(
                f"{summary.n_users:,} user(s) rate {summary.n_items:,} items, most of them once. If the first column "
                "holds the items, load again with --replace --columns item,user,rating"
                + (",time." if "time" in sheet.columns else ".")
            )
        report = {
            "source": ratings and ratings.name,
            "layout": sheet and sheet.layout,
            "columns": sheet and ", ".join(f"{role} = {name}" for role, name in sheet.columns.items()),
            "ignored_columns": sheet and ", ".join(sheet.ignored),
            "feedback": "counts" if counts else "ratings",
            "ratings_before": n_read - n_new,
            "rows_read": n_new + ratings.skipped + ratings.unrated if ratings else 0,
            "ratings": summary.n_ratings,
            "users": summary.n_users,
            "items": summary.n_items,
            "scale": str(scale),
            "duplicates_replaced": n_read - summary.n_ratings,
            "unrated_skipped": ratings.unrated if ratings else 0,
            "bad_rows_skipped": ratings.skipped if ratings else 0,
            "titled_items": engine.first(plan, "titled_count")[0],
            "titles_from": name_of([each.origin for each in titled]) if titled else None,
        }
    return Result.of_dicts(engine, [report])


def _looks_swapped(summary: Summary) -> bool:
    """Most people rate once or twice, while few items are rated that seldom."""
    return summary.n_items >= max(20, 2 * summary.n_users) and summary.n_ratings < 2 * summary.n_items


def write_ratings(store: Store, run: Runner, plan: Plan, scale: Scale, earlier: Contents | None) -> Plan:
    """Make the plan's `source`, `title_tables` and `link_tables` the file's contents. Earlier fits stay, as stale."""
    engine, file = store.engine, store.file
    plan = with_statistics(run, without_repeats(engine, plan), scale)
    plan = engine.materialize(plan, "merged_items", "merged_links")
    fits = _renumbered(store, run, plan, earlier) if earlier else []
    with file.transaction():
        file.put_editable("ratings", plan, plan.query("sorted_ratings"))
        file.put_editable("items", plan, statement("everything", plan.tables["merged_items"]))
        file.put("table", TABLES["links"], statement("everything", plan.tables["merged_links"]))
        put_taken(file, plan)
        put_fits(file, put_statistics(engine, file, plan, earlier), fits)
    return plan.using(titles=plan.tables["merged_items"])


def _only_changes(
    store: Store, sources: Sequence[Source], files: Reader
) -> tuple[list[Source], list[str], Mapping[str, str]]:
    """From a serving copy, take only what its app changed. The rest could undo corrections made here since."""
    ratings: list[Source] = []
    titles, known = [], records(store)
    for source in sources:
        parts: list[Source] = []
        has_copies = False
        for file in _files_behind(source, files):
            if changes := apps_changes(store, file.path, file.name, known):
                has_copies, known = True, known.using(taken_changes=changes.tables["now_taken"])
                titles.append(changes.tables["apps_items"])
                if store.engine.count(table := changes.tables["apps_ratings"]):
                    parts.append(Table(file.name, "changes to a serving copy", table))
            else:
                parts.append(file.path)
        ratings += parts if has_copies else [source]
    return ratings, titles, known.tables


def _files_behind(source: Source, files: Reader) -> list[File]:
    """Those that a path, glob, folder or zip stands for, if a copy's ratings could be meant."""
    if not isinstance(source, str | os.PathLike):
        return []
    if files.hints.table and files.hints.table.lower().rpartition(".")[2] != TABLES["source"]:
        return []
    try:
        return files.finder.find(source).files
    except DbrecError:  # the reader says why, unless Spark can read it
        return []


def _earlier(store: Store, keeps: bool, replaces: bool) -> Contents | None:
    """The contents to add to, once it is clear that nothing of the user's is in the way."""
    file = store.file
    earlier, objects = read_contents(file), file.objects(with_macros=False)
    file.check_free([*TABLES.values(), *VIEWS], objects)
    if earlier is None:
        return None
    require(
        keeps or replaces, f"{file.name} already has ratings. Pass --append to add to them, or --replace to start over."
    )
    added = file.added_columns()
    require(not added, f"Loading would lose {', '.join(added)}. Move added columns to a table of your own.")
    if replaces:
        store.engine.notify("Replacing the ratings drops their titles, fitted models and stored lists too.")
    return earlier if keeps else None


def _after(store: Store, earlier: Contents, plan: Plan, scale: Scale | None, scale_given: bool) -> tuple[Plan, Scale]:
    """Put the new ratings after the stored ones. The scale widens only as far as was allowed or is now given."""
    stored = earlier.dataset
    id_types = stored.id_types.widened(plan.dataset.id_types)
    if id_types != stored.id_types:
        store.engine.notify("Some new ids are not plain integers, so that column now holds text.")
    tables = [store.stored.tables["source"], *plan.tables.values()]
    both = store.engine.create("appended", Plan().setting(tables=tables, id_types=id_types).query("one_after_another"))
    old, new = stored.summary.scale, scale or stored.summary.scale
    scale = Scale(min(old.low, new.low), max(old.high, new.high))
    require(
        not scale_given or scale == new, f"The stored ratings run from {old}. --scale can widen that, not narrow it."
    )
    allowed = Scale(min(scale.low, stored.allowed.low), max(scale.high, stored.allowed.high))
    return plan.using(source=both).describing(id_types=id_types, allowed=allowed), scale


def _renumbered(store: Store, run: Runner, plan: Plan, earlier: Contents) -> list[Fit]:
    """The earlier fits, with working tables in the plan's numbers."""
    for fit in earlier.fits.values():
        for member, tables in fit.learned(store.file.table):
            if member.basis not in plan.owned:
                plan = plan.owning(member.basis, store.renumbered(plan.of(member), tables))
    plan = with_own_biases(run, plan, [fit.model for fit in earlier.fits.values()])
    return [changed(fit, tables=tuple(map(plan.tables_of, fit.model.family))) for fit in earlier.fits.values()]
