"""Who submits and who jokes, and so how likely the submitted scores are for a particle class.

A student's log-odds of submitting rise by `eagerness` for each standard deviation of rank, and a
share of the submissions is false. Neither amount is known, so each particle carries its own values.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.special import ndtr

from engine.cohort.arrays import Array, deviate, normalised, sigmoid
from engine.cohort.grid import Grid, Tally
from engine.evidence import Evidence, ExamSpec

# Each pair is a normal prior's mean and standard deviation. docs/model.md gives the sources.
LEAST_EAGER = -0.3
LOG_EAGERNESS = (-0.33, 0.5)  # of its excess over the least: a median of 0.42, and a long tail
FAKE_LOG_ODDS = (-2.7, 1.0)
# That is for a usual turnout. Jokers are among the first to submit, so a fuller poll dilutes them.
USUAL_TURNOUT, DILUTION = 0.2, 3.5
MOST_FAKES = 0.2  # a larger pile at full marks is taken for a real one
# Of a joke being full marks, or zero, rather than any score at all.
FULL_MARKS_LOG_ODDS, ZERO_LOG_ODDS = (0.3, 1.4), (-1.0, 1.2)
UNKNOWN_SIZE = (30, 500)  # a class of unknown size has between this many who haven't submitted, or so

# A real class departs from any smooth curve about as much as a sample of this size does.
ROUGHNESS = 400
STRAY = 0.002  # the share of honest scores that may lie anywhere, so that no score is impossible
HABITS_SIZE = 5  # standard normal numbers that set a particle's habits


class Habits(NamedTuple):
    """Columns, with a row for each particle."""

    eagerness: Array
    fake_share: Array
    size: Array
    joke_mix: Array  # three columns: any score, full marks and zero


@dataclass(frozen=True)
class HabitsPrior:
    """The prior over habits."""

    count: int
    size: int | None
    at_least: int = 0  # facts may show that a class of unknown size has this many
    fair: bool = False
    log_eagerness: tuple[float, float] = LOG_EAGERNESS
    fake_log_odds: tuple[float, float] = FAKE_LOG_ODDS

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        count, size = len(evidence.poll.scores), evidence.spec.size
        named = [fact.people or 0 for fact in evidence.facts]
        fuller = max(min(count / size, 1) - USUAL_TURNOUT, 0) if size else 0
        fakes = FAKE_LOG_ODDS[0] - DILUTION * fuller, FAKE_LOG_ODDS[1]
        return cls(
            count, size and max(size, count), max([count, *named]), evidence.fair_sample, LOG_EAGERNESS, fakes
        )

    def habits(self, normals: Array) -> Habits:
        eager, fake, large, full, zero = normals.T[:, :, None]
        if self.size:
            size = np.full_like(large, self.size)
        else:
            few, many = max(UNKNOWN_SIZE[0], self.at_least / 2), max(UNKNOWN_SIZE[1], 5 * self.at_least)
            size = self.at_least + few * (many / few) ** ndtr(large)
        odds = np.exp([0 * full, _at(FULL_MARKS_LOG_ODDS, full), _at(ZERO_LOG_ODDS, zero)])[..., 0].T
        if self.fair:
            return Habits(0 * eager, 0 * fake, size, normalised(odds))
        eagerness = LEAST_EAGER + np.exp(_at(self.log_eagerness, eager.clip(-4, 4)))
        fake_share = sigmoid(_at(self.fake_log_odds, fake)).clip(max=MOST_FAKES)
        return Habits(eagerness, fake_share, size, normalised(odds))


def _at(prior: tuple[float, float], normals: Array) -> Array:
    return np.asarray(prior[0] + prior[1] * normals)


def cell_ranks(below: Array) -> Array:
    """The middle rank of each cell, in standard deviations."""
    return deviate((below[..., :-1] + below[..., 1:]) / 2)


def submitting(ranks: Array, habits: Habits, count: int) -> Array:
    """The chance of submitting at each rank, such that about `count` of the class do."""
    turnout = np.minimum(max(count, 1) / habits.size, 0.999)
    # Averaging over ranks flattens the log-odds by about this factor.
    base = np.log(turnout / (1 - turnout)) * np.sqrt(1 + 0.35 * habits.eagerness**2)
    return sigmoid(base + habits.eagerness * ranks)


def jokes(mix: Array, grid: Grid, spec: ExamSpec) -> Array:
    """Each cell's share of the false scores, for each row of `Habits.joke_mix`."""
    kinds = np.array([grid.even, 0 * grid.even, 0 * grid.even])
    np.add.at(kinds[1], grid.cell(np.array([spec.max_score, spec.ceiling])), 0.5)
    kinds[2, 0] = 1
    return np.asarray(mix @ kinds)


def seen_honestly(shares: Array, chances: Array, grid: Grid) -> Array:
    """Each cell's share of the honest submissions, from its share of the class."""
    return np.asarray(normalised(shares * chances) + STRAY * grid.even)


def with_fakes(honest: Array, fake_share: Array, false: Array) -> Array:
    return np.asarray(honest + fake_share * (false - honest))


def log_likelihood(seen: Array, tally: Tally) -> Array:
    """log P(scores | particle), where `seen` is each cell's share of all submissions."""
    return np.asarray(np.log(seen @ tally.chances) @ tally.counts * trust(float(tally.counts.sum())))


def trust(count: float) -> float:
    """What one of `count` scores is worth. However many there are, they can't pin down a smooth curve
    more closely than a real class follows one."""
    return ROUGHNESS / (ROUGHNESS + count)
