"""Checks a sheet's fields and casts them into a table of ratings."""

from dataclasses import dataclass
from enum import IntEnum

from dbrec.dataset import IdTypes, Scale
from dbrec.engine.duck import Engine, Row
from dbrec.engine.templates import Plan
from dbrec.errors import DbrecError, require
from dbrec.reading.dates import with_dates
from dbrec.reading.options import Hints
from dbrec.reading.roles import is_count_heading
from dbrec.reading.scale import are_counts, infer_scale, likely_marker
from dbrec.reading.sheets import Sheet


class Status(IntEnum):
    GOOD = 0
    UNRATED = 1  # an empty row, the marker for unrated, or a count of 0
    TEXT_USER = 2
    TEXT_ITEM = 3
    RAGGED = 4
    NO_USER = 5
    NO_ITEM = 6
    NO_RATING = 7
    BAD_RATING = 8
    BAD_TIME = 9
    ROUNDED_ID = 10
    TOTALS = 11
    NEGATIVE_COUNT = 12


_PROBLEMS = {
    Status.RAGGED: "the line does not have the layout of the others",
    Status.NO_USER: "the user is missing",
    Status.NO_ITEM: "the item is missing",
    Status.NO_RATING: "the rating is empty",
    Status.BAD_RATING: "the rating '{rating}' is not a number",
    Status.BAD_TIME: "cannot read the date '{time}' (--date-format sets its spelling)",
    Status.ROUNDED_ID: "a spreadsheet has rewritten an id in '{user}, {item}' (format ids as text)",
    Status.TOTALS: "'{user}' looks like a row of totals, not a user",
    Status.NEGATIVE_COUNT: "the count {rating} is negative",
}
_WRONG_LAYOUT = {Status.RAGGED, Status.NO_USER, Status.NO_ITEM, Status.NO_RATING, Status.BAD_RATING}
_REMEDY = "Fix it, or pass --skip-bad to leave such rows out."


@dataclass
class Staged:
    """A sheet's rows in order, as (user_id, item_id, rating, rated_at, status)."""

    sheet: Sheet
    table: str
    id_types: IdTypes
    kept: int
    skipped: int
    unrated: int

    def describe(self, engine: Engine, position: int) -> tuple[str, dict[str, str]]:
        """Where a row came from, and its fields as they were written."""
        cursor = engine.run(self.sheet.plan.setting(numbered=True, position=position).query("field_at"))
        fields = dict(zip([name for name, *_ in cursor.description or []], cursor.fetchall()[0], strict=True))
        texts = {name.removesuffix("_field"): str(value).strip()[:60] for name, value in fields.items()}
        return self.sheet.locate(engine, fields["record_no"]), texts


def stage(
    engine: Engine, sheet: Sheet, hints: Hints, roles: set[str], needs_rating: bool, counts: bool = False
) -> Staged:
    """Read the `roles` that the sheet has. Ids are integers until a row proves otherwise."""
    roles = roles & set(sheet.columns)
    plan = sheet.plan.setting(types=sheet.types, reads=roles, needs_rating=needs_rating, counts=counts, Status=Status)
    plan = with_dates(engine, sheet, plan, hints) if "time" in roles else plan
    plan = plan.setting(missing=None if hints.missing is None else str(hints.missing).strip())
    id_types = IdTypes("BIGINT", "BIGINT")
    while True:
        # Shared subexpressions would be computed for every row, though only untidy ones need them.
        with engine.showing(f"Reading {sheet.name}"), engine.settings(disabled_optimizers="common_subexpressions"):
            table = engine.create("staged", plan.setting(id_types=id_types).query("staged"))
        found = {
            Status(status): (count, first)
            for status, count, first in engine.rows(Plan().using(staged=table).query("statuses"))
        }
        if Status.TEXT_USER not in found and Status.TEXT_ITEM not in found:
            break
        engine.drop(table)
        id_types = IdTypes(
            "VARCHAR" if Status.TEXT_USER in found else id_types.user,
            "VARCHAR" if Status.TEXT_ITEM in found else id_types.item,
        )
    problems = {status: where for status, where in found.items() if status in _PROBLEMS}
    skipped = check_rejects(engine, sheet, hints) + sum(count for count, _ in problems.values())
    kept, unrated = (found.get(status, (0, 0))[0] for status in (Status.GOOD, Status.UNRATED))
    staged = Staged(sheet, table, id_types, kept, skipped, unrated)
    if problems and (not hints.skip_bad or Status.GOOD not in found):
        status = min(problems, key=lambda status: problems[status][1])
        place, fields = staged.describe(engine, problems[status][1])
        everywhere = Status.GOOD not in found and staged.skipped > 1 and status in _WRONG_LAYOUT
        remedy = "No row can be read this way: check --columns and --format." if everywhere else _REMEDY
        raise DbrecError(f"{place}: {_PROBLEMS[status].format(**fields)}.\n{remedy}")
    if found.keys() - {Status.GOOD}:
        engine.run(Plan().using(staged=table).setting(scale=None).query("drop_bad_rows"))
    return staged


