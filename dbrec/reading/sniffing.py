"""Works out the separator, the header and the rows above it from the first lines of a file."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from dbrec.reading.roles import Shape, key

# In order of preference: a comma between semicolons is a decimal mark. A space stands for any run of blanks.
SEPARATORS = {"::": "'::'", "\t": "tabs", ";": "semicolons", ",": "commas", "|": "'|'", " ": "spaces"}
BLANKS = ["", "na", "n/a", "nan", "null", "none", "?", "-", "."]
_MOST_TITLE_ROWS = 30
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)


@dataclass(frozen=True)
class Grid:
    separator: str
    skip: int  # the lines above the data, the header among them
    header: list[str] | None
    named: bool  # whether the header has names that dbrec knows
    rows: list[list[str]]

    @property
    def width(self) -> int:
        usual = Counter(map(len, self.rows)).most_common(1)
        return len(self.header) if self.header else usual[0][0] if usual else 0

    @property
    def used(self) -> list[int]:
        """The columns that hold anything."""
        rows = [self.header or [], *self.rows]
        return [at for at in range(self.width) if any(row[at : at + 1] not in ([], [""]) for row in rows)]

    def column(self, at: int) -> list[str]:
        return [row[at] for row in self.rows if at < len(row) and row[at]]


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def is_numbering(row: list[str]) -> bool:
    """pandas heads unnamed columns 0, 1, 2, with a blank above its index."""
    numbers = row if row[0] else row[1:]
    return len(numbers) > 1 and numbers == [str(at) for at in range(len(numbers))]


def split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [cell.strip('"') for cell in re.findall(r'"[^"]*"|\S+', line)]
    if '"' not in line or separator == "::" or len(line) > csv.field_size_limit():
        return [cell.strip().strip('"') for cell in line.split(separator)]
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def sniff(lines: Sequence[str], shape: Shape, columns: Sequence[str] = ()) -> Grid:
    text = "\n".join(lines)
    present = [separator for separator in SEPARATORS if separator in text] or [","]
    grids = [_grid(lines, separator, shape, columns) for separator in present]
    best = max(grids, key=lambda grid: _fitness(grid, len(shape.required)))
    # The blanks in a title can split two columns into three, but then the third is no rating.
    if shape.of_two_columns and not (len(best.used) > 2 and all(map(is_number, best.column(best.used[2])))):
        narrow = sniff(lines, shape.of_two_columns, columns)
        return narrow if len(narrow.used) == 2 else best
    return best


def _fitness(grid: Grid, least_width: int) -> tuple[bool, bool, float]:
    wide = sum(len(row) >= least_width for row in grid.rows) / max(len(grid.rows), 1)
    # Blanks also split dates and titles, so they win only where no other separator will do...
    if grid.separator == " ":
        return grid.named and wide > 0.5, wide > 0.5, wide - 0.4
    # ...as where tabs and spaces are mixed.
    mixed = grid.separator == "\t" and any(_is_spaced_numbers(cell) for row in grid.rows for cell in row[:3])
    return grid.named and not mixed, wide > 0.5 and not mixed, round(wide, 1)


def _is_spaced_numbers(cell: str) -> bool:
    return " " in cell and all(map(is_number, cell.split()))


def _grid(lines: Sequence[str], separator: str, shape: Shape, columns: Sequence[str]) -> Grid:
    numbered = [(at, row) for at, line in enumerate(lines) if any(row := split(line, separator))]
    rows = [row for _, row in numbered]
    if not rows:
        return Grid(separator, 0, None, False, [])
    told = {key(name) for name in columns} - {""}
    if is_numbering(rows[0]) and told and told <= set(rows[0]):
        return Grid(separator, numbered[0][0] + 1, rows[0], True, rows[1:])
    scores = [_header_score(row, shape, told) for row in rows[:_MOST_TITLE_ROWS]]
    first = _first_data_row(rows, shape)
    # Between blanks, a title such as "Film club ratings" has some of a header's names.
    enough = len(shape.required) if separator == " " else 2
    # Over two columns of text, one known name must do.
    top = next((at for at, row in enumerate(rows[: len(scores)]) if sum(map(bool, row)) > 1), 0)
    heads_pairs = "user" in shape.required and sum(map(bool, rows[top])) == 2 and scores[top] and separator != " "
    if max(scores) >= enough or (heads_pairs and sum(map(bool, rows[-1])) <= 2):
        at = scores.index(max(scores)) if max(scores) >= enough else top
        # Data above a header is not a title, and must not vanish as one.
        if not any(len(row) == len(rows[at]) and is_number(row[0]) for row in rows[:at]):
            return Grid(separator, numbered[at][0] + 1, rows[at], True, rows[at + 1 :])
    above = rows[first - 1] if first else []
    is_header = _spans(above, rows[first], shape)
    if separator == " " and len(above) not in (len(rows[first]), len(rows[first]) - 1):
        is_header = False
    skip = numbered[first - 1][0] + 1 if first else 0
    return Grid(separator, skip, above if is_header else None, False, rows[first:])


def _header_score(row: list[str], shape: Shape, told: set[str]) -> int:
    if len(row) > 500 or sum(map(is_number, row)) > len(row) / 3:
        return 0
    return max(len(shape.roles_named(row)), len(told & {key(cell) for cell in row}))


def _first_data_row(rows: list[list[str]], shape: Shape) -> int:
    """Rows count as titles or a header only if they cannot be data, not even data with a mistake in it."""
    last = rows[-1]
    numeric = [at for at, cell in enumerate(last[:4]) if is_number(cell)]
    for at, row in enumerate(rows[: min(_MOST_TITLE_ROWS, len(rows) - 1)]):
        filled = [cell for cell in row if cell]
        caption = len(filled) == 1 and not is_number(filled[0]) and bool(row[0] or len(last) < 5)
        above_numbers = [row[column] for column in numeric[:3] if column < len(row)]
        words = bool(numeric) and not any(map(is_number, above_numbers))
        # Text ids beside one unreadable rating look like words too, and so do the gaps in a matrix.
        heading = words and (len(numeric) > 1 or numeric == [0] or len(filled) >= len(shape.required))
        if heading and _spans(row, last, shape) and any(cell.lower() not in BLANKS for cell in above_numbers):
            return at + 1
        in_matrix = len(last) > 4 and len(row) == len(last) and any(map(is_number, row))
        if not (_is_comment(row) or caption or (heading and not in_matrix)):
            return at
    return min(_MOST_TITLE_ROWS, len(rows) - 1)


def _spans(row: list[str], data: list[str], shape: Shape) -> bool:
    """Whether a row is full enough to be the header of that data."""
    return sum(map(bool, row)) >= max(len(shape.required), len(data) - 1) and not _is_comment(row)


def _is_comment(row: list[str]) -> bool:
    return bool(row) and (row[0] == "#" or row[0].startswith(("# ", "sep=")))
