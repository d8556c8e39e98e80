"""The views and macros through which any SQL client uses the file."""

import secrets
from collections.abc import Iterator
from typing import NamedTuple

from dbrec.engine.templates import Plan, Sql
from dbrec.methods.catalog import DEFAULT_FOR_USERS, DEFAULT_PREDICTOR, DEFAULT_RANKER, PREDICTORS
from dbrec.methods.method import Method
from dbrec.pipeline import asking
from dbrec.store.contents import Contents, Locate
from dbrec.store.file import DatabaseFile

VIEWS = ("models", "user_stats", "item_stats", "user_similarity", "item_similarity")
_PRIVATE = "dbrec_via_"
_USER, _ITEM, _N = Sql('"user"'), Sql("item"), Sql("n")
_LIST_OPTIONS = "n := 10, genre := null, exclude := []"


class Macro(NamedTuple):
    name: str
    parameters: str
    plan: Plan
    stage: str
    about: str


def publish(file: DatabaseFile, contents: Contents) -> None:
    """Replace the views, and the macros if anything is fitted."""
    file.drop(*file.ours(kind="macro"), *file.ours(_PRIVATE))
    plan = contents.plan(str).using(fits="dbrec_fits")
    file.put("view", "models", plan.query("models_view"))
    for axis in ("user", "item"):
        models = {fit.method.label: fit.rows for fit in contents.fits.values() if fit.rows and fit.method.axis == axis}
        file.put("view", f"{axis}_stats", plan.setting(axis=axis).query("stats_view"))
        file.put("view", f"{axis}_similarity", plan.setting(axis=axis, models=models).query("similarity_view"))
    token, views = secrets.token_hex(4), set()

    def private_view(table: str) -> str:
        view = f"{_PRIVATE}{token}_{table.removeprefix('dbrec_')}" + ("" if table.startswith("dbrec_") else "_live")
        if view not in views:
            views.add(view)
            file.put("view", view, Plan().setting(table=table).query("private_view"))
        return view

    for macro in macros(contents, private_view) if contents.fits else []:
        select = macro.plan.query(macro.stage, inline=True)
        file.put("macro table", macro.name, select, parameters=f"({macro.parameters})", about=macro.about)


def macros(contents: Contents, locate: Locate) -> Iterator[Macro]:
    predictor, for_users = contents.as_fitted(DEFAULT_PREDICTOR), contents.as_fitted(DEFAULT_FOR_USERS)

    def pair(method: Method) -> Plan:
        plan, rows = contents.plan_of(method, locate)
        plan = asking.about_item(asking.for_user(asking.for_method(plan, method, rows), _USER), _ITEM)
        return plan.setting(label=method.label, rounded=False)

    for name, method in [
        ("predict", predictor),
        *((f"predict_{each.name}", contents.as_fitted(each)) for each in PREDICTORS),
    ]:
        yield Macro(name, '"user", item', pair(method), "answers", f"A user's rating of an item, by {method.label}")
    about = "The neighbors behind predict(user, item)"
    yield Macro("explain_prediction", '"user", item', pair(predictor), "explanation", about)

    plan, rows = contents.plan_of(predictor, locate)
    about = f"The items most like an item, by {predictor.label}"
    yield Macro("similar_items", "item, n := 10", asking.nearest(plan, predictor, _ITEM, _N, rows), "nearest", about)
    plan = asking.nearest(contents.plan_of(for_users, locate)[0], for_users, _USER, _N, None)
    yield Macro(
        "similar_users", '"user", n := 10', plan, "nearest", f"The users most like a user, by {for_users.label}"
    )
    plan = asking.with_arguments(contents.plan(locate), wanted_item=Sql("search"))
    yield Macro(
        "find_items",
        "search",
        plan,
        "found_items",
        "The items whose title has these words, whatever the case or accents",
    )

    ranker = contents.as_fitted(DEFAULT_RANKER)
    plan = asking.listing(list_plan(contents, ranker, locate), ranker, _N, Sql("genre"), Sql("exclude"))
    stage = "recommendations" if "ease" in plan.tables else "not_fitted"
    yield Macro(
        "recommend", f'"user", {_LIST_OPTIONS}', asking.for_user(plan, _USER), stage, "A user's best unrated items"
    )
    plan = asking.for_newcomer(plan, Sql("map_keys(my_ratings)"), Sql("map_values(my_ratings)"))
    yield Macro(
        "recommend_for", f"my_ratings, {_LIST_OPTIONS}", plan, stage, "The best items for a MAP {item_id: rating}"
    )


def list_plan(contents: Contents, ranker: Method, locate: Locate) -> Plan:
    """The plan that lists by the stored ranker, and predicts the listed items' ratings with the stored predictor."""
    predictor = contents.as_fitted(DEFAULT_PREDICTOR)
    plan, rows = contents.plan_of(predictor, locate)
    plan = asking.for_method(plan, predictor, rows).swapping(targets="listed_targets")
    _, ease = contents.plan_of(ranker, locate)
    return plan.using(ease=ease) if ease else plan
