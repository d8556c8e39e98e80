"""An open database, and whether its stored statistics and fits still describe its ratings."""

import os
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from dbrec.dataset import Scale
from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, Query, Tables
from dbrec.errors import DbrecError
from dbrec.models import together
from dbrec.models.model import Model
from dbrec.run.runner import Runner
from dbrec.run.statistics import BIASES, with_statistics, without_repeats
from dbrec.store.contents import Contents, Fingerprint, Fit
from dbrec.store.file import DatabaseFile
from dbrec.store.format import read_contents

# The columns of a fit's tables that hold the numbers of users or items.
NUMBERED = ("subject_no", "neighbor_no", "item_no")


class Store:
    """What it remembers cannot go out of date: while the file is attached, no other process can write to it."""

    def __init__(self, engine: Engine, path: str | os.PathLike[str], alias: str = "dbrec_file") -> None:
        self.engine, self.file = engine, DatabaseFile(engine, path, alias)
        self.statements: dict[Hashable, Query] = {}  # those that read only the file, to be asked again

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
    def fitted(self) -> Plan:
        return self.contents.fitted_plan(self.file.table)

    @cached_property
    def fingerprint(self) -> Fingerprint:
        return Fingerprint(*self.engine.first(self.stored, "fingerprint"))

    @property
    def changed(self) -> bool:
        return self.fingerprint != self.contents.saw

    def is_fresh(self, fit: Fit) -> bool:
        return not self.changed and fit.saw == self.fingerprint

    def distinct(self, plan: Plan | None = None) -> Plan:
        """The stored plan, ready to read `distinct_ratings`. A load leaves no repeated pairs, but inserts can."""
        plan = plan or self.stored
        if self.changed or plan.dataset.has_repeats:
            return without_repeats(self.engine, plan)
        return plan.using(distinct_ratings=plan.tables["source"])

    def current(self, run: Runner | None = None) -> Plan:
        """The plan with the statistics of the ratings as they are now."""
        plan = self.distinct()
        return with_statistics(run or Runner(self.engine), plan, self.scale) if self.changed else plan

    @property
    def scale(self) -> Scale:
        """Inserted ratings can widen it, as far as the table's check allows."""
        return Scale(*self.engine.first(self.stored, "live_scale")) if self.changed else self.stored.summary.scale

    def plan_for(self, run: Runner, models: Sequence[Model], *, stored_statistics: bool) -> Plan:
        """The plan in which these models can answer.

        A model that needs a fit answers from a stale one, and is fitted now if the file has none. The others get the
        current statistics and only fresh fits, unless `stored_statistics` will do.
        """
        if stored_statistics and all(map(self.contents.can_serve, models)):
            self.note_if_stale(*models)
            return together.with_own_biases(run, self.fitted, models)
        plan, needed = self.current(run), [member for member in together.members(models) if member.needs_fit]
        for fit in self.contents.fits.values():
            for member, tables in fit.learned(self.file.table):
                if self.is_fresh(fit):
                    plan = plan.owning(member.basis, tables)
                elif any(member.basis == each.basis for each in needed) and member.basis not in plan.owned:
                    plan = plan.owning(
                        member.basis, self.renumbered(plan.of(member), tables) if self.changed else tables
                    )
        self.note_if_stale(*needed)
        if missing := [model.label for model in models if not self.contents.can_serve(model)]:
            self.engine.notify(f"Fitting {' and '.join(missing)} for this answer only. `dbrec fit` would store it.")
        return together.with_own_biases(run, together.fit(run, plan, needed), models)

    def renumbered(self, plan: Plan, tables: Tables) -> Tables:
        """What the plan's model has learned, in the numbers of the plan's statistics."""
        plan, found = plan.using(old_numbers=self.stored.tables[f"known_{plan.model.axis}s"]), {}
        for stage, table in tables.items():
            if stage not in BIASES:
                numbered = [column for column in self.engine.columns(table) if column in NUMBERED]
                found[stage] = self.engine.create(
                    stage, plan.using(learned=table).setting(numbered=numbered).query("renumbered")
                )
        return found

    def note_if_stale(self, *models: Model) -> None:
        fits = [fit for model in models for fit in self.contents.fits_behind(model)]
        if stale := dict.fromkeys(fit.model.name for fit in fits if fit.saw != self.fingerprint):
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
        self.statements.clear()
        for name in ("contents", "stored", "fitted", "fingerprint"):
            vars(self).pop(name, None)
