"""The blur that a snapshot puts on scores and slips."""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr, ndtri

from engine.evidence import Evidence, FactKind, Reading, fact_value
from engine.results import Floats
from engine.textbook import USUAL_SD

BLUR = 0.04  # the noise's standard deviation, as a share of the maximum
# Blurred figures are rounded, so that their last digits can't identify the noise.
ROUNDING = 0.005  # of the maximum
RANK_ROUNDING = 0.02  # standard deviations of rank
SMALL_CLASS = 25  # assumed where the size is unknown, since a small class needs the most cover
NEARBY = 0.2  # slips within about this share of the maximum show the curve's slope at a score
MOST_GUIDES = 200


def blur(readings: Sequence[Reading], noises: Sequence[float], known: Evidence) -> list[Reading]:
    """Readings as they enter a snapshot, each moved by its own standard normal noise.

    `known` holds the previous snapshot. A slip's rank moves with its score, along the estimated curve.
    """
    max_score = known.paper.max_score
    unit = ROUNDING * max_score
    blurred = []
    for (score, top), noise in zip(readings, noises, strict=True):
        moved = round(round((score + noise * BLUR * max_score) / unit) * unit, 6)
        if top is not None:
            slope = _slope(score, top, (score + moved) / 2, readings, known)
            rank = ndtri(1 - _smeared(top, noise, known.paper.size)) + slope * (moved - score)
            top = round(float(ndtr(-round(np.clip(rank, -4.5, 4.5) / RANK_ROUNDING) * RANK_ROUNDING)), 6)
        blurred.append(Reading(moved, top))
    return blurred


def _smeared(top: float, noise: float, size: int | None) -> float:
    """Anywhere within the slip's own place.

    Places are far apart at the ends of a class. Without this, a reader could slide a slip back along the
    curve to the nearest whole place, and so find the exact score.
    """
    width = min(1 / (size or SMALL_CLASS), 2 * top, 2 * (1 - top))
    chance = noise * 1009 % 1  # the noise's later digits: as secret as its first, and unrelated to them
    return top + 0.98 * width * (chance - 0.5)


def _slope(score: float, top: float, around: float, readings: Sequence[Reading], known: Evidence) -> float:
    """Standard deviations of rank per point: a weighted median, which false slips can't drag far."""
    max_score, earlier = known.paper.max_score, known.poll.slips
    guides = [*earlier[:: 1 + len(earlier) // MOST_GUIDES], *(r for r in readings if r.top is not None)]
    scores, tops = np.array(guides).T
    runs, rises = scores - score, np.asarray(ndtri(top) - ndtri(tops))
    rising = runs * rises > 0
    weights = abs(runs) / max_score * np.exp(-0.5 * ((scores - around) / (NEARBY * max_score)) ** 2)
    usual = np.array([0.8, 1, 1.25]) / _spread(known, np.array([reading.score for reading in readings]))
    slopes = np.append(rises[rising] / runs[rising], usual)
    weights = np.append(weights[rising], np.full(len(usual), 0.02))
    return float(np.quantile(slopes, 0.5, weights=weights, method="inverted_cdf"))


def _spread(known: Evidence, entering: Floats) -> float:
    """The class's standard deviation as announced, or else a rough one."""
    usual = known.expectation.sd or USUAL_SD * known.paper.max_score
    scores = np.append(known.poll.scores, entering)
    weight = len(scores) / (len(scores) + 10)
    return fact_value(known.facts, FactKind.SD) or float(weight * scores.std() + (1 - weight) * usual)
