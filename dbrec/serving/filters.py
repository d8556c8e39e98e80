"""Turns the filters of a list, as people give them, into ids, genres and years."""

import os
import re
from collections.abc import Iterable
from numbers import Integral
from typing import Any

from dbrec.errors import DbrecError, require
from dbrec.reading.options import Hints, Source
from dbrec.run.asking import Filters
from dbrec.serving.lookup import Lookup, Wanted, id_text, several
lazy from dbrec.reading.reader import reader
lazy from dbrec.reading.roles import ITEMS

Years = int | str | tuple[int | None, int | None] | None


def read_filters(lookup: Lookup, genre: Any, years: Years, among: Source | None, exclude: Any) -> Filters:
    genres = [] if genre is None else [str(each) for each in several(genre)]
    for name in genres:
        lookup.check_genre(name)
    return Filters(
        genres or None,
        None if years is None else _years(lookup, years),
        None if among is None else _among(lookup, among),
        lookup.items(several(exclude)) or None,
    )


def _years(lookup: Lookup, years: Years) -> list[int | None]:
    ends: list[Any] = list(years) if isinstance(years, tuple | list) else [years, years]
    if isinstance(years, str) and (match := re.fullmatch(r" *(\d{4})? *(?:(-|\u2013|\.\.|to) *(\d{4})?)? *", years)):
        ends = [year and int(year) for year in (match[1], match[3] if match[2] else match[1])]
    known = [year for year in ends if year is not None]
    require(
        len(ends) == 2 and known and all(isinstance(year, Integral) for year in known) and known == sorted(known),
        f"Cannot read --years {years}. Write it like 1990-1999, 2000- or 1994.",
    )
    has_years = lookup.store.engine.first(lookup.store.stored, "has_years")[0]
    require(has_years, "No years are loaded: load titles that have them.")
    return [year if year is None else int(year) for year in ends]


def _among(lookup: Lookup, among: Source) -> list[str]:
    """Ids or titles. Unknown ones do no harm, unless they show that this is the wrong list."""
    is_plain = (
        isinstance(among, Iterable) and not isinstance(among, str | os.PathLike) and not hasattr(among, "columns")
    )
    names = [id_text(each) for each in among] if is_plain else _read(lookup, among)
    ids = lookup.known_ids(names)
    others = [name for name in dict.fromkeys(names) if name not in ids and not name.isdigit()]
    found = lookup.matches([[Wanted(title=name)] for name in others])
    titled = {name: matches["title"] for name, matches in zip(others, found, strict=True) if "title" in matches}
    if names and not ids and not titled:
        raise DbrecError(f"--among names no known item. It takes ids or titles, and starts with '{names[0]}'.")
    if unknown := [name for name in dict.fromkeys(names) if name not in ids and name not in titled]:
        lookup.store.engine.notify(f"{len(unknown):,} item(s) of --among are unknown, such as '{unknown[0]}'.")
    found_ids = [*ids, *(str(item.id) for items in titled.values() for item in items)]
    count, example = lookup.store.engine.first(lookup.store.stored.setting(typed=found_ids), "unrated_among")
    if count:
        lookup.store.engine.notify(f"{count:,} item(s) of --among cannot be listed until rated, such as '{example}'.")
    return found_ids


def _read(lookup: Lookup, source: Source) -> list[str]:
    engine = lookup.store.engine
    with reader(engine, Hints()) as files:
        sheets = files.sheets(source, ITEMS, files.hints)
        return [name for sheet in sheets for (name,) in engine.rows(sheet.plan.query("listed_items"))]
