"""Bayes' rule by brute force: draw candidates from the prior, and weigh each by its likelihood.

Strong evidence leaves few candidates with any weight. More are then drawn near the best so far, and the
weights allow for where each came from (adaptive multiple importance sampling).
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple, Self

import numpy as np

from engine.cohort import shapes
from engine.cohort.arrays import Array, effective_count, fixed_normals, resample, to_weights
from engine.cohort.grid import Grid
from engine.cohort.habits import HABITS_SIZE, cell_ranks
from engine.cohort.kinds import KINDS
from engine.cohort.shapes import SHAPE_SIZE, Mixture

FIRST_DRAWS, MORE_DRAWS, MOST_ROUNDS = 2048, 512, 4
SIZE = SHAPE_SIZE + HABITS_SIZE
ENOUGH = 150  # effective candidates; with fewer, more are drawn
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
        curves = shapes.curves(points)
        below = shapes.shares_below(curves, grid)
        return cls(points, *shapes.mean_and_sd(curves), below, np.diff(below).clip(0), cell_ranks(below))

    def pick(self, rows: Array) -> Self:
        return self._make(part[rows] for part in self)

    @property
    def habits(self) -> Array:
        return self.points[:, SHAPE_SIZE:]


@cache
def prior() -> Mixture:
    of_shapes = Mixture.of_kinds(list(KINDS.values()))
    covariances = np.tile(np.eye(SIZE), (len(of_shapes.shares), 1, 1))
    covariances[:, :SHAPE_SIZE, :SHAPE_SIZE] = of_shapes.covariances
    return Mixture(of_shapes.shares, np.pad(of_shapes.means, ((0, 0), (0, HABITS_SIZE))), covariances)


@lru_cache(maxsize=8)
def first_candidates(grid: Grid) -> Candidates:
    return Candidates.at(prior().draw(fixed_normals(FIRST_DRAWS, SIZE, seed=0)), grid)


@cache
def _first_log_prior() -> Array:
    return prior().log_density(prior().draw(fixed_normals(FIRST_DRAWS, SIZE, seed=0)))


def draw_posterior(grid: Grid, first_fit: Array, log_fit: Callable[[Candidates], Array], count: int) -> Array:
    """`count` equally likely points of the posterior.

    `log_fit` is the log of whatever multiplies the prior, and `first_fit` its value at `first_candidates`.
    """
    first = first_candidates(grid)
    points, means, fits, log_prior = first.points, first.mean, first_fit, _first_log_prior()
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
        log_prior = np.append(log_prior[kept], prior().log_density(more.points))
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
