"""Rows of ratings, padded into small rectangles so that one batched product serves many rows."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
# Runs a function on each of some batches, perhaps on several threads, and gives the results in order.
Map = Callable[[Callable[[Any], Any], Any], Iterator[Any]]

# What is gathered for this many ratings, and the matrices of this many rows, stay in the processor's cache.
_RATINGS_A_RECTANGLE = 8192
_ROWS_A_BATCH = 1024
_RATINGS_A_BATCH = 100_000
_MOST_PADDING = 1.2


class Rectangle(NamedTuple):
    """A row each. Short rows end in the column that follows the last, with the value 0."""

    columns: Array
    values: Array


class Batch(NamedTuple):
    rows: slice
    rectangles: list[Rectangle]


def batches(first: int, lengths: Array, columns: Array, values: Array, width: int) -> Iterator[Batch]:
    """Consecutive rows from `first` on, longest first. `columns` and `values` hold one row after another."""
    ends = np.cumsum(lengths)
    starts, falling, kind = ends - lengths, -lengths.astype(float), np.min_scalar_type(width)
    start = row = 0
    rectangles = []
    while row < len(lengths):
        longest = max(int(lengths[row]), 1)
        alike = int(np.searchsorted(falling, -longest / _MOST_PADDING, side="right"))
        stop = min(max(min(alike, row + _RATINGS_A_RECTANGLE // longest), row + 1), start + _ROWS_A_BATCH)
        filled, ratings = np.arange(longest) < lengths[row:stop, None], slice(starts[row], ends[stop - 1])
        rectangle = Rectangle(np.full(filled.shape, width, kind), np.zeros(filled.shape, values.dtype))
        rectangle.columns[filled], rectangle.values[filled] = columns[ratings], values[ratings]
        rectangles.append(rectangle)
        row = stop
        if row in (len(lengths), start + _ROWS_A_BATCH) or ends[row - 1] - starts[start] > _RATINGS_A_BATCH:
            yield Batch(slice(first + start, first + row), rectangles)
            start, rectangles = row, []


def padded(*parts: Array, dtype: Any = np.float32) -> Array:
    """The parts side by side, above a row of zeros for the padding to point at."""
    table = np.zeros((len(parts[0]) + 1, sum(part.shape[1] for part in parts)), dtype)
    np.concatenate(parts, axis=1, out=table[:-1])
    return table


def row_sums(batch: Batch, table: Array) -> Array:
    """For each row, the sum of a padded table over its columns."""
    return np.concatenate(
        [np.ones(columns.shape[1], table.dtype) @ table.take(columns, axis=0) for columns, _ in batch.rectangles]
    )
