"""The views and macros through which any SQL client uses the file."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from dbrec.engine.templates import Plan
from dbrec.models.catalog import DEFAULT_FOR_USERS, PREDICTORS
from dbrec.models.model import Model, Predictor
from dbrec.models.together import NO_RATINGS
from dbrec.question import Sql
from dbrec.run import asking
from dbrec.store.contents import Contents, Locate
from dbrec.store.file import DatabaseFile

VIEWS = ("models", "user_stats", "item_stats", "user_similarity", "item_similarity")
_PRIVATE = "dbrec_via_"
_USER, _ITEM, _N = Sql('"user"'), Sql("item"), Sql("n")
_FILTERS = asking.Filters(Sql("genre"), Sql("years"), Sql("among"), Sql("exclude"))
_LIST_OPTIONS = "n := 10, genre := null, exclude := [], among := null, years := null"
_MY_RATINGS = (Sql("map_keys(my_ratings)"), Sql("map_values(my_ratings)"))


class Macro(NamedTuple):
    name: str
    parameters: str
    plan: Plan
    stage: str
    about: str

    def refusing(self, message: str) -> Macro:
        return self._replace(plan=Plan().setting(message=message), stage="refusal")


def publish(file: DatabaseFile, contents: Contents) -> None:
    """Replace the views, and the macros if anything is fitted."""
    file.drop(*file.ours(kind="macro"), *file.ours(_PRIVATE))
    plan = contents.plan(str).using(fits="dbrec_fits")
    file.put("view", "models", plan.query("models_view"))
    for axis in ("user", "item"):
        rows = {
            fit.model.label: table
            for fit in contents.fits.values()
            if fit.model.axis == axis and (table := fit.tables[-1].get("ranked_neighbors"))
        }
        file.put("view", f"{axis}_stats", plan.setting(axis=axis).query("stats_view"))
        file.put("view", f"{axis}_similarity", plan.setting(axis=axis, models=rows).query("similarity_view"))
    views = PrivateViews()
    put_macros(file, macros(contents, views.locate) if contents.fits else [], views)


class PrivateViews(dict[str, str]):
    """The table behind each view through which macros read the file."""

    def __init__(self) -> None:
        self._prefix = f"{_PRIVATE}{secrets.token_hex(4)}_"

    def locate(self, table: str) -> str:
        view = self._prefix + table.removeprefix("dbrec_") + ("" if table.startswith("dbrec_") else "_live")
        self[view] = table
        return view


def put_macros(file: DatabaseFile, wanted: Iterable[Macro], views: PrivateViews) -> None:
    made: set[str] = set()
    for macro in wanted:
        select = macro.plan.query(macro.stage, inline=True)
        for view in sorted(select.tables & views.keys() - made):
            made.add(view)
            file.put("view", view, Plan().setting(table=views[view]).query("private_view"))
        file.put("macro table", macro.name, select, parameters=f"({macro.parameters})", about=macro.about)


def macros(contents: Contents, locate: Locate) -> Iterator[Macro]:
    plan = contents.fitted_plan(locate)
    for macro in (*_predictions(contents, plan), *_lists(contents, plan), *_neighbors(contents, plan)):
        model = macro.plan.model
        if isinstance(model, Predictor) and contents.dataset.counts:
            yield macro.refusing(NO_RATINGS)
        elif model and not contents.can_serve(model):
            yield macro.refusing(f"This file has no {model.name} model. Run: dbrec fit -m {model.name}")
        else:
            yield macro


def explaining(plan: Plan, ranker: Model | None) -> tuple[Plan, str]:
    """The plan and stage that explain one prediction, and with a ranker that has reasons also why it lists the item."""
    plan = plan.asking(explains=True)
    if ranker and ranker.has_reasons:
        return plan.setting(ranker=ranker), "explanation_with_listing"
    return plan, "explanation"


def _predictions(contents: Contents, plan: Plan) -> Iterator[Macro]:
    default, pair = contents.predictor or PREDICTORS[0], asking.about_item(asking.for_user(plan, _USER), _ITEM)
    models = {model.name: model for model in (*PREDICTORS, *(fit.model for fit in contents.fits.values()))}
    named = {f"predict_{name}": model for name, model in models.items() if isinstance(model, Predictor)}
    for name, model in {"predict": default, **named}.items():
        yield Macro(name, '"user", item', pair.of(model), "answers", f"A user's rating of an item, by {model.label}")
    newcomer = asking.about_item(asking.for_newcomer(plan, *_MY_RATINGS, Sql("null")), _ITEM).of(default)
    about = "The rating of an item by someone with a MAP {item_id: rating}"
    yield Macro("predict_for", "my_ratings, item", newcomer, "answers", about)
    explained = explaining(pair.of(default), contents.ranker if contents.can_serve(contents.ranker) else None)
    yield Macro("explain_prediction", '"user", item', *explained, "What adds up to predict(user, item)")


def _lists(contents: Contents, plan: Plan) -> Iterator[Macro]:
    plan = asking.for_list(plan.of(contents.ranker), _N, _FILTERS, contents.predictor)
    about = "A user's best unrated items"
    yield Macro("recommend", f'"user", {_LIST_OPTIONS}', asking.for_user(plan, _USER), "recommendations", about)
    yield Macro(
        "recommend_for",
        f"my_ratings, {_LIST_OPTIONS}, rated_at := null",
        asking.for_newcomer(plan, *_MY_RATINGS, Sql("rated_at")),
        "recommendations",
        "The best items for a MAP {item_id: rating}. rated_at is a MAP {item_id: time}",
    )


def _neighbors(contents: Contents, plan: Plan) -> Iterator[Macro]:
    default, fitted = contents.for_similar_items, [fit.model for fit in contents.fits.values()]
    # A file with other fits alone still has the classic neighbors, which need none.
    default = default if contents.can_serve(default) or contents.dataset.counts else contents.without_fit_for_items
    models = dict.fromkeys([default, *(model for model in fitted if model.has_neighbors and model.axis == "item")])
    items = asking.for_neighbors(plan.of(default), _ITEM, _N).setting(models=list(models))
    items = asking.with_arguments(items, wanted_method=Sql("lower(cast(method as varchar))"))
    about = f"The items most like an item, by {default.label} or by another fitted method"
    yield Macro("similar_items", "item, n := 10, method := null", items, "nearest_by_method", about)
    model = contents.as_fitted(DEFAULT_FOR_USERS)
    users = asking.for_neighbors(plan.of(model).alone().without("ranked_neighbors"), _USER, _N)
    yield Macro("similar_users", '"user", n := 10', users, "nearest", f"The users most like a user, by {model.label}")
    search = asking.with_arguments(replace(plan, owned={}), wanted_title=Sql("search"))
    yield Macro("find_items", "search", search, "found_items", "The items whose title fits some words, best first")
