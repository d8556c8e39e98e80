"""Runs the statistics and the pairwise work on Spark. What numpy does stays on the driver."""

from collections.abc import Sequence
from time import perf_counter

from dbrec.engine.duck import Engine
from dbrec.engine.spark import Cluster
from dbrec.engine.templates import Plan
from dbrec.run.matrix import Cells, Filled, Matrix, Task
from dbrec.run.runner import Runner


class SparkRunner(Runner):
    spark: Cluster

    def __init__(self, engine: Engine, spark: Cluster) -> None:
        super().__init__(engine)
        self.spark = self.tables = spark

    def _cells(self, plan: Plan, matrix: Matrix) -> Cells:
        return CellsOnSpark(self.engine, self.spark, plan, matrix)


class CellsOnSpark(Cells):
    def __init__(self, engine: Engine, spark: Cluster, plan: Plan, matrix: Matrix) -> None:
        super().__init__(engine, plan if matrix.stored else spark.materialize(plan, matrix.cells), matrix)
        self.spark = spark

    def fill(self, label: str, tasks: Sequence[Task]) -> list[Filled]:
        filled = []
        for task in tasks:
            started = perf_counter()
            filled.append(Filled(self._fetch(task.on(self.plan), task.stage), perf_counter() - started))
        return filled

    def triangle(self, size: int) -> str:
        whole = self.plan.using(triangle=self.plan.tables[self.matrix.cells])
        return self._fetch(whole.setting(first=0, last=size, size=size), "corner")

    def _fetch(self, plan: Plan, stage: str) -> str:
        return self.spark.download(plan, stage).tables[stage]
