"""The prior over candidates: a mixture of kinds of exam, each fitted to a source of real classes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.cohort.arrays import Array
from engine.cohort.habits import HABITS_SIZE
from engine.cohort.kinds import KINDS
from engine.cohort.shapes import SHAPE_SIZE

SIZE = SHAPE_SIZE + HABITS_SIZE
SMALL_CLASS, MOST_STEPS = 100, 200

# The prior is wider than the exams it was fitted to, since the next one will be of another kind.
POOLING = 0.4  # each kind of exam takes this much of its covariance from the others
WIDTH_DOUBT = 0.1  # its classes may be this much wider or narrower
BETWEEN_KINDS = 0.12  # and it is widened by this much of the variance between kinds
ODD_SHARE, ODD_WIDTH = 0.08, 2.5  # this share of exams is like none, with this many times all the variance
# Kinds with a similar paper and class size count for more, but none is ruled out.
ANY_KIND, STEPS_WIDTH, SIZE_DOUBT = 0.12, 0.3, 0.1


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


def prior_for(steps: float, small_class: bool | None) -> Mixture:
    """Over a shape and the standard normal numbers that set the habits."""
    papers, means, within = (np.array(part) for part in zip(*KINDS.values(), strict=True))
    log_steps, spread, small = papers.T
    spread = np.hypot(spread, STEPS_WIDTH)
    likeness = np.exp(-0.5 * ((np.log(min(steps, MOST_STEPS)) - log_steps) / spread) ** 2) / spread + 0.01
    if small_class is not None:
        likeness *= SIZE_DOUBT + (small if small_class else 1 - small)
    shares = ANY_KIND / len(means) + (1 - ANY_KIND) * likeness / likeness.sum()

    within = (1 - POOLING) * within + POOLING * within.mean(axis=0)
    within[:, 1:, 1:] += WIDTH_DOUBT**2
    between = np.cov(means.T)
    covariances = np.tile(np.eye(SIZE), (len(means) + 1, 1, 1))
    covariances[:-1, :SHAPE_SIZE, :SHAPE_SIZE] = within + BETWEEN_KINDS * between
    covariances[-1, :SHAPE_SIZE, :SHAPE_SIZE] = ODD_WIDTH * (between + within.mean(axis=0))
    means = np.pad(np.vstack([means, means.mean(axis=0)]), ((0, 0), (0, HABITS_SIZE)))
    return Mixture(np.append((1 - ODD_SHARE) * shares, ODD_SHARE), means, covariances)
