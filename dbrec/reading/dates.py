"""Settles how a sheet spells its dates."""

import re
from datetime import UTC, date, datetime

import duckdb

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, statement
from dbrec.errors import DbrecError, require
from dbrec.reading.options import Hints
from dbrec.reading.sheets import Sheet
from dbrec.reading.text import HEAD_LINES

_NAMED_MONTHS = [f"%d{gap}%{month}{gap}%Y" for month in "bB" for gap in " -"]
_NAMED_MONTHS += [f"%{month} %d{comma} %Y" for month in "bB" for comma in (",", "")]
_CLOCKS = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p", ", %H:%M:%S", ", %I:%M:%S %p"]


def with_dates(engine: Engine, sheet: Sheet, plan: Plan, hints: Hints) -> Plan:
    """The plan with the settings that `as_time` needs."""
    if hints.date_format:
        told = [
            hints.date_format + clock
            for clock in ("", " %H:%M", " %H:%M:%S")
            if not clock or "%M" not in hints.date_format
        ]
        try:
            engine.rows(statement("try_format", told))
        except duckdb.Error as error:
            raise DbrecError(f"Cannot use --date-format '{hints.date_format}'. Write it like '%d/%m/%Y'.") from error
        return plan.setting(told_formats=told, formats=[], counts_days=False)
    sample = [text for (text,) in engine.rows(sheet.plan.setting(rejects=None, rows=HEAD_LINES).query("time_sample"))]
    return plan.setting(
        told_formats=["%Y%m%d"] if _is_compact(sample) else [],
        formats=_formats(engine, sheet, sample),
        counts_days=_counts_days(sample),
    )


def holds_times(engine: Engine, sheet: Sheet, hints: Hints) -> bool:
    """Whether the first rows of the time column can all be read."""
    try:
        plan = with_dates(engine, sheet, sheet.plan, hints)
    except DbrecError:
        return False
    return not engine.row(plan.setting(rejects=None, rows=HEAD_LINES).query("unreadable_times"))[0]


def _formats(engine: Engine, sheet: Sheet, sample: list[str]) -> list[str]:
    """The strptime formats to try where a time is neither ISO nor an epoch number."""
    days = [*_NAMED_MONTHS, "%Y.%m.%d", "%Y/%m/%d"]
    if any(re.match(r"\d\d?[-/.]\d\d?[-/.]\d{4}", text) for text in sample):
        order = "%d/%m/%Y" if _day_first(engine, sheet) else "%m/%d/%Y"
        days = [order.replace("/", gap) for gap in "/.-"] + days
    return [day + clock for day in days for clock in _CLOCKS] + ["%a %b %d %H:%M:%S %Y"]  # as in older IMDb exports


def _is_compact(sample: list[str]) -> bool:
    """20240131 is a date, not the 234th day of 1970."""
    try:
        return bool(sample) and all(
            len(text) == 8 and 1900 < datetime.strptime(text, "%Y%m%d").year < 2100 for text in sample
        )
    except ValueError:
        return False


def _counts_days(sample: list[str]) -> bool:
    """A spreadsheet stores 2020-01-13 as 43843. As epoch seconds, such numbers would all fall on one day in 1970."""
    return bool(sample) and all(re.fullmatch(r"[2-5]\d{4}([.,]\d+)?", text) for text in sample)


def _day_first(engine: Engine, sheet: Sheet) -> bool:
    first, second, undecided = engine.row(sheet.plan.query("date_order"))
    require(
        first > 12 or second > 12 or undecided is None,
        f"In {sheet.name}, the date {undecided} could have its day or its month first. "
        "Say which with --date-format, such as '%d/%m/%Y' or '%m/%d/%Y'.",
    )
    return bool(second <= 12)


def moment(typed: str | date, option: str) -> datetime:
    """A time that someone has typed or passed, in UTC."""
    try:
        time = datetime.fromisoformat(str(typed).strip().replace("/", "-"))
        return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
    except ValueError, OverflowError:
        raise DbrecError(f"Cannot read {option} '{typed}'. Write it like 2005-01-31.") from None
