"""The one kind of answer that every model gives."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from engine.evidence import Observation, Rank
from engine.scales import Scale

Floats = NDArray[np.float64]

Z90 = 1.6448536269514722  # a normal 90% range reaches this many standard deviations each way
CURVE_POINTS = 101


@dataclass(frozen=True)
class Range:
    """A best estimate and its 90% range."""

    estimate: float
    low: float
    high: float

    @classmethod
    def exactly(cls, value: float) -> Self:
        return cls(value, value, value)


@dataclass(frozen=True)
class Belief:
    """A belief about the class mean, as mean ± sd."""

    mean: float
    sd: float

    def over(self, prior: "Belief") -> "Belief | None":
        """The normal likelihood that turns `prior` into this. None where nothing became surer."""
        precision = self.sd**-2 - prior.sd**-2
        if precision <= 0:
            return None
        return Belief((self.mean / self.sd**2 - prior.mean / prior.sd**2) / precision, precision**-0.5)


@dataclass(frozen=True)
class Cut:
    """The lowest score that earns a grade, or None where nobody gets that grade."""

    grade: str
    score: Range | None


@dataclass(frozen=True, eq=False)
class Curve:
    """The class's smooth density, in share per point, with a 90% band, over all possible scores."""

    scores: Floats  # CURVE_POINTS of them, evenly spaced
    density: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True)
class Update:
    """How the belief about the class mean moved, and what moved it."""

    prior: Belief  # from the defaults, the organiser's expectation and earlier exams
    posterior: Belief
    head_start: float = 0.0  # points by which honest submitters are thought to outscore the class
    joke_shift: float = 0.0  # points by which jokes are thought to raise the scores' average
    fake_share: float = 0.0  # of the submissions, the share thought to be false
    facts: int = 0  # how many of each the model used
    slips: int = 0
    past_exams: int = 0
    last_grades: int = 0
    conflict: bool = False  # the facts and the scores can't both be right, so the ranges allow for either


class Method(Enum):
    DEFAULT = auto()
    TEXTBOOK = auto()
    EXACT = auto()  # everyone's score is known


@dataclass(frozen=True)
class Estimate:
    """The figures about the whole class."""

    method: Method
    count: int
    sample_mean: float | None
    mean: Range
    sd: float
    cuts: tuple[Cut, ...]  # best grade first, all but the last grade
    curve: Curve
    update: Update


@dataclass(frozen=True)
class Standing:
    """Where a member of the class with this score stands."""

    score: float
    top_percent: Range
    rank: Range | None  # None where the class size is unknown
    grades: dict[str, float]  # every label, best first, with its probability
    face_value_top: float | None = None  # the top percent if the submitters were a fair, honest sample


class Posterior(Protocol):
    """A fitted model. Immutable, so that one can serve every member until the evidence changes."""

    @property
    def estimate(self) -> Estimate: ...

    def standing(self, score: float) -> Standing: ...

    def including(self, own: Observation, instead_of: Observation | None = None) -> "Posterior":
        """This posterior with one exact reading added, in place of its blurred copy if the poll has one."""

    def quantiles(self, levels: Floats) -> Floats:
        """Equally likely versions of the class, a row each: the score below which each share of it lies."""


def certain_grade(scale: Scale, grade: int) -> dict[str, float]:
    """Probability 1 for the grade with this index."""
    return {label: float(index == grade) for index, label in enumerate(scale.labels)}


def absolute_cuts(scale: Scale) -> tuple[Cut, ...]:
    return tuple(Cut(label, Range.exactly(at)) for label, at in zip(scale.labels, scale.bounds, strict=False))


def ranked_standing(scale: Scale, estimated: Standing, rank: Rank) -> Standing:
    """The standing of someone whose rank is known."""
    grades = estimated.grades
    if scale.is_by_rank:
        grades = certain_grade(scale, int(scale.grade_of_rank(rank.place, rank.ties, rank.size)))
    return Standing(estimated.score, Range.exactly(100 * rank.top), Range.exactly(rank.place), grades)
