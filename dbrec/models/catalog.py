"""Every method. docs/methods.md gives the formulas."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from dbrec.models.averages import Average
from dbrec.models.ease import Ease
from dbrec.models.factors import FACTORS
from dbrec.models.model import Model, Predictor
from dbrec.models.neighbors import Neighbors
from dbrec.models.popular import Popular, Trending
from dbrec.models.slope_one import SlopeOne
from dbrec.models.up_next import UpNext

USUAL_AMPLIFICATION = 2.5
USUAL_K_PER_DIMENSION = 8

_USERS = Neighbors("", "", axis="user", k=40)
_COSINE = replace(_USERS, name="cosine", description="Users by cosine of raw ratings")
_PEARSON = replace(
    _USERS, name="pearson", description="Users by Pearson correlation", similarity="pearson", center="user"
)
_CENTERED = Neighbors("", "", similarity="whole_cosine", only_positive=True, k=40)


def _like(base: Neighbors, name: str, description: str, **changes: Any) -> Neighbors:
    return replace(base, name=name, description=description, **changes)


def _with_variants(base: Neighbors) -> list[Neighbors]:
    name, plain = base.name, base.name.capitalize()
    return [
        base,
        _like(base, f"{name}_iuf", f"{plain} with rare items weighted up", iuf=True),
        _like(base, f"{name}_amplified", f"{plain} with case amplification", amplify=USUAL_AMPLIFICATION),
    ]


def _per_dimension(base: Neighbors) -> Neighbors:
    description = f"{base.name.capitalize()}, top k within each overlap size"
    return _like(base, f"{base.name}_per_dimension", description, per_dimension=True, k=USUAL_K_PER_DIMENSION)


_MODELS: list[Model] = [
    Average("global_mean", "The mean of all ratings"),
    Average("user_mean", "The user's mean"),
    Average("item_mean", "The item's mean"),
    Average("baseline", "Global mean plus user and item biases"),
    _like(
        _USERS, "cluster", "Mean of the closer half of raters", similarity="euclidean", half=True, k=None, amplify=0.0
    ),
    _like(_PEARSON, "pearson_all", "Pearson with every rater as a neighbor", k=None),
    *_with_variants(_COSINE),
    *_with_variants(_PEARSON),
    _like(_COSINE, "cosine_scaled", "Cosine times log10 of the overlap", scaled=True, single_overlap_scale=0.22),
    _like(_USERS, "manhattan", "Users by mean absolute difference", similarity="manhattan"),
    _per_dimension(_COSINE),
    _per_dimension(_PEARSON),
    _like(_CENTERED, "user_centered", "Users by centered cosine, whole norms", axis="user", center="user"),
    _like(_CENTERED, "adjusted_cosine", "Items by user-centered cosine", similarity="adjusted_cosine", center="user"),
    _like(_CENTERED, "item_centered", "Items by centered cosine, whole norms", center="item"),
    _like(
        _CENTERED,
        "item_baseline",
        "Items by baseline residuals (default predictor with nothing fitted)",
        center="baseline",
        prunes=True,
        k=None,
        amplify=2.0,
        shrink=25.0,
        damping=0.02,
    ),
    SlopeOne("slope_one", "The user's mean plus the item's mean difference from their items"),
    FACTORS,
    Popular("popular", "The most liked items"),
    Trending("trending", "The most liked items of late"),
    Ease("ease", "A linear item-to-item model"),
    UpNext("up_next", "Affinity times the chance of liking times trend (default ranker)"),
]

CATALOG = {model.name: model for model in _MODELS}
PREDICTORS = [model for model in _MODELS if isinstance(model, Predictor)]
# The default is the first of these that the file has a fit of. Plain `fit` stores the first of each.
PREFERRED_PREDICTORS = (FACTORS, CATALOG["item_baseline"])
PREFERRED_RANKERS = (CATALOG["up_next"], CATALOG["ease"])
DEFAULT_FOR_USERS = CATALOG["user_centered"]

# The values among which `tune` climbs, the most promising option first.
_LINEAR = {"reg": (3, 10, 30, 100, 300, 1000, 3000, 10_000), "dropout": (0, 0.3, 1, 3, 10)}
_BIASES = {"reg_item": (1, 3, 10, 30), "reg_user": (1, 2, 5, 15, 50)}
SEARCH_SPACES: Mapping[str, Mapping[str, Sequence[float]]] = {
    "up_next": {**_LINEAR, "keep": (50, 200, 500), "novelty": (0, 0.1, 0.2, 0.3)},
    "ease": _LINEAR,
    "factors": {"k": (3, 6, 12, 20, 32, 48), "features": (12, 24, 48, 96), "rounds": (4, 8, 12, 20)},
    "item_baseline": {"shrink": (5, 25, 100, 400), "damping": (0.005, 0.02, 0.1), **_BIASES},
    "baseline": _BIASES,
}
