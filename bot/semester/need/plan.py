"""Everything that a reply says about one course, whether it came from Discord or the terminal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from bot.core.errors import option
from bot.core.grading import parse_grade
from bot.core.linking import grading_named
from bot.core.typed import TypedScore, parse_score
from bot.exams.cuts.summary import FEW_SCORES
from engine.errors import UserError
from engine.results import Floats, Range, certain_grade
from engine.semester.classes import Part, model_exam
from engine.semester.draws import summary
from engine.semester.forecast import Forecast, earned, forecast
from engine.semester.needs import Need, Remaining, Verdict, exact_needs, likely_needs
from engine.semester.totals import Grading, exact, rounded

# What each difficulty adds to the class mean of the exams to come, as a share of full marks.
DIFFICULTIES = {"harder": -0.1, "similar": 0.0, "easier": 0.1}
ZERO = Fraction(0)
ACHIEVEMENT = grading_named("achievement")


@dataclass(frozen=True)
class NeedOptions:
    """All as typed."""

    course: str = ""
    grade: str = ""
    marks: str = ""
    what_if: str = ""
    difficulty: str = "similar"
    means: str = ""
    parts: str = ""  # the student's own, in place of a course
    scale: str = ""
    size: int | None = None
    mean_of: str = ""  # the part whose mean was asked for, which a bare number answers
    earlier: tuple[tuple[str, str], ...] = ()  # marks and means from before a form, which it adds to


@dataclass(frozen=True)
class PlanPart:
    """A part, with what a reply says of it besides."""

    name: str
    part: Part
    count: int = 0  # the scores behind its posterior
    mark: TypedScore | None = None  # as the student gave it, where it stands in for a submission
    unreadable: bool = False  # its exam's file
    outdated: bool = False  # the student's score is left out, until they confirm it
    is_extra: bool = False  # extra credit, on top of the 100
    is_partial: bool = False  # only its multiple choice is marked

    @property
    def score(self) -> TypedScore | None:
        """38/40 stays 38/40, so that the student recognises it. Full marks were typed as 1/1."""
        if self.mark and self.mark.out_of not in (None, 1):
            return self.mark
        share, max_score = self.part.share, self.part.max_score
        return None if share is None else TypedScore(float(share) * max_score, max_score)

    @property
    def out_of(self) -> float:
        """What the class's mean is given out of: the same as the student's own mark."""
        return (self.score and self.score.out_of) or self.part.max_score

    def shown_mean(self, mean: Range) -> Range:
        """A guess is in whole points, unless that would be too coarse."""
        digits = 0 if self.part.is_guessed and self.out_of >= 20 else 4
        ends = (mean.estimate, mean.low, mean.high)
        return Range(*(round(end * self.out_of / self.part.max_score, digits) for end in ends))

    @property
    def earned(self) -> float:
        return float(rounded(earned([self.part])))

    @property
    def marked_weight(self) -> Fraction:
        part, series = self.part, self.part.series
        if part.share is None:
            return exact(part.weight) * min(len(series.marks), series.best) / series.best if series else ZERO
        return ZERO if self.is_extra else exact(part.weight)


def marked_weight(pieces: Sequence[PlanPart]) -> Fraction:
    return sum((piece.marked_weight for piece in pieces), ZERO)


@dataclass(frozen=True)
class Outcome:
    """A total, and each grade's chance with it. The total is None where it is yet to be seen."""

    total: float | None
    grades: dict[str, float]

    @property
    def likeliest(self) -> str:
        return max(self.grades, key=self.grades.__getitem__)


class DecidingMean(NamedTuple):
    """A class mean that was guessed, and the likeliest grade at each end of its range."""

    piece: PlanPart
    mean: Range
    if_low: str
    if_high: str


