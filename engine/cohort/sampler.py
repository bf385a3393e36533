"""Adaptive multiple importance sampling (Cornuet et al. 2012). It knows nothing of exams.

Points are drawn from the prior and weighed by their likelihood. While the effective sample size is too small,
more are drawn from a normal distribution fitted to the best so far. Weights allow for where each came from.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.cohort.arrays import Array, effective_sample_size, fixed_normals, to_weights

MORE_DRAWS = 384
ENOUGH = 100  # the effective sample size at which to stop
MOST_ROUNDS = 12  # so that it ends on any evidence
GUIDES = 40  # a proposal is fitted to weights that are tempered to this effective size
WIDENING = 1.25  # and has this many times their variance, so as not to miss the posterior's edges


@dataclass(frozen=True, eq=False)
class Mixture:
    """A mixture of multivariate normals."""

    shares: Array
    means: Array
    covariances: Array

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


def sample(
    prior: Mixture, points: Array, log_prior: Array, fits: Array, log_likelihood: Callable[[Array], Array]
) -> tuple[Array, Array]:
    """Points of the posterior, and their weights.

    `points` are drawn from the prior, and come with its log density and their log likelihood, `fits`.
    """
    first_draws, log_weights = len(points), fits
    proposals: list[Mixture] = []
    while effective_sample_size(to_weights(log_weights)) < ENOUGH and len(proposals) < MOST_ROUNDS:
        proposals.append(_near_the_best(points, log_weights))
        more = proposals[-1].draw(fixed_normals(MORE_DRAWS, points.shape[1], seed=len(proposals)))
        # Points that are out of the running are dropped, to save weighing them again.
        kept = log_weights >= min(log_weights.max() - 12, np.sort(log_weights)[-2 * GUIDES])
        points = np.vstack([points[kept], more])
        fits = np.append(fits[kept], log_likelihood(more))
        log_prior = np.append(log_prior[kept], prior.log_density(more))
        over_prior = np.logaddexp.reduce([each.log_density(points) for each in proposals]) - log_prior
        log_weights = fits - np.logaddexp(np.log(first_draws), np.log(MORE_DRAWS) + over_prior)
    return points, to_weights(log_weights)


def tempered(log_weights: Array, enough: float) -> Array:
    """The weights, evened out if need be until their effective sample size is this."""
    weights = to_weights(log_weights)
    while effective_sample_size(weights) < enough:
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
