"""The per-dimension methods: the best k votes of each overlap size n predict p_n, and count by their weight W_n."""

from collections.abc import Sequence
from typing import Any

import numpy as np


def weigh_dimensions(votes: dict[str, Any], sizes: Sequence[int], with_overlaps: bool) -> dict[str, Any]:
    """Each target's totals of W_n p_n and W_n, which SQL divides. `sizes` has the k of each column of weights."""
    target, place = votes["target_no"].astype(np.int64), votes["place"]
    order = np.argsort(target * (place.max(initial=0) + 1) + place)
    target, overlap = target[order], votes["overlap"][order]
    dimension = target << 32 | overlap
    tallies = {"target_no": target[_firsts(target)]}
    for name in (name for name in votes if name.startswith("total_weight")):
        suffix = name.removeprefix("total_weight")
        k = sizes[int(suffix[1:] or 0)]
        best = np.flatnonzero(_differs_from(dimension, k))
        rows, dimensions = order[best], _firsts(dimension[best])
        weight, targets = votes[name][rows], _firsts(target[best[dimensions]])
        total = np.add.reduceat(np.abs(weight), dimensions)
        prediction = np.add.reduceat(weight * votes["vote"][rows], dimensions) / np.where(total > 0, total, 1)
        tallies["total_vote" + suffix] = np.add.reduceat(total * prediction, targets)
        tallies["total_weight" + suffix] = np.add.reduceat(total, targets)
        tallies["n_votes" + suffix] = np.diff(dimensions[targets], append=len(best))
        if with_overlaps:
            tallies["total_overlap" + suffix] = np.add.reduceat(overlap[best], dimensions[targets], dtype=float)
    return tallies


def _differs_from(groups: Any, distance: int) -> Any:
    """In sorted groups, whether each row is among the first `distance` of its own."""
    differs = np.ones(len(groups), bool)
    differs[distance:] = groups[distance:] != groups[:-distance]
    return differs


def _firsts(groups: Any) -> Any:
    return np.flatnonzero(_differs_from(groups, 1))
