"""What is known before this exam's scores: the server's earlier exams, and the organiser's expectation."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from engine.cohort import habits, shapes
from engine.cohort.arrays import TINY, Array, hat_weights, moments, resample, sigmoid, to_weights
from engine.cohort.habits import HabitsPrior
from engine.cohort.particles import Particles, Start, start_for
from engine.cohort.prior import SIZE
from engine.cohort.sampler import Mixture
from engine.evidence import Evidence, ExamSpec, Expectation, Fact, FactKind, PastExam, Poll, fact_value
from engine.results import Belief

MOST_EXAMS = 6
FADING = 0.75  # an exam's likeness to this one, relative to the exam after it
OTHER_MAXIMUM = 0.15  # and the likeness of one with another maximum, which is probably another sort of test
# How far one server's exams usually differ, until its own show otherwise.
MEAN_DRIFT, LOG_SD_DRIFT, EAGERNESS_DRIFT = 0.1, 0.17, 0.2
EXPECTED_MEAN_SD = 0.1  # for an organiser who doesn't say how sure

# The axes of `PastExam.habits_fit`, which is stored.
EAGERNESSES = np.linspace(-0.6, 2.4, 13, dtype=np.float32)
FAKE_LOG_ODDS = np.linspace(-5.5, 0.5, 7, dtype=np.float32)
LOOKALIKES = 16  # shapes tried for each earlier exam


def summarise(spec: ExamSpec, poll: Poll, facts: tuple[Fact, ...]) -> PastExam:
    """`facts` include the official mean."""
    mean, sd = ((fact_value(facts, kind) or 0.0) / spec.ceiling for kind in (FactKind.MEAN, FactKind.SD))
    fit = _habits_fit(spec, poll, mean, sd).round(3).tolist() if poll.scores else []
    return PastExam(spec.max_score, mean, sd, tuple(map(tuple, fit)))


def learn_habits(habits_prior: HabitsPrior, exams: list[PastExam]) -> HabitsPrior:
    """An official mean beside the submissions shows how eager this server is, and how many joke."""
    polled = [exam.habits_fit for exam in exams if exam.habits_fit]
    if habits_prior.fair or not polled:
        return habits_prior
    logs = np.linspace(-2.5, 1.0, 36)  # of the eagerness's excess over the least
    fit = hat_weights(habits.LEAST_EAGER + np.exp(logs), EAGERNESSES).T @ np.sum(polled, axis=0)
    log_prior = _log_normal(logs[:, None], *habits_prior.log_eagerness) + _log_normal(
        FAKE_LOG_ODDS, *habits_prior.fake_log_odds
    )
    weights = to_weights(log_prior + fit)
    eagerness, doubt = moments(logs, weights.sum(axis=1))
    fakes, fakes_doubt = moments(FAKE_LOG_ODDS, weights.sum(axis=0))
    return replace(
        habits_prior,
        log_eagerness=(eagerness, float(np.hypot(doubt, EAGERNESS_DRIFT / 2 / np.exp(eagerness)))),
        fake_log_odds=(fakes, float(np.hypot(fakes_doubt, 0.3))),
    )


def _habits_fit(spec: ExamSpec, poll: Poll, mean: float, sd: float) -> Array:
    """log P(its scores | eagerness, fakes), averaged over shapes that have its official mean and sd."""
    grid, _, first, _ = start_for(spec)
    count = len(poll.scores)
    nearness = _log_normal(first.mean, mean, 0.03)
    if sd:
        nearness += _log_normal(first.sd, sd, 0.02)
    near = resample(to_weights(nearness), LOOKALIKES, first.sd)
    stretch = sd / first.sd[near, None] if sd else 1
    below = shapes.shares_below(
        mean + stretch * (shapes.curves(first.points[near], grid.extra_share) - first.mean[near, None]), grid
    )

    usual = HabitsPrior.of(Evidence(spec, poll)).habits(np.zeros((1, habits.HABITS_SIZE), np.float32))
    tried = usual._replace(
        eagerness=EAGERNESSES[:, None, None], fake_share=sigmoid(FAKE_LOG_ODDS)[:, None, None]
    )
    honest = habits.seen_honestly(
        np.diff(below), habits.submitting(habits.cell_ranks(below), tried, count), grid
    )
    seen = habits.with_fakes(honest[:, None], tried.fake_share, habits.jokes(usual.joke_mix, grid, spec))
    fit = to_weights(habits.log_likelihood(seen, grid.tally(np.array(poll.scores), poll.blur)))
    drift = np.exp(_log_normal(EAGERNESSES[:, None], EAGERNESSES, EAGERNESS_DRIFT))
    fit = drift / drift.sum(axis=1, keepdims=True) @ fit.mean(axis=-1)
    return np.asarray(np.log(fit + 1e-3 * fit.max()))  # one odd exam can't rule anything out


def _alike(exams: list[PastExam], spec: ExamSpec) -> Array:
    """How much each earlier exam says about this one's mean and spread."""
    same = [1.0 if exam.max_score == spec.max_score else OTHER_MAXIMUM for exam in exams]
    return np.asarray(FADING ** np.arange(len(exams))[::-1] * same)


