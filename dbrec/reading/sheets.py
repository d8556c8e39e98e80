"""Presents any source as a sheet: a plan whose `fields` stage has one column per role, still unchecked."""

import csv
import datetime
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, identifier, statement
from dbrec.errors import DbrecError, import_extra, require, unknown
from dbrec.reading.matrix import BLANKS, looks_like_matrix, matrix_layout
from dbrec.reading.options import Hints
from dbrec.reading.roles import LINKS, PERSONAL, TITLES, Roles, Shape, assign
from dbrec.reading.sniffing import SEPARATORS, Grid, is_number, sniff
from dbrec.reading.sources import is_workbook
from dbrec.reading.text import HEAD_LINES, LONGEST_LINE, File, Text, head_of, spool

_BASE = Plan().where(numbered=False, skip=0, longest_line=LONGEST_LINE, rejects=None, skip_bad=False)


@dataclass(frozen=True)
class Sheet:
    name: str
    layout: str
    plan: Plan
    columns: Mapping[str, str]  # what each role's column is called in the source
    types: Mapping[str, str] = field(default_factory=dict)  # by role, where not text
    text: Text | None = None
    guessed: bool = False  # whether the roles come from the order of the columns alone
    has_header: bool = False

    def locate(self, engine: Engine, record_no: int) -> str:
        if self.text is None:
            return f"{self.name}, row {record_no}"
        if self.plan.context["rejects"]:
            return self.text.locate(engine.row(self.plan.where(record_no=record_no).query("line_of_record"))[0])
        return self.text.locate(record_no)


