"""The generative model, given one exam's evidence:

    log posterior = log prior + shape_prior + scores + recall + announced

A class is a sample from a particle's curve. Its students submit or joke by the particle's habits, and what
they submit is blurred. Facts and slips describe the class itself.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.cohort import classmates, habits, history, recall, sampler
from engine.cohort.announced import Announced, share_below
from engine.cohort.arrays import Array, effective_sample_size, moments, resample
from engine.cohort.classes import Classes
from engine.cohort.conditioning import condition, seating_for
from engine.cohort.grid import FINE, MEDIUM, Grid, Tally
from engine.cohort.habits import HabitsPrior
from engine.cohort.history import ShapePrior
from engine.cohort.particles import Particles, Start, start_for
from engine.evidence import Evidence, ExamSpec, FactKind

NOMINAL_SIZE = 200  # a class of unknown size is listed as if it had this many, or twice its submissions
EARLY_DRAWS, EARLY_ENOUGH = 64, 8  # fewer will do for the belief before the facts
# A fact conflicts with the scores if it is this many standard deviations above what they led one to expect,
# or below. Keen volunteers can lead their class by far, but hardly trail it.
FAR_ABOVE, FAR_BELOW = 3.2, 7.0
FEWEST_IN_CONFLICT = 10  # scores


@dataclass(frozen=True, eq=False)
class CohortModel:
    evidence: Evidence
    start: Start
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
            start,
            scores,
            start.grid.tally(scores, evidence.poll.blur),
            Announced.of(evidence),
            history.learn_habits(HabitsPrior.of(evidence), past),
            ShapePrior.of(evidence, past, start),
        )

    def submissions(self, particles: Particles) -> tuple[Array, Array]:
        """Each cell's share of all the submissions: the honest ones, and those with the jokes."""
        grid = self.start.grid
        if self.habits_prior.fair:
            return (fair := particles.shares + habits.STRAY * grid.even), fair
        drawn = self.habits_prior.habits(particles.habits)
        chances = habits.submitting(particles.ranks, drawn, len(self.scores))
        honest = (1 - drawn.fake_share) * habits.seen_honestly(particles.shares, chances, grid)
        return honest, honest + drawn.fake_share * habits.jokes(drawn.joke_mix, grid, self.evidence.spec)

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

        fits = self._first_fit + self.log_fit_of_announced(first)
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
    def before_facts(self) -> tuple[Particles, Array, float]:
        """The first particles, weighed by the poll alone: a few of them, the share of each one's class
        below each edge of the grid, and the variance of a real class's mean about that."""
        grid, first = self.start.grid, self.start.particles
        chosen = first.pick(
            resample(sampler.tempered(self._first_fit, EARLY_ENOUGH), EARLY_DRAWS, first.mean)
        )
        drawn, count = self.habits_prior.habits(chosen.habits), len(self.scores)
        jokes = habits.jokes(drawn.joke_mix, grid, self.evidence.spec)
        straying = classmates.straying(1 - count / drawn.size[:, 0], drawn.size[:, 0], count)
        variance = float((straying * (chosen.sd * grid.ceiling) ** 2).mean())
        return chosen, classmates.fill_in(chosen, drawn, self.tally, jokes, grid).below, variance

    def has_conflict(self) -> bool:
        """Whether a fact lies further from the scores than volunteering and jokes can explain."""
        facts, grid = self.evidence.facts, self.start.grid
        located = [
            fact for fact in facts if fact.kind not in (FactKind.SD, FactKind.HIGHEST, FactKind.AT_LEAST)
        ]
        if not located or len(self.scores) < FEWEST_IN_CONFLICT:
            return False
        _, below, variance = self.before_facts
        for fact in located:
            if fact.kind is FactKind.MEAN:
                expected, doubt, face_value = np.diff(below) @ grid.points, variance, self.scores.mean()
            else:
                share = float(share_below(fact, self.evidence.spec, self.size))
                expected = np.array([np.interp(share, row, grid.edges) for row in below])
                doubt = 4 * variance + (grid.ceiling / len(grid.points)) ** 2 + grid.step**2
                face_value = np.quantile(self.scores, np.clip(share, 0, 1))
            centre, sd = moments(expected, np.full(len(expected), 1 / len(expected)))
            doubt += sd**2 + (0.02 * grid.ceiling) ** 2  # a small slip of the pen is no conflict
            # A fact that is close to the scores as they stand only shows that they are a fair sample.
            highest = max(centre + FAR_ABOVE * doubt**0.5, face_value + 2 * doubt**0.5)
            if not centre - FAR_BELOW * doubt**0.5 < fact.value < highest:
                return True
        return False

    @cached_property
    def _first_fit(self) -> Array:
        return self.log_fit_of_poll(self.start.particles)


def _nominal_size(spec: ExamSpec, habits_prior: HabitsPrior) -> int:
    """Large enough for every grade to have a seat."""
    narrowest = 100 if spec.scale.is_absolute else np.diff(spec.scale.bounds, prepend=0, append=100).min()
    return max(NOMINAL_SIZE, 2 * habits_prior.at_least, int(np.ceil(200 / max(narrowest, 0.001))))
