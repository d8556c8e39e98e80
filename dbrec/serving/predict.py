"""Predicts ratings: for one user, for a file of pairs, or for the new users of a fill."""

from collections.abc import Sequence
from dataclasses import replace

from dbrec.engine.duck import WORKING_TABLES, Columns
from dbrec.engine.spark import Cluster
from dbrec.engine.templates import Plan, statement
from dbrec.errors import require
from dbrec.methods.method import Method
from dbrec.pipeline import asking
from dbrec.pipeline.predictions import predict, stored_rows
from dbrec.pipeline.training import with_regularization
from dbrec.reading.options import Hints, Source
from dbrec.reading.reader import reader
from dbrec.reading.sheets import Sheet
from dbrec.result import Result, TextLayout
from dbrec.serving.lookup import is_plain_integer
from dbrec.store.current import Store


def about_user(store: Store, user: str, items: Sequence[str]) -> Plan:
    require(items, "Name at least one item, by id or title.")
    id_types, count = store.contents.id_types, len(items)
    columns: Columns = {
        "target_no": ("INTEGER", list(range(count))),
        "query_no": ("INTEGER", [0] * count),
        "user_id": (id_types.user if is_plain_integer(user) else "VARCHAR", [user] * count),
        "item_id": (id_types.item if all(map(is_plain_integer, items)) else "VARCHAR", items),
    }
    pairs = store.engine.create_from("pairs", columns)
    return asking.for_user(store.current(), user).using(pairs=pairs)


def about_pairs(store: Store, source: Source, hints: Hints, cluster: Cluster | None) -> Plan:
    with reader(store.engine, hints, cluster) as files:
        asked = files.pairs(source)
    plan = store.current(cluster).using(asked=asked.table).swapping(pairs="asked_pairs")
    return store.engine.materialize(plan.setting(stored_users=True, unrated_only=False), "pairs")


def about_fill(store: Store, source: Source, hints: Hints) -> Plan:
    engine, contents = store.engine, store.contents
    with reader(engine, hints) as files:
        filled = files.fill(source, contents.summary.scale, contents.allowed)
    plan = store.current().using(asked=filled.table, filled=filled.table, people=filled.table)
    plan = plan.swapping(pairs="asked_pairs", queries="every_user", given="revealed")
    plan = engine.materialize(
        plan.setting(unrated_only=True, layout=_layout_of(filled.sheets[0])), "queries", "pairs", "given"
    )
    require(
        engine.count(plan.tables["pairs"]),
        f"{filled.name} asks for nothing. Leave a rating empty, or 0 if the scale ({contents.summary.scale}) has no 0.",
    )
    return plan


def answer(store: Store, plan: Plan, methods: Sequence[Method], rounded: bool, cluster: Cluster | None) -> Result:
    engine = store.engine
    plan = plan if plan.context["stored_users"] else engine.materialize(plan, "given")
    predicted = predict(engine, plan, methods, store.fresh_rows(), cluster)
    first, *rest = (
        predicted[method].plan.setting(label=method.label, rounded=rounded).query("answers") for method in methods
    )
    table = engine.create("answers", first)
    for query in rest:
        engine.run(statement("insert", table, query))
    result = Result.of_table(engine, table)
    result.layout = None if rest else plan.context.get("layout")
    return result


def as_sql(store: Store, plan: Plan, methods: Sequence[Method], rounded: bool) -> Result:
    """One statement per method, which needs nothing but the file."""
    engine, statements = store.engine, []
    inputs = {}
    for stage in {"pairs", "given"} & plan.tables.keys():
        values = zip(*engine.rows(statement("everything", plan.tables[stage])), strict=True)
        columns = {name: (kind, next(values, ())) for name, kind in engine.columns(plan.tables[stage]).items()}
        inputs[stage] = f"({Plan().setting(columns=columns).query('given_rows', inline=True).text})"
    for method in methods:
        whole = with_regularization(engine, plan, *method.regularization)
        whole = asking.for_method(whole, method, stored_rows(method, store.fresh_rows()))
        stored = {name: table for name, table in whole.tables.items() if not table.startswith(WORKING_TABLES)}
        whole = replace(
            whole, tables={name: table.removeprefix(store.file.table("")) for name, table in stored.items()} | inputs
        )
        query = whole.setting(label=method.label, rounded=rounded).query("answers", inline=True)
        statements.append({"method": method.label, "sql": f"{query.text};"})
    return Result.of_dicts(engine, statements)


def _layout_of(sheet: Sheet) -> TextLayout:
    names = {"user": "user_id", "item": "item_id", "rating": "prediction"}
    order = sorted(names, key=sheet.plan.context["roles"].get)
    return TextLayout(
        sheet.plan.context.get("separator", " "), {names[role]: sheet.columns[role] for role in order}, sheet.has_header
    )
