"""Recognizes the layout of a text file, and opens it as a sheet."""

import glob
import re
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, statement
from dbrec.errors import require
from dbrec.reading import netflix, per_user
from dbrec.reading.likes import LIKES, sniff_likes
from dbrec.reading.matrix import TOTALS, looks_like_matrix, matrix_layout
from dbrec.reading.options import Hints
from dbrec.reading.quotes import Quotes
from dbrec.reading.roles import LINKS, PERSONAL, TITLES, Shape, assign
from dbrec.reading.sheets import SHEET_PLAN, Sheet, column_names
from dbrec.reading.sniffing import BLANKS, SEPARATORS, Grid, is_number, is_numbering, sniff
from dbrec.reading.text import HEAD_LINES, File, NoRowsError, Rewrite, Text, name_of, spool


class TextOpener:
    def __init__(self, engine: Engine, cleanup: ExitStack, folder: Path) -> None:
        self.engine, self.cleanup, self.folder = engine, cleanup, folder

    def per_user(self, files: Sequence[File]) -> Sheet:
        text, plan = self._spooled(files, per_user.with_user)
        plan = plan.setting(separator=per_user.SEPARATOR, every_line_alike=True).swapping(fields="per_user_fields")
        columns = {"user": "first line", "item": "before the colon", "rating": "after it"}
        return Sheet(name_of(text.names), "per-user files", plan, columns, text=text)

    def netflix(self, files: Sequence[File], lines: list[str]) -> Sheet:
        body = [line for line in lines if line.strip() and not netflix.is_heading(line)]
        separator = next((each for each in ",;\t" if body and each in body[0]), ",")
        cells = [cell.strip(' "') for cell in body[0].split(separator) if cell.strip()] if body else []
        dated_only = len(cells) == 2 and not is_number(cells[1])
        order = ["user", "time"] if dated_only else ["user", "rating", "time"][: 3 if len(cells) != 1 else 1]
        roles = {role: at for at, role in enumerate(order)}
        quotes = Quotes(files[0].name, Grid(separator, 0, None, False, []), multiline=False)
        text, plan = self._spooled(files, lambda chunks: quotes.rewrite(netflix.with_movies(chunks, separator)))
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
        options = frozenset({"format", "columns"})
        return Sheet(
            file.name, "JSON", plan, column_names(roles, header), text=None if is_array else text, options=options
        )

    def grid(self, file: File, lines: list[str], shape: Shape, hints: Hints) -> Sheet:
        grid = (sniff_likes if shape is LIKES else sniff)(lines, shape, hints.column_names)
        if not grid.rows:
            raise NoRowsError(f"{file.name} has no rows of data.")
        rated = "user" in shape.required
        if hints.layout == "matrix" or (rated and not hints.layout and not hints.columns and looks_like_matrix(grid)):
            return self._matrix(file, lines, grid, hints)
        if shape is TITLES and grid.header is None and not hints.columns and (titles := self._published(file, grid)):
            return titles
        if shape in (PERSONAL, LIKES) and grid.header is None and len(grid.used) > 2 and not hints.columns:
            hints = replace(hints, columns="item,year,rating" if _are_years(grid.column(1)) else "user,item,rating")
        _check_header(file.name, grid, shape, hints)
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
        text, plan = self._grid_text(file, grid, hints)
        layout = f"separated by {SEPARATORS[grid.separator]}, {'with' if grid.header else 'no'} header"
        return Sheet(
            file.name,
            layout + _title_rows(lines[: grid.skip], grid.header is not None),
            plan.setting(roles=roles, header=grid.header, guarded=text.has_apostrophes and grid.separator != "::"),
            column_names(roles, grid.header),
            text=text,
            guessed=guessed,
            has_header=grid.header is not None,
            options=frozenset({"format", "columns", "multiline"}),
        )

    def _grid_text(self, file: File, grid: Grid, hints: Hints) -> tuple[Text, Plan]:
        is_csv = grid.separator not in (" ", "::")
        text, plan = self._spooled([file], Quotes(file.name, grid, hints.multiline).rewrite if is_csv else iter)
        return text, self._delimited(plan.setting(skip=grid.skip), grid.separator, grid.width)

    def _published(self, file: File, grid: Grid) -> Sheet | None:
        """The two title files whose columns have neither a header nor the usual order."""
        if grid.width == 24:
            text, plan = self._grid_text(file, grid, Hints(multiline=False))
            columns = {"item": "column 1", "title": "column 2", "genres": "columns 6 to 24"}
            return Sheet(file.name, "MovieLens 100K titles", plan.swapping(fields="flagged_titles"), columns, text=text)
        if len(grid.used) > 2 and _are_years(grid.column(1)):
            text, plan = self._spooled([file])
            plan = plan.setting(skip=grid.skip, separator=grid.separator).swapping(fields="netflix_titles")
            columns = column_names({"item": 0, "year": 1, "title": 2}, None)
            return Sheet(file.name, "Netflix titles", plan, columns, text=text)
        return None

    def _matrix(self, file: File, lines: list[str], grid: Grid, hints: Hints) -> Sheet:
        matrix = matrix_layout(file.name, lines, grid, hints)
        text, plan = self._spooled([file])
        plan = plan.setting(
            guarded=text.has_apostrophes,
            matrix=matrix,
            separator=grid.separator,
            skip=matrix.skip,
            blanks=BLANKS,
            totals=TOTALS,
        )
        columns = {
            "user": "row label" if matrix.user_at is not None else "row number",
            "item": "column label" if matrix.item_labels else "column number",
            "rating": "cell",
        }
        layout = f"matrix, {matrix.marker or 'blank'} for unrated"
        layout += _title_rows(lines[: matrix.skip], matrix.item_labels is not None)
        plan = plan.setting(header=matrix.passed_over).swapping(fields="matrix_fields")
        return Sheet(file.name, layout, plan, columns, text=text, options=frozenset({"format", "columns"}))

    def _spooled(self, files: Sequence[File], rewrite: Rewrite = iter) -> tuple[Text, Plan]:
        text = spool(files, self.folder, rewrite)
        return text, SHEET_PLAN.setting(path=glob.escape(str(text.path)), has_quotes=text.has_quotes)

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
    if filled[1:] and per_user.is_heading(filled[0]) and all(map(per_user.is_rating, filled[1:3])):
        return "per_user"
    return "netflix" if netflix.is_heading(filled[0]) else ""


def _are_years(cells: list[str]) -> bool:
    return all(re.fullmatch(r"(18|19|20)\d\d|NULL", cell) for cell in cells)


def _check_header(name: str, grid: Grid, shape: Shape, hints: Hints) -> None:
    if hints.columns:
        return
    order = f"{shape.flag('columns')} {','.join(shape.required)}"
    require(
        grid.separator != " " or grid.named or not grid.header,
        f"In {name}, '{' '.join(grid.header or [])}' could be a title or a header. "
        f"Give the order of the columns, as in {order}.",
    )
    numbers = ",".join(filter(None, grid.rows[0]))
    require(
        grid.header or not is_numbering(grid.rows[0]),
        f"In {name}, the row {numbers} could be data or a header that numbers the columns. "
        f"For a header, pass {shape.flag('columns')} {numbers}. For data, pass {order}.",
    )


def _title_rows(lines: list[str], has_header: bool) -> str:
    count = sum(bool(line.strip(" \t,;")) for line in lines) - has_header
    return f", below {count} title row(s)" if count > 0 else ""
