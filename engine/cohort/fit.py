"""Evidence in, posterior out: the default model's steps, in order."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.cohort import classmates, habits, history
from engine.cohort.arrays import Array, moments, to_weights
from engine.cohort.clues import Clues
from engine.cohort.curve import densities
from engine.cohort.grid import COARSE, FINE, Grid, Tally
from engine.cohort.habits import Crowd
from engine.cohort.history import Outlook
from engine.cohort.panel import Panel
from engine.cohort.pinning import pin_all, seating_for
from engine.cohort.posterior import Cohort
from engine.cohort.rosters import Rosters
from engine.cohort.sampler import Candidates, draw_posterior, first_candidates
from engine.evidence import Evidence, Paper
from engine.results import Belief

VERSIONS, ENOUGH = 320, 200  # versions of the class, and the effective candidates wanted behind them
ASIDE_VERSIONS, ASIDE_ENOUGH = 128, 12  # the same for the figures that only explain the answer
NOMINAL_SIZE = 200  # a class of unknown size is listed as if it had this many, or twice its submissions


@dataclass(frozen=True, eq=False)
class Weighing:
    """The scores, and the beliefs under which they are weighed."""

    paper: Paper
    grid: Grid
    tally: Tally
    blur: float
    crowd: Crowd
    outlook: Outlook

    def seen(self, candidates: Candidates) -> tuple[Array, Array]:
        """Each cell's share of the honest submissions, and of all."""
        if self.crowd.fair:
            return (fair := candidates.shares + habits.STRAY * self.grid.even), fair
        guess = self.crowd.habits(candidates.habits)
        chances = habits.submitting(candidates.ranks, guess, self.crowd.count)
        honest = habits.seen_honestly(candidates.shares, chances, self.grid)
        return honest, habits.with_fakes(honest, guess.fake_share, habits.jokes(self.grid, self.paper))

    def log_fit(self, candidates: Candidates) -> Array:
        likelihood = habits.log_likelihood(self.seen(candidates)[1], self.tally)
        return np.asarray(self.outlook.log_fit(candidates) + likelihood)

    @cached_property
    def first_fit(self) -> Array:
        return self.log_fit(first_candidates(self.grid))

    def panel(self, points: Array) -> Panel:
        grid, count, candidates = self.grid, self.crowd.count, Candidates.at(points, self.grid)
        guess, (honest, seen) = self.crowd.habits(candidates.habits), self.seen(candidates)
        below, _ = classmates.fill_in(candidates, guess, self.tally, habits.jokes(grid, self.paper), grid)
        head_starts = (honest / (1 + habits.STRAY) - candidates.shares) @ grid.points
        straying = classmates.straying(1 - count / guess.size, guess.size, count)
        return Panel(
            grid,
            self.blur,
            habits.trust(count),
            np.full(len(points), 1 / len(points)),
            seen,
            head_starts.clip(0) * (not self.crowd.fair),
            guess.fake_share[:, 0],
            below.astype(np.float32),
            np.diff(below) @ grid.points,
            float((straying[:, 0] * (candidates.sd * grid.ceiling) ** 2).mean()),
        )

    def aside(self) -> Panel:
        return self.panel(
            draw_posterior(self.grid, self.first_fit, self.log_fit, ASIDE_VERSIONS, ASIDE_ENOUGH)
        )


def fit(evidence: Evidence) -> Cohort:
    paper, poll = evidence.paper, evidence.poll
    grid, scores, clues = Grid.of(paper, COARSE), np.sort(poll.scores), Clues.of(evidence)
    first, exams = first_candidates(grid), history.usable(evidence.history)

    # 1. The prior.
    crowd = history.learn_habits(Crowd.of(evidence), exams)
    outlook = Outlook.of(evidence, exams, first)

    # 2. Weigh candidates by the scores, facts and slips.
    weighing = Weighing(paper, grid, grid.tally(scores, poll.blur), poll.blur, crowd, outlook)

    def clues_fit(candidates: Candidates) -> Array:
        return clues.log_likelihood(candidates, crowd.habits(candidates.habits).size, grid)

    points = draw_posterior(
        grid,
        weighing.first_fit + clues_fit(first),
        lambda candidates: weighing.log_fit(candidates) + clues_fit(candidates),
        VERSIONS,
        ENOUGH,
    )
    panel = weighing.panel(points)

    # 3. Turn each into a whole class that agrees with the facts and slips.
    rosters, silent = _whole_classes(points, scores, crowd, clues)
    rosters = pin_all(rosters, clues, panel.weights)
    return Cohort(
        clues,
        len(scores),
        float(scores.sum()),
        rosters,
        densities(rosters),
        silent,
        panel,
        scores_only=weighing.aside() if evidence.facts or poll.slips else None,
        face_value=None if crowd.fair else replace(weighing, crowd=replace(crowd, fair=True)).aside(),
        prior=_prior_belief(first, outlook, paper.ceiling),
        facts=len(evidence.facts),
        slips=len(poll.slips),
        past_exams=len(exams),
    )


def _whole_classes(points: Array, scores: Array, crowd: Crowd, clues: Clues) -> tuple[Rosters, Array]:
    """A version of the class for each point, and in it the listed seat of somebody who hasn't submitted."""
    paper, grid = clues.paper, Grid.of(clues.paper, FINE)
    candidates = Candidates.at(points, grid)
    guess, tally = crowd.habits(candidates.habits), grid.tally(scores, clues.blur)
    filled = classmates.fill_in(candidates, guess, tally, habits.jokes(grid, paper), grid)

    seating = seating_for(clues, grid, crowd.size or _nominal_size(paper, crowd))
    levels = (seating.seats - 0.5) / seating.size
    unknown = classmates.unknown_share(levels, guess, crowd.count, filled.honest_share)
    drawn = classmates.draw_scores(filled, levels, unknown, guess, crowd.count, clues.blur, grid)
    chances = seating.shares * unknown
    silent = np.random.default_rng(3).choice(len(levels), len(points), p=chances / chances.sum())
    return Rosters(seating, drawn.clip(grid.edges[0], grid.edges[-1])), silent


def _nominal_size(paper: Paper, crowd: Crowd) -> int:
    """Large enough for every grade to have a seat."""
    narrowest = 100 if paper.scale.is_absolute else np.diff(paper.scale.bounds, prepend=0, append=100).min()
    return max(NOMINAL_SIZE, 2 * crowd.at_least, int(np.ceil(200 / max(narrowest, 0.001))))


def _prior_belief(first: Candidates, outlook: Outlook, ceiling: float) -> Belief:
    mean, sd = moments(first.mean, to_weights(outlook.log_fit(first)))
    return Belief(mean * ceiling, sd * ceiling)
