"""The rows that a library call returns."""

import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self

from dbrec.engine.duck import Engine, Row
from dbrec.engine.templates import Plan, Query, sql_type, statement
from dbrec.errors import require
from dbrec.writing import is_among, whole

_COPY_OPTIONS = {".csv": "format csv, header", ".json": "format json, array true", ".parquet": "format parquet"}


class TextLayout(NamedTuple):
    separator: str
    headings: Mapping[str, str]  # by column, in the file's order
    has_header: bool


def check_output(path: str | PathLike[str], suffixes: Sequence[str] = tuple(_COPY_OPTIONS)) -> Path:
    """Refuse an output path before the work starts."""
    target = Path(path).absolute()
    require(target.suffix.lower() in suffixes, f"Cannot write {path}. End the name with {' or '.join(suffixes)}.")
    require(target.parent.is_dir(), f"Cannot write {path}: the folder {target.parent} does not exist.")
    require(target.is_file() or not target.exists(), f"Cannot write {path}: it exists, and is not a plain file.")
    return target


class Result(Sequence[dict[str, Any]]):
    """A sequence of dicts, one per row. Large results stay in DuckDB until they are read or written."""

    def __init__(self, engine: Engine, types: Mapping[str, str], rows: list[Row] | None, table: str | None) -> None:
        self._engine, self._types, self._table = engine, dict(types), table
        self.layout: TextLayout | None = None
        self.inputs: set[Path] = set()  # the files that only this result was read from
        if table:
            weakref.finalize(self, engine.keep(table))
        if rows is not None:
            self.rows = rows

    @classmethod
    def of_dicts(
        cls, engine: Engine, rows: Sequence[Mapping[str, Any]], types: Mapping[str, str] | None = None
    ) -> Self:
        """Without `types`, the first row decides them."""
        types = types or {name: sql_type(value) for name, value in rows[0].items()}
        return cls(engine, types, [tuple(row.get(name) for name in types) for row in rows], None)

    @staticmethod
    def of_table(engine: Engine, table: str) -> Result:
        return Result(engine, engine.columns(table), None, table)

    @staticmethod
    def fetch(engine: Engine, query: Query) -> Result:
        """For a few rows, which are quicker fetched than stored."""
        cursor = engine.run(query)
        types = {name: str(kind) for name, kind, *_ in cursor.description or []}
        return Result(engine, types, cursor.fetchall(), None)

    @property
    def columns(self) -> list[str]:
        return list(self._types)

    @cached_property
    def rows(self) -> list[Row]:
        """All rows, as tuples."""
        with self._engine.operation():
            return self._engine.rows(statement("everything", self._table))

    def head(self, count: int) -> list[Row]:
        if self._table is None:
            return self.rows[:count]
        with self._engine.operation():
            return self._engine.run(statement("everything", self._table)).fetchmany(count)

    def df(self) -> Any:
        """The rows as a pandas data frame."""
        with self._engine.operation():
            return self._engine.run(statement("everything", self._as_table())).df()

    def write(self, path: str | PathLike[str]) -> None:
        """Write a .csv, .json or .parquet file. The answers to a `fill` can also be a .txt in the questions' layout."""
        target = check_output(path, [*_COPY_OPTIONS, ".txt"] if self.layout else list(_COPY_OPTIONS))
        suffix = target.suffix.lower()
        with self.writing(target) as partial:
            plan = Plan().setting(table=self._as_table(), columns=self._types, layout=self.layout)
            query = plan.query({".txt": "laid_out", ".csv": "spreadsheet_safe"}.get(suffix, "plain_numbers"))
            options = statement("text_options", self.layout).text if suffix == ".txt" else _COPY_OPTIONS[suffix]
            self._engine.run(statement("copy", query, str(partial), options))

    @contextmanager
    def writing(self, path: Path) -> Iterator[Path]:
        """Where to write a file of these rows, which then takes the place of `path`."""
        with self._engine.operation():
            inputs = self._engine.inputs | self.inputs
            require(not is_among(path, inputs), f"{path} is an input, and was left as it is. Name another.")
            with whole(path, inputs) as partial:
                yield partial

    def _as_table(self) -> str:
        return self._table or self._engine.create_from(
            "result",
            {name: (kind, [row[at] for row in self.rows]) for at, (name, kind) in enumerate(self._types.items())},
        )

    def __len__(self) -> int:
        if self._table is None:
            return len(self.rows)
        with self._engine.operation():
            return self._engine.count(self._table)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self._types, row, strict=True)) for row in self.rows)

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index] if isinstance(index, slice) else dict(zip(self._types, self.rows[index], strict=True))

    def __repr__(self) -> str:
        return "\n".join("  ".join(map(str, row)) for row in [self.columns, *self.head(20)])
