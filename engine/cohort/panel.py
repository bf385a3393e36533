"""A few hundred candidates that stand for a posterior, and take one more score by a change of weights."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.cohort.arrays import Array, hat_weights, middle_and_range, moments
from engine.cohort.grid import Grid
from engine.evidence import Reading
from engine.results import Belief


@dataclass(frozen=True, eq=False)
class Panel:
    grid: Grid
    blur: float
    trust: float  # what one more score is worth
    weights: Array
    seen: Array  # for each candidate, each cell's share of the submissions
    head_starts: Array
    fake_shares: Array
    below: Array  # the expected share of the class below each edge of the grid
    means: Array
    mean_variance: float  # of an actual class's mean, about those

    def including(self, own: Reading, instead_of: Reading | None) -> Self:
        """posterior ∝ prior × likelihood, with the likelihood of the blurred copy divided out."""
        likelihood = self.seen[:, self.grid.cell(own.score)]
        if instead_of is not None:
            likelihood = likelihood / (self.seen @ self.grid.chances(instead_of.score, self.blur))
        weights = self.weights * likelihood**self.trust
        return replace(self, weights=weights / weights.sum())

    def belief(self) -> Belief:
        mean, sd = moments(self.means, self.weights)
        return Belief(mean, (sd**2 + self.mean_variance) ** 0.5)

    def top_percent(self, score: float, size: int) -> float:
        sides = hat_weights(score + np.array([-0.5, 0.5]) * self.grid.step, self.grid.edges)
        below = middle_and_range(self.below @ sides.mean(axis=1), self.weights)[0]
        return float(100 * np.clip(1 - below, 0.5 / size, 1 - 0.5 / size))
