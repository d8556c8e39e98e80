"""Weights the dimensions of a per-dimension method: sum(W_n * p_n) / sum(W_n) over the overlap sizes n."""

from typing import Any

import numpy as np


def combine_dimensions(dimensions: dict[str, Any]) -> dict[str, Any]:
    """Turn the totals of each target and overlap size into those of each target, whose division SQL makes."""
    first = dimensions["target_no"].min(initial=np.iinfo(np.int32).max)
    position = dimensions["target_no"] - first
    asked = np.flatnonzero(np.bincount(position))
    tallies = {"target_no": first + asked}
    for name in dimensions.keys() - {"target_no"}:
        values = dimensions[name]
        if name.startswith("total_vote"):
            weight = dimensions[name.replace("vote", "weight")]
            prediction = np.divide(values, weight, out=np.zeros(len(weight)), where=weight > 0)
            values = weight * prediction
        tallies[name] = np.bincount(position, values)[asked].astype(float)
    return tallies
