"""Matches the entries of someone's own file to items. Their ids may come from another catalog."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dbrec.serving.lookup import Lookup, Matches, Wanted, Way

_MOST_LISTED = 50
# IMDb words a title's type in the language of the account.
_NO_FILM = re.compile("s[eé]ri|[eé]pisod|folge|game|juego|jeu|jogo|gioco|videospiel", re.IGNORECASE)


class Entry(NamedTuple):
    item: str  # an id or a title
    title: str | None  # from a column beside it
    original_title: str | None
    year: int | None
    imdb_no: int | None
    kind: str | None

    def __str__(self) -> str:
        return f"{self.title or self.item}{f' ({self.year})' if self.year else ''}"


def match_entries(lookup: Lookup, entries: Sequence[Entry], by_title: bool) -> list[str | None]:
    """Each entry's item id, or None. Loose matches and failures are listed. With `by_title`, no item is an id."""
    # A column `name` that never varies is the person's.
    if by_title or len({entry.title for entry in entries}) == 1 < len({entry.item for entry in entries}):
        entries = [entry._replace(title=None) for entry in entries]
    found = lookup.matches([_descriptions(entry, by_title) for entry in entries])
    ways = _ways_to_trust(entries, found)
    items: list[str | None] = []
    partial, unmatched = [], []
    for entry, matches in zip(entries, found, strict=True):
        way = next((way for way in ways[bool(entry.title)] if way in matches), None)
        best = matches[way] if way else []
        items.append(str(best[0].id) if len(best) == 1 else None)
        if len(best) != 1:
            unmatched.append(f"{entry}{' (ambiguous)' if best else ''}")
        elif way == "part":
            partial.append(f"{entry} as {best[0]}")
    if partial:
        lookup.store.engine.notify(f"Matched by part of the title: {_listed(partial)}")
    if unmatched:
        count = f"{len(entries) - len(unmatched)} of {len(entries)}"
        lookup.store.engine.notify(f"Matched {count} ratings. Not matched: {_listed(unmatched)}")
    return items


def _descriptions(entry: Entry, by_title: bool) -> list[Wanted]:
    known = Wanted(year=entry.year, imdb_no=entry.imdb_no)
    if _NO_FILM.search(entry.kind or ""):  # a series must not pass for the film of the same name
        return [Wanted(imdb_no=entry.imdb_no)]
    titles = [title for title in (entry.title or entry.item, entry.original_title) if title]
    if entry.title:
        return [known._replace(id=entry.item, title=title) for title in titles]
    return [known._replace(title=title) for title in titles] + ([] if by_title else [known._replace(id=entry.item)])


def _ways_to_trust(entries: Sequence[Entry], found: Sequence[Matches]) -> dict[bool, list[Way]]:
    """The ways to match, the best first, for entries with and without a title beside them."""
    by_title: list[Way] = ["title", "near", "part"]
    id_first: list[Way] = ["imdb", "id", *by_title]
    if any(entry.title and "id" not in matches for entry, matches in zip(entries, found, strict=True)):
        return {True: id_first, False: ["imdb"]}  # the ids are another catalog's, so a bare one means nothing
    # In a column of titles, 300 is a film.
    mostly_titles = sum("title" in matches for matches in found) > sum("id" in matches for matches in found)
    return {True: id_first, False: ["imdb", "title", "id", "near", "part"] if mostly_titles else id_first}


def _listed(names: list[str]) -> str:
    return "; ".join(names[:_MOST_LISTED]) + ("; ..." if names[_MOST_LISTED:] else "")
