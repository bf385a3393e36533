"""What classes look like: a flexible family of score curves.

A shape is eight numbers. The first places the median. The others say how fast the score climbs with
rank, at seven ranks from the bottom of the class to the top. A fast climb in the middle is a gap between
two humps. Scores are squeezed towards 0 and the maximum, and whatever passes them piles up there.
"""

import numpy as np
from scipy.special import ndtr

from engine.cohort.arrays import Array, Lines, hat_weights, sigmoid
from engine.cohort.grid import Grid

KNOTS = np.array([-2.6, -1.5, -0.7, 0.0, 0.7, 1.5, 2.6])  # ranks, in standard deviations
SHAPE_SIZE = 1 + len(KNOTS)
OVERSHOOT = 0.08  # how far a curve may pass either end, as a share of the ceiling
EXTRA_FROM = 0.8  # extra credit stretches the scores above this share of the maximum

RANKS = 2.4 * np.sinh(np.linspace(-1.25, 1.25, 29))  # where a curve is worked out
LEVELS = np.concatenate([[0], ndtr(RANKS[1:-1]), [1]])  # the share of the class below each
_SHARES = np.convolve(np.diff(LEVELS), [0.5, 0.5]).astype(np.float32)
_SLOPES = hat_weights((RANKS[:-1] + RANKS[1:]) / 2, KNOTS).astype(np.float32)
_CLIMB = np.diff(RANKS)[:, None] * np.triu(np.ones((len(RANKS) - 1, len(RANKS))), 1)
_FROM_MEDIAN = (_CLIMB - _CLIMB[:, [len(RANKS) // 2]]).astype(np.float32)


def curves(shapes: Array, extra_share: float = 0.0) -> Array:
    """Each shape's score at each of `LEVELS`, as a share of the ceiling."""
    log_odds = shapes[:, :1] + np.exp(shapes[:, 1:SHAPE_SIZE] @ _SLOPES) @ _FROM_MEDIAN
    scores: Array = (1 + 2 * OVERSHOOT) * sigmoid(log_odds) - OVERSHOOT
    if extra_share:
        scores = scores * (1 - extra_share) + extra_share * (scores - EXTRA_FROM).clip(0) / (1 - EXTRA_FROM)
    return scores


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
