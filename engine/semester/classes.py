"""How the class may do in each part: in each world, everyone's share of full marks, lowest first."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from engine.results import Floats, Posterior
from engine.semester.draws import even_levels, mixed, normals
from engine.semester.totals import Series
from engine.textbook import USUAL_MEAN, normal_density


class PartKind(Enum):
    EXAM = auto()
    QUIZ = auto()
    COURSEWORK = auto()


class Usual(NamedTuple):
    """What a kind of part is taken to be like, until something is known of it."""

    mean: float
    doubt: float
    spread: float
    ability: float  # how much of its variance is ability, beside an exam's
    tied_within: float  # marks this close say the same of a student, as a share of full marks


# A part with no poll has a mean and a spread. Doubts about a mean are standard deviations of Φ⁻¹(mean),
# which keeps it between 0 and full marks; near the middle, 0.1 is about 4 points in 100.
USUAL = {
    PartKind.EXAM: Usual(USUAL_MEAN, 0.32, 0.45, 1.0, 0.0),
    # These two are assumptions, not measurements.
    PartKind.QUIZ: Usual(0.75, 0.35, 0.45, 0.7, 0.0),
    PartKind.COURSEWORK: Usual(0.9, 0.35, 0.4, 0.35, 0.025),
}
# Markers of coursework differ about as much as students do, so one's own mark hints at the class's mean.
PULL_OF_OWN_MARK = 0.3
DOUBT_OF_NEXT_EXAM = 0.19  # how far its mean strays from that of the class's other exam
DOUBT_OF_GIVEN_MEAN = 0.08
DOUBT_OF_SPREAD = 0.3  # of its logarithm
# Much the same people submit to each poll, so two polls tend to err in the same direction.
SHARED_ERROR = 0.5
EDGE = 1e-3


@dataclass(frozen=True)
class Part:
    """One weighted part of a course, as one student knows it."""

    weight: float  # in points of the total
    max_score: float = 100.0
    share: Fraction | None = None  # the student's own, of full marks; None while the part remains
    top: float | None = None  # the student's known `Rank.top` in it
    posterior: Posterior | None = None  # None where there is no poll
    kind: PartKind = PartKind.EXAM
    given_mean: float | None = None  # in points, for a part with no poll
    series: Series | None = None

    @property
    def is_exam(self) -> bool:
        return self.kind is PartKind.EXAM

    @property
    def is_guessed(self) -> bool:
        """Whether nothing is known of the class's mean."""
        return not self.posterior and self.top is None and self.given_mean is None

    def share_with(self, rest: Fraction) -> Fraction:
        """With this share of full marks in whatever remains of it."""
        if self.share is not None:
            return self.share
        return self.series.share(rest) if self.series else rest


def model_exam(parts: Sequence[Part]) -> int | None:
    """The exam that is best known, which exams with no poll are taken to resemble."""
    known = {
        index: (part.posterior is not None, part.weight, index)
        for index, part in enumerate(parts)
        if part.is_exam and not part.is_guessed
    }
    return max(known, key=known.__getitem__, default=None)


def classes(parts: Sequence[Part], size: int, easier_by: float) -> list[Floats]:
    """`easier_by` moves the mean of the exams to come, as a share of full marks."""
    model = model_exam(parts)
    like = None if model is None else _class(parts[model], model, size, None, 0.0)
    return [
        like if like is not None and index == model else _class(part, index, size, like, easier_by)
        for index, part in enumerate(parts)
    ]


def _class(part: Part, index: int, size: int, like: Floats | None, easier_by: float) -> Floats:
    if part.posterior:
        shares = _polled(part.posterior, index, size) / part.max_score
    else:
        shares = _assumed(part, index, size, like if part.is_exam else None, easier_by)
    if part.share is None or part.top is None:
        return shares
    return _through(shares, float(part.share), part.top)


def _polled(posterior: Posterior, index: int, size: int) -> Floats:
    versions = posterior.quantiles(even_levels(size))
    weakest_first = np.argsort(versions.mean(axis=1), kind="stable")
    luck = ndtr(mixed(normals("polls"), normals(f"poll {index}"), SHARED_ERROR))[:, 0]
    return np.asarray(versions[weakest_first[(luck * len(versions)).astype(int)]], dtype=np.float64)


def _assumed(part: Part, index: int, size: int, like: Floats | None, easier_by: float) -> Floats:
    """A bell curve bent to fit between 0 and full marks: Φ((Φ⁻¹(mean) + spread·z) / √(1 − spread²))."""
    mean: Floats | float
    spread: Floats | float
    mean, doubt, spread, *_ = USUAL[part.kind]
    if like is not None:
        mean, doubt = like.mean(axis=1, keepdims=True), DOUBT_OF_NEXT_EXAM
        spread = like.std(axis=1, keepdims=True) / normal_density(_probit(mean), 0, 1)
    if part.given_mean is not None:
        mean, doubt = part.given_mean / part.max_score, DOUBT_OF_GIVEN_MEAN
    elif part.is_exam and part.share is None:
        mean = mean + easier_by
    elif part.kind is PartKind.COURSEWORK and part.share is not None:
        mean = mean + PULL_OF_OWN_MARK * (min(float(part.share), 1) - mean)
    centre = _probit(mean) + doubt * normals(f"mean {index}")
    spread = np.clip(spread * np.exp(DOUBT_OF_SPREAD * normals(f"spread {index}")), 0.05, 0.9)
    return np.asarray(ndtr((centre + spread * ndtri(even_levels(size))) / np.sqrt(1 - spread**2)))


def _probit(share: Floats | float) -> Floats:
    return np.asarray(ndtri(np.clip(share, 0.01, 0.99)))


def _through(shares: Floats, own: float, top: float) -> Floats:
    """Stretches each version of the class so that the student's score has the rank that it really has."""
    size = shares.shape[1]
    at, ceiling = columns_at(shares, np.array([(1 - top) * size - 0.5])), max(1.0, own, shares.max())
    below = own * shares / np.maximum(at, EDGE)
    above = own + (ceiling - own) * (shares - at) / np.maximum(ceiling - at, EDGE)
    return np.where(shares < at, below, above)


def columns_at(table: Floats, positions: Floats) -> Floats:
    """Columns by number, interpolated between whole numbers and kept within the table."""
    positions = np.clip(positions, 0, table.shape[1] - 1)
    left, right = table[:, np.floor(positions).astype(int)], table[:, np.ceil(positions).astype(int)]
    return np.asarray(left + positions % 1 * (right - left))
