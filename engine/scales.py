"""Grading scales, with the official rules for rounding seats and settling ties."""

from dataclasses import dataclass
from enum import StrEnum
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.errors import N_

# Keeps a product that is whole on paper, such as 1000 × 0.7%, from rounding the wrong way.
TOLERANCE = 1e-9


class Rule(StrEnum):
    """How seats are rounded and ties are settled."""

    SCHOOL = "school"  # seats round half up; a tie across a boundary goes by its middle rank
    NATIONAL = "national"  # seats round up, and every tie goes up
    CAPPED = "capped"  # seats round down, and a tie that would break a cap goes down
    ABSOLUTE = "absolute"  # thresholds in points, whatever the others scored
    MEAN = "mean"  # thresholds in standard deviations from the class mean
    PERCENTILE = "percentile"  # landmarks and no grades; seats and ties as in NATIONAL


@dataclass(frozen=True)
class Scale:
    """Grades, best first, and the boundary below each but the last.

    A boundary is a cumulative percentage of the class, unless the rule says that it is a threshold.
    """

    rule: Rule
    labels: tuple[str, ...]
    bounds: tuple[float, ...]

    @property
    def is_absolute(self) -> bool:
        return self.rule is Rule.ABSOLUTE

    @property
    def is_by_rank(self) -> bool:
        return self.rule not in (Rule.ABSOLUTE, Rule.MEAN)

    @property
    def has_grades(self) -> bool:
        return self.rule is not Rule.PERCENTILE

    @property
    def has_seats(self) -> bool:
        """Whether it has grades, each for a known share of the class."""
        return self.is_by_rank and self.has_grades

    @property
    def has_achievement(self) -> bool:
        """A Korean report card gives 성취도 beside the rank grade."""
        return self.rule is Rule.SCHOOL

    @property
    def shares(self) -> tuple[float, ...]:
        """The percentage above each boundary. For a curve on the mean, that is if the class is a bell."""
        return self.bounds if self.is_by_rank else tuple(100 * NormalDist().cdf(-z) for z in self.bounds)

    def thresholds(self, mean: ArrayLike, sd: ArrayLike) -> NDArray[np.float64]:
        """Of a curve on the mean, along a new first axis."""
        return np.asarray(np.round(np.add(mean, np.multiply.outer(self.bounds, sd)), 2))

    def quotas(self, size: ArrayLike) -> NDArray[np.float64]:
        """Size × share for each boundary, along a new last axis."""
        return np.asarray(np.multiply.outer(size, self.bounds) / 100)

    def seats(self, size: ArrayLike) -> NDArray[np.int64]:
        """The cumulative seats at each boundary, along a new last axis."""
        quotas = self.quotas(size)
        if self.rule in (Rule.NATIONAL, Rule.PERCENTILE):
            return np.ceil(quotas - TOLERANCE).astype(np.int64)
        return np.floor(quotas + (0.5 if self.rule is Rule.SCHOOL else 0) + TOLERANCE).astype(np.int64)

    def normal_scores(self) -> list[float]:
        """For each grade of a rank scale, its students' average standing, in standard deviations."""
        normal, shares = NormalDist(), np.diff([0, *self.bounds, 100]) / 100
        density = [0, *(normal.pdf(normal.inv_cdf(bound / 100)) for bound in self.bounds), 0]
        return [float(score) for score in np.diff(density) / shares]

    def grade_of_rank(self, rank: ArrayLike, ties: ArrayLike, size: ArrayLike) -> NDArray[np.int64]:
        """The index of the grade earned at `rank(ties)`; `ties` includes oneself. Arguments broadcast."""
        first = np.asarray(rank)[..., None]
        last = first + np.asarray(ties)[..., None] - 1
        seats = self.seats(size)
        if self.rule in (Rule.NATIONAL, Rule.PERCENTILE):
            inside = first <= seats
        elif self.rule is Rule.CAPPED:
            inside = last <= seats
        else:
            middle_inside = (first + last) / 2 <= self.quotas(size) + TOLERANCE
            inside = (last <= seats) | ((first <= seats) & middle_inside)
        return np.asarray((~inside).sum(axis=-1))

    def grade_of_score(self, score: ArrayLike) -> NDArray[np.int64]:
        """The index of the grade that a score earns on an absolute scale."""
        return np.asarray((np.asarray(score)[..., None] < np.array(self.bounds) - TOLERANCE).sum(axis=-1))


def numbered(rule: Rule, *bounds: float) -> Scale:
    return Scale(rule, tuple(str(grade) for grade in range(1, len(bounds) + 2)), bounds)


NINE_GRADE = numbered(Rule.SCHOOL, 4, 11, 23, 40, 60, 77, 89, 96)
FIVE_GRADE = numbered(Rule.SCHOOL, 10, 34, 66, 90)
CSAT = numbered(Rule.NATIONAL, *NINE_GRADE.bounds)
UNGRADED = {FIVE_GRADE: 5, NINE_GRADE: 13}  # with this many takers or fewer, a school may give no rank grade
LANDMARKS = N_("top 10%"), N_("upper quartile"), N_("median"), N_("lower quartile"), N_("the rest")
PERCENTILES = Scale(Rule.PERCENTILE, LANDMARKS, (10, 25, 50, 75))
ENGLISH = numbered(Rule.ABSOLUTE, 90, 80, 70, 60, 50, 40, 30, 20)
HISTORY = numbered(Rule.ABSOLUTE, 40, 35, 30, 25, 20, 15, 10, 5)


def achievement(max_score: float) -> Scale:
    """성취도 A to E."""
    return Scale(Rule.ABSOLUTE, tuple("ABCDE"), tuple(max_score * share / 100 for share in (90, 80, 70, 60)))
