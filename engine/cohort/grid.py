"""The score axis, cut into cells, so that the cost doesn't grow with the number of scores."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.special import ndtr

from engine.cohort.arrays import TINY, Array
from engine.evidence import ExamSpec

# The most cells for weighing particles, and for filling in a class from blurred or from exact scores.
COARSE, MEDIUM, FINE = 24, 49, 124


class Tally(NamedTuple):
    """Submitted scores, counted in bins."""

    counts: Array
    chances: Array  # for each cell (row), the chance that a score from it is seen in each bin


@dataclass(frozen=True)
class Grid:
    """Zero and full marks have a cell each. So has every step between them, if there is room."""

    ceiling: float
    step: float
    inner_cells: int
    extra_share: float = 0.0  # of the ceiling, the part that is extra credit

    @classmethod
    def of(cls, spec: ExamSpec, most_cells: int) -> Self:
        step = min(spec.step, spec.ceiling)
        inner_cells = min(int(np.ceil(spec.ceiling / step - 1e-9)) - 1, most_cells)
        return cls(spec.ceiling, step, inner_cells, spec.extra_credit / spec.ceiling)

    @cached_property
    def edges(self) -> Array:
        half = self.step / 2
        inner = np.linspace(half, self.ceiling - half, self.inner_cells + 1)
        return np.concatenate([[-half], inner, [self.ceiling + half]])

    @cached_property
    def points(self) -> Array:
        return np.asarray((self.edges[:-1] + self.edges[1:]) / 2, dtype=np.float32)

    @cached_property
    def even(self) -> Array:
        """Each cell's share if all scores were equally likely."""
        return np.asarray(np.diff(self.edges) / (self.ceiling + self.step), dtype=np.float32)

    def cell(self, scores: Array | float) -> Array:
        return np.asarray(np.searchsorted(self.edges[1:-1], scores, side="right"))

    def chances(self, score: float, blur: float) -> Array:
        """For each cell, how likely it is to be seen as this score, up to a constant."""
        if not blur:
            return np.asarray(np.arange(len(self.points)) == self.cell(score), dtype=np.float32)
        return np.asarray(np.exp(-0.5 * np.minimum(((self.points - score) / blur) ** 2, 60)))

    def tally(self, scores: Array, blur: float) -> Tally:
        if not blur:
            cells, counts = np.unique(self.cell(scores), return_counts=True)
            return Tally(counts.astype(np.float32), np.eye(len(self.points), dtype=np.float32)[:, cells])
        width = max(blur * 0.625, self.ceiling / FINE)
        seen = scores.clip(-3 * blur, self.ceiling + 3 * blur)
        bins, counts = np.unique(np.round(seen / width), return_counts=True)
        gaps, spread = bins * width - self.points[:, None], max(blur, width)
        chances = ndtr((gaps + width / 2) / spread) - ndtr((gaps - width / 2) / spread)
        return Tally(counts.astype(np.float32), (chances + TINY).astype(np.float32))
