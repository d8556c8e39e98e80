"""Chooses how a model's work is run."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import perf_counter
from typing import Any

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, Tables
from dbrec.errors import require
from dbrec.run.matrix import Cells, Filled, Matrix, Task
lazy from dbrec.engine.spark import Cluster, cluster_for
lazy from dbrec.run.cells_in_blocks import CellsInBlocks
lazy from dbrec.run.spark import SparkRunner

# With this few users or items asked about, one statement beats preparing blocks.
HANDFUL = 8


class Runner:
    """Runs everything on DuckDB. Another engine replaces `_cells`."""

    spark: Cluster | None = None

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    @contextmanager
    def cells(self, plan: Plan, matrix: Matrix) -> Iterator[Cells]:
        cells = self._cells(plan.alone(), matrix)
        yield cells
        cells.release()

    def tally(self, plan: Plan, matrix: Matrix) -> Tables:
        """Compute the `tallies` stage of the plan's model."""
        (filled,) = self.tally_together(plan, matrix, [Task([plan.model], "tallies")]).values()
        return {"tallies": filled.table}

    def tally_together(self, plan: Plan, matrix: Matrix, tasks: Sequence[Task]) -> dict[Any, Filled]:
        """The same for several models, with one pair join. Shared time is split evenly among those who shared it."""
        started, engine, models = perf_counter(), self.engine, [model for task in tasks for model in task.models]
        tallies = {}
        with self.cells(plan.tuned(group=models), matrix) as cells:
            results = cells.fill("Predicting from neighbors", tasks)
            shared = max(perf_counter() - started - sum(each.seconds for each in results), 0) / len(models)
            for task, (table, seconds) in zip(tasks, results, strict=True):
                columns = [name for name in engine.columns(table) if name != "target_no" and not name[-1].isdigit()]
                whole = task.on(cells.plan).using(result=table).setting(columns=columns)
                for model in task.models:
                    own = engine.create("tallies", whole.of(model).query("own_result"))
                    tallies[model] = Filled(own, shared + seconds / len(task.models))
                engine.drop(table)
        return tallies

    def _cells(self, plan: Plan, matrix: Matrix) -> Cells:
        if matrix.own:
            queries, items = self.engine.first(plan, "question_size")
            few = min(queries, items if plan.model.axis == "item" else queries) <= HANDFUL
            # One person's list from unstored cells can be most of the matrix.
            if few and not (plan.question.every_item and plan.model.axis == "item" and not matrix.stored):
                return Cells(self.engine, plan, matrix)

        return CellsInBlocks(self.engine, plan, matrix)


@contextmanager
def runner(engine: Engine, spark: Any = None, staging: Any = None) -> Iterator[Runner]:
    """The runner for one operation."""
    if spark is None:
        require(staging is None, "--staging needs --spark.")
        yield Runner(engine)
        return

    with cluster_for(engine, spark, staging) as cluster:
        yield SparkRunner(engine, cluster)
