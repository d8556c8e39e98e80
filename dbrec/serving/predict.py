"""Predicts ratings: for one user, for a file of pairs, or for the new users of a fill."""

from collections.abc import Sequence
from dataclasses import replace

from dbrec.dataset import IdTypes, is_plain_integer
from dbrec.engine.duck import WORKING_TABLES, Columns
from dbrec.engine.templates import Plan, Tables, statement
from dbrec.errors import require
from dbrec.models import together
from dbrec.models.model import Model, Predictor
from dbrec.reading.options import Hints, Source
from dbrec.reading.reader import reader
from dbrec.reading.sheets import Sheet
from dbrec.result import Result, TextLayout
from dbrec.run import asking
from dbrec.run.runner import Runner
from dbrec.store.current import Store

Models = Sequence[Model]


def about_user(store: Store, run: Runner, models: Models, user: str, items: Sequence[str]) -> Plan:
    require(items, "Name at least one item, by id or title.")
    stored, count = store.contents.dataset.id_types, len(items)
    types = IdTypes(
        stored.user if is_plain_integer(user) else "VARCHAR",
        stored.item if all(map(is_plain_integer, items)) else "VARCHAR",
    )
    columns: Columns = {
        "target_no": ("INTEGER", list(range(count))),
        "query_no": ("INTEGER", [0] * count),
        "user_id": (types.user, [user] * count),
        "item_id": (types.item, items),
    }
    plan = asking.for_user(_with_live_histories(store, run, models), user).asking(pair_types=types)
    return plan.using(pairs=store.engine.create_from("pairs", columns))


def about_pairs(store: Store, run: Runner, models: Models, source: Source, hints: Hints) -> Plan:
    with reader(store.engine, hints, run.spark) as files:
        asked = files.pairs(source)
    plan = _with_live_histories(store, run, models).using(asked=asked.table).swapping(pairs="asked_pairs")
    plan = plan.asking(stored_users=True, pair_types=asked.id_types.widened(plan.dataset.id_types))
    if store.changed and plan.tables["known_ratings"] == store.stored.tables["known_ratings"]:
        # The stored histories are out of date.
        plan = store.engine.materialize(asking.for_people(store.distinct(plan), asked.table), "queries")
    return store.engine.materialize(plan, "pairs")


def about_fill(store: Store, run: Runner, models: Models, source: Source, hints: Hints) -> Plan:
    engine, dataset = store.engine, store.contents.dataset
    with reader(engine, hints) as files:
        filled = files.fill(source, dataset.summary.scale, dataset.allowed)
    plan = asking.for_people(_with_live_histories(store, run, models), filled.table, history="revealed")
    plan = plan.using(asked=filled.table, filled=filled.table).swapping(pairs="asked_pairs")
    plan = plan.asking(unrated_only=True, pair_types=filled.id_types.widened(dataset.id_types))
    plan = engine.materialize(plan.setting(layout=_layout_of(filled.sheets[0])), "queries", "pairs", "given")
    require(
        engine.count(plan.tables["pairs"]),
        f"{filled.name} asks for nothing. Leave a rating empty, or 0 if the scale ({dataset.summary.scale}) has no 0.",
    )
    return plan


def answer(run: Runner, plan: Plan, models: Models) -> Result:
    engine = run.engine
    plan = engine.materialize(plan, *([] if plan.question.stored_users else ["given"]), "targets")
    together.note_strangers(engine, plan)
    intervals = any(isinstance(model, Predictor) and model.has_intervals for model in models)
    plan = together.predict(run, plan.asking(with_intervals=intervals), models)
    first, *rest = (plan.of(model).query("answers") for model in models)
    table = engine.create("answers", first)
    for query in rest:
        engine.run(statement("insert", table, query))
    result = Result.of_table(engine, table)
    result.layout = None if rest else plan.context.get("layout")
    return result


def as_sql(store: Store, plan: Plan, models: Models) -> Result:
    """One statement per model, which needs nothing but the file."""
    engine, written = store.engine, {}
    for stage in {"pairs", "given"} & plan.tables.keys():
        values = zip(*engine.rows(statement("everything", plan.tables[stage])), strict=True)
        columns = {name: (kind, next(values, ())) for name, kind in engine.columns(plan.tables[stage]).items()}
        written[stage] = {name: column for name, column in columns.items() if name != "rated_at"}

    def in_the_file(tables: Tables) -> Tables:
        stored = {name: table for name, table in tables.items() if not table.startswith(WORKING_TABLES)}
        return {name: table.removeprefix(store.file.table("")) for name, table in stored.items()}

    stand_ins = {"pairs": "written_pairs", **({"given": "written_history"} if "given" in written else {})}
    lesson = replace(
        plan, tables=in_the_file(plan.tables), owned={key: in_the_file(each) for key, each in plan.owned.items()}
    )
    lesson = lesson.swapping(**stand_ins).setting(written=written).tuned(lesson=True)
    for member in together.members(models):
        if member.regularization != plan.dataset.regularization and "known_items" not in lesson.tables_of(member):
            lesson = lesson.owning(member, {"known_users": "", "known_items": ""})
    rows = [
        {"method": model.label, "sql": f"{lesson.of(model).query('answers', inline=True).text};"} for model in models
    ]
    return Result.of_dicts(engine, rows)


def teachable(store: Store, models: Models, pairs: bool) -> list[Model]:
    """SQL cannot train factors, so the file must have them, under the numbers that the statement will use."""
    renumbers = store.changed and (pairs or not all(model.needs_fit for model in models))
    unfit = [model for model in models if not store.contents.can_serve(model) or (model.needs_fit and renumbers)]
    for model in unfit:
        message = f'The SQL of {model.label} reads what a fit stores. Run: dbrec fit -m "{model.label}"'
        require(len(unfit) < len(models), message)
        store.engine.notify(message)
    return [model for model in models if model not in unfit]


def _with_live_histories(store: Store, run: Runner, models: Models) -> Plan:
    return store.plan_for(run, models, stored_statistics=all(model.needs_fit for model in models))


def _layout_of(sheet: Sheet) -> TextLayout:
    names = {"user": "user_id", "item": "item_id", "rating": "prediction"}
    order = sorted(names, key=sheet.plan.context["roles"].get)
    return TextLayout(
        sheet.plan.context.get("separator", " "), {names[role]: sheet.columns[role] for role in order}, sheet.has_header
    )
