"""Arithmetic on many candidates at once, a row each."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Candidates are weighed in single precision, which is twice as fast, and results are read in double.
Array = NDArray[Any]
TINY = 1e-12


def sigmoid(log_odds: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * log_odds))


def deviate(share_below: Array) -> Array:
    """A rank in standard deviations: the normal quantile to within 3%, at a tenth of the cost."""
    share = share_below.clip(1e-5, 1 - 1e-5)
    return np.asarray(2.17 * np.arcsinh(0.288 * np.log(share / (1 - share))))


def row_sums(rows: Array) -> Array:
    """As a column. For short rows a product is several times faster than `sum`."""
    return np.asarray(rows @ np.ones((rows.shape[-1], 1), rows.dtype))


def normalised(rows: Array) -> Array:
    return np.asarray(rows / (row_sums(rows) + TINY))


def interpolate_rows(x: Array, xs: Array, ys: Array) -> Array:
    """`np.interp` for each row of `xs`, in one call: the rows are laid end to end."""
    x = np.clip(x, xs[:, :1], xs[:, -1:])
    starts = np.arange(len(xs))[:, None] * (float(xs[:, -1].max() - xs[:, 0].min()) + 1)
    return np.asarray(np.interp(x + starts, (xs + starts).ravel(), np.broadcast_to(ys, xs.shape).ravel()))


def hat_weights(x: Array, xs: Array) -> Array:
    """The matrix that interpolates: `ys @ hat_weights(x, xs)` is `np.interp(x, xs, ys)`."""
    index = np.interp(x, xs, np.arange(len(xs)))
    return np.asarray(np.maximum(1 - abs(index - np.arange(len(xs))[:, None]), 0))


def to_weights(log_weights: Array) -> Array:
    weights = np.exp(log_weights - log_weights.max(), dtype=np.float64)
    return np.asarray(weights / weights.sum())


def effective_count(weights: Array) -> float:
    """How many equally weighted candidates would tell as much."""
    return float(1 / (weights @ weights))


def resample(weights: Array, count: int, order_by: Array) -> Array:
    """Indices of equally likely candidates, spread evenly along `order_by`."""
    order = np.argsort(order_by)
    return order[np.searchsorted(weights[order].cumsum(), (np.arange(count) + 0.5) / count)]


def middle_and_range(values: Array, weights: Array) -> Array:
    """The weighted median, 5% point and 95% point along the last axis."""
    order = np.argsort(values)
    reached = weights[order].cumsum(axis=-1)
    at = (reached[..., None, :] < np.array([[0.5], [0.05], [0.95]])).sum(axis=-1)
    return np.take_along_axis(values, np.take_along_axis(order, at, -1), -1)


@lru_cache(maxsize=16)
def fixed_normals(rows: int, columns: int, seed: int) -> Array:
    """The same standard normal numbers every time, in opposite pairs so that they balance."""
    half = np.random.default_rng(seed).standard_normal((rows // 2, columns), dtype=np.float32)
    return np.stack([half, -half], axis=1).reshape(-1, columns)


def moments(values: Array, weights: Array) -> tuple[float, float]:
    """The weighted mean and standard deviation."""
    mean = float(weights @ values)
    return mean, float(np.sqrt(weights @ (values - mean) ** 2))
