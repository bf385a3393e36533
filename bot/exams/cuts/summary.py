"""The figures that a reply prints, read off one posterior so that they agree with each other."""

from dataclasses import astuple, dataclass, replace
from functools import cached_property
from typing import NamedTuple

from bot.core.words import decimals_for, number, points
from engine.evidence import Evidence, Fact, FactKind, Rank
from engine.ledger import Own
from engine.results import Cut, Estimate, Method, Posterior, Range, Standing, ranked_standing
from engine.scales import Scale

LARGEST_NUDGE = 2.0  # of a top percent. A larger one would be a step as a what-if moves
OUTWARDS = {FactKind.HIGHEST: 1, FactKind.LOWEST: -1}
FEW_SCORES = 10
WELL_KNOWN = 0.03  # of the maximum: a mean with a narrower range gets one more digit


class Gap(NamedTuple):
    """How far a score is from a grade's cut."""

    grade: str
    points: float


class Seats(NamedTuple):
    """How many students get this grade or a better one, before and after rounding."""

    grade: str
    percent: float  # cumulative
    quota: float
    seats: int


@dataclass(frozen=True)
class Summary:
    """Everything that a reply reads off a posterior, in Discord or the terminal."""

    evidence: Evidence
    estimate: Estimate
    standing: Standing | None = None
    rank: Rank | None = None  # where it is known exactly
    own: Own | None = None  # the reader's reading, if the estimate includes it
    unlisted: bool = False  # nobody on the official list has the reader's score
    is_national: bool = False  # the cuts are a mock exam's
    provisional: int = 0  # how many of the scores are from an earlier round of marking

    @property
    def scale(self) -> Scale:
        return self.evidence.spec.scale

    @property
    def is_exact(self) -> bool:
        return self.estimate.method is Method.EXACT

    @property
    def own_added(self) -> bool:
        """Whether the estimate holds the reader's score on top of the poll's."""
        return not self.is_exact and self.estimate.count > len(self.evidence.poll.scores)

    @cached_property
    def mean_decimals(self) -> int:
        """As many as are known. An announced mean keeps its own, and the textbook is checked on paper."""
        mean, top = self.estimate.mean, self.evidence.spec.max_score
        is_finer = mean.high - mean.low < WELL_KNOWN * top or self.estimate.method is Method.TEXTBOOK
        usual = decimals_for(top) + is_finer
        return max(usual, 2) if mean.low == mean.high != round(mean.low, usual) else usual

    @property
    def class_size(self) -> int | None:
        """A class is at least as large as the number who gave a score."""
        size = self.evidence.spec.size
        return size and max(size, self.estimate.count)

    @property
    def is_blank(self) -> bool:
        return not (self.estimate.count or self.evidence.facts or self.is_national)

    @property
    def rests_on_little(self) -> bool:
        return not self.is_exact and self.estimate.count < FEW_SCORES and not self.estimate.update.facts

    @property
    def passed_extreme(self) -> Fact | None:
        """The announced highest or lowest score, if the reader's is past it."""
        for fact in self.evidence.facts:
            if self.standing and OUTWARDS.get(fact.kind, 0) * (self.standing.score - fact.value) > 0:
                return fact
        return None

    @cached_property
    def grade(self) -> str | None:
        """The grade that is stated: the one that the cuts give."""
        if self.standing is None:
            return None
        if self.rank and self.scale.is_by_rank:
            return max(self.standing.grades, key=self.standing.grades.__getitem__)
        reached = (
            cut.grade for cut in self.estimate.cuts if cut.score and self.standing.score >= cut.score.estimate
        )
        # In a small class the last grades have no seats, so even the last student does better.
        return next(reached, [grade for grade, chance in self.standing.grades.items() if chance > 0][-1])

    @property
    def is_grade_certain(self) -> bool:
        return bool(self.rank and self.scale.is_by_rank) or self.is_exact or self.scale.is_absolute

    def extra_digits(self, cut: float) -> int:
        """How many more decimals a cut needs, to stay on its own side of the reader's score when printed."""
        if not self.standing or abs(self.standing.score - cut) >= 1:
            return 0
        score, top = self.standing.score, self.evidence.spec.max_score
        agreeing = (more for more in range(4) if (score >= float(points(cut, top, more))) == (score >= cut))
        return next(agreeing, 4)

    def printed(self, cut: Range) -> str:
        if cut.low == cut.high:
            return number(cut.estimate, 2)
        return points(cut.estimate, self.evidence.spec.max_score, self.extra_digits(cut.estimate))

    @property
    def gap(self) -> Gap | None:
        """How far the score is below the nearest cut that is better than its grade."""
        better = self.estimate.cuts[: self.scale.labels.index(str(self.grade))]
        return next(filter(None, map(self._distance, better[::-1])), None)

    @property
    def margin(self) -> Gap | None:
        """How far it is above its own grade's cut."""
        return next((self._distance(cut) for cut in self.estimate.cuts if cut.grade == self.grade), None)

    def _distance(self, cut: Cut) -> Gap | None:
        assert self.standing
        if cut.score is None:
            return None
        return Gap(cut.grade, round(abs(self.standing.score - float(self.printed(cut.score))), 2))

    @cached_property
    def seats(self) -> tuple[Seats, ...]:
        scale, size = self.scale, self.class_size
        if size is None or not scale.has_seats:
            return ()
        return tuple(
            map(Seats, scale.labels, scale.bounds, scale.quotas(size).tolist(), scale.seats(size).tolist())
        )


