"""The average of several uncertain grades."""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr

from engine.results import Range
from engine.semester.draws import mixed, normals, summary

# A good or bad exam week, and a server's eagerness to submit, touch every course at once, so their
# surprises don't cancel out. The size is an assumption.
SHARED_SURPRISE = 0.4
DRAWS = 2000


def average_grade(chances: Sequence[Sequence[float]], credits: Sequence[float]) -> Range:
    """Σ grade × credits ÷ Σ credits, from each course's chances of grades 1, 2, 3 and so on."""
    expected, drawn = [], []
    for index, course in enumerate(chances):
        luck = ndtr(mixed(normals("semester", DRAWS), normals(f"course {index}", DRAWS), SHARED_SURPRISE))
        drawn.append(1 + (luck > np.cumsum(course)[:-1]).sum(axis=1))
        expected.append(np.dot(course, np.arange(1, len(course) + 1)))
    mean = float(np.average(expected, weights=credits))
    spread = summary(np.average(drawn, axis=0, weights=credits))
    return Range(mean, min(spread.low, mean), max(spread.high, mean))
