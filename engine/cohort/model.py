"""The generative model, given one exam's evidence:

    log posterior = log prior + shape_prior + scores + recall + announced

A class is a sample from a particle's curve. Its students submit or joke by the particle's habits, and what
they submit is blurred. Facts and slips describe the class itself.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.cohort import classmates, habits, history, recall, sampler
from engine.cohort.announced import Announced
from engine.cohort.arrays import Array, effective_sample_size, normalised, resample
from engine.cohort.classes import Classes
from engine.cohort.conditioning import condition, seating_for
from engine.cohort.grid import FINE, MEDIUM, Grid, Tally
from engine.cohort.habits import HabitsPrior
from engine.cohort.history import ShapePrior
from engine.cohort.particles import Particles, Start, start_for
from engine.evidence import Evidence, ExamSpec

NOMINAL_SIZE = 200  # a class of unknown size is listed as if it had this many, or twice its submissions


@dataclass(frozen=True, eq=False)
class CohortModel:
    evidence: Evidence
    scores: Array
    tally: Tally
    announced: Announced
    habits_prior: HabitsPrior
    shape_prior: ShapePrior

    @classmethod
    def of(cls, evidence: Evidence) -> "CohortModel":
        start, scores = start_for(evidence.spec), np.array(evidence.poll.scores)
        past = list(evidence.history[-history.MOST_EXAMS :])
        return cls(
            evidence,
            scores,
            start.grid.tally(scores, evidence.poll.blur),
            Announced.of(evidence),
            history.learn_habits(HabitsPrior.of(evidence), past),
            ShapePrior.of(evidence, past, start),
        )

    @property
    def start(self) -> Start:
        """Looked up and not held, since it is large and exams share it."""
        return start_for(self.evidence.spec)

    def submissions(self, particles: Particles) -> tuple[Array, Array]:
        """Each cell's share of all the submissions: the honest ones, and those with the jokes."""
        grid = self.start.grid
        if self.habits_prior.fair:
            return (fair := particles.shares + habits.STRAY * grid.even), fair
        drawn = self.habits_prior.habits(particles.habits)
        chances = habits.submitting(particles.ranks, drawn, len(self.scores))
        honest = (1 - drawn.fake_share) * habits.seen_honestly(particles.shares, chances, grid)
        return honest, honest + drawn.fake_share * habits.jokes(drawn.joke_mix, grid, self.evidence.spec)

    def joke_shifts(self, honest: Array, seen: Array) -> Array:
        """For each row of `submissions`, the points by which jokes raise the average of these very scores."""
        counts, chances = self.tally
        origins = (counts / (seen @ chances)) @ chances.T  # Bayes' rule: the cell that each score came from
        return np.asarray(
            (normalised(seen * origins) - normalised(honest * origins)) @ self.start.grid.points
        )

    def log_fit_of_poll(self, particles: Particles) -> Array:
        honest, seen = self.submissions(particles)
        fit = self.shape_prior.log_fit(particles) + habits.log_likelihood(seen, self.tally)
        if self.evidence.recall.count and not self.habits_prior.fair:
            fit += recall.log_likelihood(self.evidence.recall, particles.ranks, honest, seen, self.tally)
        return np.asarray(fit)

    def log_fit_of_announced(self, particles: Particles) -> Array:
        size = self.habits_prior.habits(particles.habits).size
        return self.announced.log_likelihood(particles, size, self.start.grid)

    def draw(self, count: int) -> tuple[Particles, float]:
        """Equally likely particles of the posterior, and the effective sample size behind them."""
        grid, prior, first, log_prior = self.start

        def log_fit(points: Array) -> Array:
            particles = Particles.at(points, grid)
            return np.asarray(self.log_fit_of_poll(particles) + self.log_fit_of_announced(particles))

        fits = self.first_fit + self.log_fit_of_announced(first)
        points, weights = sampler.sample(prior, first.points, log_prior, fits, log_fit)
        return Particles.at(points[resample(weights, count, points[:, 0])], grid), effective_sample_size(
            weights
        )

    def classes(self, particles: Particles) -> tuple[Classes, Array]:
        """A whole class for each particle, and in it the listed seat of somebody who hasn't submitted."""
        spec, blur, count = self.evidence.spec, self.evidence.poll.blur, len(self.scores)
        grid, drawn = Grid.of(spec, MEDIUM if blur else FINE), self.habits_prior.habits(particles.habits)
        jokes, tally = habits.jokes(drawn.joke_mix, grid, spec), grid.tally(self.scores, blur)
        filled = classmates.fill_in(Particles.at(particles.points, grid), drawn, tally, jokes, grid)

        seating = seating_for(self.announced, grid, self.size)
        levels = (seating.seats - 0.5) / seating.size
        unknown = classmates.unknown_share(levels, drawn, count, filled.honest_share)
        scores = classmates.draw_scores(filled, levels, unknown, drawn, count, blur, grid)
        chances = seating.shares * unknown
        silent = np.random.default_rng(3).choice(len(levels), len(scores), p=chances / chances.sum())
        return condition(Classes(seating, scores.clip(grid.edges[0], grid.edges[-1])), self.announced), silent

    @property
    def size(self) -> int:
        return self.habits_prior.size or _nominal_size(self.evidence.spec, self.habits_prior)

    @cached_property
    def first_fit(self) -> Array:
        return self.log_fit_of_poll(self.start.particles)


def _nominal_size(spec: ExamSpec, habits_prior: HabitsPrior) -> int:
    """Large enough for every grade to have a seat."""
    narrowest = np.diff(spec.scale.bounds, prepend=0, append=100).min() if spec.scale.is_by_rank else 100
    return max(NOMINAL_SIZE, 2 * habits_prior.at_least, int(np.ceil(200 / max(narrowest, 0.001))))
