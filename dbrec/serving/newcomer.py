"""Reads one person's own ratings: a plain file, or an export from Letterboxd or IMDb."""

import math
import re
from collections.abc import Mapping
from datetime import date, datetime
from numbers import Real
from typing import NamedTuple

from dbrec.dataset import Scale, is_plain_integer
from dbrec.engine.templates import Plan
from dbrec.errors import DbrecError, require
from dbrec.reading.dates import moment, with_dates
from dbrec.reading.likes import LIKES
from dbrec.reading.options import Hints, Source
from dbrec.reading.ratings import check_rejects
from dbrec.reading.reader import Reader, reader
from dbrec.reading.roles import PERSONAL, Shape, is_title_heading
from dbrec.reading.sheets import Sheet
from dbrec.reading.sniffing import is_number
from dbrec.serving.entries import Entry, match_entries
from dbrec.serving.lookup import Lookup

MOST_PERSONAL_RATINGS = 100_000


class _Row(NamedTuple):
    item: str | None
    title: str | None
    rating: str | None
    year: str | None
    imdb: str | None
    original: str | None
    kind: str | None
    user: str | None
    ragged: bool
    record_no: int


class _Rated(NamedTuple):
    rating: float
    time: datetime | None = None


class History(NamedTuple):
    """One person's ratings as parallel lists: item ids, ratings on the database's scale, and times in UTC."""

    items: list[str]
    ratings: list[float]
    times: list[datetime | None]


def own_ratings(
    lookup: Lookup,
    typed: Mapping[object, float] | None,
    source: Source | None,
    hints: Hints,
    times: Mapping[object, date | str],
) -> History:
    """Typed ratings win over those in a file. `times` has the keys of `typed`."""
    typed = {} if typed is None else dict(typed)
    if isinstance(source, Mapping):
        typed, source = {**source, **typed}, None
    strays = [name for name in times if name not in typed]
    require(not strays, f"rated_at has a time for '{strays and strays[0]}', which is not among the ratings.")
    rated = {} if source is None else _from_file(lookup, source, hints)
    contents = lookup.store.contents
    allowed = None if lookup.store.contents.dataset.counts else contents.dataset.allowed
    given: dict[str, tuple[object, float]] = {}
    for item, (name, rating) in zip(lookup.items(list(typed)), typed.items(), strict=True):
        require(
            isinstance(rating, Real) and _fits(float(rating), allowed),
            f"The rating {rating} of '{name}' is no number, or lies outside the scale {allowed}."
            if allowed
            else f"The count {rating} of '{name}' is no positive number.",
        )
        other, earlier = given.setdefault(item, (name, rating))
        require(earlier == rating, f"'{other}' and '{name}' are one item, with two ratings. Give it one.")
        if is_plain_integer(item) or contents.dataset.id_types.item != "BIGINT":
            rated[item] = _Rated(float(rating), None if times.get(name) is None else moment(times[name], "rated_at"))
    return History([*rated], [each.rating for each in rated.values()], [each.time for each in rated.values()])


def _fits(number: float, scale: Scale | None) -> bool:
    """Counts have no scale."""
    return scale.low <= number <= scale.high if scale else 0 < number < math.inf


def _from_file(lookup: Lookup, source: Source, hints: Hints) -> dict[str, _Rated]:
    """What does not match is listed and left out."""
    engine, contents, counts = lookup.store.engine, lookup.store.contents, lookup.store.contents.dataset.counts
    with reader(engine, hints) as files:
        sheet, rows = _read(files, source, LIKES if counts else PERSONAL)
        exported = _scale_of_export(sheet)
        scale = None if counts else Scale(*hints.scale) if hints.scale else exported
        # A diary or watchlist has entries without a rating.
        rows = [row for row in rows if row.rating or row.ragged or (row.item and not exported)]
        ratings = _ratings_in(files, sheet, rows, None if counts else scale or contents.dataset.allowed)
        if scale and scale != contents.dataset.summary.scale:
            engine.notify(f"Converted the ratings from {scale} to {contents.dataset.summary.scale}.")
        by_title = bool(exported) or is_title_heading(sheet.columns["item"])
        matched = match_entries(lookup, [_entry(row) for row in ratings], by_title)
        latest = _latest(files, sheet, {row: item for row, item in zip(ratings, matched, strict=True) if item})
    require(latest, f"Nothing in {sheet.name} matches an item id or title in the database.")
    return {
        item: _Rated(_converted(ratings[row], scale, contents.dataset.summary.scale) if scale else ratings[row], time)
        for item, (row, time) in latest.items()
    }


