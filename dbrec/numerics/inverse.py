"""The weights of EASE (Steck 2019), from the inverse of a Gram matrix."""

import numpy as np

from dbrec.numerics.sparse import Array

ROWS_AT_ONCE = 500


def bytes_needed(size: int) -> int:
    """The matrix, the two quarters that inverting it holds, and the rows that are on their way in or out."""
    return 12 * size**2 + 24 * min(ROWS_AT_ONCE, size) * size


def ease_weights(gram: Array, reg: float, dropout: float, keep: int) -> dict[str, Array]:
    """B_ij = -P_ij / P_jj, where P = inverse(G + dropout diag(G) + reg I). Reads G's top half, and overwrites it."""
    np.fill_diagonal(gram, np.diag(gram) * (1 + dropout) + reg)
    _invert(gram)
    gram /= -np.diag(gram).copy()
    np.fill_diagonal(gram, 0)
    return _largest(gram, keep)


def _invert(matrix: Array) -> None:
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
    _subtract_symmetric(bottom, corner.T, solved)
    _invert(bottom)
    np.matmul(solved, bottom, out=corner)
    corner *= -1
    _subtract_symmetric(top, corner, solved.T)
    for first in range(0, half, ROWS_AT_ONCE):
        rows = slice(first, min(first + ROWS_AT_ONCE, half))
        matrix[rows.stop :, rows] = matrix[rows, rows.stop :].T


def _subtract_symmetric(matrix: Array, left: Array, right: Array) -> None:
    """Only on and above the diagonal, in bands, which spares nearly half of the product."""
    for first in range(0, len(matrix), ROWS_AT_ONCE):
        rows = slice(first, first + ROWS_AT_ONCE)
        matrix[rows, first:] -= left[rows] @ right[:, first:]


def _largest(weights: Array, keep: int) -> dict[str, Array]:
    """Each row's `keep` largest magnitudes and their ties, which SQL settles."""
    parts = []
    for first in range(0, len(weights), ROWS_AT_ONCE):
        sizes = np.abs(weights[first : first + ROWS_AT_ONCE])
        cut = max(len(weights) - keep, 0)
        cutoffs = np.maximum(np.partition(sizes, cut, axis=1)[:, cut, None] - 1e-9, 5e-10)
        rows, columns = np.nonzero(sizes >= cutoffs)
        parts.append((rows + first, columns))
    sources, targets = (np.concatenate(part).astype(np.int32) for part in zip(*parts, strict=True))
    return {"subject_no": sources, "neighbor_no": targets, "weight": weights[sources, targets]}
