"""Bayes' rule by brute force: draw candidates from the prior, and weigh each by its likelihood.

Strong evidence leaves few candidates with any weight. More are then drawn near the best so far, and the
weights allow for where each came from (adaptive multiple importance sampling).
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from engine.cohort import shapes
from engine.cohort.arrays import Array, effective_count, fixed_normals, resample, to_weights
from engine.cohort.grid import COARSE, Grid
from engine.cohort.habits import cell_ranks
from engine.cohort.prior import SIZE, SMALL_CLASS, Mixture, prior_for
from engine.cohort.shapes import SHAPE_SIZE
from engine.evidence import ExamSpec

FIRST_DRAWS, MORE_DRAWS, MOST_ROUNDS = 2048, 384, 2
ENOUGH = 100  # effective candidates; with fewer, more are drawn
GUIDES = 40  # new draws are placed by at least this many effective candidates
WIDENING = 1.25  # and with this many times their variance, so as not to miss the posterior's edges


class Candidates(NamedTuple):
    """Possible classes, a row each."""

    points: Array  # a shape, then the numbers that set the habits
    mean: Array  # as shares of the ceiling
    sd: Array
    below: Array  # the share of the class below each edge of the grid
    shares: Array  # and in each cell
    ranks: Array

    @classmethod
    def at(cls, points: Array, grid: Grid) -> Self:
        curves = shapes.curves(points, grid.extra_share)
        below = shapes.shares_below(curves, grid)
        return cls(points, *shapes.mean_and_sd(curves), below, np.diff(below).clip(0), cell_ranks(below))

    def pick(self, rows: Array) -> "Candidates":
        return Candidates(*(part[rows] for part in self))

    @property
    def habits(self) -> Array:
        return self.points[:, SHAPE_SIZE:]


class Start(NamedTuple):
    """The prior for one sort of paper, and the first candidates drawn from it."""

    grid: Grid
    prior: Mixture
    candidates: Candidates
    log_prior: Array


def start_for(spec: ExamSpec) -> Start:
    return _start(Grid.of(spec, COARSE), spec.size < SMALL_CLASS if spec.size else None)


@lru_cache(maxsize=16)  # under 1 MB each
def _start(grid: Grid, small_class: bool | None) -> Start:
    prior = prior_for(grid.ceiling / grid.step, small_class)
    points = prior.draw(fixed_normals(FIRST_DRAWS, SIZE, seed=0))
    return Start(grid, prior, Candidates.at(points, grid), prior.log_density(points))


def draw_posterior(
    start: Start, first_fit: Array, log_fit: Callable[[Candidates], Array], count: int
) -> Array:
    """`count` equally likely points of the posterior.

    `log_fit` is the log of whatever multiplies the prior, and `first_fit` its value at the first candidates.
    """
    grid, prior, first, log_prior = start
    points, means, fits = first.points, first.mean, first_fit
    log_weights = fits
    proposals: list[Mixture] = []
    while effective_count(to_weights(log_weights)) < ENOUGH and len(proposals) < MOST_ROUNDS:
        proposals.append(_near_the_best(points, log_weights))
        normals = fixed_normals(MORE_DRAWS, SIZE, seed=len(proposals))
        more = Candidates.at(proposals[-1].draw(normals), grid)
        # Candidates that are out of the running are dropped, to save weighing them again.
        kept = log_weights > log_weights.max() - 12
        points, means = np.vstack([points[kept], more.points]), np.append(means[kept], more.mean)
        fits = np.append(fits[kept], log_fit(more))
        log_prior = np.append(log_prior[kept], prior.log_density(more.points))
        over_prior = sum(np.exp(each.log_density(points) - log_prior, dtype=float) for each in proposals)
        log_weights = fits - np.log(FIRST_DRAWS + MORE_DRAWS * over_prior)
    return np.asarray(points[resample(to_weights(log_weights), count, means)])


def tempered(log_weights: Array, enough: float) -> Array:
    """The weights, evened out if need be until this many candidates count."""
    weights = to_weights(log_weights)
    while effective_count(weights) < enough:
        log_weights = 0.7 * log_weights
        weights = to_weights(log_weights)
    return weights


def _near_the_best(points: Array, log_weights: Array) -> Mixture:
    weights = tempered(log_weights, GUIDES)
    points, weights = points[weights > 1e-6], weights[weights > 1e-6]
    mean = weights @ points
    covariance = (points - mean).T * weights @ (points - mean)
    # A few dozen guides would make the draws too thin in some direction.
    covariance += np.diag(covariance.diagonal() * 3 * (weights @ weights) + 1e-6)
    return Mixture(np.ones(1), mean[None], WIDENING * covariance[None])
