"""The prior over particles: a mixture of kinds of exam, each fitted to a source of real classes."""

import json
from pathlib import Path

import numpy as np

from engine.cohort.habits import HABITS_SIZE
from engine.cohort.sampler import Mixture
from engine.cohort.shapes import KNOTS, SHAPE_SIZE

SIZE = SHAPE_SIZE + HABITS_SIZE
# For each source, the mean and covariance of its shapes. tests/benchmarks/fit_priors.py writes the file.
KINDS = json.loads(Path(__file__).with_name("kinds.json").read_text("utf-8"))

# The prior is wider than the exams it was fitted to, since the next one will be of another kind.
POOLING = 0.8  # each kind of exam takes this much of its covariance from the others
WIDTH_DOUBT = 0.18  # its classes may be this much wider or narrower
LEVEL_DOUBT = 0.55  # and this much harder or easier, in log-odds of the median score
BETWEEN_KINDS = 0.25  # and it is widened by this much of the variance between kinds
ODD_SHARE, ODD_WIDTH = 0.08, 2.5  # this share of exams is like none, with this many times all the variance
# Most sources are easy exams. This share of each kind is turned upside down, to stand for hard ones.
MIRRORED = 0.15
MIRROR = np.eye(SHAPE_SIZE)[[0, *range(SHAPE_SIZE - 1, 0, -1)]] * np.append(-1, np.ones(len(KNOTS)))
# Two humps are a fast climb at some middle rank, between two slow ones. This is assumed, not fitted.
HUMPS_SHARE, HUMPS_GAP, HUMPS_TIGHT = 0.08, 1.1, -0.5


def usual_prior() -> Mixture:
    """Over a shape and the standard normal numbers that set the habits. It is the same on any maximum."""
    means, within = (np.array([kind[part] for kind in KINDS.values()]) for part in ("mean", "covariance"))
    within = (1 - POOLING) * within + POOLING * within.mean(axis=0)
    within[:, 1:, 1:] += WIDTH_DOUBT**2
    within[:, 0, 0] += LEVEL_DOUBT**2
    centre, between = means.mean(axis=0), np.cov(means.T)
    anywhere = between + within.mean(axis=0)
    kinds = zip(means, within + BETWEEN_KINDS * between, strict=True)
    each, parts = (1 - ODD_SHARE - HUMPS_SHARE) / len(means), []
    for mean, covariance in kinds:
        parts.append(((1 - MIRRORED) * each, mean, covariance))
        parts.append((MIRRORED * each, MIRROR @ mean, MIRROR @ covariance @ MIRROR.T))
    parts.append((ODD_SHARE, centre, ODD_WIDTH * anywhere))
    for gap in (-0.7, 0.0, 0.7):
        slopes = np.where(gap == KNOTS, HUMPS_GAP, HUMPS_TIGHT * (abs(KNOTS - gap) > 1))
        parts.append(
            (HUMPS_SHARE / 3, centre + np.append(-gap, slopes), anywhere + 0.05 * np.eye(SHAPE_SIZE))
        )
    shares, centres, covariances = map(np.array, zip(*parts, strict=True))
    with_habits = np.tile(np.eye(SIZE), (len(parts), 1, 1))
    with_habits[:, :SHAPE_SIZE, :SHAPE_SIZE] = covariances
    return Mixture(shares, np.pad(centres, ((0, 0), (0, HABITS_SIZE))), with_habits)
