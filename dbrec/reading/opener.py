"""Opens each kind of source as a sheet. Those that are tables already need no layout."""

import csv
import datetime
import glob
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, identifier, statement
from dbrec.errors import DbrecError, import_extra, require, unknown
from dbrec.reading.layouts import TextOpener, layout_of
from dbrec.reading.options import Hints
from dbrec.reading.roles import Shape, assign, is_user_heading
from dbrec.reading.sheets import SHEET_PLAN, Sheet, column_names
from dbrec.reading.sources import is_workbook
from dbrec.reading.text import File, NoRowsError, head_of


class Opener:
    """Opens sheets, which can be read until `cleanup` closes."""

    def __init__(self, engine: Engine, cleanup: ExitStack) -> None:
        self.engine, self.cleanup = engine, cleanup
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir=engine.folder)))
        self.texts = TextOpener(engine, cleanup, self.folder)

    def files(self, files: Sequence[File], shape: Shape, hints: Hints) -> Iterator[Sheet]:
        """Parts without rows are passed over, unless there are no others."""
        self.engine.inputs.update(file.path.absolute() for file in files)
        empty = []
        for at, file in enumerate(files):
            partition = shape.roles_of_partition(file.partition)
            try:
                sheet = self._sheet(file, files[at:], shape.without(partition) if partition else shape, hints)
            except NoRowsError as error:
                empty.append(error)
                continue
            yield sheet.within(partition)
            if sheet.text and sheet.text.names[1:]:
                return
        if len(empty) == len(files):
            raise empty[0]

    def _sheet(self, file: File, rest: Sequence[File], shape: Shape, hints: Hints) -> Sheet:
        """The layouts that come as thousands of small files are read as one, with the `rest`."""
        if file.is_database:
            sheet = self.relation(file.name, "DuckDB table", self._table_in(file, shape, hints), shape, hints)
            return replace(sheet, options=sheet.options | {"table"})
        if file.starts_with(b"PAR1"):
            return self.relation(file.name, "Parquet", _parquet(file.path), shape, hints)
        require(
            not file.starts_with(b"SQLite format 3\0"),
            f"{file.name} is a SQLite file, which dbrec does not read. Save its table as CSV first, as with: "
            f"sqlite3 -header -csv {file.name} 'select * from ratings' > ratings.csv",
        )
        if is_workbook(file):
            copy = self._as_text(file, shape, hints)
            sheet = self._sheet(copy, [copy], shape, replace(hints, multiline=True))
            layout, options = sheet.layout.replace("separated by tabs", "workbook"), sheet.options - {"multiline"}
            return replace(sheet, layout=layout, options=options | {"table"})
        lines = head_of(file)
        match hints.layout or layout_of(lines, shape):
            case "netflix":
                return self.texts.netflix(rest, lines)
            case "per_user":
                return self.texts.per_user(rest)
            case "json":
                return self.texts.json(file, lines, shape, hints)
        return self.texts.grid(file, lines, shape, hints)

    def frame(self, data: Any, shape: Shape, hints: Hints) -> Sheet:
        """A data frame, a DuckDB relation, or a list of tuples or dicts."""
        if isinstance(data, duckdb.DuckDBPyRelation):  # it belongs to another connection
            path = Path(tempfile.mkdtemp(dir=self.folder), "relation.parquet")
            data.write_parquet(str(path))
            return self.relation("the relation", "relation", _parquet(path), shape, hints)
        if hints.layout == "matrix" and hasattr(data, "to_csv"):
            path = Path(tempfile.mkdtemp(dir=self.folder), "matrix.csv")
            data.to_csv(path, index=not is_user_heading(str(data.columns[0])), index_label="user")
            return next(self.files([File.copy(path, "the data frame")], shape, hints))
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
        require(hints.layout != "matrix", f"A matrix must be text, a workbook or a data frame. Save {name} as CSV.")
        types = self.engine.columns(relation)
        header = list(types)
        unnamed = all(re.fullmatch(r"(column|col|_c?)?\d+", heading) for heading in header)
        roles = assign(name, shape, None if unnamed else header, range(len(header)), hints.column_names)
        plan = SHEET_PLAN.setting(relation=relation, header=header, roles=roles).swapping(cells="relation_cells")
        by_role = {role: types[header[at]] for role, at in roles.items()}
        return Sheet(name, layout, plan, column_names(roles, header), by_role, options=frozenset({"columns"}))

    def _table_of(self, rows: Sequence[Any], shape: Shape) -> str:
        require(rows, "The list of rows is empty.")
        header = list(rows[0]) if isinstance(rows[0], Mapping) else list(shape.names)[: len(rows[0])]
        cells = [[row.get(name) for name in header] if isinstance(row, Mapping) else row for row in rows]
        require(all(len(row) == len(header) for row in cells), "The rows of the list differ in length.")
        columns = {name: ("VARCHAR", [_cell_text(row[at]) for row in cells]) for at, name in enumerate(header)}
        return self.engine.create_from("listed", columns)

    def _table_in(self, file: File, shape: Shape, hints: Hints) -> str:
        """The named table, else the only one, else the one with the usual name or with the columns of titles."""
        alias = self.cleanup.enter_context(self.engine.attached(file.path))
        tables = {
            name.lower(): f"{alias}.{identifier(schema)}.{identifier(table)}"
            for name, schema, table in self.engine.rows(Plan().setting(database=alias).query("source_tables"))
        }
        fitting = [name for name in tables if name in shape.tables] or list(tables)
        if not hints.table and len(fitting) > 1 and "title" in shape.required:
            fitting = [name for name in fitting if shape.fits(list(self.engine.columns(tables[name])))]
        remedy = f"Name one with {shape.flag('table')}. {file.name} has: {', '.join(tables)}."
        require(hints.table or len(fitting) == 1, f"Cannot tell which table to read. {remedy}")
        wanted = hints.table or fitting[0]
        if table := tables.get(wanted.lower()) or tables.get(wanted.lower().removeprefix("main.")):
            return table
        raise unknown("table", wanted, tables, remedy)

    def _as_text(self, file: File, shape: Shape, hints: Hints) -> File:
        calamine = import_extra("python_calamine", "xlsx")
        wanted = [hints.table.lower()] if hints.table else shape.tables
        try:
            book = calamine.CalamineWorkbook.from_filelike(self.cleanup.enter_context(file.path.open("rb")))
            names = [name for name in book.sheet_names if name.lower() in wanted]
            names = names or [
                name
                for name in book.sheet_names
                if not hints.table and book.get_sheet_by_name(name, load_merged_cells=False).height
            ]
            require(
                len(names) == 1,
                f"Name a sheet of {file.name} with {shape.flag('table')}: {', '.join(book.sheet_names)}.",
            )
            rows = book.get_sheet_by_name(names[0], load_merged_cells=False).to_python(skip_empty_area=False)
        except calamine.CalamineError as error:
            raise DbrecError(f"Cannot read the workbook {file.name}: {error}.") from error
        with tempfile.NamedTemporaryFile("w", dir=self.folder, delete=False, encoding="utf-8-sig", newline="") as copy:
            csv.writer(copy, delimiter="\t").writerows(map(_cell_text, row) for row in rows)
        return File.copy(copy.name, file.name)


def _parquet(path: Path) -> str:
    """DuckDB takes every path for a pattern."""
    return f"({statement('parquet', [glob.escape(str(path.absolute()))]).text})"


def _cell_text(cell: object) -> str | None:
    """Spreadsheets and Python lists hold 7 as 7.0."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return None if cell is None else cell.isoformat() if isinstance(cell, datetime.date) else str(cell)
