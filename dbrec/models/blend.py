"""A weighted mean of other predictors."""

from dataclasses import dataclass

from dbrec.models.model import Model, Option, Predictor


@dataclass(frozen=True)
class Blend(Predictor):
    blended: tuple[Predictor, ...] = ()
    shares: tuple[float, ...] = ()  # they sum to 1

    folder = "blend"
    kind = "blend"

    @property
    def parts(self) -> tuple[Model, ...]:
        return self.blended

    @property
    def options(self) -> dict[str, Option]:
        return {}

    @property
    def label(self) -> str:
        return " + ".join(self.settings)
