"""Turns what people type, an id or a title, into ids."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

from dbrec.engine.duck import Row
from dbrec.errors import DbrecError, unknown
from dbrec.methods.method import Axis
from dbrec.pipeline.asking import with_arguments
from dbrec.store.current import Store

Id = int | str
_MOST_SHOWN = 8


class Wanted(NamedTuple):
    name: str
    may_be_id: bool = True
    year: int | None = None
    imdb_no: int | None = None


def id_text(value: object) -> str:
    if isinstance(value, Real) and not isinstance(value, int) and float(value).is_integer():
        return str(int(value))  # type: ignore[call-overload]
    return str(value).strip()


def is_plain_integer(text: str) -> bool:
    return re.fullmatch(r"0|-?[1-9][0-9]{0,18}", text) is not None and abs(int(text)) < 2**63


@dataclass(frozen=True)
class Lookup:
    store: Store
    strict: bool  # whether an unknown id is an error, as at the command line, or gets a fallback

    def user(self, typed: object) -> str:
        text = id_text(typed)
        if self.strict and not self._nearest_id("user", text, search=False):
            raise self._unknown_id("user", text)
        return text

    def items(self, typed: Sequence[object]) -> list[str]:
        """An id wins over a title that is spelled the same."""
        texts = [id_text(each) for each in typed]
        plan = self.store.stored.setting(typed=texts)
        ids = {text for (text,) in self.store.engine.rows(plan.query("known_ids"))} if texts else set()
        names = [
            text
            for text, each in zip(texts, typed, strict=True)
            if text not in ids and (self.strict or isinstance(each, str))
        ]
        found = dict(zip(names, self.matches([[Wanted(name)] for name in names]), strict=True))
        return [self._only(text, found[text]) if text in found else text for text in texts]

    def matches(self, wanted: Sequence[Sequence[Wanted]]) -> list[list[Row]]:
        """For each thing wanted, under any of its names, the (item_id, title, year) of the items that fit it best."""
        found: list[list[Row]] = [[] for _ in wanted]
        rows = [(number, *each) for number, names in enumerate(wanted) for each in names]
        types = {
            "wanted_no": "INTEGER",
            "name": "VARCHAR",
            "may_be_id": "BOOLEAN",
            "year": "INTEGER",
            "imdb_no": "BIGINT",
        }
        if rows:
            columns = {name: (kind, [row[at] for row in rows]) for at, (name, kind) in enumerate(types.items())}
            plan = self.store.stored.setting(columns=columns).swapping(wanted="given_rows")
            for number, *item in self.store.engine.rows(plan.query("title_matches")):
                found[number].append(tuple(item))
        return found

    def check_genre(self, genre: str) -> None:
        genres = [name for (name,) in self.store.engine.rows(self.store.stored.query("genres"))]
        if genre.lower() not in map(str.lower, genres):
            raise unknown("genre", genre, genres, "" if genres else "No genres are loaded: load titles that have them.")

    def _only(self, text: str, candidates: list[Row]) -> str:
        if len(candidates) > 1:
            raise DbrecError(f"'{text}' could be {_listed(candidates)}.\nAdd the year, or use the id.")
        if candidates:
            return str(candidates[0][0])
        if self._nearest_id("item", text, search=False):  # rated since the last load or fit
            return text
        plan = with_arguments(self.store.stored, wanted_item=text[:200]).setting(near=True)
        near = [] if text.isdigit() else self.store.engine.rows(plan.query("found_items"))
        error = (
            DbrecError(f"Unknown item '{text}'. Did you mean {_listed(near[:5])}?")
            if near
            else self._unknown_id("item", text)
        )
        if self.strict:
            raise error
        self.store.engine.notify(str(error))
        return text

    def _nearest_id(self, axis: Axis, text: str, search: bool) -> list[Row]:
        return self.store.engine.rows(
            self.store.stored.setting(axis=axis, typed=text, search=search).query("nearest_id")
        )

    def _unknown_id(self, axis: Axis, text: str) -> DbrecError:
        if axis == "item" and self.store.contents.id_types.item == "BIGINT" and not text.isdigit():
            return DbrecError(f"Unknown item '{text}'. No id or title is close to it.")
        nearest = "".join(f" The nearest id is '{id}'." for (id,) in self._nearest_id(axis, text, search=True))
        return DbrecError(f"Unknown {axis} '{text}'.{nearest}")


def _listed(items: list[Row]) -> str:
    names = [
        f"{title}{f' ({year})' if year and str(year) not in str(title) else ''} [id {item_id}]"
        for item_id, title, year, *_ in items[:_MOST_SHOWN]
    ]
    return " or ".join(names) + (f" or {len(items) - _MOST_SHOWN} more" if items[_MOST_SHOWN:] else "")