def _read(files: Reader, source: Source, shape: Shape) -> tuple[Sheet, list[_Row]]:
    sheet, *more = files.sheets(source, shape, files.hints)
    plan = _numbered(sheet).setting(reads=sheet.columns, wanted=_Row._fields[:-2], rows=MOST_PERSONAL_RATINGS + 1)
    rows = [_Row(*row) for row in files.engine.rows(plan.query("personal_rows"))]
    require(len(rows) <= MOST_PERSONAL_RATINGS, f"{sheet.name} is past the limit of {MOST_PERSONAL_RATINGS:,} ratings.")
    require(
        not more and len({row.user for row in rows} - {None}) <= 1,
        f"{sheet.name} has several users. Give one person's ratings.",
    )
    check_rejects(files.engine, sheet, files.hints)
    return sheet, rows if "rating" in sheet.columns else [row._replace(rating="1") for row in rows if row.item]


def _numbered(sheet: Sheet) -> Plan:
    return sheet.plan.setting(personal=True, numbered=True)


def _scale_of_export(sheet: Sheet) -> Scale | None:
    if "letterboxd" in sheet.columns:
        return Scale(0.5, 5)
    return Scale(1, 10) if sheet.columns.get("imdb", "").lower() == "const" else None


def _ratings_in(files: Reader, sheet: Sheet, rows: list[_Row], scale: Scale | None) -> dict[_Row, float]:
    ratings = {}
    for row in rows:
        rating = float(row.rating.replace(",", ".")) if row.rating and is_number(row.rating) else math.nan
        if row.item and _fits(rating, scale) and not row.ragged:
            ratings[row] = rating
        elif not files.hints.skip_bad:
            expected = f"a rating from {scale}" if scale else "a positive count"
            other = "give the file's scale with --scale LO HI" if scale else "leave it out with --skip-bad"
            raise DbrecError(
                f"{sheet.locate(files.engine, row.record_no)}: expected an item and {expected}, "
                f"not '{row.item or ''}' and '{row.rating or ''}'.\nFix it, or {other}."
            )
    return ratings


def _latest(files: Reader, sheet: Sheet, matched: Mapping[_Row, str]) -> dict[str, tuple[_Row, datetime | None]]:
    """The row that counts for each item, and its time."""
    undated: dict[str, tuple[_Row, datetime | None]] = {item: (row, None) for row, item in matched.items()}
    if "time" not in sheet.columns or not matched:
        return undated
    try:
        plan = with_dates(files.engine, sheet, _numbered(sheet), files.hints)
    except DbrecError as error:
        # A list can do without dates, unless they decide between two ratings of one item.
        if files.hints.date_format or len(undated) < len(matched):
            raise
        files.engine.notify(f"Reading no dates. {error}")
        return undated
    rows = {row.record_no: row for row in matched}
    columns = {"record_no": ("BIGINT", [*rows]), "item_id": ("VARCHAR", [*matched.values()])}
    latest = files.engine.rows(plan.setting(columns=columns).swapping(matches="given_rows").query("personal_latest"))
    return {item: (rows[record_no], time) for item, record_no, time in latest}


def _entry(row: _Row) -> Entry:
    year = int(row.year) if row.year and re.fullmatch(r"\d{4}", row.year) else None
    imdb = re.fullmatch(r"(?:tt)?(\d{1,12})", row.imdb or "")
    return Entry(row.item or "", row.title, row.original, year, int(imdb[1]) if imdb else None, row.kind)


def _converted(rating: float, theirs: Scale, ours: Scale) -> float:
    return min(ours.low + (rating - theirs.low) * (ours.high - ours.low) / (theirs.high - theirs.low), ours.high)