def _log_normal(value: Array, mean: Array | float, sd: float) -> Array:
    return np.asarray(-0.5 * ((value - mean) / sd) ** 2)


class StudentT(NamedTuple):
    """A pull towards what earlier exams were like. Student's t, since now and then one is very different."""

    centre: float = 0.0
    width: float = np.inf
    freedom: float = 1.0

    @classmethod
    def of(cls, earlier: Array, weights: Array, usual_drift: float) -> Self:
        if not len(earlier):
            return cls()
        centre, drift = moments(earlier, weights / weights.sum())
        count = float(weights.sum() ** 2 / (weights @ weights))
        freedom = count + 2
        variance = (3 * usual_drift**2 + count * drift**2) / freedom
        return cls(centre, (variance * (1 + 1 / count)) ** 0.5, freedom)

    def log_fit(self, values: Array) -> Array:
        gaps = (values - self.centre) / self.width
        return np.asarray(-(self.freedom + 1) / 2 * np.log1p(gaps**2 / self.freedom))


class Replacement(NamedTuple):
    """Puts an organiser's normal prior in place of the usual one, which is divided out."""

    centre: float
    width: float
    usual: tuple[float, float]

    @classmethod
    def of(cls, values: Array, others: Array, mean: float | None, sd: float) -> Self:
        """`others` is the log of whatever else weighs on these values."""
        usual = moments(values, to_weights(others))
        mean = usual[0] if mean is None else mean
        swap = cls(mean, sd, usual)
        for _ in range(4):  # the usual prior isn't quite normal, so the swap needs correcting
            got, got_sd = moments(values, to_weights(others + swap.log_fit(values)))
            centre = swap.centre + float(np.clip(mean - got, -sd, sd))
            swap = cls(centre, swap.width * float(np.clip(sd / (got_sd + TINY), 0.9, 1.1)), usual)
        return swap

    def log_fit(self, values: Array) -> Array:
        gaps = _log_normal(values, self.centre, self.width)
        return np.asarray(gaps - _log_normal(values, *self.usual).clip(-4))


@lru_cache(maxsize=16)
def _many_means_and_sds(prior: Mixture, extra_share: float) -> tuple[Array, Array]:
    """An organiser may expect an unusual exam, which few of the first particles resemble."""
    points = prior.draw(np.random.default_rng(0).standard_normal((12_000, SIZE)))
    return shapes.mean_and_sd(shapes.curves(points, extra_share))


@dataclass(frozen=True)
class ShapePrior:
    """Multiplies the prior over shapes, by a particle's mean and standard deviation."""

    mean: StudentT | Replacement
    log_sd: StudentT | Replacement
    belief: Belief  # about the class mean, as a result

    @classmethod
    def of(cls, evidence: Evidence, exams: list[PastExam], start: Start) -> Self:
        expected, ceiling = evidence.expectation, evidence.spec.ceiling
        past_means, past_sds = np.reshape([(exam.mean, exam.sd) for exam in exams], (-1, 2)).T
        alike, told = _alike(exams, evidence.spec), past_sds > 0
        means, sds = start.particles.mean, start.particles.sd
        if expected != Expectation():
            means, sds = _many_means_and_sds(start.prior, start.grid.extra_share)
        log_sds = np.log(sds)

        log_sd: StudentT | Replacement = StudentT.of(np.log(past_sds[told]), alike[told], LOG_SD_DRIFT)
        expected_log_sd = np.log(max((expected.sd or 0) / ceiling, 0.01))
        if expected.sd:
            log_sd = Replacement.of(log_sds, 0 * sds, expected_log_sd, LOG_SD_DRIFT)
        mean: StudentT | Replacement = StudentT.of(past_means, alike, MEAN_DRIFT)
        if expected.mean is not None or expected.mean_sd:
            sure = max(expected.mean_sd / ceiling, 0.005) if expected.mean_sd else EXPECTED_MEAN_SD
            mean = Replacement.of(
                means, log_sd.log_fit(log_sds), expected.mean and expected.mean / ceiling, sure
            )
            if expected.sd:  # an unusual mean brings an unusual spread with it
                log_sd = Replacement.of(log_sds, mean.log_fit(means), expected_log_sd, LOG_SD_DRIFT)
        weights = to_weights(mean.log_fit(means) + log_sd.log_fit(log_sds))
        return cls(mean, log_sd, Belief(*moments(means * ceiling, weights)))

    def log_fit(self, particles: Particles) -> Array:
        return np.asarray(self.mean.log_fit(particles.mean) + self.log_sd.log_fit(np.log(particles.sd)))