def check_rejects(engine: Engine, sheet: Sheet, hints: Hints) -> int:
    """Count the lines that DuckDB could not split into the sheet's columns."""
    if not (sheet.text and sheet.plan.context["rejects"]):
        return 0
    count, line_no, kind = engine.row(sheet.plan.query("rejected_lines"))
    if count and not hints.skip_bad:
        line = engine.row(sheet.plan.setting(line_no=line_no).query("line_of_reject"))[0]
        cause = "it has more fields than the other lines" if "COLUMNS" in kind else "its quotes are not paired"
        raise DbrecError(f"{sheet.text.locate(line)}: {cause}.\n{_REMEDY}")
    return int(count)


def settle_scale(engine: Engine, parts: list[Staged], hints: Hints, allowed: Scale | None, remedy: str) -> Scale:
    """The span of the ratings, which must lie in the `allowed` scale or else in the one that they suggest."""
    histogram = _histogram(engine, parts)
    if not histogram:
        return allowed or Scale(0, 0)
    scale = allowed or infer_scale([(rating, count) for rating, _, count in histogram if rating is not None])
    scale = scale if allowed else Scale(scale.low, next(high for low, high, _ in histogram if low == scale.high))
    inside = [row for row in histogram if row[0] >= scale.low and row[1] <= scale.high]
    if not allowed and (marker := likely_marker([low for low, *_ in inside])) is not None:
        raise DbrecError(
            f"In {parts[0].sheet.name}, {marker:g} could be a rating or stand for unrated. "
            f"Pass --missing {marker:g} to leave those rows out, or --scale {scale.low:g} {scale.high:g} to keep them."
        )
    if not allowed and not hints.feedback:
        _check_are_ratings(parts[0].sheet, scale, [(low, count) for low, _, count in inside])
    if scale.low > histogram[0][0] or scale.high < histogram[-1][1]:
        for part in parts:
            _drop_strays(engine, part, hints, scale, "" if allowed else " that the other ratings suggest", remedy)
    return Scale(inside[0][0], inside[-1][1]) if inside else scale


def span_of_counts(engine: Engine, parts: list[Staged]) -> Scale:
    histogram = _histogram(engine, parts)
    return Scale(histogram[0][0], histogram[-1][1]) if histogram else Scale(0, 0)


def _histogram(engine: Engine, parts: list[Staged]) -> list[Row]:
    return engine.rows(Plan().setting(tables=[part.table for part in parts]).query("rating_histogram"))


def _check_are_ratings(sheet: Sheet, scale: Scale, histogram: list[tuple[float, int]]) -> None:
    require(
        not (are_counts(histogram) or is_count_heading(sheet.columns["rating"])),
        f"The numbers in {sheet.name} look like counts, such as plays or purchases, and not like ratings.\n"
        "Pass --feedback counts, or --feedback ratings if they are ratings."
        + (" If they are ids, give the order with --columns, such as user,rating,item." if sheet.guessed else ""),
    )
    require(
        not sheet.guessed or max(-scale.low, scale.high) <= 100,
        f"The third column of {sheet.name} runs from {scale}, which does not look like ratings. "
        "Give the order with --columns, such as user,rating,item, pass --feedback counts, or confirm it with --scale.",
    )


def _drop_strays(engine: Engine, part: Staged, hints: Hints, scale: Scale, origin: str, remedy: str) -> None:
    plan = Plan().using(staged=part.table).setting(scale=scale)
    count, first = engine.row(plan.query("strays"))
    if count and not hints.skip_bad:
        place, fields = part.describe(engine, first)
        raise DbrecError(
            f"{place}: the rating {fields['rating']} lies outside the scale {scale}{origin}.\n"
            f"Fix it, pass --missing {fields['rating']} if it stands for unrated, "
            f"--skip-bad to leave such rows out, or {remedy}."
        )
    engine.run(plan.query("drop_bad_rows"))
    part.kept, part.skipped = part.kept - count, part.skipped + count
