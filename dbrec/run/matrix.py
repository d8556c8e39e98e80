"""What a model tells a runner about its pairwise work, and the plainest way to do that work."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any, NamedTuple

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, statement

Arrays = dict[str, Any]


@dataclass(frozen=True)
class Matrix:
    """A matrix of users or items against each other. Only `cells` is required: the rest lets a runner be faster."""

    cells: str  # the stage with subject_no and neighbor_no
    own: str | None = None  # the stage with the queries' ratings, if the cells are asked questions
    voters: str | None = None  # the stage with the ratings that vote, if not that one
    partners: str | None = None  # the stage that the pair join reads as `theirs`
    symmetric: bool = False
    in_duckdb_dialect: bool = False  # the cells hold a user's SQL, in which Spark would read `log` or `^` otherwise
    width: int = 1  # how many ways of centering the ratings are summed at once
    stored: int | None = None  # how many cells a row has, if they are read from a fit
    kept: int | None = None  # how many cells of a row can vote, if not all
    whole_rows: bool = False  # whether a cell depends on the others in its row
    held: int | None = 1  # how many votes a question holds at once, or None for all
    active_first: bool = False  # whether the best neighbors tend to be the most active


class Task(NamedTuple):
    """A stage that reads the cells, for some models that can share it."""

    models: Sequence[Any]
    stage: str
    # Another stage, and the function that turns its rows into this one's. Spark has no numpy, and ignores it.
    through_numpy: tuple[str, Callable[[Arrays], Arrays]] | None = None

    def on(self, plan: Plan) -> Plan:
        return plan.of(self.models[0]).tuned(counted=self.models)


class Filled(NamedTuple):
    table: str
    seconds: float  # its share of the wall clock


class Cells:
    """Computes the cells within each statement that reads them. For a few questions that beats any preparation."""

    def __init__(self, engine: Engine, plan: Plan, matrix: Matrix) -> None:
        self.engine, self.plan, self.matrix = engine, plan, matrix

    def fill(self, label: str, tasks: Sequence[Task]) -> list[Filled]:
        """A working table for each task."""
        plan = self.engine.materialize(self.plan, "questions")
        if len(tasks) > 1 and not self.matrix.stored:
            plan = self.engine.materialize(plan, self.matrix.cells)
        filled = []
        for task in tasks:
            started = perf_counter()
            with self.engine.showing(label):
                table = self.engine.create(task.stage, task.on(plan).query(task.stage), empty=bool(task.through_numpy))
                if task.through_numpy:
                    self.add(table, task, plan)
            filled.append(Filled(table, perf_counter() - started))
        return filled

    def add(self, table: str, task: Task, plan: Plan) -> None:
        if task.through_numpy:
            stage, finish = task.through_numpy
            with self.engine.registered(finish(self.engine.arrays(task.on(plan).query(stage)))) as rows:
                self.engine.run(statement("insert", table, statement("everything", rows)))
        else:
            self.engine.run(statement("insert", table, task.on(plan).query(task.stage)))

    def triangle(self, size: int) -> str:
        """A working table with at least the cells on and above the diagonal among the `size` most active rows."""
        return self.engine.create("triangle", self.plan.query(self.matrix.cells))

    def release(self) -> None:
        """Drop the large working tables."""
