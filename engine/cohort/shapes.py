"""What classes look like: a flexible family of score curves, and a prior over it fitted to real exams.

A shape is eight numbers. The first places the median. The others say how fast the score climbs with
rank, at seven ranks from the bottom of the class to the top. A fast climb in the middle is a gap between
two humps. Scores are squeezed towards 0 and the maximum, and whatever passes them piles up there.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.special import ndtr

from engine.cohort.arrays import Array, Lines, hat_weights, sigmoid
from engine.cohort.grid import Grid

KNOTS = np.array([-2.6, -1.5, -0.7, 0.0, 0.7, 1.5, 2.6])  # ranks, in standard deviations
SHAPE_SIZE = 1 + len(KNOTS)
OVERSHOOT = 0.08  # how far a curve may pass either end, as a share of the ceiling

RANKS = 2.4 * np.sinh(np.linspace(-1.25, 1.25, 29))  # where a curve is worked out
LEVELS = np.concatenate([[0], ndtr(RANKS[1:-1]), [1]])  # the share of the class below each
_SHARES = np.convolve(np.diff(LEVELS), [0.5, 0.5]).astype(np.float32)
_SLOPES = hat_weights((RANKS[:-1] + RANKS[1:]) / 2, KNOTS).astype(np.float32)
_CLIMB = np.diff(RANKS)[:, None] * np.triu(np.ones((len(RANKS) - 1, len(RANKS))), 1)
_FROM_MEDIAN = (_CLIMB - _CLIMB[:, [len(RANKS) // 2]]).astype(np.float32)

# The prior is wider than the exams it was fitted to, since the next one will be of another kind.
BETWEEN_KINDS = 0.25  # each kind of exam is widened by this much of the variance between kinds
ODD_SHARE, ODD_WIDTH = 0.1, 2.5  # this share of exams is like none, with this many times all the variance


def curves(shapes: Array) -> Array:
    """Each shape's score at each of `LEVELS`, as a share of the ceiling."""
    log_odds = shapes[:, :1] + np.exp(shapes[:, 1:SHAPE_SIZE] @ _SLOPES) @ _FROM_MEDIAN
    return (1 + 2 * OVERSHOOT) * sigmoid(log_odds) - OVERSHOOT


def shares_below(scores: Array, grid: Grid) -> Array:
    """For each row of `curves`, the share of the class below each edge of the grid."""
    below = Lines(scores, LEVELS).at(grid.edges / grid.ceiling).astype(np.float32)
    below[:, 0], below[:, -1] = 0, 1
    return below


def mean_and_sd(scores: Array) -> tuple[Array, Array]:
    """For each row of `curves`, as shares of the ceiling."""
    bounded = scores.clip(0, 1)
    mean = bounded @ _SHARES
    return mean, np.sqrt(np.maximum(bounded**2 @ _SHARES - mean**2, 1e-6))


@dataclass(frozen=True, eq=False)
class Mixture:
    """A mixture of multivariate normals."""

    shares: Array
    means: Array
    covariances: Array

    @classmethod
    def of_kinds(cls, kinds: Sequence[tuple[Sequence[float], Sequence[Sequence[float]]]]) -> Self:
        """The prior, from each kind of exam's mean shape and covariance."""
        means, within = (np.array(part) for part in zip(*kinds, strict=True))
        between = np.cov(means.T)
        odd = ODD_WIDTH * (between + within.mean(axis=0))
        return cls(
            np.append(np.full(len(means), (1 - ODD_SHARE) / len(means)), ODD_SHARE),
            np.vstack([means, means.mean(axis=0)]),
            np.concatenate([within + BETWEEN_KINDS * between, [odd]]),
        )

    @cached_property
    def _roots(self) -> Array:
        return np.linalg.cholesky(self.covariances)

    @cached_property
    def _whitening(self) -> tuple[Array, Array, Array]:
        inverses = np.linalg.inv(self._roots)
        offsets = inverses @ self.means[:, :, None]
        heights = np.log(self.shares) + np.log(inverses.diagonal(axis1=1, axis2=2)).sum(axis=1)
        return inverses.astype(np.float32), offsets.astype(np.float32), heights[:, None].astype(np.float32)

    def draw(self, normals: Array) -> Array:
        """Turns rows of standard normal numbers into draws, each component getting its share."""
        ends = np.round(self.shares.cumsum()[:-1] * len(normals)).astype(int)
        parts = zip(np.split(normals, ends), self.means, self._roots, strict=True)
        return np.vstack([mean + part @ root.T for part, mean, root in parts]).astype(np.float32)

    def log_density(self, points: Array) -> Array:
        """Up to a constant that depends only on the number of dimensions."""
        inverses, offsets, heights = self._whitening
        gaps = (inverses.reshape(-1, points.shape[1]) @ points.T).reshape(*offsets.shape[:2], -1) - offsets
        logs = heights - 0.5 * np.einsum("kdn,kdn->kn", gaps, gaps)
        peak = logs.max(axis=0)
        return np.asarray(peak + np.log(np.exp((logs - peak).clip(-50)).sum(axis=0)))
