"""EASE (Steck 2019): SQL builds the Gram matrix, and numpy inverts it."""

import numpy as np

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan
from dbrec.methods.method import Method
from dbrec.pipeline.blocks import Floats
from dbrec.pipeline.training import summary_of

_ROWS_AT_ONCE = 1000


def modelled_items(plan: Plan, method: Method) -> int:
    return min(summary_of(plan).n_items, method.max_items)


def ease_weights(engine: Engine, plan: Plan, method: Method) -> str:
    """From the plan's `triangle`, a table of each source item's largest weights."""
    size = modelled_items(plan, method)
    matrix = np.zeros((size, size))
    for first in range(0, size, _ROWS_AT_ONCE):
        cells = engine.arrays(
            plan.setting(method=method, size=size, first=first, rows=_ROWS_AT_ONCE).query("gram_rows")
        )
        matrix[cells["row_no"], cells["neighbor_no"]] = cells["product"]
    matrix[np.diag_indices(size)] += method.reg
    with engine.showing("Inverting the item matrix"):
        _invert(matrix)
    matrix /= -np.diag(matrix).copy()
    np.fill_diagonal(matrix, 0)
    with engine.registered(_largest(matrix, method.keep)) as weights:
        return engine.create("ease", plan.using(inverse=weights).setting(method=method).query("ease_rows"))


def _invert(matrix: Floats) -> None:
    """Invert a positive definite matrix in place, given its upper triangle.

    Halving it through the Schur complement needs half the arithmetic of a general inverse, nearly all in products.
    """
    half = len(matrix) // 2
    if half < 64:
        matrix[:] = np.linalg.inv(np.triu(matrix) + np.triu(matrix, 1).T)
        return
    top, corner, bottom = matrix[:half, :half], matrix[:half, half:], matrix[half:, half:]
    _invert(top)
    solved = top @ corner
    bottom -= corner.T @ solved
    _invert(bottom)
    corner[:] = -(solved @ bottom)
    top -= corner @ solved.T
    matrix[half:, :half] = corner.T


def _largest(weights: Floats, keep: int) -> dict[str, np.ndarray]:
    """Each row's `keep` largest magnitudes and their ties, which SQL settles by id."""
    parts = []
    for first in range(0, len(weights), _ROWS_AT_ONCE):
        sizes = np.abs(weights[first : first + _ROWS_AT_ONCE])
        cut = max(len(weights) - keep, 0)
        cutoffs = np.maximum(np.partition(sizes, cut, axis=1)[:, cut, None] - 1e-9, 5e-10)
        rows, columns = np.nonzero(sizes >= cutoffs)
        parts.append((rows + first, columns))
    sources, targets = (np.concatenate(part).astype(np.int32) for part in zip(*parts, strict=True))
    return {"subject_no": sources, "neighbor_no": targets, "weight": weights[sources, targets]}
