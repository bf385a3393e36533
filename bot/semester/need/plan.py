"""Everything that a reply says about one course, whether it came from Discord or the terminal."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.core.grading import parse_grade
from bot.core.typed import TypedScore, parse_score
from bot.exams.cuts.summary import FEW_SCORES
from engine.errors import UserError
from engine.results import Range, certain_grade
from engine.semester.classes import Part, model_exam
from engine.semester.forecast import Forecast, earned, forecast
from engine.semester.needs import Need, Remaining, Verdict, exact_needs, likely_needs
from engine.semester.totals import Grading, rounded

# What each difficulty adds to the class mean of the exams to come, as a share of full marks.
DIFFICULTIES = {"harder": -0.1, "similar": 0.0, "easier": 0.1}


@dataclass(frozen=True)
class PlanPart:
    """A part, with what a reply says of it besides."""

    name: str
    part: Part
    count: int = 0  # the scores behind its posterior
    mark: TypedScore | None = None  # as the student gave it, where it stands in for a submission
    unreadable: bool = False  # its exam's file
    outdated: bool = False  # the student's score is left out, since the maximum was lowered after it

    @property
    def score(self) -> TypedScore | None:
        """38/40 stays 38/40, so that the student recognises it. Full marks were typed as 1/1."""
        if self.mark and self.mark.out_of not in (None, 1):
            return self.mark
        share, max_score = self.part.share, self.part.max_score
        return None if share is None else TypedScore(float(share) * max_score, max_score)

    @property
    def earned(self) -> float:
        return float(rounded(earned([self.part])))


@dataclass(frozen=True)
class Outcome:
    """A total, and each grade's chance with it. The total is None where it is yet to be seen."""

    total: float | None
    grades: dict[str, float]

    @property
    def likeliest(self) -> str:
        return max(self.grades, key=self.grades.__getitem__)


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

    @property
    def earned(self) -> float:
        return float(rounded(earned([piece.part for piece in self.pieces])))

    @property
    def best_total(self) -> float:
        """With full marks in all that remains."""
        return float(rounded(self.left.earned + self.left.weight)) if self.left else self.earned

    @property
    def weight(self) -> float:
        return round(sum(piece.part.weight for piece in self.pieces), 6)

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
        parts = [piece.part for piece in self.remaining if piece.part.is_exam]
        return bool(self.means) and any(not part.posterior and part.given_mean is None for part in parts)

    @property
    def rests_on_little(self) -> bool:
        def tells_much(piece: PlanPart) -> bool:
            facts = piece.part.posterior.estimate.update.facts if piece.part.posterior else 0
            return piece.count >= FEW_SCORES or facts > 0 or piece.part.top is not None

        return not self.grading.scale.is_absolute and not any(map(tells_much, self.pieces))

    def having(self, verdict: Verdict) -> list[Need]:
        return [need for need in self.needs if need.verdict is verdict]


def make_plan(
    pieces: Sequence[PlanPart],
    grading: Grading,
    size: int | None,
    grade: str = "",
    what_if: str = "",
    difficulty: str = "similar",
) -> Plan:
    """`grade` and `what_if` are as typed."""
    parts, target = (
        [piece.part for piece in pieces],
        parse_grade(grade, grading.scale) if grade.strip() else None,
    )
    left = Remaining.of(parts)
    if what_if and not left:
        raise UserError("Every part has a score already, so there is nothing left to try a score on.")
    score = parse_score(what_if, left.out_of) if left and what_if else None
    curve = None if grading.scale.is_absolute else forecast(parts, grading, size, DIFFICULTIES[difficulty])

    if left is None or score is not None:
        outcome = _outcome(left.total(score or 0) if left else earned(parts), grading, curve)
    elif curve and any(part.share is not None for part in parts):
        outcome = Outcome(None, curve.chances(curve.totals))
    else:
        outcome = None
    needs = [] if left is None else likely_needs(left, curve) if curve else exact_needs(left, grading)
    means = curve.means if curve else ()
    return Plan(tuple(pieces), grading, size, left, tuple(needs), target, outcome, score, difficulty, means)


def likely_outcome(pieces: Sequence[PlanPart], grading: Grading, size: int | None) -> Outcome:
    """The semester grade at the member's pace so far, without working out what each grade takes."""
    parts = [piece.part for piece in pieces]
    is_over = Remaining.of(parts) is None
    if is_over and grading.scale.is_absolute:
        return _outcome(earned(parts), grading, None)
    curve = forecast(parts, grading, size)
    return _outcome(earned(parts), grading, curve) if is_over else Outcome(None, curve.chances(curve.totals))


def _outcome(total: Fraction, grading: Grading, curve: Forecast | None) -> Outcome:
    grades = curve.chances(float(total)) if curve else certain_grade(grading.scale, grading.grade(total))
    return Outcome(float(rounded(total)), grades)
