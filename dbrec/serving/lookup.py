"""Turns what people type, an id or a title, into ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Literal, NamedTuple

from dbrec.dataset import Axis
from dbrec.engine.duck import Row
from dbrec.errors import DbrecError, unknown
from dbrec.run.asking import with_arguments
from dbrec.store.current import Store

Id = int | str
_MOST_SHOWN = 8


class Wanted(NamedTuple):
    """What is known of an item."""

    id: str | None = None
    title: str | None = None
    year: int | None = None
    imdb_no: int | None = None


class Item(NamedTuple):
    id: Id
    title: str | None
    year: int | None

    def __str__(self) -> str:
        year = f" ({self.year})" if self.year and str(self.year) not in str(self.title) else ""
        return f"{self.title or 'an untitled item'}{year} [id {self.id}]"


# Items by the way in which they fit. `near` is off by a year or in spacing, and `part` is a title within a longer one.
Way = Literal["imdb", "id", "title", "near", "part"]
Matches = dict[Way, list[Item]]


def id_text(value: object) -> str:
    if isinstance(value, Real) and not isinstance(value, int) and float(value).is_integer():
        return str(int(value))  # type: ignore[call-overload]
    return str(value).strip()


def several(ids: Id | Iterable[Id]) -> list[Id]:
    return list(ids) if isinstance(ids, Iterable) and not isinstance(ids, str) else [ids]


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
        """An id wins over a title that is spelled the same. Any choice that is not plain is remarked on."""
        texts = [id_text(each) for each in typed]
        ids = self.known_ids(texts)
        # A number that a program passes is an id.
        spelled = dict.fromkeys(
            text for text, each in zip(texts, typed, strict=True) if self.strict or isinstance(each, str)
        )
        for text, *item in self._about_typed("namesakes", [text for text in spelled if text in ids]):
            self.store.engine.notify(f"Took '{text}' as the id of {ids[text]}. For {Item(*item)}, give its id.")
        titles = [text for text in spelled if text not in ids]
        found = self.matches([[Wanted(title=title)] for title in titles])
        chosen = {title: self._choose(title, matches) for title, matches in zip(titles, found, strict=True)}
        return [chosen.get(text, text) for text in texts]

    def known_ids(self, texts: list[str]) -> dict[str, Item]:
        return {text: Item(*item) for text, *item in self._about_typed("known_ids", texts)}

    def matches(self, wanted: Sequence[Sequence[Wanted]]) -> list[Matches]:
        """For each thing wanted, under any of its descriptions, the items that fit it best."""
        found: list[Matches] = [{} for _ in wanted]
        rows = [(number, *each) for number, descriptions in enumerate(wanted) for each in descriptions]
        types = {"wanted_no": "INTEGER", "id": "VARCHAR", "title": "VARCHAR", "year": "INTEGER", "imdb_no": "BIGINT"}
        if rows:
            columns = {name: (kind, [row[at] for row in rows]) for at, (name, kind) in enumerate(types.items())}
            plan = self.store.stored.setting(columns=columns).swapping(wanted="given_rows")
            for number, *item, way in self.store.engine.rows(plan.query("title_matches")):
                found[number].setdefault(way, []).append(Item(*item))
        return found

    def check_genre(self, genre: str) -> None:
        genres = [name for (name,) in self.store.engine.rows(self.store.stored.query("genres"))]
        if genre.lower() not in map(str.lower, genres):
            raise unknown("genre", genre, genres, "" if genres else "No genres are loaded: load titles that have them.")

    def _choose(self, text: str, matches: Matches) -> str:
        candidates = [item for items in matches.values() for item in items]
        if len(candidates) > 1:
            raise DbrecError(f"'{text}' could be {_listed(candidates)}.\nAdd the year, or use the id.")
        if "title" in matches:
            return str(candidates[0].id)
        if self._nearest_id("item", text, search=False):  # rated since the last load or fit
            return text
        # Where a program's text could be an id, an unknown one gets its fallback and is not taken for a typo.
        if self.strict or self.store.contents.dataset.id_types.item == "BIGINT":
            for item in candidates or self._search("clear_title", text):
                self.store.engine.notify(f"Took '{text}' for {item}.")
                return str(item.id)
        near = self._search("found_items", text) or self._search("near_titles", text)
        error = (
            DbrecError(f"Unknown item '{text}'. Did you mean {_listed(near)}?")
            if near
            else self._unknown_id("item", text)
        )
        if self.strict:
            raise error
        self.store.engine.notify(str(error))
        return text

    def _about_typed(self, stage: str, texts: list[str]) -> list[Row]:
        return self.store.engine.rows(self.store.stored.setting(typed=texts).query(stage)) if texts else []

    def _search(self, stage: str, text: str) -> list[Item]:
        if text.isdigit():  # a mistyped id, not a word of some title
            return []
        query = with_arguments(self.store.stored, wanted_title=text).query(stage)
        return [Item(*row[:3]) for row in self.store.engine.rows(query)]

    def _nearest_id(self, axis: Axis, text: str, search: bool) -> list[Row]:
        return self.store.engine.rows(
            self.store.stored.setting(axis=axis, typed=text, search=search).query("nearest_id")
        )

    def _unknown_id(self, axis: Axis, text: str) -> DbrecError:
        if axis == "item" and self.store.contents.dataset.id_types.item == "BIGINT" and not text.isdigit():
            return DbrecError(f"Unknown item '{text}'. No id or title is close to it.")
        nearest = "".join(f" The nearest id is '{id}'." for (id,) in self._nearest_id(axis, text, search=True))
        return DbrecError(f"Unknown {axis} '{text}'.{nearest}")


def _listed(items: list[Item]) -> str:
    more = f" or {len(items) - _MOST_SHOWN:,} more" if items[_MOST_SHOWN:] else ""
    return " or ".join(map(str, items[:_MOST_SHOWN])) + more
