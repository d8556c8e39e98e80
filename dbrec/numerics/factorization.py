"""Matrix factorization by variational Bayes (Lim and Teh 2007), with priors learned from who rated what.

Each user and item has theta = (factors, bias), and a standardized rating is p.q + b_u + b_j plus noise. On each side
theta has the prior N(W'f, inverse(precision)), where f are its features. docs/methods.md has the formulas.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from dbrec.numerics.sparse import Array, Batch, Map, padded, row_sums

RIDGE = 30.0
_FIRST_PRECISION, _FIRST_NOISE_PRECISION, _FIRST_SIZE, _FIRST_DAMPING = 12.0, 1.6, 0.2, 5
_SUBSPACE_ROUNDS = 3
# Ratings without any noise would drive the precision past what 32 bits can solve with.
_MOST_NOISE_PRECISION = 1000.0


class Posterior(NamedTuple):
    """Of a batch of rows, with the row last in every array. The covariance is root'root."""

    theta: Array
    root: Array
    diagonal: Array  # of the covariance's inverse
    misfit: float  # the expected sum of squared errors


@dataclass
class Side:
    """The users, or the items."""

    batches: list[Batch]
    counts: Array
    features: Array = field(init=False)
    weights: Array = field(init=False)  # W
    precision: Array = field(init=False)
    theta: Array = field(init=False)
    variances: Array = field(init=False)

    def sums(self, others: Array, each: Map) -> Array:
        return np.concatenate(list(each(partial(row_sums, table=padded(others)), self.batches)))

    def power(self, exponent: float) -> Array:
        return (self.counts[:, None] ** exponent).astype(np.float32)


class Factorization(NamedTuple):
    users: Side
    items: Side
    noise_precision: float
    pulls: Array  # what each item adds to the prior mean of a user who rated it, before dividing by sqrt(n)


def factorize(
    users: Side, items: Side, start: Array, size: int, rounds: int, each: Map, on_round: Callable[[], None]
) -> Factorization:
    """`start` is Gaussian noise, with a row for each item and a column for each feature."""
    signatures = _find_features(users, items, start, each)
    _start(users, items, start, size)
    on_round()
    noise_precision = _FIRST_NOISE_PRECISION
    grams = [_ridge_gram(side.features) for side in (users, items)]
    for _ in range(rounds):
        misfit = _update(users, items, grams[0], noise_precision, each)
        noise_precision = min(users.counts.sum() / max(misfit, 1e-9), _MOST_NOISE_PRECISION)
        _update(items, users, grams[1], noise_precision, each)
        on_round()
    return Factorization(users, items, float(noise_precision), signatures @ users.weights[:-2])


def as_seen_by_the_other_side(theta: Array, variances: Array) -> tuple[Array, Array]:
    """The two tables that `posterior` gathers from: (q, 1, -b), and the variances."""
    vectors = padded(theta[:, :-1], np.ones((len(theta), 1)), -theta[:, -1:], dtype=theta.dtype)
    return vectors, padded(variances, dtype=theta.dtype)


def solve(
    users: Side, items: tuple[Array, Array], pulls: Array, usual: Array, precision: Array, noise: float, each: Map
) -> Array:
    """The step for users who took no part in training. Gives each one's theta, and beside it the variances."""

    def step(batch: Batch) -> Array:
        pulled = row_sums(batch, pulls) / np.sqrt(users.counts[batch.rows, None]) + usual[batch.rows]
        found = posterior(batch, items, pulled, precision, noise)
        return np.vstack([found.theta, 1 / found.diagonal]).T

    return np.vstack(list(each(step, users.batches)))


def posterior(batch: Batch, others: tuple[Array, Array], pulled: Array, precision: Array, noise: float) -> Posterior:
    """One step for a batch of users or items: theta = C (noise h + pulled), where C = inverse(noise A + precision)."""
    products, squares = [], 0.0
    for columns, values in batch.rectangles:
        gathered = others[0].take(columns, axis=0)
        gathered[:, :, -1] += values
        products.append(gathered.transpose(0, 2, 1)[:, :-1] @ gathered)
        residuals = gathered[:, :, -1].ravel()
        squares += float(residuals @ residuals)
    doubts = row_sums(batch, others[1]).T
    sums = np.ascontiguousarray(np.concatenate(products).transpose(1, 2, 0))
    matrix, pull, factors = sums[:, :-1], sums[:, -1], np.arange(len(precision) - 1)
    matrix[factors, factors] += doubts[:-1]
    system = noise * matrix + precision.astype(sums.dtype)[:, :, None]
    root = _inverse_root(system)
    theta = np.einsum("kib,kb->ib", root, np.einsum("kib,ib->kb", root, noise * pull + pulled.T))
    explained = np.einsum("ib,ib->b", theta, np.einsum("ijb,jb->ib", matrix, theta) - 2 * pull)
    misfit = squares + doubts[-1].sum(dtype=float) + explained.sum(dtype=float)
    return Posterior(theta, root, np.einsum("iib->ib", system), float(misfit))


