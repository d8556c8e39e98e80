"""Recognizes a dense matrix with one row per user, its labels, and its marker for unrated cells."""

from collections import Counter
from dataclasses import dataclass

from dbrec.errors import require
from dbrec.reading.options import Hints
from dbrec.reading.roles import is_user_heading
from dbrec.reading.sniffing import BLANKS, Grid, is_number, split

WIDEST_MATRIX = 100_000
TOTALS = ["total", "totals", "grand total", "sum", "average", "avg", "mean", "count"]
_SAMPLED_CELLS = 50_000


@dataclass(frozen=True)
class MatrixLayout:
    skip: int
    width: int
    item_labels: list[str] | None
    user_labels: bool
    marker: str | None  # a number or a word that stands for unrated, as blanks do


def looks_like_matrix(grid: Grid) -> bool:
    if grid.named or not grid.rows:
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
    user_labels = _has_user_labels(name, header, rows, width, hints)
    labels = header[1:] if header and user_labels and len(header) >= width else header
    named = [label for label in labels or [] if label]
    require(len(set(named)) == len(named), f"{name} has two columns with the same label.")
    last = named[-1] if named else ""
    require(last.lower() not in TOTALS, f"The column '{last}' of {name} looks like totals, not an item. Remove it.")
    # A separator that ends every line makes no column of blanks.
    ends_open = all(not row[-1] for row in rows) and not (labels and labels[-1])
    cells = _body([row[:-1] if ends_open else row for row in rows], int(user_labels))
    return MatrixLayout(skip, width, labels, user_labels, _marker(name, cells, hints))


def _has_corner(row: list[str]) -> bool:
    return is_user_heading(row[0]) and all(row[1:-1])


def _body(rows: list[list[str]], first_column: int = 1) -> Counter[str]:
    return Counter(cell for row in rows[: max(_SAMPLED_CELLS // len(rows[0]), 2)] for cell in row[first_column:])


def _numbers(cells: Counter[str]) -> Counter[float]:
    numbers: Counter[float] = Counter()
    for cell, count in cells.items():
        if is_number(cell):
            numbers[float(cell.replace(",", "."))] += count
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
    return distinct and (corner or _are_ids(first[1:], rows[1:]))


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
