"""RMSE and its kin, kept as sums per user so that users can be resampled."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
RESAMPLES = 1000
_CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Sums:
    """Per user: `n`, and the totals that a metric divides by it."""

    users: NDArray[Any]
    totals: dict[str, Floats]

    @staticmethod
    def of(users: NDArray[Any], position: NDArray[Any], **values: Any) -> Sums:
        """Add up rows of values, each of which belongs to the user at its `position`."""
        return Sums(
            users, {name: np.bincount(position, each, len(users)).astype(float) for name, each in values.items()}
        )

    @staticmethod
    def pooled(folds: Sequence[Sums]) -> Sums:
        users, position = np.unique(np.concatenate([fold.users for fold in folds]), return_inverse=True)
        return Sums.of(
            users, position, **{name: np.concatenate([fold.totals[name] for fold in folds]) for name in folds[0].totals}
        )

    @property
    def n(self) -> int:
        return int(self.totals["n"].sum())

    def mean(self, name: str) -> float:
        return float(self.totals[name].sum() / self.n)


def error_sums(users: NDArray[Any], position: NDArray[Any], actual: Floats, predicted: Floats, covered: Any) -> Sums:
    errors = predicted - actual
    return Sums.of(users, position, n=None, squared=errors**2, absolute=np.abs(errors), covered=covered)


def error_metrics(sums: Sums) -> dict[str, Any]:
    return {
        "n": sums.n,
        "rmse": sums.mean("squared") ** 0.5,
        "mae": sums.mean("absolute"),
        "coverage": sums.mean("covered"),
    }


def list_sums(
    users: NDArray[Any], n_relevant: NDArray[Any], hit_users: NDArray[Any], hit_ranks: NDArray[Any], length: int
) -> Sums:
    """From each hit's user, as a position in `users`, and its rank. A user with no hits scores 0."""
    found = Sums.of(users, hit_users, gain=1 / np.log2(hit_ranks + 1.0), hits=None).totals
    ideal = np.cumsum(1 / np.log2(np.arange(min(length, n_relevant.max())) + 2))[np.minimum(n_relevant, length) - 1]
    totals = {"ndcg": found["gain"] / ideal, "recall": found["hits"] / n_relevant, "precision": found["hits"] / length}
    return Sums(users, {"n": np.ones(len(users)), **totals})


def list_metrics(sums: Sums) -> dict[str, Any]:
    return {name: sums.mean(name) for name in ("ndcg", "recall", "precision")}


def gaps_to_best(methods: Sequence[Sums], total: str, seed: int) -> tuple[int, Floats]:
    """The best method, and each one's 95% interval for how much worse it is, by a paired bootstrap over users."""
    totals, counts = np.array([sums.totals[total] for sums in methods]), methods[0].totals["n"]

    def losses(weights: Floats) -> Floats:
        means: Floats = totals @ weights.T / (counts @ weights.T)
        return np.sqrt(means) if total == "squared" else -means

    size, random = len(counts), np.random.default_rng(abs(seed))
    best = int(np.argmin(losses(np.ones((1, size))).round(12)))
    batch, draws = max(_CELLS_AT_ONCE // size, 1), []
    for done in range(0, RESAMPLES, batch):
        picks = (random.integers(size, size=size) for _ in range(min(batch, RESAMPLES - done)))
        draws.append(losses(np.array([np.bincount(each, minlength=size) for each in picks], dtype=float)))
    resampled = np.hstack(draws)
    return best, np.percentile(resampled - resampled[best], [2.5, 97.5], axis=1).T
