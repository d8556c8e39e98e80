"""Runs the pairwise work on Spark. What takes one pass over the ratings, or numpy, is faster where they are."""

from collections.abc import Sequence
from time import perf_counter

from dbrec.engine.duck import Engine
from dbrec.engine.spark import Cluster
from dbrec.engine.templates import Plan
from dbrec.run.cells_in_blocks import PAIR_BLOCK_HEIGHT, CellsInBlocks, is_dense
from dbrec.run.matrix import Cells, Filled, Matrix, Task
from dbrec.run.runner import Runner

# Spark would size the tasks of a pair join by its input, which is small, and so leave most executors idle.
PAIR_ROWS_IN_A_TASK = 2e7
FEWEST_TASKS, MOST_TASKS = 32, 10_000


class SparkRunner(Runner):
    spark: Cluster

    def __init__(self, engine: Engine, spark: Cluster) -> None:
        super().__init__(engine)
        self.spark = spark

    def _cells(self, plan: Plan, matrix: Matrix) -> Cells:
        if matrix.stored:
            return CellsOnSpark(self.engine, self.spark, plan, matrix)
        if matrix.in_duckdb_dialect:
            self.engine.notify("Your own weight is DuckDB's SQL, so its pairs are summed here and not on Spark.")
            return super()._cells(plan, matrix)
        (pair_rows,) = self.engine.first(plan, "all_pair_rows")
        size, joining = plan.summary.size(plan.model.axis), self._with_partners(plan, matrix, pair_rows)
        if matrix.symmetric and not matrix.own and is_dense(size, pair_rows):
            return CellsFromSpark(self.engine, plan, matrix, self._triangle(joining, matrix, size))
        return CellsOnSpark(self.engine, self.spark, self.spark.materialize(joining, matrix.cells), matrix)

    def _with_partners(self, plan: Plan, matrix: Matrix, pair_rows: float) -> Plan:
        """Ready one side of the pair join to be sent to every executor, if it fits."""
        if not matrix.partners or plan.summary.n_ratings * (24 + 16 * matrix.width) > self.spark.broadcast_bytes():
            return plan
        plan = self.engine.materialize(plan.setting(stage=matrix.partners), matrix.partners, "partner_lists")
        return plan.tuned(pair_tasks=min(max(int(pair_rows / PAIR_ROWS_IN_A_TASK), FEWEST_TASKS), MOST_TASKS))

    def _triangle(self, plan: Plan, matrix: Matrix, size: int) -> str:
        half = self.spark.create(plan.tuned(triangle=size).setting(stage=matrix.cells), "half_matrix")
        upper = plan.using(half_matrix=half).setting(height=PAIR_BLOCK_HEIGHT)
        table = self.engine.create("triangle", upper.query("upper_half"))
        self.engine.drop(half)
        return table


class CellsFromSpark(CellsInBlocks):
    """The work on a dense matrix is nearly all in the pair join. DuckDB does the rest from Spark's triangle."""

    def __init__(self, engine: Engine, plan: Plan, matrix: Matrix, triangle: str) -> None:
        super().__init__(engine, plan.using(triangle=triangle), matrix)
        self._large.append(triangle)

    def _check_effort(self, label: str, pair_rows: float) -> None:
        """The pairs are summed already."""


class CellsOnSpark(Cells):
    """The cells stay on the cluster, which ranks them and takes the votes."""

    def __init__(self, engine: Engine, spark: Cluster, plan: Plan, matrix: Matrix) -> None:
        super().__init__(engine, plan, matrix)
        self.spark = spark

    def fill(self, label: str, tasks: Sequence[Task]) -> list[Filled]:
        filled = []
        for task in tasks:
            started = perf_counter()
            filled.append(Filled(self.spark.create(task.on(self.plan), task.stage), perf_counter() - started))
        return filled

    def triangle(self, size: int) -> str:
        whole = self.plan.using(triangle=self.plan.tables[self.matrix.cells])
        return self.spark.create(whole.setting(first=0, last=size, size=size), "corner")
