"""The global mean, the user's, the item's, and the baseline of biases."""

from dataclasses import dataclass

from dbrec.models.model import BiasedPredictor


@dataclass(frozen=True)
class Average(BiasedPredictor):
    folder = "averages"
    kind = "average"
