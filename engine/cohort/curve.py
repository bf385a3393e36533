"""The smooth curve for the chart. It is wider than the blur, so that it shows nobody's score."""

from functools import lru_cache

import numpy as np

from engine.cohort.arrays import Array, moments
from engine.cohort.classes import Classes
from engine.results import CURVE_POINTS, Z90, Curve
from engine.textbook import normal_density

NARROWEST, WIDEST = 4, 30  # limits to the smoothing, in hundredths of the ceiling
BINS = 51


def densities(classes: Classes) -> Array:
    """Each class's density at the curve's points, in share per point."""
    seating, ceiling, draws = classes.seating, classes.seating.grid.ceiling, len(classes.scores)
    bins = (classes.scores * ((BINS - 1) / ceiling) + 0.5).astype(np.intp).clip(0, BINS - 1)
    bins += BINS * np.arange(draws)[:, None]
    shares = np.bincount(bins.ravel(), np.tile(seating.shares, draws), draws * BINS).reshape(draws, BINS)
    # The usual rule of thumb: a wide class, or a small one, takes more smoothing.
    _, spread = moments(np.arange(BINS) * 100 / (BINS - 1), shares.sum(axis=0) / draws)
    width = max(0.8 * spread * seating.size**-0.2, 50 * seating.grid.step / ceiling)
    return np.asarray(
        shares.astype(np.float32) @ _kernels(round(min(max(width, NARROWEST), WIDEST))) / ceiling
    )


def summarise(curves: Array, weights: Array, ceiling: float) -> Curve:
    weights = weights.astype(np.float32)
    density = (weights @ curves).astype(float)
    # On a square-root scale densities vary about normally, which gives a band without sorting.
    root = weights @ np.sqrt(curves)
    reach = Z90 * np.sqrt(np.maximum(density - root**2, 0))
    low, high = np.maximum(root - reach, 0) ** 2, (root + reach) ** 2
    return Curve(np.linspace(0, ceiling, CURVE_POINTS), density, low.clip(max=density), high.clip(density))


@lru_cache(maxsize=WIDEST)
def _kernels(width: int) -> Array:
    """A bump for each bin, folded back at both ends."""
    at, bins = np.linspace(0, 1, CURVE_POINTS), np.linspace(0, 1, BINS)[:, None]
    bumps = sum(normal_density(at, image, width / 100) for image in (bins, -bins, 2 - bins))
    return np.asarray(bumps + 1e-12, dtype=np.float32)
