"""Candidates that stand for a posterior, and take one more score by a change of weights alone."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.cohort.arrays import Array, moments
from engine.cohort.grid import Grid
from engine.evidence import Observation
from engine.results import Belief


@dataclass(frozen=True, eq=False)
class Panel:
    grid: Grid
    blur: float
    trust: float  # what one more score is worth
    weights: Array
    seen: Array  # for each candidate, each cell's share of the submissions

    def including(self, own: Observation, instead_of: Observation | None) -> Self:
        """posterior ∝ prior × likelihood, with the likelihood of the blurred copy divided out."""
        likelihood = self.seen[:, self.grid.cell(own.score)]
        if instead_of is not None:
            likelihood = likelihood / (self.seen @ self.grid.chances(instead_of.score, self.blur))
        weights = self.weights * likelihood**self.trust
        return replace(self, weights=weights / weights.sum())


@dataclass(frozen=True, eq=False)
class ScoresOnly(Panel):
    """The posterior before facts and slips, for the explanation."""

    means: Array
    variance: float  # of an actual class's mean, about those

    def belief(self) -> Belief:
        mean, sd = moments(self.means, self.weights)
        return Belief(mean, (sd**2 + self.variance) ** 0.5)


@dataclass(frozen=True, eq=False)
class FaceValue(Panel):
    """The posterior from the scores alone, taken for a fair and honest sample."""

    below: Array  # the expected share of the class below each edge of the grid

    def top_percent(self, score: float, size: int) -> float:
        sides = score + np.array([-0.5, 0.5]) * self.grid.step
        below = float(np.interp(sides, self.grid.edges, self.weights @ self.below).sum()) / 2
        return 100 * min(max(1 - below, 0.5 / size), 1 - 0.5 / size)
