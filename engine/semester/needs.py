"""The score that each grade takes in what remains of a course."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import Self

import numpy as np

from engine.results import CURVE_POINTS, Floats
from engine.semester.classes import Part
from engine.semester.forecast import Forecast, earned, total_with
from engine.semester.totals import Grading, exact, score_for

EVEN, SURE = 0.5, 0.9
SAFE, OUT_OF_REACH = 0.95, 0.05  # the chance with no marks at all, and with full marks


class Verdict(StrEnum):
    SAFE = auto()
    WITHIN_REACH = auto()
    OUT_OF_REACH = auto()


@dataclass(frozen=True)
class Remaining:
    """The parts still to come, as if they were one. Where their maximums differ, scores are percentages."""

    parts: tuple[Part, ...]  # the whole course's
    out_of: float
    in_percent: bool

    @classmethod
    def of(cls, parts: Sequence[Part]) -> Self | None:
        left = [part for part in parts if part.share is None]
        if not left:
            return None
        differ = len({part.max_score for part in left}) > 1
        return cls(tuple(parts), 100.0 if differ else left[0].max_score, differ)

    @property
    def earned(self) -> Fraction:
        return earned(self.parts)

    @property
    def scores(self) -> Floats:
        return np.linspace(0, self.out_of, CURVE_POINTS)

    @property
    def lines(self) -> list[tuple[Fraction, Fraction]]:
        """Rising lines, as the total at 0 and what a point adds. The total is the highest, or `earned`.

        There is one, unless low marks can still be dropped.
        """
        bends = {bend for part in self.parts if part.series for bend in part.series.bends}
        lines = []
        for low, high in pairwise(sorted(bends | {Fraction(0), Fraction(1)})):
            start = total_with(self.parts, low)
            if slope := (total_with(self.parts, high) - start) / (high - low):
                lines.append((start - slope * low, slope / exact(self.out_of)))
        return lines

    def total(self, score: float) -> Fraction:
        return total_with(self.parts, exact(score) / exact(self.out_of))

    def scores_for(self, totals: Floats) -> Floats:
        """The least score that reaches each total."""
        scores = np.min([(totals - float(start)) / float(worth) for start, worth in self.lines], axis=0)
        return np.where(totals <= float(self.earned), 0.0, scores)


@dataclass(frozen=True, eq=False)
class Need:
    """What a grade, or a better one, takes. On a curve, a score is None where full marks fall short."""

    grade: str
    verdict: Verdict
    even: float | None  # the score for an even chance; on an absolute scale, simply the score
    sure: float | None  # for a 90% chance
    chances: Floats | None = None  # on a curve, at each of `Remaining.scores`


def exact_needs(left: Remaining, grading: Grading) -> list[Need]:
    worst, best = grading.grade(left.earned), grading.grade(left.total(left.out_of))
    needs, lines = [], left.lines
    for grade, threshold in enumerate([*grading.thresholds, Fraction(0)]):
        score = 0.0 if grade >= worst else float(min(score_for(threshold, *line) for line in lines))
        score = min(score, left.out_of) if grade >= best else score
        verdict = _verdict(grade >= worst, grade >= best)
        needs.append(Need(grading.scale.labels[grade], verdict, score, score))
    return needs


def likely_needs(left: Remaining, forecast: Forecast) -> list[Need]:
    cuts = np.pad(forecast.cuts, ((0, 0), (0, 1)), constant_values=-np.inf)  # the last grade has none
    enough = np.sort(left.scores_for(cuts), axis=0)
    needs = []
    for label, scores in zip(forecast.scale.labels, enough.T, strict=True):
        chances = np.searchsorted(scores, left.scores, side="right") / len(scores)
        even, sure = (_score_for(chance, scores, left.out_of) for chance in (EVEN, SURE))
        verdict = _verdict(chances[0] >= SAFE, chances[-1] >= OUT_OF_REACH)
        needs.append(Need(label, verdict, even, sure, chances))
    return needs


def _score_for(chance: float, enough: Floats, out_of: float) -> float | None:
    """Rounded up to about a hundredth of the maximum. More digits would be noise."""
    score = enough[ceil(chance * len(enough)) - 1]
    per_point = 1 if out_of >= 50 else 10 if out_of > 5 else 100
    return min(ceil(score * per_point) / per_point, out_of) if score <= out_of else None


def _verdict(is_safe: bool, is_possible: bool) -> Verdict:
    return Verdict.SAFE if is_safe else Verdict.WITHIN_REACH if is_possible else Verdict.OUT_OF_REACH
