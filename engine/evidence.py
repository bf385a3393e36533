"""What a model is told about an exam."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from engine.scales import NINE_GRADE, Scale


@dataclass(frozen=True)
class ExamSpec:
    """An exam's shape: what can be scored, by how many, and how it is graded."""

    max_score: float = 100.0
    step: float = 1.0  # the usual finest difference between scores; a score may still fall between steps
    size: int | None = None
    scale: Scale = NINE_GRADE
    extra_credit: float = 0.0  # points that can be earned above the maximum
    min_score: float = 0.0  # below zero with negative marking
    earlier_maxima: tuple[float, ...] = ()  # one for each earlier round of marking; the blur depends on them

    @property
    def ceiling(self) -> float:
        return self.max_score + self.extra_credit


@dataclass(frozen=True)
class Rank:
    """A report card's `place(ties)/size`. `ties` includes oneself."""

    place: int
    ties: int
    size: int

    @property
    def top(self) -> float:
        """The share of the class above, plus half of those tied."""
        return (self.place - 1 + self.ties / 2) / self.size


class Observation(NamedTuple):
    """One submission as a model sees it. `top` is its slip's `Rank.top`, if it came with one."""

    score: float
    top: float | None = None
    rank_sd: float = 0.0  # of the noise that `engine.blur` put on the slip's rank


class Slip(NamedTuple):
    """A score with its report-card rank, as the share of the class above."""

    score: float
    top: float
    rank_sd: float = 0.0


@dataclass(frozen=True, eq=False)
class Poll:
    """Unnamed submissions. Compared by identity, so that a large one is a cheap cache key."""

    scores: tuple[float, ...] = ()  # sorted; blurred ones may lie outside 0 and the maximum
    slips: tuple[Slip, ...] = ()  # sorted; each one's score is also among `scores`
    blur: float = 0.0  # the standard deviation of the noise on each score, in points


@dataclass(frozen=True)
class Recall:
    """Some submitters' grades last term, paired with no score: the sum of their `Scale.normal_scores`."""

    count: int = 0
    total: float = 0.0


class FactKind(StrEnum):
    MEAN = "mean"
    SD = "sd"
    MEDIAN = "median"
    LOWER_QUARTILE = "lower_quartile"
    UPPER_QUARTILE = "upper_quartile"
    HIGHEST = "highest"
    CUT = "cut"  # `grade` starts at `value`
    AT_LEAST = "at_least"  # `people` scored `value` or more
    LOWEST = "lowest"
    PERCENTILE = "percentile"  # `share` of the class lies below `value`
    BELOW = "below"  # `people` scored less than `value`


# The kinds that are quantiles, which the engine needs to know no more about.
SHARE_BELOW = {FactKind.LOWER_QUARTILE: 0.25, FactKind.MEDIAN: 0.5, FactKind.UPPER_QUARTILE: 0.75}
EXTREMES = (FactKind.HIGHEST, FactKind.LOWEST)
HEAD_COUNTS = (FactKind.AT_LEAST, FactKind.BELOW)  # their `value` is a border, which nobody need have scored


@dataclass(frozen=True)
class Fact:
    """Something announced about the whole class. `value` is in points."""

    kind: FactKind
    value: float
    grade: str | None = None
    people: int | None = None
    share: float | None = None

    @property
    def quantile(self) -> float | None:
        """The share of the class below `value`, where that is the same for a class of any size."""
        return SHARE_BELOW.get(self.kind, self.share)


def fact_value(facts: tuple[Fact, ...], kind: FactKind) -> float | None:
    return next((fact.value for fact in facts if fact.kind is kind), None)


@dataclass(frozen=True)
class Expectation:
    """An organiser's prior, in points. A model has its own default for whatever is left out."""

    mean: float | None = None
    mean_sd: float | None = None  # how far off that mean may be
    sd: float | None = None  # the standard deviation of a similar earlier exam


@dataclass(frozen=True)
class PastExam:
    """What an earlier exam of the same server teaches. It holds no score, so it can outlive them."""

    max_score: float
    mean: float  # official, as a share of the ceiling
    sd: float  # likewise, or 0 if it wasn't announced
    # log P(its scores | habits), by `history.EAGERNESSES` (rows) and `history.FAKE_LOG_ODDS`.
    habits_fit: tuple[tuple[float, ...], ...] = ()


class Model(StrEnum):
    DEFAULT = "default"
    TEXTBOOK = "textbook"


@dataclass(frozen=True)
class Evidence:
    """All that an estimate depends on. Equal evidence gives equal answers."""

    spec: ExamSpec
    poll: Poll = field(default_factory=Poll)
    facts: tuple[Fact, ...] = ()
    expectation: Expectation = Expectation()
    fair_sample: bool = False  # the submitters are known to be a fair and honest sample
    history: tuple[PastExam, ...] = ()  # oldest first
    model: Model = Model.DEFAULT
    recall: Recall = Recall()
    own_slip: Slip | None = None  # the reader's, exact, beside a poll's blurred ones
