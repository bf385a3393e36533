"""Semester totals, in fractions: a float would round 28.405 the wrong way."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor
from typing import Self

from engine.scales import Scale

HALF, TENTH, HUNDREDTH = Fraction(1, 2), Fraction(1, 10), Fraction(1, 100)


def exact(number: float) -> Fraction:
    """The decimal that was typed, and not its nearest float."""
    return Fraction(str(number))


def rounded(total: Fraction) -> Fraction:
    """Half up, to two decimals."""
    return floor(total / HUNDREDTH + HALF) * HUNDREDTH


def rounded_up(number: Fraction, unit: Fraction) -> Fraction:
    return ceil(number / unit) * unit


@dataclass(frozen=True)
class Series:
    """A part made of `count` equal pieces, of which the `best` few count. Marks are shares of full marks."""

    best: int
    count: int
    marks: tuple[Fraction, ...] = ()

    def share(self, rest: Fraction) -> Fraction:
        """With this mark in each piece to come."""
        marks = sorted([*self.marks, *[rest] * (self.count - len(self.marks))], reverse=True)
        return sum(marks[: self.best], Fraction(0)) / self.best

    @property
    def bends(self) -> list[Fraction]:
        """`share` is straight between these: at each, the pieces to come push one more mark out."""
        return sorted({Fraction(0), Fraction(1), *(mark for mark in self.marks if mark < 1)})

    @property
    def is_settled(self) -> bool:
        return self.share(Fraction(0)) == self.share(Fraction(1))


@dataclass(frozen=True)
class Grading:
    """A scale for totals out of 100."""

    scale: Scale
    whole: bool = False  # the total is rounded again, to a whole number, as for 성취도

    @classmethod
    def of(cls, scale: Scale, max_score: float, *, whole: bool = False) -> Self:
        """From the scale of an exam with any maximum."""
        if scale.is_absolute:
            scale = replace(scale, bounds=tuple(round(100 * at / max_score, 6) for at in scale.bounds))
        return cls(scale, whole)

    @property
    def thresholds(self) -> list[Fraction]:
        """The lowest rounded total that earns each grade but the last, on an absolute scale."""
        bounds = map(exact, self.scale.bounds)
        return [ceil(at) - HALF if self.whole else rounded_up(at, HUNDREDTH) for at in bounds]

    def grade(self, total: Fraction) -> int:
        return sum(rounded(total) < threshold for threshold in self.thresholds)


def score_for(threshold: Fraction, earned: Fraction, worth: Fraction) -> Fraction:
    """The score that lifts `earned` to `threshold`, where each point is `worth` this much of the total.

    It is the answer on paper, rounded up to two decimals, unless the rounding of the total lets a lower
    score with one decimal through. So a score with one decimal is enough exactly if it is at least this.
    """
    on_paper = (threshold - earned) / worth
    scraping_through = on_paper - HALF * HUNDREDTH / worth
    return max(Fraction(0), min(rounded_up(on_paper, HUNDREDTH), rounded_up(scraping_through, TENTH)))
