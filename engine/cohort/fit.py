"""Evidence in, posterior out: the default model's steps, in order."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.cohort import classmates, habits, history
from engine.cohort.arrays import Array, normalised, resample
from engine.cohort.clues import Clues
from engine.cohort.curve import densities
from engine.cohort.grid import FINE, MEDIUM, Grid, Tally
from engine.cohort.habits import Crowd
from engine.cohort.history import Outlook
from engine.cohort.panel import FaceValue, Panel, ScoresOnly
from engine.cohort.pinning import pin_all, seating_for
from engine.cohort.posterior import Cohort
from engine.cohort.rosters import Rosters
from engine.cohort.sampler import Candidates, draw_posterior, start_for, tempered
from engine.evidence import Evidence, ExamSpec

VERSIONS = 256  # of the class, behind every answer
ASIDE_VERSIONS, ASIDE_ENOUGH = 64, 8  # fewer will do for the figures that only explain it
NOMINAL_SIZE = 200  # a class of unknown size is listed as if it had this many, or twice its submissions


@dataclass(frozen=True, eq=False)
class Weighing:
    """The scores, and the beliefs under which they are weighed."""

    spec: ExamSpec
    grid: Grid
    first: Candidates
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
        return honest, habits.with_fakes(honest, guess.fake_share, habits.jokes(self.grid, self.spec))

    def log_fit(self, candidates: Candidates) -> Array:
        likelihood = habits.log_likelihood(self.seen(candidates)[1], self.tally)
        return np.asarray(self.outlook.log_fit(candidates) + likelihood)

    @cached_property
    def first_fit(self) -> Array:
        return self.log_fit(self.first)

    def panel(self, seen: Array) -> Panel:
        weights = np.full(len(seen), 1 / len(seen))
        return Panel(self.grid, self.blur, habits.trust(self.crowd.count), weights, seen)

    def scores_only(self) -> ScoresOnly:
        chosen, panel, below = self._aside()
        count, size = self.crowd.count, self.crowd.habits(chosen.habits).size[:, 0]
        variance = classmates.straying(1 - count / size, size, count) * (chosen.sd * self.grid.ceiling) ** 2
        return ScoresOnly(
            **vars(panel), means=np.diff(below) @ self.grid.points, variance=float(variance.mean())
        )

    def face_value(self) -> FaceValue:
        _, panel, below = replace(self, crowd=replace(self.crowd, fair=True))._aside()
        return FaceValue(**vars(panel), below=below)

    def _aside(self) -> tuple[Candidates, Panel, Array]:
        """A quick posterior from the first candidates alone, and each one's class filled in."""
        grid, first = self.grid, self.first
        chosen = first.pick(resample(tempered(self.first_fit, ASIDE_ENOUGH), ASIDE_VERSIONS, first.mean))
        guess, false = self.crowd.habits(chosen.habits), habits.jokes(grid, self.spec)
        filled = classmates.fill_in(chosen, guess, self.tally, false, grid)
        return chosen, self.panel(self.seen(chosen)[1]), filled.below


def fit(evidence: Evidence) -> Cohort:
    spec, poll = evidence.spec, evidence.poll
    scores, clues, exams = (
        np.sort(poll.scores),
        Clues.of(evidence),
        list(evidence.history[-history.MOST_EXAMS :]),
    )

    # 1. The prior.
    start = start_for(spec)
    grid, first = start.grid, start.candidates
    crowd = history.learn_habits(Crowd.of(evidence), exams)
    outlook = Outlook.of(evidence, exams, start)

    # 2. Weigh candidates by the scores, facts and slips.
    weighing = Weighing(spec, grid, first, grid.tally(scores, poll.blur), poll.blur, crowd, outlook)

    def clues_fit(candidates: Candidates) -> Array:
        return clues.log_likelihood(candidates, crowd.habits(candidates.habits).size, grid)

    def whole_fit(candidates: Candidates) -> Array:
        return np.asarray(weighing.log_fit(candidates) + clues_fit(candidates))

    points = draw_posterior(start, weighing.first_fit + clues_fit(first), whole_fit, VERSIONS)
    chosen = Candidates.at(points, grid)
    honest, seen = weighing.seen(chosen)
    panel = weighing.panel(seen)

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
        head_starts=((normalised(honest) - chosen.shares) @ grid.points).clip(0) * (not crowd.fair),
        fake_shares=crowd.habits(chosen.habits).fake_share[:, 0],
        scores_only=weighing.scores_only() if evidence.facts or poll.slips else None,
        face_value=None if crowd.fair else weighing.face_value(),
        prior=outlook.belief,
        facts=len(evidence.facts),
        slips=len(poll.slips),
        past_exams=len(exams),
    )


def _whole_classes(points: Array, scores: Array, crowd: Crowd, clues: Clues) -> tuple[Rosters, Array]:
    """A version of the class for each point, and in it the listed seat of somebody who hasn't submitted."""
    spec, grid = clues.spec, Grid.of(clues.spec, MEDIUM if clues.blur else FINE)
    candidates = Candidates.at(points, grid)
    guess, tally = crowd.habits(candidates.habits), grid.tally(scores, clues.blur)
    filled = classmates.fill_in(candidates, guess, tally, habits.jokes(grid, spec), grid)

    seating = seating_for(clues, grid, crowd.size or _nominal_size(spec, crowd))
    levels = (seating.seats - 0.5) / seating.size
    unknown = classmates.unknown_share(levels, guess, crowd.count, filled.honest_share)
    drawn = classmates.draw_scores(filled, levels, unknown, guess, crowd.count, clues.blur, grid)
    chances = seating.shares * unknown
    silent = np.random.default_rng(3).choice(len(levels), len(points), p=chances / chances.sum())
    return Rosters(seating, drawn.clip(grid.edges[0], grid.edges[-1])), silent


def _nominal_size(spec: ExamSpec, crowd: Crowd) -> int:
    """Large enough for every grade to have a seat."""
    narrowest = 100 if spec.scale.is_absolute else np.diff(spec.scale.bounds, prepend=0, append=100).min()
    return max(NOMINAL_SIZE, 2 * crowd.at_least, int(np.ceil(200 / max(narrowest, 0.001))))
