"""Ratings and their statistics."""

from typing import NamedTuple


class IdTypes(NamedTuple):
    user: str
    item: str


class Scale(NamedTuple):
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}"
