"""An open database, and whether its stored statistics and fits still describe its ratings."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from dbrec.dataset import Scale
from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan
from dbrec.errors import DbrecError
from dbrec.methods.method import Method
from dbrec.pipeline.training import Runner, with_statistics, without_repeats
from dbrec.store.contents import Contents, Fingerprint, read_contents
from dbrec.store.file import DatabaseFile


class Store:
    """What it remembers cannot go out of date: while the file is attached, no other process can write to it."""

    def __init__(self, engine: Engine, path: str | os.PathLike[str], alias: str = "dbrec_file") -> None:
        self.engine, self.file = engine, DatabaseFile(engine, path, alias)

    @cached_property
    def contents(self) -> Contents:
        self.file.open()
        if contents := read_contents(self.file):
            return contents
        raise DbrecError(f"{self.file.name} holds no ratings loaded by dbrec. Run `dbrec load` first.")

    @cached_property
    def stored(self) -> Plan:
        """The plan with the statistics of the last load or fit."""
        return self.contents.plan(self.file.table)

    @cached_property
    def fingerprint(self) -> Fingerprint:
        return Fingerprint(*self.engine.first(self.stored, "fingerprint"))

    @property
    def changed(self) -> bool:
        return self.fingerprint != self.contents.saw

    def distinct(self) -> Plan:
        """The stored plan, ready to read `distinct_ratings`. A load leaves no repeated pairs, but inserts can."""
        if self.changed or self.contents.has_repeats:
            return without_repeats(self.engine, self.stored)
        return self.stored.using(distinct_ratings=self.stored.tables["source"])

    def current(self, runner: Runner | None = None) -> Plan:
        """The plan with the statistics of the ratings as they are now."""
        plan = self.distinct()
        return with_statistics(runner or self.engine, plan, self.scale) if self.changed else plan

    @property
    def scale(self) -> Scale:
        """Inserted ratings can widen it, as far as the table's check allows."""
        plan = self.stored
        return Scale(*self.engine.first(plan, "live_scale")) if self.changed else self.contents.summary.scale

    def fresh_rows(self) -> dict[Method, str]:
        fits = [] if self.changed else self.contents.fits.values()
        return {fit.method: self.file.table(fit.rows) for fit in fits if fit.rows and fit.saw == self.fingerprint}

    def fresh_rows_of(self, method: Method) -> str | None:
        return next((table for fitted, table in self.fresh_rows().items() if fitted.equals(method)), None)

    def note_if_stale(self, *methods: Method) -> None:
        fits = [fit for method in methods if (fit := self.contents.fit_of(method))]
        if stale := [fit.method.name for fit in fits if fit.saw != self.fingerprint]:
            self.engine.notify(
                f"The fit of {' and '.join(stale)} is stale: the ratings have changed. `dbrec fit` updates it."
            )

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.close()
        try:
            with self.file.writing():
                yield
        finally:
            self.close()

    @contextmanager
    def changing(self) -> Iterator[Contents]:
        """Write to a database that dbrec has loaded."""
        self.file.open()
        with self.writing():
            yield self.contents

    def close(self) -> None:
        self.file.close()
        for name in ("contents", "stored", "fingerprint"):
            vars(self).pop(name, None)
