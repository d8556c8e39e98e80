"""Every method. docs/methods.md gives the formulas."""

from dataclasses import replace
from typing import Any

from dbrec.methods.method import Method

USUAL_AMPLIFICATION = 2.5
USUAL_K_PER_DIMENSION = 8

_COSINE = Method("cosine", "Users by cosine of raw ratings", "neighbors", single_overlap="by_difference", k=40)
_PEARSON = Method("pearson", "Users by Pearson correlation", "neighbors", "user", single_overlap="dropped", k=40)
_CENTERED = Method("", "", "neighbors", measure="whole_cosine", positive=True, k=40)


def _like(base: Method, name: str, description: str, **changes: Any) -> Method:
    return replace(base, name=name, description=description, **changes)


def _with_variants(base: Method) -> list[Method]:
    name, plain = base.name, base.name.capitalize()
    return [
        base,
        _like(base, f"{name}_iuf", f"{plain} with rare items weighted up", iuf=True),
        _like(base, f"{name}_amplified", f"{plain} with case amplification", amplify=USUAL_AMPLIFICATION),
    ]


def _per_dimension(base: Method) -> Method:
    description = f"{base.name.capitalize()}, top k within each overlap size"
    return _like(base, f"{base.name}_per_dimension", description, per_dimension=True, k=USUAL_K_PER_DIMENSION)


_ROWS = [
    Method("global_mean", "The mean of all ratings", "average", "global"),
    Method("user_mean", "The user's mean", "average", "user"),
    Method("item_mean", "The item's mean", "average", "item"),
    Method("baseline", "Global mean plus user and item biases", "average", "baseline"),
    Method("cluster", "Mean of the closer half of raters", "neighbors", measure="euclidean", half=True, amplify=0.0),
    _like(_PEARSON, "pearson_all", "Pearson with every rater as a neighbor", k=None),
    *_with_variants(_COSINE),
    *_with_variants(_PEARSON),
    _like(_COSINE, "cosine_scaled", "Cosine times log10 of the overlap", scaled=True, single_overlap_scale=0.22),
    Method("manhattan", "Users by mean absolute difference", "neighbors", measure="manhattan", k=40),
    _per_dimension(_COSINE),
    _per_dimension(_PEARSON),
    _like(_CENTERED, "user_centered", "Users by centered cosine, whole norms", center="user"),
    _like(_COSINE, "adjusted_cosine", "Items by user-centered cosine", axis="item", center="user", positive=True),
    _like(_CENTERED, "item_centered", "Items by centered cosine, whole norms", axis="item", center="item"),
    _like(
        _CENTERED,
        "item_baseline",
        "Items by baseline residuals (default predictor)",
        axis="item",
        center="baseline",
        pruned=True,
        k=None,
        amplify=2.0,
        shrink=25.0,
        damping=0.02,
    ),
    Method("popular", "The most liked items", "ranker"),
    Method(
        "ease",
        "A linear item-to-item model (default ranker)",
        "ranker",
        "grade",
        "item",
        "product",
        pruned=True,
        keep=200,
    ),
]

CATALOG = {method.name: method for method in _ROWS}
PREDICTORS = [method for method in _ROWS if method.kind != "ranker"]
DEFAULT_PREDICTOR = CATALOG["item_baseline"]
DEFAULT_RANKER = CATALOG["ease"]
DEFAULT_FOR_USERS = CATALOG["user_centered"]
