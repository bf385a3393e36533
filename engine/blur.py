"""The blur that a snapshot puts on scores and slips.

To someone who knows the class's curve, an exact rank is an exact score. So a slip's rank gets noise of
its own, and its score is blurred further to make up for what the rank still tells. Nothing here is
estimated from facts, settings or other submissions, so nobody can steer it. docs/privacy.md has the figures.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from engine.evidence import Observation, Rank
from engine.scales import Scale

BATCH = 5  # members, the fewest whose scores or grades reach anyone else together

# Standard deviations of the noise. Those on scores are shares of the maximum.
BLUR = 0.04
SLIP_BLUR = 0.08
RANK_BLUR = 0.4  # in standard deviations of rank
USUAL_SLOPE = 5.5  # standard deviations of rank over the whole range of scores
SQUEEZE = 0.03  # keeps the first and last places, which lie far apart as normal scores, near their neighbours
YEAR_GROUP = 250
GRADE_BLUR = 0.4  # on last term's grade, as a normal score
# Blurred figures are rounded, so that their last digits can't identify the noise.
ROUNDING = 0.005  # of the maximum
RANK_ROUNDING = 0.05


class Noise(NamedTuple):
    """Independent standard normal numbers, fixed for a member and an exam."""

    score: float
    slip_score: float
    rank: float


def along_one_path(maxima: Sequence[float], normals: Sequence[float]) -> list[float]:
    """Standard normal noise under each of an exam's different maxima. The first is `normals[0]`.

    The same noise at two sizes would give an unchanged score away by subtraction, and independent noise
    would average out. So in points, all are one Brownian path, stopped at the variance that each maximum
    needs: together they say no more of that score than the least blurred does.
    """
    if len(maxima) == 1:
        return [normals[0]]
    variances = np.square(maxima)
    path = np.linalg.cholesky(np.minimum.outer(variances, variances)) @ normals
    return [float(noise) for noise in path / maxima]


def blur_score(score: float, max_score: float, noise: Noise) -> Observation:
    return Observation(_rounded(score + BLUR * max_score * noise.score, ROUNDING * max_score))


def blur_slip(score: float, rank: Rank, max_score: float, noise: Noise, *, size_assumed: bool) -> Observation:
    """The rank moves with the score, along a usual class's slope, and then by its own noise.

    `size_assumed` says that the class size is the organiser's word. Too small a one would spread a year
    group's best over the whole range of ranks, so such a rank moves by as many places as it would there.
    """
    shift = BLUR * noise.score + (SLIP_BLUR**2 - BLUR**2) ** 0.5 * noise.slip_score
    moved = _rounded(score + shift * max_score, ROUNDING * max_score)
    rank_sd = round(RANK_BLUR * (max(YEAR_GROUP / rank.size, 1) if size_assumed else 1), 2)
    deviate = squeezed_deviate(rank.top) + USUAL_SLOPE * (moved - score) / max_score + rank_sd * noise.rank
    return Observation(
        moved, round(float(ndtr(-_rounded(min(max(deviate, -4), 4), RANK_ROUNDING))), 6), rank_sd
    )


def blur_grade(scale: Scale, label: str, noise: float) -> float:
    """What a grade from last term adds to the total of them."""
    return _rounded(scale.normal_scores()[scale.labels.index(label)] + GRADE_BLUR * noise, RANK_ROUNDING)


def squeezed_deviate(top: float) -> float:
    """A rank as a normal score, with both ends pulled in."""
    return float(-ndtri(SQUEEZE + (1 - 2 * SQUEEZE) * top))


def _rounded(value: float, unit: float) -> float:
    return round(round(value / unit) * unit, 6)
