"""What an exam that nobody set up is out of: what its members' scores say, or else what they answer."""

from dataclasses import replace
from functools import partial

from bot.core.context import Context
from bot.core.grading import LARGEST_MAX
from bot.core.report import Question
from bot.core.settings import configured
from bot.core.typed import TypedScore, parse_number, score_within
from bot.exams.announcements import is_unagreed
from bot.exams.setup import service as setup
from bot.exams.submit import questions
from engine.evidence import ExamSpec
from storage.records import Exam

USUAL_MAXIMA = (120.0, 150.0, 200.0, 250.0, 300.0, 400.0, 500.0, 1000.0)
MOST_OFFERED = 3
MOST_AGREED = 10


def for_new_exam(typed: TypedScore, answer: str) -> float | None:
    """None where nothing says, and the usual 100 will do."""
    if answer:
        return parse_number(answer)
    _check_fits_the_usual(typed)
    return typed.maximum


def settled(context: Context, exam: Exam, typed: TypedScore, answer: str) -> Exam:
    """The exam, with the member's answer applied. Raises the question if it hasn't been answered."""
    if exam.agreed_maxima is None:
        return exam
    # A classmate may have answered meanwhile. Only a fraction's own maximum overrules that.
    if answer and (not exam.agreed_maxima or parse_number(answer) in (exam.spec.max_score, typed.maximum)):
        return _answered(context, exam, typed, parse_number(answer))
    if is_unagreed(exam, typed):
        score_within(typed, exam.spec.max_score)  # no answer would mend `53/50`
        may_change = not setup.is_frozen(context, exam) and 1 <= (typed.maximum or 0) <= LARGEST_MAX
        raise Question(partial(questions.which_maximum, exam=exam, typed=typed, may_change=may_change))
    if not exam.agreed_maxima and not setup.is_frozen(context, exam):
        _check_fits_the_usual(typed)
    return exam


def _check_fits_the_usual(typed: TypedScore) -> None:
    if typed.out_of is None and ExamSpec().max_score < typed.points <= LARGEST_MAX:
        likely = [maximum for maximum in USUAL_MAXIMA if maximum >= typed.points]
        raise Question(partial(questions.out_of_what, score=typed.points, likely=likely[:MOST_OFFERED]))


def _answered(context: Context, exam: Exam, typed: TypedScore, maximum: float) -> Exam:
    score_within(typed, maximum)  # first, so that a refused score changes nothing
    agreed = exam.agreed_maxima if maximum == exam.spec.max_score else None
    agreed = tuple(dict.fromkeys([*(agreed or ()), maximum, typed.maximum or maximum]))[-MOST_AGREED:]
    new = replace(exam, **configured({"max": maximum}, exam), agreed_maxima=agreed)
    return exam if new == exam else setup.apply(context, exam, new)