class Opener:
    """Opens sheets, which can be read until `cleanup` closes."""

    def __init__(self, engine: Engine, cleanup: ExitStack) -> None:
        self.engine, self.cleanup = engine, cleanup
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir=engine.folder)))

    def files(self, files: Sequence[File], shape: Shape, hints: Hints) -> Iterator[Sheet]:
        for at, file in enumerate(files):
            if file.starts_with(b"PAR1"):
                relation = f"({statement('parquet', [str(file.path)]).text})"
                yield self.relation(file.name, "Parquet", relation, shape, hints)
            elif file.starts_with(b"DUCK", 8):
                yield self.relation(file.name, "DuckDB table", self._table_in(file, hints), shape, hints)
            else:
                file = self._as_text(file, hints) if is_workbook(file) else file
                lines = head_of(file)
                layout = hints.layout or _layout(lines, shape)
                if layout in ("netflix", "per_user"):
                    yield self._grouped(files[at:], layout, lines)
                    return
                yield (
                    self._json(file, lines, shape, hints) if layout == "json" else self._grid(file, lines, shape, hints)
                )

    def frame(self, data: Any, shape: Shape, hints: Hints) -> Sheet:
        """A data frame, a DuckDB relation, or a list of tuples or dicts."""
        if isinstance(data, duckdb.DuckDBPyRelation):  # it belongs to another connection
            path = Path(tempfile.mkdtemp(dir=self.folder), "relation.parquet")
            data.write_parquet(str(path))
            return self.relation(
                "the relation", "relation", f"({statement('parquet', [str(path)]).text})", shape, hints
            )
        if isinstance(data, Sequence):
            return self.relation("the list", "list", self._table_of(data, shape), shape, hints)
        try:
            view = self.cleanup.enter_context(self.engine.registered(data))
        except duckdb.Error as error:
            raise DbrecError(
                f"Cannot read a {type(data).__name__}. Pass a path, a data frame or a relation."
            ) from error
        return self.relation("the data frame", "data frame", view, shape, hints)

    def relation(self, name: str, layout: str, relation: str, shape: Shape, hints: Hints) -> Sheet:
        types = self.engine.columns(relation)
        header = list(types)
        unnamed = all(re.fullmatch(r"(column|col|_c?)?\d+", heading) for heading in header)
        roles = assign(name, shape, None if unnamed else header, range(len(header)), hints.column_names)
        plan = _BASE.where(relation=relation, header=header, roles=roles).swapping(cells="relation_cells")
        return Sheet(name, layout, plan, _names(roles, header), {role: types[header[at]] for role, at in roles.items()})

    def _table_of(self, rows: Sequence[Any], shape: Shape) -> str:
        require(rows, "The list of rows is empty.")
        header = list(rows[0]) if isinstance(rows[0], Mapping) else list(shape.names)[: len(rows[0])]
        cells = [[row.get(name) for name in header] if isinstance(row, Mapping) else row for row in rows]
        require(all(len(row) == len(header) for row in cells), "The rows of the list differ in length.")
        columns = {name: ("VARCHAR", [_cell_text(row[at]) for row in cells]) for at, name in enumerate(header)}
        return self.engine.create_from("listed", columns)

    def _table_in(self, file: File, hints: Hints) -> str:
        alias = self.cleanup.enter_context(self.engine.attached(file.path))
        tables = {
            name.lower(): name
            for name, kind, _ in self.engine.objects(alias)
            if kind in ("table", "view") and "." not in name
        }
        wanted = hints.table or (next(iter(tables)) if len(tables) == 1 else "ratings")
        if wanted.lower() not in tables:
            raise unknown("table", wanted, tables, f"Name one with --table. {file.name} has: {', '.join(tables)}.")
        return f"{alias}.main.{identifier(tables[wanted.lower()])}"

    def _as_text(self, file: File, hints: Hints) -> File:
        calamine = import_extra("python_calamine", "xlsx")
        try:
            book = calamine.CalamineWorkbook.from_filelike(self.cleanup.enter_context(file.path.open("rb")))
            names = [name for name in book.sheet_names if name.lower() == (hints.table or "ratings").lower()]
            names = names or [
                name for name in book.sheet_names if not hints.table and book.get_sheet_by_name(name, load_merged_cells=False).height
            ]
            require(len(names) == 1, f"Name a sheet of {file.name} with --table: {', '.join(book.sheet_names)}.")
            rows = book.get_sheet_by_name(names[0], load_merged_cells=False).to_python(skip_empty_area=False)
        except calamine.CalamineError as error:
            raise DbrecError(f"Cannot read the workbook {file.name}: {error}.") from error
        with tempfile.NamedTemporaryFile("w", dir=self.folder, delete=False, encoding="utf-8-sig", newline="") as copy:
            csv.writer(copy, delimiter="\t").writerows(map(_cell_text, row) for row in rows)
        return File(Path(copy.name), file.name)

    def _spooled(self, files: Sequence[File]) -> tuple[Text, Plan]:
        text = spool(files, self.folder)
        return text, _BASE.where(path=str(text.path), has_quotes=text.has_quotes)

    def _delimited(self, plan: Plan, separator: str, width: int) -> Plan:
        plan = plan.where(separator=separator, width=width)
        if separator == " ":
            return plan.swapping(cells="split_cells")
        rejects = self.engine.new_name("rejects")
        for table in (rejects, f"{rejects}_scans"):
            self.cleanup.callback(self.engine.run, statement("drop", "table", f"temp.main.{table}"))
        return plan.where(rejects=rejects).swapping(cells="delimited_cells")

    def _grouped(self, files: Sequence[File], layout: str, lines: list[str]) -> Sheet:
        """Layouts where one line names a movie or a user, and the lines below it are theirs."""
        text, plan = self._spooled(files)
        name = files[0].name + (f" and {len(files) - 1:,} more" if files[1:] else "")
        if layout == "per_user":
            columns = {"user": "first line", "item": "before the colon", "rating": "after it"}
            plan = plan.where(first_lines=[before + 1 for before in text.lines_before])
            return Sheet(name, "per-user files", plan.swapping(fields="per_user_fields"), columns, text=text)
        body = [line for line in lines if line.strip() and not _is_movie_line(line)]
        separator = next((each for each in ",;\t" if body and each in body[0]), ",")
        cells = [cell.strip(' "') for cell in body[0].split(separator) if cell.strip()] if body else []
        dated_only = len(cells) == 2 and not is_number(cells[1])
        order = ["user", "time"] if dated_only else ["user", "rating", "time"][: 3 if len(cells) != 1 else 1]
        roles = {role: at for at, role in enumerate(order)}
        plan = self._delimited(plan, separator, len(order)).where(roles=roles).swapping(fields="netflix_fields")
        return Sheet(name, "Netflix", plan, {"item": "heading line", **_names(roles, None)}, text=text)

    def _json(self, file: File, lines: list[str], shape: Shape, hints: Hints) -> Sheet:
        text, plan = self._spooled([file])
        is_array = "".join(lines).lstrip().startswith("[")
        plan = plan.where(is_array=is_array, rows=HEAD_LINES)
        header = [name for (name,) in self.engine.rows(plan.query("json_keys"))]
        require(header, f"{file.name} holds no JSON objects. Write one object a line.")
        roles = assign(file.name, shape, header, range(len(header)), hints.column_names)
        plan = plan.where(header=header, roles=roles).swapping(cells="json_cells")
        return Sheet(file.name, "JSON", plan, _names(roles, header), text=None if is_array else text)

    def _grid(self, file: File, lines: list[str], shape: Shape, hints: Hints) -> Sheet:
        grid = sniff(lines, shape, hints.column_names)
        require(grid.rows, f"{file.name} has no rows of data.")
        rated = "time" in shape.names
        if hints.layout == "matrix" or (rated and not hints.layout and not hints.columns and looks_like_matrix(grid)):
            return self._matrix(file, lines, grid, hints)
        text, plan = self._spooled([file])
        plan = self._delimited(plan.where(skip=grid.skip), grid.separator, grid.width)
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
            plan.where(roles=roles),
            _names(roles, grid.header),
            text=text,
            guessed=guessed,
            has_header=grid.header is not None,
        )

    def _matrix(self, file: File, lines: list[str], grid: Grid, hints: Hints) -> Sheet:
        matrix = matrix_layout(file.name, lines, grid, hints)
        text, plan = self._spooled([file])
        plan = plan.where(matrix=matrix, separator=grid.separator, skip=matrix.skip, blanks=BLANKS)
        columns = {
            "user": "row label" if matrix.user_labels else "row number",
            "item": "column label" if matrix.item_labels else "column number",
            "rating": "cell",
        }
        layout = f"matrix, {matrix.marker or 'blank'} for unrated"
        return Sheet(file.name, layout, plan.swapping(fields="matrix_fields"), columns, text=text)


