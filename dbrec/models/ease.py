"""EASE (Steck 2019): a linear item-to-item model. SQL builds the Gram matrix, and numpy inverts it."""

import math
from dataclasses import dataclass

lazy import numpy as np

from dbrec.dataset import Summary
from dbrec.engine.resources import Need
from dbrec.engine.templates import Plan, Tables
from dbrec.models.model import Ranker, option
from dbrec.run.asking import for_whole_matrix
from dbrec.run.matrix import Cells, Matrix
from dbrec.run.runner import Runner
lazy from dbrec.numerics.inverse import ROWS_AT_ONCE, bytes_needed, ease_weights

GRAM = Matrix(cells="gram", partners="grades", symmetric=True)


@dataclass(frozen=True)
class Ease(Ranker):
    reg: float = option(300.0, float, 0.001)
    dropout: float = option(0.0, float, 0, 1000)
    keep: int = option(200, int, 1, 100_000)
    max_items: int = option(6000, int, 1, 20_000)

    folder = "ease"
    learns = has_neighbors = has_reasons = True

    @property
    def summed_items(self) -> int:
        return self.max_items

    def fit(self, run: Runner, plan: Plan) -> Tables:
        with run.cells(for_whole_matrix(plan), GRAM) as cells:
            return self._invert(cells, plan)

    def memory(self, summary: Summary, limit: float) -> Need:
        most = next(
            (size for size in range(math.isqrt(int(limit)) // 100 * 100, 0, -100) if bytes_needed(size) <= limit), 1
        )
        return Need(bytes_needed(min(summary.n_items, self.max_items)), f"-m {self.name}:max_items={most}")

    def _invert(self, cells: Cells, plan: Plan) -> Tables:
        engine, size = cells.engine, min(plan.summary.n_items, self.max_items)
        triangle = plan.using(triangle=cells.triangle(size))
        with engine.in_numpy(bytes_needed(size)), engine.showing("Inverting the item matrix"):
            gram = np.zeros((size, size))
            for first in range(0, size, ROWS_AT_ONCE):
                last = min(first + ROWS_AT_ONCE, size) - 1
                rows = engine.arrays(triangle.setting(first=first, last=last, size=size).query("corner"))
                gram[rows["subject_no"], rows["neighbor_no"]] = rows["product"]
            weights = ease_weights(gram, self.reg, self.dropout, self.keep)
            del gram
        with engine.registered(weights) as inverse, engine.spilling_windows():
            return {"ranked_neighbors": engine.create("weights", plan.using(inverse=inverse).query("ranked_neighbors"))}
