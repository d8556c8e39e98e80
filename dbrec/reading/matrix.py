"""Recognizes a dense matrix with one row per user, its labels, and its marker for unrated cells."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from dbrec.errors import require
from dbrec.reading.options import Hints
from dbrec.reading.roles import RATINGS, is_user_heading, key
from dbrec.reading.sniffing import BLANKS, Grid, is_number, is_numbering, split

WIDEST_MATRIX = 100_000
TOTALS = ["total", "totals", "grand total", "sum", "average", "avg", "mean", "count"]
_SAMPLED_CELLS = 50_000
_FORM_WHEN = ["timestamp", "id", "starttime", "completiontime", "date", "time"]
_FORM_WHO = ["yourname", "name", "fullname", "user", "username", "emailaddress", "email"]


@dataclass(frozen=True)
class MatrixLayout:
    skip: int
    width: int
    item_labels: list[str] | None
    leading: int  # the columns before the first item
    user_at: int | None
    passed_over: list[str]  # the other leading columns
    marker: str | None  # a number or a word that stands for unrated, as blanks do
    filler: str  # how most unrated cells are spelled


def looks_like_matrix(grid: Grid) -> bool:
    if not grid.rows:
        return False
    if grid.header and (form := _form_columns(grid.header)):
        answers = _body(grid.rows, len(form))
        return len(grid.header) > len(form) + 1 and all(is_number(cell) or not cell for cell in answers)
    if grid.named:
        return False
    labelled = _has_corner(grid.rows[0]) or (grid.header is not None and _has_corner(grid.header))
    cells = _body([row for row in grid.rows[1:] if row[0].lower() not in TOTALS] or grid.rows)
    numbers = _numbers(cells)
    readable = sum(count for cell, count in cells.items() if is_number(cell) or cell.lower() in BLANKS)
    width = len(grid.rows[-1])
    if not numbers or readable < 0.99 * cells.total():
        return width > 20 and bool(numbers)
    small = max(map(abs, numbers)) <= 10
    gaps = any(cell.lower() in BLANKS or cell == "0" for cell in cells)
    return width > 20 or (small and len(grid.used) > 4) or (small and labelled and gaps and width > 2)


def matrix_layout(name: str, lines: list[str], grid: Grid, hints: Hints) -> MatrixLayout:
    header, rows, skip = grid.header, grid.rows, grid.skip
    require(rows, f"{name} holds no ratings.")
    require(len(rows[0]) <= WIDEST_MATRIX + 1, f"{name} is wider than the limit of {WIDEST_MATRIX:,} matrix columns.")
    if header is None and len(rows) > 1 and _is_label_row(rows):
        header, rows = rows[0], rows[1:]
        skip = next(at for at in range(skip, len(lines)) if any(split(lines[at], grid.separator))) + 1
    width = Counter(map(len, rows)).most_common(1)[0][0]
    leading = hints.column_names or _form_columns(header or [])
    leading = leading or (["user"] if _has_user_labels(name, header, rows, width, hints) else [])
    require(
        set(leading) <= {"user", "-"} and leading.count("user") < 2 and len(leading) < width,
        "For a matrix, --columns lists the columns before the first item: user, or - to skip one.",
    )
    header = header and [""] * (width - len(header) == 1 and bool(leading)) + header  # R leaves the corner out
    labels = header and [re.sub(r"^'(?='*\s*[=+@-])", "", label) for label in header[len(leading) :]]
    named = [label for label in labels or [] if label]
    for label, count in Counter(named).most_common(1):
        require(count == 1, f"{name} has {count} columns labeled '{label}'. Rename or merge them.")
    last = named[-1] if named else ""
    require(last.lower() not in TOTALS, f"The column '{last}' of {name} looks like totals, not an item. Remove it.")
    # A separator that ends every line makes no column of blanks.
    ends_open = all(not row[-1] for row in rows) and not (labels and labels[-1])
    rows = [row[:-1] if ends_open else row for row in rows]
    cells = _body(rows, len(leading))
    marker = _marker(name, cells, hints)
    filler = next((cell for cell, _ in cells.most_common() if _is_unrated(cell, marker)), "")
    if not hints.columns:
        _check_no_counts(name, rows, leading, marker)
    passed_over = [header[at] if header else f"column {at + 1}" for at, role in enumerate(leading) if role == "-"]
    user_at = leading.index("user") if "user" in leading else None
    return MatrixLayout(skip, width, labels, len(leading), user_at, passed_over, marker, filler)


def _is_unrated(cell: str, marker: str | None) -> bool:
    same_number = marker is not None and is_number(cell) and is_number(marker) and _number(cell) == _number(marker)
    return same_number or cell == marker or cell.lower() in BLANKS


def _form_columns(header: list[str]) -> list[str]:
    """A survey form's answers start with when they were sent and by whom. Gives these columns as --columns would."""
    keys = list(takewhile(lambda heading: heading in _FORM_WHEN + _FORM_WHO, map(key, header)))
    who = next((heading for heading in _FORM_WHO if heading in keys), None)
    if not who or not set(keys) & set(_FORM_WHEN) or RATINGS.roles_named(header[len(keys) :]):
        return []
    return ["user" if at == keys.index(who) else "-" for at in range(len(keys))]


