"""Who submits and who jokes, and so how likely the submitted scores are for a candidate class.

A student's log-odds of submitting rise by `eagerness` for each standard deviation of rank, and a
share of the submissions is false. Neither amount is known, so each candidate carries its own guess.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.special import ndtr

from engine.cohort.arrays import Array, deviate, normalised, sigmoid
from engine.cohort.grid import Grid, Tally
from engine.evidence import Evidence, ExamSpec, FactKind

# Assumptions, not measurements. Each is a normal prior's mean and standard deviation.
EAGERNESS = (0.67, 0.55)
MOST_EAGER = 1.4  # eagerness is held between 0 and this, unless earlier exams show more
FAKE_LOG_ODDS = (-2.7, 1.0)
JOKES_AT_FULL_MARKS, JOKES_AT_ZERO = 0.42, 0.16  # the other jokes may be any score
UNKNOWN_SIZE = (30, 500)  # a class of unknown size has between this many who haven't submitted, or so

# A real class departs from any smooth curve about as much as a sample of this size does.
ROUGHNESS = 400
STRAY = 0.002  # the share of honest scores that may lie anywhere, so that no score is impossible
HABITS_SIZE = 3  # standard normal numbers that set a candidate's eagerness, fakes and class size


class Habits(NamedTuple):
    """Columns, with a row for each candidate."""

    eagerness: Array
    fake_share: Array
    size: Array


@dataclass(frozen=True)
class Crowd:
    """The prior over habits."""

    count: int
    size: int | None
    at_least: int = 0  # facts may show that a class of unknown size has this many
    fair: bool = False
    eagerness: tuple[float, float] = EAGERNESS
    fake_log_odds: tuple[float, float] = FAKE_LOG_ODDS
    most_eager: float = MOST_EAGER

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        count, size = len(evidence.poll.scores), evidence.spec.size
        named = [fact.people or 0 for fact in evidence.facts if fact.kind is FactKind.AT_LEAST]
        return cls(count, size and max(size, count), max([count, *named]), evidence.fair_sample)

    def habits(self, normals: Array) -> Habits:
        eager, fake, large = normals.T[:, :, None]
        if self.size:
            size = np.full_like(large, self.size)
        else:
            few, many = max(UNKNOWN_SIZE[0], self.at_least / 2), max(UNKNOWN_SIZE[1], 5 * self.at_least)
            size = self.at_least + few * (many / few) ** ndtr(large)
        if self.fair:
            return Habits(0 * eager, 0 * fake, size)
        eagerness = (self.eagerness[0] + self.eagerness[1] * eager).clip(0, self.most_eager)
        return Habits(eagerness, sigmoid(self.fake_log_odds[0] + self.fake_log_odds[1] * fake), size)


def cell_ranks(below: Array) -> Array:
    """The middle rank of each cell, in standard deviations."""
    return deviate((below[..., :-1] + below[..., 1:]) / 2)


def submitting(ranks: Array, habits: Habits, count: int) -> Array:
    """The chance of submitting at each rank, such that about `count` of the class do."""
    turnout = np.minimum(max(count, 1) / habits.size, 0.999)
    # Averaging over ranks flattens the log-odds by about this factor.
    base = np.log(turnout / (1 - turnout)) * np.sqrt(1 + 0.35 * habits.eagerness**2)
    return np.asarray(1 / (1 + np.exp(-base - habits.eagerness * ranks)))


def jokes(grid: Grid, spec: ExamSpec) -> Array:
    """Each cell's share of the false scores."""
    shares = (1 - JOKES_AT_FULL_MARKS - JOKES_AT_ZERO) * grid.even
    shares[0] += JOKES_AT_ZERO
    np.add.at(shares, grid.cell(np.array([spec.max_score, spec.ceiling])), JOKES_AT_FULL_MARKS / 2)
    return shares


def seen_honestly(shares: Array, chances: Array, grid: Grid) -> Array:
    """Each cell's share of the honest submissions, from its share of the class."""
    return np.asarray(normalised(shares * chances) + STRAY * grid.even)


def with_fakes(honest: Array, fake_share: Array, false: Array) -> Array:
    return np.asarray(honest + fake_share * (false - honest))


def log_likelihood(seen: Array, tally: Tally) -> Array:
    """log P(scores | candidate), where `seen` is each cell's share of all submissions."""
    return np.asarray(np.log(seen @ tally.chances) @ tally.counts * trust(float(tally.counts.sum())))


def trust(count: float) -> float:
    """What one of `count` scores is worth. However many there are, they can't pin down a smooth curve
    more closely than a real class follows one."""
    return ROUGHNESS / (ROUGHNESS + count)
