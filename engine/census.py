"""With everyone's score known there is nothing to estimate, only rules to apply."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from engine.evidence import ExamSpec, Observation, Rank
from engine.results import (
    CURVE_POINTS,
    Belief,
    Curve,
    Cut,
    Estimate,
    Floats,
    Method,
    Posterior,
    Range,
    Standing,
    Update,
    absolute_cuts,
    certain_grade,
)
from engine.textbook import normal_density

SMOOTHING = 0.05  # the curve's kernel, as a share of the maximum


@dataclass(frozen=True)
class Census:
    """The exact answer, in the shape of a posterior."""

    spec: ExamSpec
    scores: tuple[float, ...]  # everyone's, sorted

    def including(self, own: Observation, instead_of: Observation | None = None) -> Self:
        return self  # everyone is counted already

    @cached_property
    def estimate(self) -> Estimate:
        mean, sd = float(np.mean(self.scores)), float(np.std(self.scores))
        known = Belief(mean, 0.0)
        stages = Update(known, known)
        count = len(self.scores)
        return Estimate(
            Method.EXACT, count, mean, Range.exactly(mean), sd, self._cuts(), self._curve(), stages
        )

    def has(self, score: float) -> bool:
        return bisect_left(self.scores, score) < bisect_right(self.scores, score)

    def rank(self, score: float) -> Rank:
        """A score that nobody has takes the place of the next one down."""
        size, up_to = len(self.scores), bisect_right(self.scores, score)
        ties = up_to - bisect_left(self.scores, score)
        return Rank(min(size - up_to + 1, size), max(ties, 1), size)

    def standing(self, score: float) -> Standing:
        at_or_below = bisect_left(self.scores, score) + bisect_right(self.scores, score)
        top = Range.exactly(100 - 50 * at_or_below / len(self.scores))
        return Standing(score, top, Range.exactly(self.rank(score).place), self.grades(score))

    def grades(self, score: float) -> dict[str, float]:
        """Read off the cuts, so that it agrees with them for a score that nobody has too."""
        cuts = self.estimate.cuts
        reached = (grade for grade, cut in enumerate(cuts) if cut.score and score >= cut.score.estimate)
        return certain_grade(self.spec.scale, next(reached, len(cuts)))

    def quantiles(self, levels: Floats) -> Floats:
        return np.quantile(self.scores, levels, method="inverted_cdf")[None]

    def _cuts(self) -> tuple[Cut, ...]:
        scale, size = self.spec.scale, len(self.scores)
        if scale.is_absolute:
            return absolute_cuts(scale)
        if not scale.is_by_rank:
            floors = scale.thresholds(np.mean(self.scores), np.std(self.scores)).clip(self.spec.min_score)
            return tuple(
                Cut(label, Range.exactly(at) if at <= self.spec.ceiling else None)
                for label, at in zip(scale.labels, floors.tolist(), strict=False)
            )
        values, ties = np.unique(self.scores, return_counts=True)
        grades = scale.grade_of_rank(size - ties.cumsum() + 1, ties, size)
        return tuple(
            Cut(label, Range.exactly(float(values[grades == grade][0])) if grade in grades else None)
            for grade, label in enumerate(scale.labels[:-1])
        )

    def _curve(self) -> Curve:
        floor, ceiling = self.spec.min_score, self.spec.ceiling
        at = np.linspace(floor, ceiling, CURVE_POINTS)
        counts, edges = np.histogram(self.scores, 4 * CURVE_POINTS, (floor, ceiling))
        middles = (edges[:-1] + edges[1:]) / 2
        # Mirrored at both ends, so that no share of the class leaks past them.
        mirrored = np.concatenate([2 * floor - middles, middles, 2 * ceiling - middles])
        kernels = normal_density(at[:, None], mirrored, SMOOTHING * self.spec.max_score)
        density = kernels @ np.tile(counts, 3) / len(self.scores)
        return Curve(at, density, density, density)


@dataclass(frozen=True)
class Official:
    """An imported official list: exact cuts, while the curve and what-ifs come from its blurred copy."""

    exact: Census
    smooth: Posterior

    @cached_property
    def estimate(self) -> Estimate:
        curve = self.smooth.estimate.curve
        return replace(self.exact.estimate, curve=replace(curve, low=curve.density, high=curve.density))

    def standing(self, score: float) -> Standing:
        """The grade comes from the cuts, which everyone sees, so it tells nothing more."""
        return replace(self.smooth.standing(score), grades=self.exact.grades(score), face_value_top=None)

    def including(self, own: Observation, instead_of: Observation | None = None) -> Self:
        return self  # everyone is on the list already

    def quantiles(self, levels: Floats) -> Floats:
        return self.smooth.quantiles(levels)
