"""A predictive check of the model: could a class that gave these scores have had these facts?"""

import numpy as np

from engine.cohort import classmates, habits, sampler
from engine.cohort.announced import share_below
from engine.cohort.arrays import Array, resample
from engine.cohort.model import CohortModel
from engine.evidence import EXTREMES, HEAD_COUNTS, FactKind

DRAWS, ENOUGH = 64, 8  # a rough prediction will do
# A fact conflicts with the scores if it is this many standard deviations above what they led one to expect,
# or below. Keen volunteers can lead their class by far, but hardly trail it.
FAR_ABOVE, FAR_BELOW = 3.2, 7.0
FEWEST_SCORES = 10
UNCHECKED = (FactKind.SD, *EXTREMES, *HEAD_COUNTS)  # they say little about the class's level


def has_conflict(model: CohortModel) -> bool:
    """Whether a fact lies further from the scores than volunteering and jokes can explain."""
    grid, scores = model.start.grid, model.scores
    located = [fact for fact in model.evidence.facts if fact.kind not in UNCHECKED]
    if not located or len(scores) < FEWEST_SCORES:
        return False
    below, variance = _predicted(model)
    for fact in located:
        if fact.kind is FactKind.MEAN:
            expected, doubt, face_value = np.diff(below) @ grid.points, variance, scores.mean()
        else:
            share = float(share_below(fact, model.evidence.spec, model.size))
            expected = np.array([np.interp(share, row, grid.edges) for row in below])
            doubt = 4 * variance + (grid.ceiling / len(grid.points)) ** 2 + grid.step**2
            face_value = np.quantile(scores, np.clip(share, 0, 1))
        sd = (doubt + expected.var() + (0.02 * grid.ceiling) ** 2) ** 0.5  # a slip of the pen is no conflict
        # A fact that is close to the scores as they stand only shows that they are a fair sample.
        highest = max(expected.mean() + FAR_ABOVE * sd, face_value + 2 * sd)
        if not expected.mean() - FAR_BELOW * sd < fact.value < highest:
            return True
    return False


def _predicted(model: CohortModel) -> tuple[Array, float]:
    """From the poll alone: a few classes' shares below each edge of the grid, and how a mean strays."""
    grid, first, count = model.start.grid, model.start.particles, len(model.scores)
    chosen = first.pick(resample(sampler.tempered(model.first_fit, ENOUGH), DRAWS, first.mean))
    drawn = model.habits_prior.habits(chosen.habits)
    jokes = habits.jokes(drawn.joke_mix, grid, model.evidence.spec)
    straying = classmates.straying(1 - count / drawn.size[:, 0], drawn.size[:, 0], count)
    variance = float((straying * (chosen.sd * grid.ceiling) ** 2).mean())
    return classmates.fill_in(chosen, drawn, model.tally, jokes, grid).below, variance
