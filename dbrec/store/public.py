"""Writes a copy that anyone may have: the item side of the default models, the titles, and nothing about a user."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace

from dbrec.engine.templates import Plan, Query
from dbrec.errors import require
from dbrec.models.model import Model
from dbrec.result import Result
from dbrec.store.contents import TABLES, Contents, Locate
from dbrec.store.copies import check_replaceable
from dbrec.store.current import NUMBERED, Store
from dbrec.store.export import remember_export
from dbrec.store.format import read_meta, write_meta
from dbrec.store.macros import Macro, PrivateViews, macros, put_macros
from dbrec.writing import is_among

USUAL_MIN_RATERS = 5
_MACROS = ("recommend_for", "predict_for", "similar_items", "find_items")


def export_public(store: Store, path: str | os.PathLike[str], min_raters: int) -> Result:
    engine, contents = store.engine, _defaults_alone(store.contents)
    require(isinstance(min_raters, int) and min_raters >= 1, "--min-raters takes a whole number, 1 or more.")
    require(
        contents.fits and contents.can_serve(contents.ranker),
        "No ranker is fitted, so a copy could not recommend. Run `dbrec fit` first.",
    )
    # Raters are counted in the statistics, so the models must have seen the same ratings.
    require(
        all(map(store.is_fresh, contents.fits.values())),
        "The ratings have changed since the last fit. Run `dbrec fit` first.",
    )
    copy, old = Store(engine, path, "dbrec_copy"), Store(engine, path, "dbrec_old_copy")
    require(not is_among(copy.file.path, [store.file.path]), "Export to another file than the database itself.")
    plan = engine.materialize(store.stored.setting(min_raters=min_raters), "public_items")
    require(
        modelled := engine.count(plan.tables["public_items"]),
        f"No item has {min_raters} raters, so a public copy would know nothing. Lower --min-raters.",
    )
    views = PrivateViews()
    wanted = list(_public_macros(store, contents, views.locate))
    tables = {
        views[view] for macro in wanted for view in macro.plan.query(macro.stage, inline=True).tables & views.keys()
    }
    try:
        if replaces := old.file.exists:
            _check_replaceable(store, old)
        with copy.file.building([store.file.path], old.file if replaces else None), copy.file.transaction():
            copy.file.put_editable(TABLES["titles"], plan, plan.query("public_titles"))
            for table in sorted(tables - {TABLES["titles"]}):
                copy.file.put("table", table, _public_rows(store, plan, table))
            low, high = contents.dataset.summary.scale
            write_meta(copy.file, is_public=True, low=low, high=high, counts=contents.dataset.counts)
            put_macros(copy.file, wanted, views)
    finally:
        old.file.close()
    report = {
        "file": copy.file.name,
        "items": modelled,
        "rare_items_left_out": plan.summary.n_items - modelled,
        "bytes": copy.file.path.stat().st_size,
    }
    remember_export(store, copy.file.path)
    return Result.of_dicts(engine, [report])


def _defaults_alone(contents: Contents) -> Contents:
    defaults = (contents.predictor, contents.ranker, contents.for_similar_items)
    fits = {name: fit for name, fit in contents.fits.items() if fit.model in defaults}
    return replace(contents, fits={name: replace(fit, model=_without_folders(fit.model)) for name, fit in fits.items()})


def _without_folders(model: Model) -> Model:
    """Macros quote a method's label, which may hold the path of a weight."""
    return replace(model, settings=tuple(re.sub(r"(?<=weight=)[^=]*[/\\]", "", each) for each in model.settings))


def _public_macros(store: Store, contents: Contents, locate: Locate) -> Iterator[Macro]:
    """What a model computes from people's ratings as it answers cannot go along."""
    about_users = [TABLES[stage] for stage in ("source", "known_ratings", "known_users")]
    about_users += [
        table
        for fit in contents.fits.values()
        for member, tables in fit.learned()
        for stage, table in tables.items()
        if stage == "known_users" or (member.axis == "user" and stage != "known_items")
    ]
    private = set(map(locate, about_users))

    def is_public(macro: Macro) -> bool:
        return not macro.plan.query(macro.stage, inline=True).tables & private

    for macro in (each for each in macros(contents, locate) if each.name in _MACROS):
        if not is_public(macro) and macro.plan.question.predictor:
            macro = macro._replace(plan=macro.plan.asking(predictor=None))
        if not is_public(macro):
            message = f"{macro.name} is not in this public copy, since {macro.plan.model.label} reads users' ratings."
            store.engine.notify(f"{message} After `dbrec fit -m factors -m up_next --default` it would be.")
            macro = macro.refusing(message)
        yield macro


def _public_rows(store: Store, plan: Plan, table: str) -> Query:
    table = store.file.table(table)
    columns = list(store.engine.columns(table))
    numbered = [column for column in columns if column in NUMBERED]
    return plan.using(learned=table).setting(columns=columns, numbered=numbered).query("public_rows")


def _check_replaceable(store: Store, old: Store) -> None:
    old.file.open()
    if not (read_meta(old.file) or {}).get("is_public"):
        return check_replaceable(store, old)
    added = [name for name, (_, ours) in old.file.objects().items() if not ours] + old.file.added_columns()
    require(not added, f"Replacing {old.file.name} would lose {', '.join(added[:5])}. Export to another file.")