@dataclass(frozen=True)
class Plan:
    """What each grade takes in the rest of a course."""

    pieces: tuple[PlanPart, ...]
    grading: Grading
    size: int | None
    left: Remaining | None
    needs: tuple[Need, ...]  # for every grade, best first; none if nothing remains
    target: str | None
    outcome: Outcome | None  # the what-if's, or the finished course's, or the likely one on a curve
    what_if: float | None
    difficulty: str
    means: tuple[Range, ...]  # the class's in each part, on a curve
    top: Range | None = None  # in the parts so far, on a curve
    pace: Range | None = None  # the likely score in what remains, where the outcome rests on it
    deciding: DecidingMean | None = None

    @property
    def earned(self) -> float:
        return float(rounded(earned([piece.part for piece in self.pieces])))

    @property
    def best_total(self) -> float:
        """With full marks in all that remains."""
        return float(rounded(self.left.total(self.left.out_of))) if self.left else self.earned

    @property
    def weight(self) -> float:
        return round(sum(piece.part.weight for piece in self.pieces if not piece.is_extra), 6)

    @property
    def marked_weight(self) -> float:
        return float(rounded(marked_weight(self.pieces)))

    @property
    def remaining(self) -> list[PlanPart]:
        return [piece for piece in self.pieces if piece.part.share is None]

    @property
    def aim(self) -> Need | None:
        return next((need for need in self.needs if need.grade == self.target), None)

    @property
    def target_chance(self) -> float:
        """Of the target or a better grade, in the outcome."""
        assert self.outcome and self.target
        return sum(list(self.outcome.grades.values())[: self.grading.scale.labels.index(self.target) + 1])

    @property
    def model_exam(self) -> PlanPart | None:
        index = model_exam([piece.part for piece in self.pieces])
        return None if index is None else self.pieces[index]

    @property
    def difficulty_matters(self) -> bool:
        return bool(self.means) and any(one.part.is_exam and one.part.is_guessed for one in self.remaining)

    @property
    def rests_on_little(self) -> bool:
        def tells_much(piece: PlanPart) -> bool:
            facts = piece.part.posterior.estimate.update.facts if piece.part.posterior else 0
            return piece.count >= FEW_SCORES or facts > 0 or piece.part.top is not None

        return not self.grading.scale.is_absolute and not any(map(tells_much, self.pieces))

    def having(self, verdict: Verdict) -> list[Need]:
        return [need for need in self.needs if need.verdict is verdict]


def make_plan(pieces: Sequence[PlanPart], grading: Grading, size: int | None, options: NeedOptions) -> Plan:
    parts, difficulty = [piece.part for piece in pieces], options.difficulty
    left = Remaining.of(parts)
    with option("grade"):
        target = parse_grade(options.grade, grading.scale) if options.grade.strip() else None
    with option("score"):
        if options.what_if and not left:
            raise UserError("Every part has a score already, so there is nothing left to try a score on.")
        score = parse_score(options.what_if, left.out_of) if left and options.what_if else None
    curve = None if grading.scale.is_absolute else forecast(parts, grading, size, DIFFICULTIES[difficulty])
    needs = [] if left is None else likely_needs(left, curve) if curve else exact_needs(left, grading)

    is_known = left is None or score is not None
    total = left.total(score or 0) if left else earned(parts)
    outcome = outcome_of(total, grading, curve) if is_known else None
    means = curve.means if curve else ()
    plan = Plan(tuple(pieces), grading, size, left, tuple(needs), target, outcome, score, difficulty, means)
    if not curve or not plan.marked_weight:
        return plan
    if left and not is_known:
        pace = summary(left.scores_for(curve.totals))
        plan = replace(plan, outcome=Outcome(None, curve.chances(curve.totals)), pace=pace)
    is_ranked = not any(piece.marked_weight for piece in plan.remaining)  # half a series has no rank
    deciding = _deciding_mean(pieces, curve, float(total) if is_known else curve.totals)
    return replace(plan, top=curve.top if is_ranked else None, deciding=deciding)


def _deciding_mean(pieces: Sequence[PlanPart], curve: Forecast, total: Floats | float) -> DecidingMean | None:
    """The weightiest, among the marked parts. A higher mean lifts every cut, as a lower total would."""
    for piece, mean in sorted(zip(pieces, curve.means, strict=True), key=lambda pair: -pair[0].part.weight):
        part = piece.part
        if part.is_guessed and part.share is not None:
            lifts = ((end - mean.estimate) * part.weight / part.max_score for end in (mean.low, mean.high))
            if_low, if_high = (Outcome(None, curve.chances(total - lift)).likeliest for lift in lifts)
            if if_low != if_high:
                return DecidingMean(piece, piece.shown_mean(mean), if_low, if_high)
    return None


class Progress(NamedTuple):
    """Where a member is heading at their pace so far."""

    outcome: Outcome
    earned: float
    marked: float  # the points that those are out of
    top: Range | None  # in the parts so far, on a curve
    achievement: str  # beside a rank grade, and otherwise empty


def progress(pieces: Sequence[PlanPart], grading: Grading, size: int | None) -> Progress:
    """Quicker than a plan, since it doesn't work out what each grade takes."""
    parts = [piece.part for piece in pieces]
    curve, on_curve, total = forecast(parts, grading, size), not grading.scale.is_absolute, earned(parts)
    outcome = outcome_of(total, grading, curve)
    if Remaining.of(parts):
        outcome, total = Outcome(None, curve.chances(curve.totals)), exact(summary(curve.totals).estimate)
    level = ACHIEVEMENT.scale.labels[ACHIEVEMENT.grade(total)] if grading.scale.has_achievement else ""
    marked = float(rounded(marked_weight(pieces)))
    return Progress(outcome, float(rounded(earned(parts))), marked, curve.top if on_curve else None, level)


def outcome_of(total: Fraction, grading: Grading, curve: Forecast | None) -> Outcome:
    scale = grading.scale
    grades = (
        curve.chances(float(total))
        if curve and not scale.is_absolute
        else certain_grade(scale, grading.grade(total))
    )
    return Outcome(float(rounded(total)), grades)
