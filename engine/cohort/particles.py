"""A particle is one smooth score curve, with one guess at the habits. The first ones come from the prior."""

from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from engine.cohort import shapes
from engine.cohort.arrays import Array, fixed_normals
from engine.cohort.grid import COARSE, Grid
from engine.cohort.habits import cell_ranks
from engine.cohort.prior import SIZE, usual_prior
from engine.cohort.sampler import Mixture
from engine.cohort.shapes import SHAPE_SIZE
from engine.evidence import ExamSpec

FIRST_DRAWS = 2048


class Particles(NamedTuple):
    """Smooth score curves with their habits, a row each."""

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

    def pick(self, rows: Array) -> "Particles":
        return Particles(*(part[rows] for part in self))

    @property
    def habits(self) -> Array:
        return self.points[:, SHAPE_SIZE:]


class Start(NamedTuple):
    """The prior, and the first particles drawn from it, on one exam's grid."""

    grid: Grid
    prior: Mixture
    particles: Particles
    log_prior: Array


def start_for(spec: ExamSpec) -> Start:
    return _start(Grid.of(spec, COARSE))


@lru_cache(maxsize=16)  # under 1 MB each
def _start(grid: Grid) -> Start:
    prior = usual_prior()
    points = prior.draw(fixed_normals(FIRST_DRAWS, SIZE, seed=0))
    return Start(grid, prior, Particles.at(points, grid), prior.log_density(points))
