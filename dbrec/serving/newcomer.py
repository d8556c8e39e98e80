"""Reads one person's own ratings: a plain file, or an export from Letterboxd or IMDb."""

import math
import re
from collections.abc import Mapping
from numbers import Real
from typing import NamedTuple

from dbrec.dataset import Scale
from dbrec.engine.templates import Plan
from dbrec.errors import DbrecError, require
from dbrec.reading.dates import with_dates
from dbrec.reading.options import Hints, Source
from dbrec.reading.ratings import check_rejects
from dbrec.reading.reader import Reader, reader
from dbrec.reading.roles import PERSONAL, is_title_heading
from dbrec.reading.sheets import Sheet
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
        sheet, rows = _read(files, source)
        exported = _scale_of_export(sheet)
        scale = Scale(*hints.scale) if hints.scale else exported
        # A diary or watchlist has entries without a rating.
        rows = [row for row in rows if row.rating or row.ragged or (row.item and not exported)]
        ratings = _ratings_in(files, sheet, rows, scale or contents.allowed)
        by_title = bool(exported) or is_title_heading(sheet.columns["item"])
        matched: dict[_Row, str] = {}
        unmatched = []
        for row, found in zip(ratings, lookup.matches([_names(row, by_title) for row in ratings]), strict=True):
            if len(found) == 1:
                matched[row] = str(found[0][0])
            else:
                unmatched.append(f"{row.item}{f' ({row.year})' if row.year else ''}{' (ambiguous)' if found else ''}")
        latest = _latest(files, sheet, matched)
    if scale and scale != contents.summary.scale:
        engine.notify(f"Converted the ratings from {scale} to {contents.summary.scale}.")
    if unmatched:
        listed = "; ".join(unmatched[:_MOST_LISTED]) + ("; ..." if unmatched[_MOST_LISTED:] else "")
        engine.notify(f"Matched {len(ratings) - len(unmatched)} of {len(ratings)} ratings. Not matched: {listed}")
    require(latest, f"Nothing in {sheet.name} matches an item id or title in the database.")
    return {
        item: _converted(ratings[row], scale, contents.summary.scale) if scale else ratings[row]
        for item, row in latest.items()
    }


def _read(files: Reader, source: Source) -> tuple[Sheet, list[_Row]]:
    sheet, *more = files.sheets(source, PERSONAL, files.hints)
    plan = _numbered(sheet).setting(reads=sheet.columns, wanted=_Row._fields[:-2], rows=MOST_PERSONAL_RATINGS + 1)
    rows = [_Row(*row) for row in files.engine.rows(plan.query("personal_rows"))]
    require(len(rows) <= MOST_PERSONAL_RATINGS, f"{sheet.name} is past the limit of {MOST_PERSONAL_RATINGS:,} ratings.")
    require(
        not more and len({row.user for row in rows} - {None}) <= 1,
        f"{sheet.name} has several users. Give one person's ratings.",
    )
    check_rejects(files.engine, sheet, files.hints)
    return sheet, rows


def _numbered(sheet: Sheet) -> Plan:
    return sheet.plan.setting(personal=True, numbered=True)


def _scale_of_export(sheet: Sheet) -> Scale | None:
    if "letterboxd" in sheet.columns:
        return Scale(0.5, 5)
    return Scale(1, 10) if sheet.columns.get("imdb", "").lower() == "const" else None


def _ratings_in(files: Reader, sheet: Sheet, rows: list[_Row], scale: Scale) -> dict[_Row, float]:
    ratings = {}
    for row in rows:
        rating = float(row.rating.replace(",", ".")) if row.rating and is_number(row.rating) else math.nan
        if row.item and scale.low <= rating <= scale.high and not row.ragged:
            ratings[row] = rating
        elif not files.hints.skip_bad:
            raise DbrecError(
                f"{sheet.locate(files.engine, row.record_no)}: expected an item and a rating from {scale}, "
                f"not '{row.item or ''}' and '{row.rating or ''}'.\n"
                "Fix it, or give the file's scale with --scale LO HI."
            )
    return ratings


def _latest(files: Reader, sheet: Sheet, matched: Mapping[_Row, str]) -> dict[str, _Row]:
    """The row that counts for each item. Dates are read only if they decide something."""
    last = {item: row for row, item in matched.items()}
    if "time" not in sheet.columns or len(last) == len(matched):
        return last
    rows = {row.record_no: row for row in matched}
    columns = {"record_no": ("BIGINT", [*rows]), "item_id": ("VARCHAR", [*matched.values()])}
    plan = with_dates(files.engine, sheet, _numbered(sheet), files.hints)
    plan = plan.setting(columns=columns).swapping(matches="given_rows")
    return {item: rows[record_no] for item, record_no in files.engine.rows(plan.query("personal_latest"))}


def _names(row: _Row, by_title: bool) -> list[Wanted]:
    year = int(row.year) if row.year and re.fullmatch(r"\d{4}", row.year) else None
    imdb = re.fullmatch(r"(?:tt)?(\d{1,12})", row.imdb or "")
    # A series must not pass for the film of the same name.
    names = [""] if re.search("series|episode|game", row.kind or "", re.IGNORECASE) else [row.item, row.original]
    return [Wanted(name, not by_title, year, int(imdb[1]) if imdb else None) for name in names if name is not None]


def _converted(rating: float, theirs: Scale, ours: Scale) -> float:
    return min(ours.low + (rating - theirs.low) * (ours.high - ours.low) / (theirs.high - theirs.low), ours.high)
