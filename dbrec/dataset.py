"""Ratings and their statistics."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

Axis = Literal["user", "item"]


def is_plain_integer(text: str) -> bool:
    return re.fullmatch(r"0|-?[1-9][0-9]{0,18}", text) is not None and abs(int(text)) < 2**63


class IdTypes(NamedTuple):
    user: str
    item: str

    def widened(self, other: IdTypes) -> IdTypes:
        """The types that hold the ids of both. Text sorts after the integer type."""
        return IdTypes(max(self.user, other.user), max(self.item, other.item))


class Scale(NamedTuple):
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}"


class Regularization(NamedTuple):
    """How hard the biases are pulled toward 0."""

    item: float = 3.0
    user: float = 5.0


@dataclass(frozen=True)
class Summary:
    """The single numbers that describe a set of ratings. Templates take them as constants."""

    low: float = 0.0
    high: float = 0.0
    n_ratings: int = 0
    n_users: int = 0
    n_items: int = 0
    most_by_user: int = 0
    most_by_item: int = 0
    mean: float = 0.0

    @property
    def scale(self) -> Scale:
        return Scale(self.low, self.high)

    def size(self, axis: Axis) -> int:
        return self.n_users if axis == "user" else self.n_items

    def most_ratings(self, axis: Axis) -> int:
        return self.most_by_user if axis == "user" else self.most_by_item


@dataclass(frozen=True)
class Dataset:
    """What is known of the ratings without reading them. Their tables are in the plan."""

    id_types: IdTypes = IdTypes("BIGINT", "BIGINT")  # noqa: RUF009
    allowed: Scale = Scale(0.0, 0.0)  # noqa: RUF009  (what a new rating may be)
    counts: bool = False  # likes, plays or purchases, which models take as ratings of 1
    summary: Summary = Summary()
    uses_times: bool = True
    padded_ids: bool = False  # whether some item id has leading zeros
    has_repeats: bool = False  # whether some pair has several ratings
    titles_are_live: bool = False  # whether an item that the titles lack has been deleted since the statistics

    regularization = Regularization()