def _inverse_root(matrices: Array) -> Array:
    """The inverse of each matrix's Cholesky factor. Across a batch, this is several times faster than LAPACK."""
    root = np.zeros_like(matrices)
    for at in range(len(matrices)):
        known, diagonal = root[:at, :at], matrices[at, at]
        row = np.einsum("ikb,kb->ib", known, matrices[at, :at])
        root[at, at] = np.maximum(diagonal - np.einsum("ib,ib->b", row, row), 1e-6 * diagonal) ** -0.5
        root[at, :at] = np.einsum("ikb,ib->kb", known, row * -root[at, at])
    return root


def _update(side: Side, other: Side, gram: Array, noise: float, each: Map) -> float:
    """Update one side and then its prior. Returns the expected sum of squared errors."""
    others = as_seen_by_the_other_side(other.theta, other.variances)
    pulls = (side.weights @ side.precision).astype(np.float32)

    def step(batch: Batch) -> tuple[Array, Array, Array, float]:
        features = side.features[batch.rows]
        theta, root, _, misfit = posterior(batch, others, features @ pulls, side.precision, float(noise))
        side.theta[batch.rows], side.variances[batch.rows] = theta.T, np.einsum("kib,kib->bi", root, root)
        theta = theta.astype(float)
        return (root @ root.transpose(0, 2, 1)).sum(axis=0, dtype=float), theta @ theta.T, theta @ features, misfit

    covariance, squares, moments, misfit = (
        np.sum(parts, axis=0) for parts in zip(*each(step, side.batches), strict=True)
    )
    # The sum of tr(AC) follows from (noise A + precision) C = I.
    misfit += (side.theta.size - (side.precision * covariance).sum()) / noise
    side.weights = np.linalg.solve(gram, moments.T)
    # For ridge regression, E'E + penalty W'W = theta'theta - theta'F W.
    side.precision = np.linalg.inv((squares - moments @ side.weights + covariance) / len(side.theta))
    return float(misfit)


def _ridge_gram(features: Array) -> Array:
    """The constant comes last, and has no penalty."""
    penalties = np.append(np.full(features.shape[1] - 1, RIDGE), 0)
    parts = (features[first : first + 10_000].astype(float) for first in range(0, len(features), 10_000))
    return np.asarray(sum(part.T @ part for part in parts) + np.diag(penalties))


def _find_features(users: Side, items: Side, basis: Array, each: Map) -> Array:
    """Set each side's features from the main directions of who rated what. Returns g: what an item adds to a user's."""

    def users_columns(basis: Array) -> Array:
        return users.sums(basis * items.power(-0.25), each) * users.power(-0.5)

    for _ in range(_SUBSPACE_ROUNDS):
        basis = np.linalg.qr(items.sums(users_columns(basis) * users.power(-0.5), each) * items.power(-0.25))[0]
    ours = users_columns(basis)
    theirs = items.sums(np.linalg.qr(ours)[0] * users.power(-0.25), each) * items.power(-0.5)
    for side, columns in ((users, ours), (items, theirs)):
        side.features = padded(columns / _divisor(columns.std()), np.log1p(side.power(1)), side.power(0))[:-1]
    return np.asarray(basis * items.power(-0.25) / _divisor(ours.std()))


def _start(users: Side, items: Side, noise: Array, size: int) -> None:
    for side in (users, items):
        side.theta, side.variances = np.zeros((2, len(side.counts), size + 1), np.float32)
        side.weights = np.zeros((side.features.shape[1], size + 1))
        side.precision = _FIRST_PRECISION * np.eye(size + 1)
    # The fuller the matrix, the less its features tell items apart, so noise must break the tie.
    filled = items.counts.mean() / len(users.counts)
    for at, column in enumerate(items.features[:, :-2].T[:size]):
        scaled = column / _divisor(np.average(column**2, weights=items.counts) ** 0.5)
        items.theta[:, at] = _FIRST_SIZE * ((1 - filled) * scaled + 2 * filled * noise[:, at])
    totals = np.concatenate([values.sum(axis=1) for batch in items.batches for _, values in batch.rectangles])
    items.theta[:, -1] = totals / (items.counts + _FIRST_DAMPING)


def _divisor(size: float) -> float:
    return float(size) if size >= 1e-9 else 1.0