def summary_of(
    evidence: Evidence,
    posterior: Posterior,
    score: float | None = None,
    rank: Rank | None = None,
    own: Own | None = None,
) -> Summary:
    """With a score, its standing too. A known rank replaces the estimated one."""
    estimate, scale = posterior.estimate, evidence.spec.scale
    if not scale.has_grades:
        estimate = replace(estimate, cuts=_landmarks(evidence, estimate.cuts))
    if score is None:
        return Summary(evidence, estimate)
    standing = posterior.standing(score)
    summary = Summary(
        evidence, estimate, ranked_standing(scale, standing, rank) if rank else standing, rank, own
    )
    if estimate.method is Method.EXACT or not scale.is_by_rank:
        return summary
    if rank:
        return replace(summary, estimate=replace(estimate, cuts=_cuts_given(summary, score)))
    return replace(summary, standing=_within_grade(summary, standing))


def _landmarks(evidence: Evidence, cuts: tuple[Cut, ...]) -> tuple[Cut, ...]:
    """One that was announced is shown as it was. Unlike grades, two can share a score."""
    told = {round(100 * (1 - fact.quantile)): fact.value for fact in evidence.facts if fact.quantile}
    found: list[Cut] = []
    for cut, share in zip(cuts, evidence.spec.scale.bounds, strict=True):
        score = Range.exactly(told[int(share)]) if share in told else cut.score
        found.append(Cut(cut.grade, score or (found[-1].score if found else None)))
    return tuple(found)


def _within_grade(summary: Summary, standing: Standing) -> Standing:
    """At a boundary, ties and rounding can put the rank just outside its grade's seats. It is moved inside,
    as far as its own range allows: a pile at full marks really is first, and yet misses grade 1."""
    scale, size = summary.scale, summary.class_size
    grade = scale.labels.index(str(summary.grade))

    def inside(figure: Range, least: float, most: float, furthest: float = LARGEST_NUDGE) -> Range:
        move = min(max(figure.estimate, least), most) - figure.estimate
        moved = figure.estimate + min(max(move, -furthest), furthest)
        return replace(figure, estimate=min(max(moved, figure.low), figure.high))

    if not (size and standing.rank):
        return replace(
            standing, top_percent=inside(standing.top_percent, *[0, *scale.bounds, 100][grade : grade + 2])
        )
    before, last = [0, *scale.seats(size).tolist(), size][grade : grade + 2]
    top = inside(standing.top_percent, 100 * before / size, 100 * last / size)
    return replace(standing, top_percent=top, rank=inside(standing.rank, before + 1, last, size))


def _cuts_given(summary: Summary, score: float) -> tuple[Cut, ...]:
    """A known grade is a fact about the cuts: its own is at most the score, and the better ones are above."""
    spec, cuts = summary.evidence.spec, []
    own, above = spec.scale.labels.index(str(summary.grade)), score // spec.step * spec.step + spec.step
    for index, cut in enumerate(summary.estimate.cuts):
        figures = astuple(cut.score) if cut.score else (score,) * 3 if index == own else ()
        bounded = [min(one, score) if index >= own else max(one, round(above, 6)) for one in figures]
        cuts.append(Cut(cut.grade, Range(*bounded) if bounded and bounded[0] <= spec.ceiling else None))
    return tuple(cuts)
