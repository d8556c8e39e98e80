"""Reads one person's own ratings: a plain file, or an export from Letterboxd or IMDb."""

import math
import re
from collections.abc import Mapping
from numbers import Real
from typing import NamedTuple

from dbrec.errors import DbrecError, require
from dbrec.pipeline.training import Scale
from dbrec.reading.options import Hints, Source
from dbrec.reading.ratings import check_rejects
from dbrec.reading.reader import reader
from dbrec.reading.roles import PERSONAL, is_title_heading
from dbrec.reading.sniffing import is_number
from dbrec.serving.lookup import Lookup, Wanted, is_plain_integer

MOST_PERSONAL_RATINGS = 100_000
_MOST_LISTED = 50


class _Row(NamedTuple):
    item: str | None
    rating: str | None
    year: str | None
    imdb: str | None
    original: str | None
    kind: str | None
    user: str | None
    time: str | None
    ragged: bool
    record_no: int


def own_ratings(
    lookup: Lookup, typed: Mapping[object, float] | None, source: Source | None, hints: Hints
) -> dict[str, float]:
    """By item id, on the database's scale. Typed ratings win over those in a file."""
    typed = {} if typed is None else dict(typed)
    if isinstance(source, Mapping):
        typed, source = {**source, **typed}, None
    ratings = {} if source is None else _from_file(lookup, source, hints)
    allowed, integer_ids = lookup.store.contents.allowed, lookup.store.contents.id_types.item == "BIGINT"
    for item, (name, rating) in zip(lookup.items(list(typed)), typed.items(), strict=True):
        require(
            isinstance(rating, Real) and allowed.low <= float(rating) <= allowed.high,
            f"The rating {rating} of '{name}' is no number, or lies outside the scale {allowed}.",
        )
        if is_plain_integer(item) or not integer_ids:
            ratings[item] = float(rating)
    return ratings


def _from_file(lookup: Lookup, source: Source, hints: Hints) -> dict[str, float]:
    """What does not match is listed and left out."""
    engine, contents = lookup.store.engine, lookup.store.contents
    with reader(engine, hints) as files:
        sheet, *more = files.sheets(source, PERSONAL, hints)
        plan = sheet.plan.where(
            personal=True, numbered=True, reads=sheet.columns, wanted=_Row._fields[:-2], rows=MOST_PERSONAL_RATINGS + 1
        )
        rows = [_Row(*row) for row in engine.rows(plan.query("personal_rows"))]
        require(
            len(rows) <= MOST_PERSONAL_RATINGS, f"{sheet.name} is past the limit of {MOST_PERSONAL_RATINGS:,} ratings."
        )
        require(
            not more and len({row.user for row in rows} - {None}) <= 1,
            f"{sheet.name} has several users. Give one person's ratings.",
        )
        check_rejects(engine, sheet, hints)
        exported = (
            Scale(0.5, 5)
            if "letterboxd" in sheet.columns
            else Scale(1, 10)
            if "imdb" in sheet.columns and sheet.columns["imdb"].lower() == "const"
            else None
        )
        scale = Scale(*hints.scale) if hints.scale else exported
        low, high = scale or contents.allowed
        rated = []
        # A diary or watchlist has entries without a rating.
        for row in (row for row in rows if row.rating or row.ragged or (row.item and not exported)):
            rating = float(row.rating.replace(",", ".")) if row.rating and is_number(row.rating) else math.nan
            if row.item and low <= rating <= high and not row.ragged:
                rated.append((row, rating))
            elif not hints.skip_bad:
                raise DbrecError(
                    f"{sheet.locate(engine, row.record_no)}: expected an item and a rating from {low:g} to {high:g}, "
                    f"not '{row.item or ''}' and '{row.rating or ''}'.\n"
                    "Fix it, or give the file's scale with --scale LO HI."
                )
    if all(re.fullmatch(r"\d{4}-\d\d-\d\d.*|\d{9,13}", row.time or "") for row, _ in rated):
        rated.sort(key=lambda each: re.sub(r"^\d+$", lambda digits: digits[0].zfill(13), each[0].time or ""))
    by_title = bool(exported) or is_title_heading(sheet.columns["item"])
    ratings, unmatched = {}, []
    for (row, rating), found in zip(rated, lookup.matches([_names(row, by_title) for row, _ in rated]), strict=True):
        if len(found) == 1:
            ratings[str(found[0][0])] = _converted(rating, scale, contents.summary.scale) if scale else rating
        else:
            unmatched.append(f"{row.item}{f' ({row.year})' if row.year else ''}{' (ambiguous)' if found else ''}")
    if scale and scale != contents.summary.scale:
        engine.notify(f"Converted the ratings from {scale} to {contents.summary.scale}.")
    if unmatched:
        listed = "; ".join(unmatched[:_MOST_LISTED]) + ("; ..." if unmatched[_MOST_LISTED:] else "")
        engine.notify(f"Matched {len(rated) - len(unmatched)} of {len(rated)} ratings. Not matched: {listed}")
    require(ratings, f"Nothing in {sheet.name} matches an item id or title in the database.")
    return ratings


def _names(row: _Row, by_title: bool) -> list[Wanted]:
    year = int(row.year) if row.year and re.fullmatch(r"\d{4}", row.year) else None
    imdb = re.fullmatch(r"(?:tt)?(\d{1,12})", row.imdb or "")
    # A series must not pass for the film of the same name.
    names = [""] if re.search("series|episode|game", row.kind or "", re.IGNORECASE) else [row.item, row.original]
    return [Wanted(name, not by_title, year, int(imdb[1]) if imdb else None) for name in names if name is not None]


def _converted(rating: float, theirs: Scale, ours: Scale) -> float:
    return min(ours.low + (rating - theirs.low) * (ours.high - ours.low) / (theirs.high - theirs.low), ours.high)
