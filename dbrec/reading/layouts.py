"""Recognizes the layout of a text file, and opens it as a sheet."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, statement
from dbrec.errors import require
from dbrec.reading import netflix
from dbrec.reading.matrix import TOTALS, looks_like_matrix, matrix_layout
from dbrec.reading.options import Hints
from dbrec.reading.roles import LINKS, PERSONAL, TITLES, Shape, assign
from dbrec.reading.sheets import SHEET_PLAN, Sheet, column_names
from dbrec.reading.sniffing import BLANKS, SEPARATORS, Grid, is_number, sniff
from dbrec.reading.text import HEAD_LINES, File, Rewrite, Text, name_of, spool


class TextOpener:
    def __init__(self, engine: Engine, cleanup: ExitStack, folder: Path) -> None:
        self.engine, self.cleanup, self.folder = engine, cleanup, folder

    def per_user(self, files: Sequence[File]) -> Sheet:
        text, plan = self._spooled(files)
        plan = plan.setting(first_lines=[before + 1 for before in text.lines_before]).swapping(fields="per_user_fields")
        columns = {"user": "first line", "item": "before the colon", "rating": "after it"}
        return Sheet(name_of(text.names), "per-user files", plan, columns, text=text)

    def netflix(self, files: Sequence[File], lines: list[str]) -> Sheet:
        body = [line for line in lines if line.strip() and not netflix.is_heading(line)]
        separator = next((each for each in ",;\t" if body and each in body[0]), ",")
        cells = [cell.strip(' "') for cell in body[0].split(separator) if cell.strip()] if body else []
        dated_only = len(cells) == 2 and not is_number(cells[1])
        order = ["user", "time"] if dated_only else ["user", "rating", "time"][: 3 if len(cells) != 1 else 1]
        roles = {role: at for at, role in enumerate(order)}
        text, plan = self._spooled(files, lambda chunks: netflix.with_movies(chunks, separator))
        plan = self._delimited(plan, separator, len(order) + 1).setting(roles=roles).swapping(fields="netflix_fields")
        return Sheet(
            name_of(text.names), "Netflix", plan, {"item": "heading line", **column_names(roles, None)}, text=text
        )

    def json(self, file: File, lines: list[str], shape: Shape, hints: Hints) -> Sheet:
        text, plan = self._spooled([file])
        is_array = "".join(lines).lstrip().startswith("[")
        plan = plan.setting(is_array=is_array, rows=HEAD_LINES)
        header = [name for (name,) in self.engine.rows(plan.query("json_keys"))]
        require(header, f"{file.name} holds no JSON objects. Write one object a line.")
        roles = assign(file.name, shape, header, range(len(header)), hints.column_names)
        plan = plan.setting(header=header, roles=roles).swapping(cells="json_cells")
        return Sheet(file.name, "JSON", plan, column_names(roles, header), text=None if is_array else text)

    def grid(self, file: File, lines: list[str], shape: Shape, hints: Hints) -> Sheet:
        grid = sniff(lines, shape, hints.column_names)
        require(grid.rows, f"{file.name} has no rows of data.")
        rated = "user" in shape.required
        if hints.layout == "matrix" or (rated and not hints.layout and not hints.columns and looks_like_matrix(grid)):
            return self._matrix(file, lines, grid, hints)
        text, plan = self._spooled([file])
        plan = self._delimited(plan.setting(skip=grid.skip), grid.separator, grid.width)
        if shape is TITLES and grid.header is None and (published := _published_titles(file.name, grid, plan, text)):
            return published
        if shape is PERSONAL and grid.header is None and len(grid.used) > 2 and not hints.columns:
            hints = Hints(columns="item,year,rating" if _are_years(grid.column(1)) else "user,item,rating")
        require(
            grid.separator != " " or grid.named or not grid.header or hints.columns,
            f"In {file.name}, '{' '.join(grid.header or [])}' could be a title or a header. "
            f"Give the order of the columns, as in --columns {','.join(shape.required)}.",
        )
        roles = assign(file.name, shape, grid.header, grid.used, hints.column_names)
        guessed = grid.header is None and not hints.columns
        if (
            guessed
            and grid.separator == ","
            and "time" in roles
            and set(grid.column(roles["time"])) in ({"5"}, {"0", "5"})
        ):
            require(len(grid.rows) == 1, f"The commas in {file.name} could be decimal marks as well as separators. "
                    "Save it with semicolons, or pass --columns user,item,rating,time.")  # fmt: skip
        above = sum(bool(line.strip(" \t,;")) for line in lines[: grid.skip]) - (grid.header is not None)
        layout = f"separated by {SEPARATORS[grid.separator]}, {'with' if grid.header else 'no'} header"
        layout += f", below {above} title row(s)" if above else ""
        return Sheet(
            file.name,
            layout,
            plan.setting(roles=roles, header=grid.header),
            column_names(roles, grid.header),
            text=text,
            guessed=guessed,
            has_header=grid.header is not None,
        )

    def _matrix(self, file: File, lines: list[str], grid: Grid, hints: Hints) -> Sheet:
        matrix = matrix_layout(file.name, lines, grid, hints)
        text, plan = self._spooled([file])
        plan = plan.setting(matrix=matrix, separator=grid.separator, skip=matrix.skip, blanks=BLANKS, totals=TOTALS)
        columns = {
            "user": "row label" if matrix.user_labels else "row number",
            "item": "column label" if matrix.item_labels else "column number",
            "rating": "cell",
        }
        layout = f"matrix, {matrix.marker or 'blank'} for unrated"
        return Sheet(file.name, layout, plan.swapping(fields="matrix_fields"), columns, text=text)

    def _spooled(self, files: Sequence[File], rewrite: Rewrite = iter) -> tuple[Text, Plan]:
        text = spool(files, self.folder, rewrite)
        return text, SHEET_PLAN.setting(path=str(text.path), has_quotes=text.has_quotes)

    def _delimited(self, plan: Plan, separator: str, width: int) -> Plan:
        plan = plan.setting(separator=separator, width=width)
        if separator == " ":
            return plan.swapping(cells="split_cells")
        rejects = self.engine.new_name("rejects")
        for table in (rejects, f"{rejects}_scans"):
            self.cleanup.callback(self.engine.run, statement("drop", "table", f"temp.main.{table}"))
        return plan.setting(rejects=rejects).swapping(cells="delimited_cells")


def layout_of(lines: list[str], shape: Shape) -> str:
    filled = [line.strip() for line in lines if line.strip()]
    if re.match(r'\{\s*["}]|\[\s*\{', "".join(filled[:2])) or any(line.startswith('{"') for line in filled[:3]):
        return "json"
    if shape in (TITLES, LINKS):
        return ""
    if filled[1:] and all(re.fullmatch(r'("[^"]*"|[^:,;\s]+) *: *[-+\d.,]+', line) for line in filled[1:3]):
        return "per_user"
    return "netflix" if netflix.is_heading(filled[0]) else ""


def _are_years(cells: list[str]) -> bool:
    return all(re.fullmatch(r"(18|19|20)\d\d|NULL", cell) for cell in cells)


def _published_titles(name: str, grid: Grid, plan: Plan, text: Text) -> Sheet | None:
    """The two title files whose columns have neither a header nor the usual order."""
    if grid.width == 24:
        columns = {"item": "column 1", "title": "column 2", "genres": "columns 6 to 24"}
        return Sheet(name, "MovieLens 100K titles", plan.swapping(fields="flagged_titles"), columns, text=text)
    if len(grid.used) > 2 and _are_years(grid.column(1)):
        roles = {"item": 0, "year": 1, "title": 2}
        plan = plan.setting(rejects=None).swapping(fields="netflix_titles")
        return Sheet(name, "Netflix titles", plan, column_names(roles, None), text=text)
    return None