def _layout(lines: list[str], shape: Shape) -> str:
    filled = [line.strip() for line in lines if line.strip()]
    if re.match(r'\{\s*["}]|\[\s*\{', "".join(filled[:2])):
        return "json"
    if shape in (TITLES, LINKS):
        return ""
    if filled[1:] and all(re.fullmatch(r'("[^"]*"|[^:,;\s]+) *: *[-+\d.,]+', line) for line in filled[1:3]):
        return "per_user"
    return "netflix" if _is_movie_line(filled[0]) else ""


def _is_movie_line(line: str) -> bool:
    return re.fullmatch(r'\s*"?\d+:"?[\s,;]*', line) is not None


def _are_years(cells: list[str]) -> bool:
    return all(re.fullmatch(r"(18|19|20)\d\d|NULL", cell) for cell in cells)


def _published_titles(name: str, grid: Grid, plan: Plan, text: Text) -> Sheet | None:
    """The two title files whose columns have neither a header nor the usual order."""
    if grid.width == 24:
        columns = {"item": "column 1", "title": "column 2", "genres": "columns 6 to 24"}
        return Sheet(name, "MovieLens 100K titles", plan.swapping(fields="flagged_titles"), columns, text=text)
    if len(grid.used) > 2 and _are_years(grid.column(1)):
        roles = {"item": 0, "year": 1, "title": 2}
        plan = plan.where(rejects=None).swapping(fields="netflix_titles")
        return Sheet(name, "Netflix titles", plan, _names(roles, None), text=text)
    return None


def _names(roles: Roles, header: Sequence[str] | None) -> dict[str, str]:
    return {role: header[at] if header else f"column {at + 1}" for role, at in roles.items()}


def _cell_text(cell: object) -> str | None:
    """Spreadsheets and Python lists hold 7 as 7.0."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return None if cell is None else cell.isoformat() if isinstance(cell, datetime.date) else str(cell)
