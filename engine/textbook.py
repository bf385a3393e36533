"""The textbook model: scores are N(μ, σ²) with σ known, and μ has a normal prior."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.special import ndtr, ndtri

from engine.evidence import Evidence, ExamSpec, Expectation, FactKind, Observation, fact_value
from engine.results import (
    CURVE_POINTS,
    Z90,
    Belief,
    Curve,
    Cut,
    Estimate,
    Floats,
    Method,
    Range,
    Standing,
    Update,
    absolute_cuts,
    certain_grade,
)

# A middling exam, as shares of the maximum.
USUAL_MEAN, USUAL_MEAN_SD, USUAL_SD = 0.62, 0.12, 0.17
# An announced mean is rounded, so it is held to be this uncertain, in points.
ANNOUNCED_MEAN_SD = 0.03
SPREAD_OF_MEANS = ndtri((np.arange(200) + 0.5) / 200)


def data_weight(prior: Belief, sd: float, count: int = 1) -> float:
    """The share of the posterior mean that comes from the scores: σ₀² / (σ₀² + σ²/n)."""
    return count * prior.sd**2 / (count * prior.sd**2 + sd**2)


def update(prior: Belief, sample_mean: float, sd: float, count: int = 1) -> Belief:
    """Bayes' rule for a normal mean: μₙ = w·x̄ + (1 − w)·μ₀ and σₙ² = (1 − w)·σ₀²."""
    weight = data_weight(prior, sd, count)
    return Belief(weight * sample_mean + (1 - weight) * prior.mean, prior.sd * (1 - weight) ** 0.5)


def normal_density(at: Floats, mean: Floats | float, sd: float) -> Floats:
    return np.asarray(np.exp(-0.5 * ((at - mean) / sd) ** 2) / (sd * np.sqrt(2 * np.pi)))


def prior_and_sd(expectation: Expectation, max_score: float) -> tuple[Belief, float]:
    mean = USUAL_MEAN * max_score if expectation.mean is None else expectation.mean
    mean_sd = expectation.mean_sd or USUAL_MEAN_SD * max_score
    return Belief(mean, mean_sd), expectation.sd or USUAL_SD * max_score


@dataclass(frozen=True)
class Textbook:
    """The textbook posterior. Of the facts it can use only the mean and the standard deviation."""

    spec: ExamSpec
    prior: Belief
    sd: float
    count: int
    total: float
    blur: float = 0.0
    announced_mean: float | None = None
    facts: int = 0

    @classmethod
    def fit(cls, evidence: Evidence) -> Self:
        prior, sd = prior_and_sd(evidence.expectation, evidence.spec.max_score)
        mean, known_sd = (fact_value(evidence.facts, kind) for kind in (FactKind.MEAN, FactKind.SD))
        scores = evidence.poll.scores
        blur = evidence.poll.blur if scores else 0.0  # one's own score is exact
        facts = (mean is not None) + bool(known_sd)
        return cls(evidence.spec, prior, known_sd or sd, len(scores), sum(scores), blur, mean, facts)

    def including(self, own: Observation, instead_of: Observation | None = None) -> Self:
        if instead_of is None:
            return replace(self, count=self.count + 1, total=self.total + own.score)
        return replace(self, total=self.total + own.score - instead_of.score)

    @property
    def score_sd(self) -> float:
        """How far a submitted score strays from μ: the class's own spread, and the blur."""
        return float(np.hypot(self.sd, self.blur))

    @cached_property
    def after_scores(self) -> Belief:
        return update(self.prior, self.total / max(self.count, 1), self.score_sd, self.count)

    @property
    def belief(self) -> Belief:
        if self.announced_mean is None:
            return self.after_scores
        return Belief(self.announced_mean, ANNOUNCED_MEAN_SD)

    @cached_property
    def estimate(self) -> Estimate:
        scale, size = self.spec.scale, self.spec.size
        if scale.is_absolute:
            cuts = absolute_cuts(scale)
        else:
            cuts = tuple(
                Cut(label, self._score_range(cut) if has_seats else None)
                for label, cut, has_seats in zip(
                    scale.labels, self._cuts(), self._has_seats(size), strict=False
                )
            )
        sample_mean = self.total / self.count if self.count else None
        stages = Update(self.prior, self.belief, facts=self.facts)
        mean = self._score_range(self.belief.mean)
        return Estimate(Method.TEXTBOOK, self.count, sample_mean, mean, self.sd, cuts, self._curve(), stages)

    def standing(self, score: float) -> Standing:
        size = self.spec.size and max(self.spec.size, self.count)
        top = ndtr((self._means() - score) / self.sd)
        rank = Range(*np.clip(top * size + 0.5, 1, size).tolist()) if size else None
        return Standing(score, Range(*(100 * top).tolist()), rank, self._grades(score))

    def quantiles(self, levels: Floats) -> Floats:
        means = self.belief.mean + self.belief.sd * SPREAD_OF_MEANS
        return np.asarray(
            np.clip(means[:, None] + self.sd * ndtri(levels), self.spec.min_score, self.spec.ceiling)
        )

    def _means(self) -> Floats:
        """μ's estimate, low and high."""
        return np.array([0.0, -Z90, Z90], dtype=np.float64) * self.belief.sd + self.belief.mean

    def _score_range(self, score: float) -> Range:
        return Range(
            *np.clip(
                score - self.belief.mean + self._means(), self.spec.min_score, self.spec.ceiling
            ).tolist()
        )

    def _cuts(self) -> Floats:
        return np.asarray(self.belief.mean - self.sd * ndtri(np.array(self.spec.scale.shares) / 100))

    def _has_seats(self, size: int | None) -> list[bool]:
        """For every grade, the last included, whether a class of this size has a seat in it."""
        scale = self.spec.scale
        if size is None or not scale.is_by_rank:
            return [True] * len(scale.labels)
        size = max(size, self.count)
        return [bool(seats) for seats in np.diff(scale.seats(size), prepend=0, append=size)]

    def _grades(self, score: float) -> dict[str, float]:
        scale = self.spec.scale
        if scale.is_absolute:
            return certain_grade(scale, int(scale.grade_of_score(score)))
        # No cut lies above the ceiling, so full marks reach them all.
        reach = np.inf if score >= self.spec.ceiling else score
        or_better = np.append(ndtr((reach - self._cuts()) / self.belief.sd), 1.0)
        seated = np.array(self._has_seats(self.spec.size))
        or_better[np.flatnonzero(seated)[-1] :] = 1
        chances = np.diff(np.maximum.accumulate(or_better * seated), prepend=0)
        return dict(zip(scale.labels, chances.tolist(), strict=True))

    def _curve(self) -> Curve:
        scores = np.linspace(self.spec.min_score, self.spec.ceiling, CURVE_POINTS)
        middle, lowest, highest = normal_density(scores, self._means()[:, None], self.sd)
        nearest = normal_density(scores, np.clip(scores, *self._means()[1:]), self.sd)
        return Curve(scores, middle, np.minimum(lowest, highest), nearest)
