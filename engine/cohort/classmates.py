"""From a smooth particle to an actual class: those who submitted, and a guess at everyone else."""

from typing import NamedTuple

import numpy as np

from engine.cohort import habits
from engine.cohort.arrays import TINY, Array, Lines, deviate, fixed_normals, normalised, row_sums
from engine.cohort.grid import Grid, Tally
from engine.cohort.habits import ROUGHNESS, Habits
from engine.cohort.particles import Particles

HIDDEN_DETAIL = 0.12  # lumps in a class that the blur hides from any number of scores, as a share of it
UNBLURRING_ROUNDS = 2


class Filled(NamedTuple):
    below: Array  # the expected share of the class below each edge of the grid
    honest_share: float  # of the submissions


def fill_in(particles: Particles, drawn: Habits, tally: Tally, false: Array, grid: Grid) -> Filled:
    count = round(float(tally.counts.sum()))
    if not count:
        return Filled(particles.below, 1.0)
    chances = habits.submitting(particles.ranks, drawn, count)
    smooth = normalised(particles.shares + habits.STRAY / 20 * grid.even)
    keenness = chances / row_sums(smooth * chances)

    # Bayes' rule for each bin: how many of its scores are honest? Rounded at random, as people are whole.
    true = (1 - drawn.fake_share) * (habits.seen_honestly(smooth, chances, grid) @ tally.chances)
    believed = tally.counts * (true / (true + drawn.fake_share * (false @ tally.chances)))
    dice = np.random.default_rng(0).random(believed.shape, dtype=np.float32)
    honest = np.floor(believed + 0.999 * dice)
    honest_count = row_sums(honest)

    # And again: which cell did each honest score come from? The answer bends the curve towards them.
    shares = smooth
    for _ in range(UNBLURRING_ROUNDS):
        seen = shares * keenness + TINY
        submitted = seen * ((honest / (seen @ tally.chances)) @ tally.chances.T)
        shares = (ROUGHNESS * smooth + submitted) / (ROUGHNESS + honest_count * keenness)

    jokers = (count - honest_count) * normalised(shares * chances)
    silent = (drawn.size - count) * normalised(shares * (1 - chances) + TINY)
    below = np.zeros(particles.below.shape)
    np.cumsum(submitted + jokers + silent, axis=1, out=below[:, 1:])
    return Filled(below / below[:, -1:], float(honest_count.mean()) / count)


def unknown_share(levels: Array, drawn: Habits, count: int, honest_share: float) -> Array:
    """Around each level of the class, the share of students whose scores aren't in the poll."""
    if not count:
        return np.ones_like(levels)
    return np.asarray(1 - honest_share * habits.submitting(deviate(levels), drawn, count).mean(axis=0))


def straying(unknown: Array | float, size: Array | float, count: int) -> Array:
    """The variance of a class's mean about its expected value, in units of the variance of its scores."""
    return np.asarray(unknown / size + unknown**2 / (ROUGHNESS + count))


def draw_scores(
    filled: Filled, levels: Array, unknown: Array, drawn: Habits, count: int, blur: float, grid: Grid
) -> Array:
    """For each particle, the scores of the students at these levels of one possible class."""
    draws, size = len(filled.below), float(1 / (1 / drawn.size).mean())

    # The gaps between the ranks of a random sample are gamma distributed, and the more of the class is
    # known, the less they vary. An unknown student at either end is a whole gap from it, not a half.
    gaps = np.diff(levels, prepend=0, append=1)
    gaps[[0, -1]] *= 1 + unknown[[0, -1]]
    variance = straying(np.append(unknown[0], unknown), size, count) + TINY
    spacings = np.random.default_rng(1).standard_gamma(gaps / variance, (draws, len(gaps))) * variance
    reached = normalised(spacings).cumsum(axis=1)[:, :-1]
    scores = Lines(filled.below, grid.edges).at(reached)
    if not blur:
        return scores

    # A blurred score is only roughly placed; where several lie close together, their errors average out.
    typical = scores.mean(axis=0)
    neighbours = size * np.diff(np.interp(typical + np.array([[-blur], [blur]]), typical, levels), axis=0)
    doubt = blur * np.sqrt((1 - unknown) * (1 / (1 + neighbours) + HIDDEN_DETAIL**2))
    waves = np.linspace(0.2, 1.4, 4)[:, None] * typical / blur
    noise = fixed_normals(draws, 8, seed=0) @ np.vstack([np.sin(waves), np.cos(waves)]) / 2
    inside = (scores > grid.edges[1]) & (scores < grid.edges[-2])  # a pile at either end stays there
    return np.sort(scores + inside * doubt * noise)
