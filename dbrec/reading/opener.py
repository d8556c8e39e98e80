"""Opens each kind of source as a sheet. Those that are tables already need no layout."""

import csv
import datetime
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb

from dbrec.engine.duck import Engine
from dbrec.engine.templates import identifier, statement
from dbrec.errors import DbrecError, import_extra, require, unknown
from dbrec.reading.layouts import TextOpener, layout_of
from dbrec.reading.options import Hints
from dbrec.reading.roles import Shape, assign, is_user_heading
from dbrec.reading.sheets import SHEET_PLAN, Sheet, column_names
from dbrec.reading.sources import is_workbook
from dbrec.reading.text import File, head_of


class Opener:
    """Opens sheets, which can be read until `cleanup` closes."""

    def __init__(self, engine: Engine, cleanup: ExitStack) -> None:
        self.engine, self.cleanup = engine, cleanup
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir=engine.folder)))
        self.texts = TextOpener(engine, cleanup, self.folder)

    def files(self, files: Sequence[File], shape: Shape, hints: Hints) -> Iterator[Sheet]:
        self.engine.inputs.update(file.path.resolve() for file in files)
        for at, file in enumerate(files):
            if file.starts_with(b"PAR1"):
                relation = f"({statement('parquet', [str(file.path)]).text})"
                yield self.relation(file.name, "Parquet", relation, shape, hints)
            elif self.engine.is_database(file.path):
                yield self.relation(file.name, "DuckDB table", self._table_in(file, hints), shape, hints)
            elif is_workbook(file):
                sheet = next(self.files([self._as_text(file, hints)], shape, hints))
                yield replace(sheet, layout=sheet.layout.replace("separated by tabs", "workbook"))
            else:
                lines = head_of(file)
                layout = hints.layout or layout_of(lines, shape)
                if layout in ("netflix", "per_user"):
                    rest = files[at:]  # thousands of small files are read as one
                    yield self.texts.netflix(rest, lines) if layout == "netflix" else self.texts.per_user(rest)
                    return
                yield (self.texts.json if layout == "json" else self.texts.grid)(file, lines, shape, hints)

    def frame(self, data: Any, shape: Shape, hints: Hints) -> Sheet:
        """A data frame, a DuckDB relation, or a list of tuples or dicts."""
        if isinstance(data, duckdb.DuckDBPyRelation):  # it belongs to another connection
            path = Path(tempfile.mkdtemp(dir=self.folder), "relation.parquet")
            data.write_parquet(str(path))
            return self.relation(
                "the relation", "relation", f"({statement('parquet', [str(path)]).text})", shape, hints
            )
        if hints.layout == "matrix" and hasattr(data, "to_csv"):
            path = Path(tempfile.mkdtemp(dir=self.folder), "matrix.csv")
            data.to_csv(path, index=not is_user_heading(str(data.columns[0])), index_label="user")
            return next(self.files([File(path, "the data frame")], shape, hints))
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
        plan = SHEET_PLAN.setting(relation=relation, header=header, roles=roles).swapping(cells="relation_cells")
        return Sheet(
            name, layout, plan, column_names(roles, header), {role: types[header[at]] for role, at in roles.items()}
        )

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
                name
                for name in book.sheet_names
                if not hints.table and book.get_sheet_by_name(name, load_merged_cells=False).height
            ]
            require(len(names) == 1, f"Name a sheet of {file.name} with --table: {', '.join(book.sheet_names)}.")
            rows = book.get_sheet_by_name(names[0], load_merged_cells=False).to_python(skip_empty_area=False)
        except calamine.CalamineError as error:
            raise DbrecError(f"Cannot read the workbook {file.name}: {error}.") from error
        with tempfile.NamedTemporaryFile("w", dir=self.folder, delete=False, encoding="utf-8-sig", newline="") as copy:
            csv.writer(copy, delimiter="\t").writerows(map(_cell_text, row) for row in rows)
        return File(Path(copy.name), file.name)


def _cell_text(cell: object) -> str | None:
    """Spreadsheets and Python lists hold 7 as 7.0."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return None if cell is None else cell.isoformat() if isinstance(cell, datetime.date) else str(cell)
