"""Arithmetic on many particles at once, a row each."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Particles are weighed in single precision, which is twice as fast, and results are read in double.
Array = NDArray[Any]
TINY = 1e-12
STEPPED_TAIL = 0.06  # a little over 5%, since a truth that lands on an end step counts as inside


def sigmoid(log_odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-log_odds.clip(-60, 60))))


def deviate(share_below: Array) -> Array:
    """A rank in standard deviations: the normal quantile to within 3%, at a tenth of the cost."""
    share = share_below.clip(1e-5, 1 - 1e-5)
    log_odds = np.log(share / (1 - share))
    return np.asarray(0.625 * log_odds / np.sqrt(np.sqrt(1 + 0.06 * log_odds * log_odds)))


def row_sums(rows: Array) -> Array:
    """As a column. For short rows a product is several times faster than `sum`."""
    return np.asarray(rows @ np.ones((rows.shape[-1], 1), rows.dtype))


def normalised(rows: Array) -> Array:
    return np.asarray(rows / (row_sums(rows) + TINY))


class Lines:
    """A rising line for each row of `xs`. They are laid end to end, so that one `np.interp` reads all."""

    def __init__(self, xs: Array, ys: Array) -> None:
        self._first, self._last = xs[:, :1].copy(), xs[:, -1:].copy()
        self._starts = np.arange(len(xs))[:, None] * (float(self._last.max() - self._first.min()) + 1)
        self._xs, self._ys = (xs + self._starts).ravel(), np.tile(ys, len(xs))

    def at(self, x: Array) -> Array:
        inside = np.minimum(np.maximum(x, self._first), self._last)
        return np.asarray(np.interp(inside + self._starts, self._xs, self._ys))


def hat_weights(x: Array, xs: Array) -> Array:
    """The matrix that interpolates: `ys @ hat_weights(x, xs)` is `np.interp(x, xs, ys)`."""
    index = np.interp(x, xs, np.arange(len(xs)))
    return np.asarray(np.maximum(1 - abs(index - np.arange(len(xs))[:, None]), 0))


def to_weights(log_weights: Array) -> Array:
    weights = np.exp(log_weights - log_weights.max(), dtype=np.float64)
    return np.asarray(weights / weights.sum())


def effective_sample_size(weights: Array) -> float:
    """How many equally weighted particles would tell as much."""
    return float(1 / (weights @ weights))


def resample(weights: Array, count: int, order_by: Array) -> Array:
    """Indices of equally likely particles, spread evenly along `order_by`."""
    order = np.argsort(order_by)
    return order[np.searchsorted(weights[order].cumsum(), (np.arange(count) + 0.5) / count)]


def quantiles(values: Array, weights: Array, levels: Sequence[float]) -> Array:
    """Weighted quantiles of each row."""
    order, rows = np.argsort(values), np.arange(len(values))[:, None]
    # One running total through all the rows, each of which adds 1 to it.
    at = np.searchsorted(weights[order].cumsum(), rows + np.array(levels) - 1e-9)
    return np.asarray(values[rows, order.ravel()[at]])


def stepped_range(values: Array, weights: Array) -> Array:
    """Each row's median and 90% range, for values that come in whole steps.

    Rounding both ends outwards would make the range hold nearer 97% of the time, so an end step stays only
    if half of its chance lies inside (the mid-p rule).
    """
    middle, low, high = quantiles(values, weights, (0.5, STEPPED_TAIL, 1 - STEPPED_TAIL)).T[:, :, None]
    low_stays = ((values < low) + 0.5 * (values == low)) @ weights >= STEPPED_TAIL
    high_stays = ((values > high) + 0.5 * (values == high)) @ weights >= STEPPED_TAIL
    low = np.where(low_stays, low[:, 0], np.where(values > low, values, middle).min(axis=1))
    high = np.where(high_stays, high[:, 0], np.where(values < high, values, middle).max(axis=1))
    return np.column_stack([middle, low, high])


@lru_cache(maxsize=16)
def fixed_normals(rows: int, columns: int, seed: int) -> Array:
    """The same standard normal numbers every time, in opposite pairs so that they balance."""
    half = np.random.default_rng(seed).standard_normal((rows // 2, columns), dtype=np.float32)
    return np.stack([half, -half], axis=1).reshape(-1, columns)


def moments(values: Array, weights: Array) -> tuple[float, float]:
    """The weighted mean and standard deviation."""
    mean = float(weights @ values)
    return mean, float(np.sqrt(weights @ (values - mean) ** 2))
