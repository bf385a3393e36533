"""The default model's answers, read off a few hundred weighted versions of the class."""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import Self

import numpy as np

from engine.cohort.arrays import Array, moments, quantiles, resample, stepped_range
from engine.cohort.clues import Clues, Pins
from engine.cohort.curve import densities, summarise
from engine.cohort.panel import FaceValue, Panel, ScoresOnly
from engine.cohort.pinning import OWN, pin_slips
from engine.cohort.rosters import Rosters
from engine.evidence import FactKind, Observation
from engine.results import (
    Belief,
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
from engine.scales import TOLERANCE

# The median of a few hundred versions jitters as a what-if moves. The mean of these quantiles doesn't.
MIDDLE = np.linspace(0.38, 0.62, 25).tolist()


@dataclass(frozen=True, eq=False)
class Cohort:
    clues: Clues
    count: int
    total: float
    rosters: Rosters
    densities: Array
    silent: Array  # in each version, the listed seat of somebody who hasn't submitted
    panel: Panel  # the candidate behind each version, and its weight
    head_starts: Array
    fake_shares: Array
    scores_only: ScoresOnly | None  # None without facts or slips, when it is the posterior itself
    face_value: FaceValue | None  # None for a fair sample, likewise
    prior: Belief
    facts: int
    slips: int
    past_exams: int

    def including(self, own: Observation, instead_of: Observation | None = None) -> Self:
        panel, rosters, curves = self.panel.including(own, instead_of), self.rosters, self.densities
        scores_only = self.scores_only and self.scores_only.including(own, instead_of)
        leaving = self.silent
        if instead_of is not None:
            # Whoever is near the blurred copy stands for it. The noise differs between versions.
            copy = instead_of.score + self.clues.blur * np.resize([0, -1, 1, -0.4, 0.4], len(leaving))
            leaving = abs(rosters.scores - copy[:, None]).argmin(axis=1)
        rosters = rosters.swapping(leaving, own.score)
        if own.top is not None:
            if scores_only is None:
                scores_only = ScoresOnly(**vars(panel), means=rosters.mean_and_sd()[0], variance=0.0)
            pin = Pins(np.array([own.score]), np.array([1 - own.top]), np.zeros(1))
            rosters = pin_slips(rosters, pin, panel.weights, OWN)
            curves = densities(rosters)
        old = instead_of or Observation(0.0)
        return replace(
            self,
            count=self.count + (instead_of is None),
            total=self.total + own.score - old.score,
            rosters=rosters,
            densities=curves,
            panel=panel,
            scores_only=scores_only,
            face_value=self.face_value and self.face_value.including(own, instead_of),
            slips=self.slips + (own.top is not None and old.top is None),
        )

    @cached_property
    def estimate(self) -> Estimate:
        clues, weights = self.clues, self.panel.weights
        means, sds = self.rosters.mean_and_sd()
        if clues.mean is None:
            belief = Belief(*moments(means, weights))
            low, high = quantiles(means[None], weights, (0.05, 0.95))[0].tolist()
            mean = Range(belief.mean, min(low, belief.mean), max(high, belief.mean))
        else:
            belief, mean = Belief(clues.mean, 0.0), Range.exactly(clues.mean)
        after_scores = self.scores_only.belief() if self.scores_only else belief
        prior = self.prior if self.count or self.scores_only else belief
        update = Update(
            prior,
            after_scores if self.count else prior,
            belief,
            head_start=float(weights @ self.head_starts) if self.count else 0.0,
            fake_share=float(weights @ self.fake_shares) if self.count else 0.0,
            facts=self.facts,
            slips=self.slips,
            past_exams=self.past_exams,
        )
        sample_mean = self.total / self.count if self.count else None
        sd = float(weights @ sds) if clues.sd is None else clues.sd
        curve = summarise(self.densities, weights, clues.spec.ceiling)
        return Estimate(Method.DEFAULT, self.count, sample_mean, mean, sd, self._cuts(), curve, update)

    def standing(self, score: float) -> Standing:
        spec, seating = self.clues.spec, self.rosters.seating
        size, half = seating.size, seating.grid.step / 2
        below, up_to = self.rosters.seat_of.at(np.array([score - half, score + half])).T
        top = 100 * (size + 0.5 - ((below + up_to) / 2).clip(1, size)) / size
        place = (size + 1 - np.floor(up_to)).clip(max=size)
        tops, places = quantiles(
            np.array([top, place]), self.panel.weights, (0.5, 0.05, 0.95, *MIDDLE)
        ).tolist()
        top_percent = Range(min(max(fmean(tops[3:]), tops[1]), tops[2]), *tops[1:3])
        face_value = self.face_value.top_percent(score, size) if self.face_value else top_percent.estimate
        rank = Range(*places[:3]) if spec.size else None
        return Standing(score, top_percent, rank, self._grades(score), face_value if self.count else None)

    def quantiles(self, levels: Floats) -> Floats:
        rosters, weights = self.rosters, self.panel.weights
        scores = rosters.at(np.ceil(np.asarray(levels) * rosters.seating.size - TOLERANCE))
        chosen = resample(weights, len(weights), rosters.scores @ rosters.seating.shares)
        return rosters.seating.marked(scores[chosen])

    @cached_property
    def _lowest_scores(self) -> Array:
        """For each grade but the last (row) and each version, the lowest score that earns it or better."""
        spec = self.clues.spec
        lowest = self.rosters.lowest_scores(spec.scale)
        highest = min((f.value for f in self.clues.pinned if f.kind is FactKind.HIGHEST), default=np.inf)
        stated = [(spec.scale.labels.index(f.grade), f.value) for f in self.clues.pinned if f.grade]
        if highest < np.inf:
            lowest = np.where(lowest < np.inf, lowest.clip(max=highest), np.inf)
        for grade, value in stated:
            # A stated cut belongs to its own grade, so the better ones must start above it.
            above = min(value + spec.step, spec.ceiling, highest)
            lowest[:grade] = lowest[:grade].clip(above if above > value else np.inf)
            lowest[grade:] = lowest[grade:].clip(max=value)
        for grade, value in stated:
            lowest[grade] = value
        return np.minimum.accumulate(lowest)

    def _cuts(self) -> tuple[Cut, ...]:
        scale = self.clues.spec.scale
        if scale.is_absolute:
            return absolute_cuts(scale)
        lowest, weights = self._lowest_scores, self.panel.weights
        ranges = stepped_range(lowest, weights)
        # A grade is empty if, in the middle version, it starts no lower than the grade above.
        taken = ranges[:, 0] < np.append(np.inf, ranges[:-1, 0])
        ranges = ranges.clip(max=lowest.max(where=np.isfinite(lowest), initial=0)).round(6)
        return tuple(
            Cut(label, Range(*scores) if is_taken else None)
            for label, scores, is_taken in zip(scale.labels, ranges.tolist(), taken, strict=False)
        )

    def _grades(self, score: float) -> dict[str, float]:
        scale = self.clues.spec.scale
        if scale.is_absolute:
            return certain_grade(scale, int(scale.grade_of_score(score)))
        grades = (score + 1e-7 < self._lowest_scores).sum(axis=0)
        # In a small class the last grades have no seats, so even the last student does better.
        size = self.rosters.seating.size
        grades = np.minimum(grades, (scale.seats(size) < size).sum())
        chances = np.bincount(grades, self.panel.weights, len(scale.labels))
        return dict(zip(scale.labels, (chances / chances.sum()).tolist(), strict=True))
