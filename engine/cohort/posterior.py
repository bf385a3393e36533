"""The default model's posterior: a few hundred weighted classes, from which every figure is read."""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

import numpy as np
from scipy.special import ndtr

from engine.cohort.announced import Announced
from engine.cohort.arrays import Array, hat_weights, moments, normalised, quantiles, resample, stepped_range
from engine.cohort.classes import Classes
from engine.cohort.conflict import has_conflict
from engine.cohort.curve import densities, summarise
from engine.cohort.habits import trust
from engine.cohort.history import MOST_EXAMS
from engine.cohort.model import CohortModel
from engine.evidence import Evidence, FactKind, Observation, Slip, fact_value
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

CLASSES = 256
# The median of a few hundred classes jitters as a what-if moves. The mean of these quantiles doesn't.
MIDDLE = np.linspace(0.38, 0.62, 25).tolist()


def fit(evidence: Evidence) -> "CohortPosterior":
    model = CohortModel.of(evidence)
    if has_conflict(model):
        return _either_way(evidence)
    particles, sample_size = model.draw(CLASSES)
    classes, silent = model.classes(particles)
    honest, seen = model.submissions(particles)
    return CohortPosterior(
        model,
        model.scores,
        classes,
        densities(classes),
        silent,
        np.full(CLASSES, 1 / CLASSES),
        seen,
        head_starts=(normalised(honest) - particles.shares) @ model.start.grid.points,
        joke_shifts=model.joke_shifts(honest, seen),
        fake_shares=model.habits_prior.habits(particles.habits).fake_share[:, 0],
        effective_sample_size=sample_size,
    )


def _either_way(evidence: Evidence) -> "CohortPosterior":
    """Where the facts and the scores can't both be right, a third of the classes follow the facts alone.

    The rest follow the scores, since the reader's own is probably on the same footing as those.
    """
    by_scores, by_facts = fit(replace(evidence, facts=())), fit(Evidence(evidence.spec, facts=evidence.facts))
    seating, scores = by_scores.classes.seating, by_scores.classes.scores.copy()
    scores[1::3] = by_facts.quantiles((seating.seats - 0.5) / seating.size)[1::3]
    classes = by_scores.classes.holding(scores)
    return replace(by_scores, classes=classes, densities=densities(classes), conflict=evidence)


