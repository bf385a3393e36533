"""The blur that a snapshot puts on scores and slips."""

from collections.abc import Sequence

from scipy.special import ndtr, ndtri

from engine.evidence import Evidence, Reading
from engine.textbook import Textbook

BLUR = 0.04  # the noise's standard deviation, as a share of the maximum
# Blurred scores are rounded to this share of the maximum, so that their last digits can't identify the noise.
ROUNDING = 0.005


def blur(readings: Sequence[Reading], noises: Sequence[float], known: Evidence) -> list[Reading]:
    """Readings as they enter a snapshot, each moved by its own standard normal noise.

    `known` holds the previous snapshot. A slip's rank moves with its score, along the estimated curve.
    """
    max_score = known.paper.max_score
    unit = ROUNDING * max_score
    sd = Textbook.fit(known).sd
    blurred = []
    for (score, top), noise in zip(readings, noises, strict=True):
        moved = round(round((score + noise * BLUR * max_score) / unit) * unit, 6)
        if top is not None:
            top = round(float(ndtr(ndtri(top) - (moved - score) / sd)), 4)
        blurred.append(Reading(moved, top))
    return blurred
