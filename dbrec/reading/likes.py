"""One person's likes, which need no rating and so may be a single column."""

from collections.abc import Sequence
from dataclasses import replace

from dbrec.reading.roles import COUNTS, PERSONAL, Shape
from dbrec.reading.sniffing import Grid, is_number, sniff, split

LIKES = replace(PERSONAL, names={**PERSONAL.names, "rating": COUNTS.names["rating"]}, required=("item",))


def sniff_likes(lines: Sequence[str], shape: Shape, columns: Sequence[str]) -> Grid:
    """The blanks and commas in a list of titles separate nothing, so a second column must have a name or a number."""
    grid = sniff(lines, replace(shape, required=PERSONAL.required), columns)
    if grid.separator == " ":
        is_table = grid.skip == grid.named and all(len(row) > 1 and all(map(is_number, row)) for row in grid.rows)
    else:
        is_table = grid.named or any(len(row) > 1 and is_number(row[-1]) for row in grid.rows)
    if is_table or columns[1:]:
        return grid
    numbered = [(at, row) for at, line in enumerate(lines) if any(row := split(line, "\t"))]
    rows = [row for _, row in numbered]
    if rows and ("item" in shape.roles_named(rows[0]) or list(columns) == rows[0]):
        return Grid("\t", numbered[0][0] + 1, rows[0], True, rows[1:])
    return Grid("\t", 0, None, False, rows)