@dataclass(frozen=True, eq=False)
class CohortPosterior:
    model: CohortModel
    scores: Array  # the submissions, with the reader's own once it is included
    classes: Classes
    densities: Array
    silent: Array  # in each class, the listed seat of somebody who hasn't submitted
    weights: Array  # of the classes
    seen: Array  # for each class, each cell's share of the submissions
    head_starts: Array
    joke_shifts: Array
    fake_shares: Array
    effective_sample_size: float
    conflict: Evidence | None = None  # all of the evidence, where the model can't explain it together
    has_own: bool = False

    def including(self, own: Observation, instead_of: Observation | None = None) -> "CohortPosterior":
        """A score only reweights the classes. A slip says too much for that, and is fitted afresh."""
        evidence = self.conflict or self.model.evidence
        if own.top is not None:
            slips = [slip for slip in evidence.poll.slips if tuple(slip) != instead_of]
            poll = replace(evidence.poll, slips=tuple(slips))
            refit = fit(replace(evidence, poll=poll, own_slip=Slip(own.score, own.top)))
            return refit.including(Observation(own.score), instead_of)
        leaving, scores = self.silent, self.scores
        if instead_of is not None:
            # Whoever is near the blurred copy stands for it. The noise differs between classes.
            copy = instead_of.score + evidence.poll.blur * np.resize([0, -1, 1, -0.4, 0.4], len(leaving))
            leaving = abs(self.classes.scores - copy[:, None]).argmin(axis=1)
            scores = np.delete(scores, abs(scores - instead_of.score).argmin())
        return replace(
            self,
            scores=np.append(scores, own.score),
            # A slip has already given the reader a seat.
            classes=self.classes if evidence.own_slip else self.classes.swapping(leaving, own.score),
            weights=self._reweighted(own, instead_of),
            has_own=True,
        )

    def _reweighted(self, own: Observation, instead_of: Observation | None) -> Array:
        """posterior ∝ prior × likelihood, with the likelihood of the blurred copy divided out."""
        grid, blur = self.model.start.grid, self.model.evidence.poll.blur
        # Read smoothly between cells, or an answer could worsen where a better score enters the next.
        inner = slice(1, -1) if grid.inner_cells else slice(None)
        likelihood = (self.seen[:, inner] @ hat_weights(np.array([own.score]), grid.points[inner]))[:, 0]
        if instead_of is not None:
            likelihood = likelihood / (self.seen @ grid.chances(instead_of.score, blur))
        weights = self.weights * likelihood ** trust(len(self.model.scores))
        return np.asarray(weights / weights.sum())

    @property
    def announced(self) -> Announced:
        return self.model.announced

    @cached_property
    def estimate(self) -> Estimate:
        announced, weights = self.announced, self.weights
        means, sds = self.classes.mean_and_sd()
        if announced.mean is None:
            belief = Belief(*moments(means, weights))
            low, high = quantiles(means[None], weights, (0.05, 0.95))[0].tolist()
            mean = Range(belief.mean, min(low, belief.mean), max(high, belief.mean))
        else:
            belief, mean = Belief(announced.mean, 0.0), Range.exactly(announced.mean)
        evidence, count = self.model.evidence, len(self.scores)
        is_biased = count and not evidence.fair_sample
        update = Update(
            self.model.shape_prior.belief if count or evidence.facts else belief,
            belief,
            head_start=float(weights @ self.head_starts) if is_biased else 0.0,
            joke_shift=float(weights @ self.joke_shifts),
            fake_share=float(weights @ self.fake_shares) if count else 0.0,
            facts=len(evidence.facts),
            slips=len(evidence.poll.slips) + bool(evidence.own_slip),
            past_exams=len(evidence.history[-MOST_EXAMS:]),
            last_grades=0 if evidence.fair_sample else evidence.recall.count,
            conflict=self.conflict is not None,
        )
        sample_mean = fmean(self.scores.tolist()) if count else None
        sd = float(weights @ sds) if announced.sd is None else announced.sd
        curve = summarise(self.densities, weights, announced.spec.ceiling)
        return Estimate(Method.DEFAULT, count, sample_mean, mean, sd, self._cuts(), curve, update)

    def standing(self, score: float) -> Standing:
        spec, seating = self.announced.spec, self.classes.seating
        size, half = seating.size, seating.grid.step / 2
        below, up_to = self.classes.seats_of(np.array([score - half, score + half])).T
        top = 100 * (size + 0.5 - ((below + up_to) / 2).clip(1, size)) / size
        place = (size + 1 - np.floor(up_to)).clip(max=size)
        tops, places = quantiles(np.array([top, place]), self.weights, (0.5, 0.05, 0.95, *MIDDLE)).tolist()
        top_percent = Range(min(max(fmean(tops[3:]), tops[1]), tops[2]), *tops[1:3])
        rank = Range(*places[:3]) if spec.size else None
        return Standing(score, top_percent, rank, self._grades(score), self._face_value(score))

    def quantiles(self, levels: Floats) -> Floats:
        classes, weights = self.classes, self.weights
        scores = classes.at(np.ceil(np.asarray(levels) * classes.seating.size - TOLERANCE))
        chosen = resample(weights, len(weights), classes.scores @ classes.seating.shares)
        return classes.seating.marked(scores[chosen])

    def _face_value(self, score: float) -> float | None:
        """The top percent among the submissions. Blurred ones are smoothed, so it steps at none of them."""
        if not len(self.scores):
            return None
        gaps, blur = self.scores - score, self.model.evidence.poll.blur
        above = float((ndtr(gaps / blur) if blur else np.heaviside(gaps, 0.5)).sum())
        is_among = self.has_own or (not blur and 0 in gaps)
        return 100 * (above / len(gaps) if is_among else (above + 0.5) / (len(gaps) + 1))

    @cached_property
    def _lowest_scores(self) -> Array:
        """For each grade but the last (row) and each class, the lowest score that earns it or better."""
        spec, announced = self.announced.spec, self.announced
        if not spec.scale.is_by_rank:
            told = zip((announced.mean, announced.sd), self.classes.mean_and_sd(), strict=True)
            lowest = spec.scale.thresholds(*(own if said is None else said + 0 * own for said, own in told))
            return np.where(lowest > spec.ceiling, np.inf, lowest.clip(0))
        lowest = self.classes.lowest_scores(spec.scale)
        least = fact_value(announced.ranked, FactKind.LOWEST)
        highest = fact_value(announced.ranked, FactKind.HIGHEST)
        highest = np.inf if highest is None else highest
        lowest = np.where(lowest < np.inf, lowest.clip(least, highest), np.inf)
        stated = [
            (spec.scale.labels.index(fact.grade), fact.value) for fact in announced.ranked if fact.grade
        ]
        for grade, value in stated:
            # A stated cut belongs to its own grade, so the better ones must start above it.
            above = min(value + spec.step, spec.ceiling, highest)
            lowest[:grade] = lowest[:grade].clip(above if above > value else np.inf)
            lowest[grade:] = lowest[grade:].clip(max=value)
        for grade, value in stated:
            lowest[grade] = value
        return np.minimum.accumulate(lowest)

    def _cuts(self) -> tuple[Cut, ...]:
        scale = self.announced.spec.scale
        if scale.is_absolute:
            return absolute_cuts(scale)
        lowest, weights = self._lowest_scores, self.weights
        ranges = stepped_range(lowest, weights)
        # A grade is empty if, in the middle class, it starts no lower than the grade above.
        taken = ranges[:, 0] < np.append(np.inf, ranges[:-1, 0])
        ranges = ranges.clip(max=lowest.max(where=np.isfinite(lowest), initial=0)).round(6)
        return tuple(
            Cut(label, Range(*scores) if is_taken else None)
            for label, scores, is_taken in zip(scale.labels, ranges.tolist(), taken, strict=False)
        )

    def _grades(self, score: float) -> dict[str, float]:
        scale = self.announced.spec.scale
        if scale.is_absolute:
            return certain_grade(scale, int(scale.grade_of_score(score)))
        grades = (score + 1e-7 < self._lowest_scores).sum(axis=0)
        # In a small class the last grades have no seats, so even the last student does better.
        if scale.is_by_rank:
            size = self.classes.seating.size
            grades = np.minimum(grades, (scale.seats(size) < size).sum())
        chances = np.bincount(grades, self.weights, len(scale.labels))
        return dict(zip(scale.labels, (chances / chances.sum()).tolist(), strict=True))
