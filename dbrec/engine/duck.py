"""The one place that runs SQL on DuckDB. Working tables live in memory and spill to a temporary folder."""

import itertools
import logging
import os
import shutil
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Protocol
lazy import ctypes

import duckdb
lazy from threadpoolctl import threadpool_limits

from dbrec.engine.failures import is_no_database, plain_errors
from dbrec.engine.locks import restore_lock
from dbrec.engine.progress import progress_bar
from dbrec.engine.resources import DEFAULT_MEMORY_LIMIT, DUCKDB_SHARE, limit_in_bytes
from dbrec.engine.templates import Plan, Query, statement
from dbrec.errors import require
from dbrec.writing import is_among

Row = tuple[Any, ...]
Columns = Mapping[str, tuple[str, Sequence[object]]]
WORKING_TABLES = "memory.main."
_sql_log = logging.getLogger("dbrec.sql")


class Job(Protocol):
    @property
    def work(self) -> float: ...


class Engine:
    def __init__(
        self,
        memory_limit: str = DEFAULT_MEMORY_LIMIT,
        threads: int | None = None,
        progress: bool = False,
        force: bool = False,
        notify: Callable[[str], None] | None = None,
    ) -> None:
        require(threads is None or 1 <= threads <= 1024, "--threads must be between 1 and 1024.")
        self.limit = limit_in_bytes(memory_limit)
        self.memory = int(self.limit * DUCKDB_SHARE)
        self.progress, self.force = progress, force
        self.notify = notify or logging.getLogger("dbrec").warning
        self.folder = Path(tempfile.mkdtemp(prefix="dbrec-"))
        self._settings: dict[str, Any] = {
            "memory_limit": f"{self.memory}B",
            "temp_directory": str(self.folder / "spill"),
            "autoinstall_known_extensions": False,
            # A checkpoint compresses the working tables, which pays only once they crowd the memory.
            "checkpoint_threshold": f"{self.memory // 4}B",
            "perfect_ht_threshold": 20,
            "disabled_optimizers": "",
            "preserve_insertion_order": True,
            **({"threads": threads} if threads else {}),
        }
        self._main = duckdb.connect(config=self._settings)
        self._attached: dict[str, Path] = {}
        weakref.finalize(self, _release, os.getpid(), self._main, self._attached, self.folder)
        self._parsed = lru_cache(32)(self._main.extract_statements)
        self.inputs: set[Path] = set()  # the files that no result may be written over
        self._worker = threading.local()
        self._numbers = itertools.count()
        self._working_tables: list[str] = []
        self._lock = threading.RLock()
        self.threads: int = self._settings.setdefault("threads", threads or self.row(statement("settings"))[0])
        self.run(statement("set", "TimeZone", "UTC"))
        self.run(statement("silent_progress", progress))

    @property
    def connection(self) -> duckdb.DuckDBPyConnection:
        return getattr(self._worker, "cursor", self._main)

    def run(self, query: Query) -> duckdb.DuckDBPyConnection:
        _sql_log.debug(query.text)
        # A question tends to come again with other values. A block's statement does not.
        repeats = query.values and self.connection is self._main
        return self.connection.execute(
            self._parsed(query.text)[0] if repeats else query.text, dict(query.values) or None
        )

    def rows(self, query: Query) -> list[Row]:
        return self.run(query).fetchall()

    def row(self, query: Query) -> Row:
        return self.rows(query)[0]

    def arrays(self, query: Query) -> dict[str, Any]:
        return dict(self.run(query).fetchnumpy())

    def count(self, table: str) -> int:
        return int(self.row(statement("count", table))[0])

    def columns(self, table: str) -> dict[str, str]:
        return {name: sql_type for name, sql_type, *_ in self.rows(statement("describe", table))}

    def objects(self, database: str, with_macros: bool = False) -> list[Row]:
        """The name, kind and comment of each table, view and macro. Outside schema main, the name has its schema."""
        return self.rows(Plan().setting(database=database, with_macros=with_macros).query("objects"))

    def new_name(self, label: str) -> str:
        return f"{label}_{next(self._numbers)}"

    def is_database(self, path: Path) -> bool:
        """Whether DuckDB takes the file for one of its own, even if it is in use or damaged.

        Python must never open a database: closing any descriptor of a file drops all of the process's locks on it.
        """
        if not path.is_file():
            return False
        alias = self.new_name("dbrec_probe")
        with self._main.cursor() as probe:  # a failure must not abort the caller's transaction
            try:
                probe.execute(statement("attach", str(path.resolve()), alias, "read_only").text)
            except duckdb.Error as error:
                return not is_no_database(error)
            probe.execute(statement("detach", alias).text)
        restore_lock(path)
        return True

    def attach(self, path: Path, alias: str, options: str) -> None:
        self.run(statement("attach", str(path), alias, options))
        self._attached[alias] = path

    def detach(self, alias: str) -> None:
        self.run(statement("detach", alias))
        restore_lock(self._attached.pop(alias))

    @contextmanager
    def attached(self, path: Path) -> Iterator[str]:
        """Another DuckDB file, read-only."""
        if already := [alias for alias, other in self._attached.items() if is_among(path, [other])]:
            yield already[0]
            return
        alias = self.new_name("dbrec_other")
        self.attach(path.resolve(), alias, "read_only")
        try:
            yield alias
        finally:
            self.detach(alias)

    @contextmanager
    def watching_files(self) -> Iterator[set[Path]]:
        """A set that ends up with the files that statements opened, be it through a glob, a view or a macro."""
        opened: set[Path] = set()
        self.run(statement("log_files"))
        try:
            yield opened
            opened.update(Path(path).absolute() for (path,) in self.rows(statement("logged_files")))
        finally:
            with suppress(duckdb.Error):  # after a fatal error nothing runs, and that error matters more
                self.run(statement("end_log"))

    def create(self, label: str, query: Query, *, empty: bool = False) -> str:
        """Store a query's rows in a working table, which lasts until the operation ends."""
        table = f"{WORKING_TABLES}{self.new_name(label)}"
        self._working_tables.append(table)
        self.run(statement("create_empty" if empty else "create_table", table, query))
        return table

    def create_from(self, label: str, columns: Columns) -> str:
        return self.create(label, Plan().setting(columns=columns).query("given_rows"))

    def create_from_arrays(self, label: str, arrays: Mapping[str, Any]) -> str:
        """A two-dimensional array becomes a column of lists."""
        widths = {name: array.shape[1] if array.ndim == 2 else None for name, array in arrays.items()}
        columns = {name: array.copy() for name, array in arrays.items() if array.ndim == 1}
        columns |= {f"{name}_{at}": arrays[name][:, at].copy() for name in arrays for at in range(widths[name] or 0)}
        with self.registered(columns) as registered:
            return self.create(label, Plan().setting(widths=widths, registered=registered).query("from_arrays"))

    def materialize(self, plan: Plan, *stages: str) -> Plan:
        """Compute each stage that is not a table yet, and return the plan that reads those tables."""
        for stage in stages:
            if stage not in plan.tables:
                with self.showing(f"Computing {stage.replace('_', ' ')}"):
                    plan = plan.using(**{stage: self.create(stage, plan.query(stage))})
        return plan

    def first(self, plan: Plan, stage: str) -> Row:
        return self.row(plan.query(stage))

    @contextmanager
    def registered(self, data: object) -> Iterator[str]:
        """Show SQL a data frame, or a dict of one-dimensional arrays."""
        name = self.new_name("python_data")
        self.connection.register(name, data)
        try:
            yield name
        finally:
            with suppress(duckdb.Error):  # an aborted transaction refuses this, and its own error matters more
                self.connection.unregister(name)

    def compress(self) -> None:
        """Shrink the working tables. DuckDB does so itself only when no other statement is running."""
        self.run(statement("checkpoint", "memory"))

    def roll_back(self) -> None:
        with suppress(duckdb.Error):  # there may be no transaction
            self.run(statement("transaction", "rollback"))

    def drop(self, *tables: str) -> None:
        for table in tables:
            self.run(statement("drop", "table", table))
            self._working_tables.remove(table)

    def keep(self, table: str) -> Callable[[], None]:
        """Let a working table outlive its operation, until the returned function is called."""
        self._working_tables.remove(table)
        return lambda: self._working_tables.append(table)

    @contextmanager
    def operation(self) -> Iterator[None]:
        """One library call: it has the engine to itself, fails in plain words and leaves no working tables."""
        with self._lock, plain_errors(), self.scope():
            yield

    @contextmanager
    def scope(self) -> Iterator[None]:
        outermost = not hasattr(self._worker, "in_scope")
        earlier = set() if outermost else set(self._working_tables)
        self._worker.in_scope = True
        try:
            yield
        finally:
            if outermost:
                del self._worker.in_scope
            with suppress(duckdb.Error):  # after a fatal error nothing runs, and that error matters more
                self.drop(*(table for table in self._working_tables if table not in earlier))

    @contextmanager
    def showing(self, label: str) -> Iterator[None]:
        def fraction_done() -> float | None:
            percent = self._main.query_progress()
            return percent / 100 if percent > 0 else None

        with progress_bar(label, fraction_done, self.progress and self.connection is self._main):
            yield

    @contextmanager
    def settings(self, **settings: object) -> Iterator[None]:
        try:
            for name, value in settings.items():
                self.run(statement("set", name, value))
            yield
        finally:
            for name in settings:
                self.run(statement("set", name, self._settings[name]))

    def spilling_windows(self) -> AbstractContextManager[None]:
        """DuckDB would find the best k of each group with heaps, which cannot spill to disk."""
        return self.settings(disabled_optimizers="top_n_window_elimination")

    @contextmanager
    def in_numpy(self, size: float = 0, threads: int | None = None) -> Iterator[None]:
        """Keep numpy to the thread limit, and have DuckDB make room for `size` bytes of arrays."""
        share = f"{int((self.limit - size) * DUCKDB_SHARE)}B"
        with threadpool_limits(threads or self.threads), self.settings(memory_limit=share):
            yield

    @cached_property
    def optimizers(self) -> set[str]:
        return {name for (name,) in self.rows(statement("optimizers"))}

    def side_by_side[JobT: Job](self, label: str, jobs: Sequence[JobT], task: Callable[[JobT], None]) -> None:
        """Run each job on one core. That beats sharing a statement, whose threads must merge their hash tables."""
        done: list[float] = []
        total = sum(job.work for job in jobs) or 1
        cursors = [self._main.cursor() for _ in range(min(self.threads, len(jobs)))]
        for cursor in cursors:  # not in start_worker, where the pool would print a Ctrl-C as a traceback
            cursor.execute(statement("silent_progress", False).text)
        idle = list(cursors)

        def start_worker() -> None:
            self._worker.cursor = idle.pop()

        def run(job: JobT) -> None:
            task(job)
            done.append(job.work)

        with (
            self.settings(threads=1, preserve_insertion_order=False),
            progress_bar(label, lambda: sum(done) / total, self.progress),
            ThreadPoolExecutor(max(len(cursors), 1), initializer=start_worker) as pool,
        ):
            try:
                list(pool.map(run, jobs))
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
                for cursor in cursors:
                    cursor.interrupt()
        for cursor in cursors:
            cursor.close()


def _release(owner: int, connection: duckdb.DuckDBPyConnection, attached: Mapping[str, Path], folder: Path) -> None:
    if os.getpid() != owner:
        # A forked child leaks its copy of the connection, whose destructor would delete the parent's spilled tables.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(connection))
        return
    connection.close()
    for path in attached.values():
        restore_lock(path)
    shutil.rmtree(folder, ignore_errors=True)