def _check_no_counts(name: str, rows: list[list[str]], leading: list[str], marker: str | None) -> None:
    """Jester's rows start with their number of ratings, which must pass neither for a user nor for an item."""

    def counts_the_rest(row: list[str], at: int) -> bool:
        rated = sum(not _is_unrated(cell, marker) for cell in row[max(at + 1, len(leading)) :])
        return is_number(row[at]) and _number(row[at]) == rated

    for at in sorted({0, len(leading)}):
        skipping = ",".join([*leading[:at], "-"])
        require(
            len(rows) < 3 or not all(at < len(row) and counts_the_rest(row, at) for row in rows),
            f"Column {at + 1} of {name} holds the number of ratings in each row, and is no item or user. "
            f"Skip it with --format matrix --columns={skipping}",
        )


def _has_corner(row: list[str]) -> bool:
    return is_user_heading(row[0]) and all(row[1:-1])


def _body(rows: list[list[str]], first_column: int = 1) -> Counter[str]:
    return Counter(cell for row in rows[: max(_SAMPLED_CELLS // len(rows[0]), 2)] for cell in row[first_column:])


def _number(cell: str) -> float:
    return float(cell.replace(",", "."))


def _numbers(cells: Counter[str]) -> Counter[float]:
    numbers: Counter[float] = Counter()
    for cell, count in cells.items():
        if is_number(cell):
            numbers[_number(cell)] += count
    return numbers


def _are_ids(cells: list[str], rows: list[list[str]]) -> bool:
    """Ids are all different, and are text or go beyond every rating."""
    if len(set(cells)) < len(cells) or any(cell.lower() in BLANKS for cell in cells):
        return False
    if not all(map(is_number, cells)):
        return True
    ratings = _numbers(_body(rows))
    beyond = [number for number in _numbers(Counter(cells)) if number > max(ratings, default=0)]
    return all(cell.isdigit() for cell in cells) and max(beyond, default=0) > 5 and len(cells) > 1


def _is_label_row(rows: list[list[str]]) -> bool:
    first = rows[0][:-1] if not rows[0][-1] else rows[0]
    distinct = len(set(first)) == len(first) and all(first[1:])
    corner = is_user_heading(first[0]) and all(row[0] for row in rows[1:])
    return distinct and (corner or is_numbering(first) or _are_ids(first[1:], rows[1:]))


def _has_user_labels(name: str, header: list[str] | None, rows: list[list[str]], width: int, hints: Hints) -> bool:
    first = [row[0] for row in rows]
    if header and (len(header) == width - 1 or is_user_heading(header[0])):
        return True
    if _are_ids(first, rows):
        return True
    counts_up = len(first) > 2 and first == [str(number + 1) for number in range(len(first))]
    require(
        not counts_up or hints.layout,
        f"The first column of {name} could be user ids or ratings. "
        "For ids, head it `user` in a row of item labels. For ratings, pass --format matrix.",
    )
    return False


def _marker(name: str, cells: Counter[str], hints: Hints) -> str | None:
    if hints.missing is not None:
        return str(hints.missing).strip()
    numbers = _numbers(cells)
    has_blanks = any(cell.lower() in BLANKS for cell in cells)
    if hints.scale:
        return None if hints.scale[0] <= 0 <= hints.scale[1] else "0"
    ask = "Name the marker for unrated cells with --missing, or pass --missing '' if only blanks are unrated."
    if 0 in numbers:
        require(not has_blanks and min(numbers) == 0, f"In {name}, 0 could be a rating or an unrated cell. {ask}")
        return "0"
    if numbers and not has_blanks:
        lone_negative = [number for number in numbers if number < 0]
        suspect = lone_negative[0] if len(lone_negative) == 1 else max(numbers)
        odd = len(lone_negative) == 1 or (suspect in (9, 99, 999) and suspect - 1 not in numbers)
        require(not odd, f"In {name}, {suspect:g} could be a rating or an unrated cell. {ask}")
    return None if has_blanks else "0"
