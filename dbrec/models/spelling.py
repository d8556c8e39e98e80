"""Reads `name:option=value:option=value`, where a value may be a comma-separated grid, and blends of those."""

import itertools
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from dbrec.errors import DbrecError, require, unknown
from dbrec.models.blend import Blend
from dbrec.models.catalog import CATALOG, PREDICTORS, USUAL_AMPLIFICATION, USUAL_K_PER_DIMENSION
from dbrec.models.model import Model, Option, Predictor
from dbrec.models.own_weight import read_weight

Spellings = str | Iterable[str] | None
# From the path that an option names to the expression in that file.
Reader = Callable[[str], str]

MOST_METHODS = 200
MOST_PARTS = 10
_LARGEST_SHARE = 1e300  # their sum must be finite
_SWITCHES = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
# A path may hold a colon or a plus, and a number's exponent a plus. So what follows decides whether one separates.
_BEFORE_OPTION = re.compile(r":(?=\s*\w+\s*=)")
_BEFORE_PART = re.compile(r"(?<![0-9][eE])\+(?=\s*(?:[^\s*:]*\s*\*\s*)?[A-Za-z][\w-]*\s*(?:$|[:+*]))|\+\s*$")


def parse_methods(spellings: Spellings, read: Reader = read_weight) -> list[Model]:
    listed = [spellings] if isinstance(spellings, str) else spellings or []
    models = {model.label: model for spelling in listed for model in _expand(spelling, read)}
    return list(models.values())


def parse_method(spelling: str, read: Reader = read_weight) -> Model:
    models = parse_methods(spelling, read)
    require(len(models) == 1, f"'{spelling}' names {len(models)} methods. Give one.")
    return models[0]


def with_options(model: Model, **values: object) -> Model:
    texts = _texts(model) | {name: str(value) for name, value in values.items()}
    return _configure(CATALOG[model.name], texts, weight_files(model).__getitem__)


def weight_files(model: Model) -> dict[str, str]:
    """The expression in each file that the model's label names, so that it can be read again without them."""
    return {_texts(each)["weight"]: weight for each in model.family if (weight := getattr(each, "weight", None))}


def _texts(model: Model) -> dict[str, str]:
    return {name: text for name, _, text in (setting.partition("=") for setting in model.settings)}


def _expand(spelling: str, read: Reader) -> list[Model]:
    terms = _terms(spelling)
    if len(terms) == 1 and "*" not in spelling.partition(":")[0]:
        return _grid(spelling, read)
    require(len(terms) <= MOST_PARTS, f"A blend has at most {MOST_PARTS} parts.")
    shares, choices = zip(*(_term(term, spelling, read) for term in terms), strict=True)
    _check_size(choices)
    return [_blend(shares, parts) for parts in itertools.product(*choices)]


def _terms(spelling: str) -> list[str]:
    """Within a path, a plus separates only if a share or a known method follows it."""
    terms: list[str] = []
    for piece in _BEFORE_PART.split(spelling):
        in_path = terms and _BEFORE_OPTION.split(terms[-1])[-1].strip().lower().startswith("weight")
        if in_path and "*" not in piece and _name(piece) not in CATALOG:
            terms[-1] += f"+{piece}"
        else:
            terms.append(piece)
    return terms


def _name(spelling: str) -> str:
    return spelling.partition(":")[0].strip().lower().replace("-", "_")


def _term(term: str, whole: str, read: Reader) -> tuple[float, list[Model]]:
    match = re.fullmatch(r"\s*(?:([\d.]+(?:e[+-]?\d+)?)\s*\*)?\s*([a-z][\w-]*\s*(?::.*)?)", term, re.IGNORECASE)
    try:
        if match and 0 < (share := float(match[1] or 1)) < _LARGEST_SHARE:
            require(_name(match[2]) != "all", "A blend names each of its parts, so it cannot take 'all'.")
            return share, _grid(match[2], read)
    except ValueError:
        pass
    raise DbrecError(
        f"Cannot read the blend '{whole}'. Write it like \"0.7*factors + 0.3*pearson\", with shares above 0."
    )


def _blend(shares: tuple[float, ...], parts: tuple[Model, ...]) -> Blend:
    predictors = tuple(part for part in parts if isinstance(part, Predictor))
    require(len(predictors) == len(parts), "A blend takes predictors, and a ranker predicts no ratings.")
    spelled = tuple(f"{str(share).removesuffix('.0')}*{part.label}" for share, part in zip(shares, parts, strict=True))
    scaled = tuple(share / sum(shares) for share in shares)
    return Blend("blend", "A weighted mean of predictors", spelled, blended=predictors, shares=scaled)


def _grid(spelling: str, read: Reader) -> list[Model]:
    name, (_, colon, options) = _name(spelling), spelling.partition(":")
    parts = _BEFORE_OPTION.split(options) if colon else []
    if name == "all":
        require(not parts, "'all' takes no options. Name a method to set its options.")
        return list(PREDICTORS)
    if (base := CATALOG.get(name)) is None:
        raise unknown("method", name, [*CATALOG, "all"], "`dbrec methods` lists them.")
    grid: dict[str, list[str]] = {}
    for part in parts:
        option, _, values = (piece.strip() for piece in part.partition("="))
        if (option := option.lower()) not in base.options:
            raise unknown(f"{base.name} option", option, base.options, "" if base.options else "It takes none.")
        require(option not in grid, f"The option {option} is given twice in '{spelling}'.")
        values = values if base.options[option].kind is str else values.lower()
        grid[option] = [value.strip() for value in values.split(",")]
    _check_size(grid.values())
    return [_configure(base, dict(zip(grid, each, strict=True)), read) for each in itertools.product(*grid.values())]


def _check_size(choices: Iterable[list[Any]]) -> None:
    size = math.prod(map(len, choices))
    require(size <= MOST_METHODS, f"That grid has {size:,} settings. The limit is {MOST_METHODS}.")


def _configure(base: Model, texts: dict[str, str], read: Reader) -> Model:
    values = {name: _value(name, base.options[name], text, read) for name, text in texts.items()}
    if values.get("per_dimension"):
        values.setdefault("k", USUAL_K_PER_DIMENSION)
    model = replace(base, settings=tuple(f"{name}={text}" for name, text in texts.items()), **values)
    idle = [name for name in texts if name not in model.options]
    require(
        not idle, f"A weight of your own replaces the formula that {' and '.join(idle)} would change. Put it there."
    )
    return model


def _value(name: str, option: Option, text: str, read: Reader) -> Any:
    if option.kind is str:
        return read(text)
    if option.kind is bool:
        require(text in _SWITCHES, f"The option {name} takes true or false, not '{text}'.")
        return _SWITCHES[text]
    if name == "amplify" and text in ("true", "false"):
        return USUAL_AMPLIFICATION if text == "true" else 1.0
    try:
        if option.low <= (value := option.kind(text)) <= option.high:
            return value
    except ValueError:
        pass
    wanted = "a whole number" if option.kind is int else "a number"
    raise DbrecError(f"The option {name} takes {wanted} from {option.low:,} to {option.high:,}, not '{text}'.")
