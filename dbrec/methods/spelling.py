"""Reads `name:option=value:option=value`, where a value may be a comma-separated grid."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from dbrec.errors import DbrecError, require, unknown
from dbrec.methods.catalog import CATALOG, PREDICTORS, USUAL_AMPLIFICATION, USUAL_K_PER_DIMENSION
from dbrec.methods.method import Method

Spellings = str | Iterable[str] | None

MOST_METHODS = 200
_SWITCHES = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_RANGES: dict[str, tuple[type, float, float]] = {
    "k": (int, 1, 100_000),
    "keep": (int, 1, 100_000),
    "min_overlap": (int, 1, 10**9),
    "min_neighbors": (int, 1, 10**9),
    "min_ratings": (int, 0, 10**9),
    "max_items": (int, 1, 20_000),
    "amplify": (float, 0, 20),
    "smoothing": (float, 0.001, 1000),
    "single_overlap_scale": (float, 0, 1000),
    "reg_item": (float, 0, 10**9),
    "reg_user": (float, 0, 10**9),
    "shrink": (float, 0, 10**9),
    "damping": (float, 0, 10**9),
    "reg": (float, 0.001, 10**9),
}


def parse_methods(spellings: Spellings) -> list[Method]:
    listed = [spellings] if isinstance(spellings, str) else spellings or []
    methods = {method.label: method for spelling in listed for method in _expand(spelling)}
    return list(methods.values())


def parse_method(spelling: str) -> Method:
    methods = parse_methods(spelling)
    require(len(methods) == 1, f"'{spelling}' names {len(methods)} methods. Give one.")
    return methods[0]


def _expand(spelling: str) -> list[Method]:
    name, *parts = (part.strip() for part in spelling.lower().split(":"))
    if name == "all":
        require(not parts, "'all' takes no options. Name a method to set its options.")
        return PREDICTORS
    if name.replace("-", "_") not in CATALOG:
        raise unknown("method", name, [*CATALOG, "all"], "`dbrec methods` lists them.")
    base = CATALOG[name.replace("-", "_")]
    grid: dict[str, list[str]] = {}
    for part in parts:
        option, _, values = (piece.strip() for piece in part.partition("="))
        if option not in base.options:
            raise unknown(f"{base.name} option", option, base.options, "" if base.options else "It takes none.")
        require(option not in grid, f"The option {option} is given twice in '{spelling}'.")
        grid[option] = [value.strip() for value in values.split(",")]
    size = math.prod(map(len, grid.values()))
    require(size <= MOST_METHODS, f"That grid has {size:,} settings. The limit is {MOST_METHODS}.")
    return [_configure(base, dict(zip(grid, values, strict=True))) for values in itertools.product(*grid.values())]


def _configure(base: Method, texts: dict[str, str]) -> Method:
    values = {option: _value(option, text) for option, text in texts.items()}
    if values.get("per_dimension"):
        values.setdefault("k", USUAL_K_PER_DIMENSION)
    return replace(base, settings=tuple(f"{option}={text}" for option, text in texts.items()), **values)


def _value(option: str, text: str) -> Any:
    if option not in _RANGES:
        require(text in _SWITCHES, f"The option {option} takes true or false, not '{text}'.")
        return _SWITCHES[text]
    if option == "amplify" and text in ("true", "false"):
        return USUAL_AMPLIFICATION if text == "true" else 1.0
    kind, low, high = _RANGES[option]
    try:
        if low <= (value := kind(text)) <= high:
            return value
    except ValueError:
        pass
    wanted = "a whole number" if kind is int else "a number"
    raise DbrecError(f"The option {option} takes {wanted} from {low:,} to {high:,}, not '{text}'.")
