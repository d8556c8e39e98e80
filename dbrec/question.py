"""What is being asked: about whom, with which histories, and for which targets.

The rows themselves are the stages `queries`, `given` and `pairs`. dbrec/run/asking.py chooses where they come from.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from dbrec.dataset import IdTypes

FILTERS = ("wanted_genres", "wanted_years", "wanted_items", "unwanted_items")


class Sql(str):
    """An expression that stands where a value would, such as a macro's parameter."""


@dataclass(frozen=True)
class Question:
    arguments: Mapping[str, object] = field(default_factory=dict)

    # Who asks
    is_single: bool = False  # one person, or one item's neighbors, in one statement
    stored_users: bool = False  # each query is a stored user, with the history that the statistics saw

    # Ratings
    pair_types: IdTypes | None = None  # the types of the ids in `pairs`, if they are known
    held_out: bool = False  # no target has a rating that a model may see
    unrated_only: bool = False  # only the rows without a rating ask
    every_item: bool = False  # the targets are all the items that a list could hold
    rounded: bool = False
    explains: bool = False
    with_intervals: bool = False
    with_overlaps: bool = False  # and with the length of each history, for a saved evaluation

    # Lists and neighbors
    wants_neighbors: bool = False
    length: int | None = None  # None if it is an argument
    predictor: Any = None  # the model that gives each listed item a predicted rating
    names_users: bool = False

    @property
    def in_macro(self) -> bool:
        return any(isinstance(value, Sql) for value in self.arguments.values())

    @property
    def is_filtered(self) -> bool:
        return any(name in self.arguments for name in FILTERS)

    @property
    def stand_ins(self) -> Mapping[str, str]:
        return {"history": "stored_history", "profiles": "stored_profiles"} if self.stored_users else {}
