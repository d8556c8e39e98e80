"""The database file: attached read-only until something writes, and changed in one step or not at all."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import duckdb

from dbrec.engine.duck import Engine
from dbrec.engine.failures import is_lock_or_space, is_no_database
from dbrec.engine.templates import Plan, Query, identifier, statement
from dbrec.errors import DbrecError, require
from dbrec.store.comments import MARK, PUBLIC, STORED_LISTS, comments_for
from dbrec.writing import whole

IN_MEMORY = ":memory:"
# DuckDB 2 would write a format that 1.x clients refuse.
_STORAGE_VERSION = "v1.4.0"
_NO_DATABASE = "{} is not a DuckDB database, and was left as it is. Name another file."


class DatabaseFile:
    def __init__(self, engine: Engine, path: str | os.PathLike[str], alias: str = "dbrec_file") -> None:
        self.engine, self.name, self.alias = engine, str(path), alias
        self.path = Path(os.path.expanduser(path)).resolve()  # noqa: PTH111  (leaves a name like ~r.duckdb alone)
        self.in_memory = self.name == IN_MEMORY
        engine.inputs.add(self.path)
        self.is_open = False
        self._objects: dict[str, tuple[str, bool]] = {}

    def table(self, name: str) -> str:
        return f"{self.alias}.main.{name}"

    @property
    def exists(self) -> bool:
        """Whether the path holds a DuckDB file. An empty file counts as none, and any other file is refused."""
        if self.is_open or not self._is_taken:
            return self.is_open
        require(self.engine.is_database(self.path), _NO_DATABASE.format(self.name))
        return True

    @property
    def _is_taken(self) -> bool:
        if self.in_memory:
            return False
        require(not self.path.is_dir(), f"{self.name} is a folder, not a database file.")
        return self.path.exists() and self.path.stat().st_size > 0

    def open(self) -> None:
        if not self.is_open:
            advice = "Make one with `dbrec load`, or name one with --db."
            require(self._is_taken, f"There is no database at {self.name}. {advice}")
            self._attach(self.path, "read_only")

    def close(self) -> None:
        """Release the file. A database in memory has none, and stays."""
        if self.is_open:
            self.engine.run(statement("use", "memory"))
            if not self.in_memory:
                self.is_open = False
                self.engine.detach(self.alias)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the write lock, on a new file if there is none."""
        self.close()
        if self.in_memory:
            self.engine.run(statement("attach_memory", self.alias))
            yield
            self.is_open = True
        elif not self._is_taken:
            with self.building(self.engine.inputs):
                yield
        else:
            self._attach(self.path, "read_write")
            log = _log_of(self.path)
            try:
                # The log holds ratings too, and DuckDB would make it as open as the umask lets it.
                log.touch(self.path.stat().st_mode & 0o666)
                yield
            finally:
                with suppress(OSError):
                    if not log.stat().st_size:
                        log.unlink()
                with suppress(duckdb.Error):  # a commit is safe in the log even if folding it into the file fails
                    self.close()

    @contextmanager
    def building(
        self, sources: Collection[Path], replaced: Self | None = None, like: Self | None = None
    ) -> Iterator[None]:
        """Build a file beside its place, and move it there once it is whole.

        A file that it replaces stays attached until then, which keeps others from writing to it meanwhile. With
        `like`, it has the storage format of that open file.
        """
        require(not self.in_memory, f"A database written to {IN_MEMORY} would be lost at once. Name a file.")
        require(self.path.parent.is_dir(), f"Cannot create {self.name}: the folder {self.path.parent} does not exist.")
        version = self.engine.row(statement("storage_version", like.alias))[0] if like else _STORAGE_VERSION
        with whole(self.path, sources) as partial:
            try:
                self._attach(partial, statement("new_file", version).text)
                yield
                self.engine.run(statement("checkpoint", self.alias))
            finally:
                with suppress(duckdb.Error):  # the first failure matters more
                    self.close()
            require(replaced or not self.exists, f"Another process created {self.name} meanwhile. Try again.")
            if replaced and sys.platform == "win32":  # which renames nothing over an open file
                replaced.close()
            # DuckDB would replay an old file's log into the new one.
            _log_of(self.path).unlink(missing_ok=True)

    def copy_from(self, other: Self) -> None:
        """Fill a new file with every object of another, the user's own included."""
        other.open()
        try:
            with self.engine.showing(f"Copying {other.name}"):
                self.engine.run(statement("copy_database", other.alias, self.alias))
        except duckdb.ConstraintException as error:
            raise DbrecError(
                f"{other.name} was left as it is: DuckDB cannot copy a table with a foreign key to itself. "
                f"Move that table to another file, then retry. {error}"
            ) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """DuckDB lets it write to this file only, so working tables must be made first."""
        self._objects = self.objects()
        self.engine.run(statement("use", self.alias))
        self.engine.run(statement("transaction", "begin"))
        try:
            with self.engine.showing(f"Writing {self.name}"):
                yield
                self.engine.run(statement("transaction", "commit"))
        except BaseException:
            self.engine.roll_back()
            raise

    def objects(self, with_macros: bool = True) -> dict[str, tuple[str, bool]]:
        """The kind of each object, and whether dbrec made it."""
        listed = self.engine.objects(self.alias, with_macros)
        return {name.lower(): (kind, comment.endswith(MARK)) for name, kind, comment in listed}

    def tables_among(self, tables: Mapping[str, str]) -> dict[str, str]:
        """Those of the tables that the file has, as statements must name them."""
        objects = self.objects(with_macros=False)
        return {stage: self.table(table) for stage, table in tables.items() if table in objects}

    def stored_lists(self) -> list[str]:
        """The tables that `recommend --all --into` has made."""
        return [
            name
            for name, kind, comment in self.engine.objects(self.alias)
            if kind == "table" and comment.startswith(STORED_LISTS) and comment.endswith(MARK)
        ]

    def added_columns(self) -> list[str]:
        """The columns that a user has added to the tables that they may edit."""
        return [
            f"{table}.{column}"
            for table in sorted({"ratings", "items"} & self.objects(with_macros=False).keys())
            for column in self.engine.columns(self.table(table))
            if column not in PUBLIC[table][1].split()
        ]

    def check_free(self, names: Iterable[str], objects: dict[str, tuple[str, bool]]) -> None:
        for name in names:
            kind, ours = objects.get(name, ("table", True))
            require(
                ours,
                f"{self.name} has a {kind.split()[0]} named {name} that dbrec did not make, and will not "
                "replace. Rename it, or use another --db (`dbrec load` reads a table from any DuckDB file).",
            )

    def put(self, kind: str, name: str, select: Query, *, parameters: str = "", about: str = "") -> None:
        """Create or replace a table, view or macro, with its comments."""
        self.drop(name)
        self.engine.run(statement(f"create_{kind.split()[0]}", name + parameters, select))
        self._comment(kind, name, about)

    def put_editable(self, name: str, plan: Plan, select: Query) -> None:
        """Replace `ratings` or `items`, which have constraints and may have the user's indexes."""
        indexes = self.engine.rows(statement("indexes", self.alias, name))
        self.drop(name)
        self.engine.run(plan.query(f"create_{name}"))
        self.engine.run(statement("insert", name, select))
        self._comment("table", name)
        for (definition,) in indexes:
            self.engine.run(Query(definition))

    def drop(self, *names: str) -> None:
        self.check_free(names, self._objects)
        for name in names:
            if name in self._objects:
                self.engine.run(statement("drop", self._objects.pop(name)[0], self.table(identifier(name))))

    def ours(self, prefix: str = "", kind: str = "") -> list[str]:
        """In a transaction: the names of dbrec's own objects."""
        return [
            name
            for name, (its_kind, ours) in self._objects.items()
            if ours and name.startswith(prefix) and kind in its_kind
        ]

    def _comment(self, kind: str, name: str, about: str = "") -> None:
        self._objects[name] = (kind, True)
        for comment in comments_for(kind, name, about):
            self.engine.run(comment)

    def _attach(self, path: Path, options: str) -> None:
        try:
            self.engine.attach(path, self.alias, options)
        except (duckdb.IOException, duckdb.SerializationException) as error:
            if is_lock_or_space(error):
                raise
            require(not is_no_database(error), _NO_DATABASE.format(self.name))
            raise DbrecError(f"Cannot open {self.name}: {str(error).splitlines()[0]}") from error
        self.is_open = True


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")
