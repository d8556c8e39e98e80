"""Weights the dimensions of a per-dimension method: sum(W_n * p_n) / sum(W_n) over the overlap sizes n."""

from typing import Any

import numpy as np


def combine_dimensions(dimensions: dict[str, Any], methods: int) -> dict[str, Any]:
    """Turn rows of sql/stages/dimensions.sql into rows of tallies.sql, whose division the next stage makes."""
    first = dimensions["question_no"].min(initial=np.iinfo(np.int32).max)
    position = dimensions["question_no"] - first

    def total(values: Any) -> Any:
        return np.bincount(position, values).astype(float)

    tallies = {"question_no": first + np.arange(len(total(None)))}
    for number in range(methods):
        weight, neighbors = dimensions[f"weight_{number}"], dimensions[f"neighbors_{number}"]
        tallies[f"votes_{number}"] = total(weight * dimensions[f"prediction_{number}"])
        tallies[f"weight_{number}"] = total(weight)
        tallies[f"neighbors_{number}"] = total(neighbors)
        tallies[f"overlaps_{number}"] = total(neighbors * dimensions["dimension"])
    return tallies
