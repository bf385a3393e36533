"""What an exam that nobody set up is out of: what its members' scores say, or else what they answer."""

from dataclasses import replace
from enum import auto

from bot.app import exams
from bot.app.papers import LARGEST_MAX
from bot.app.typed import Typed, parse_number, score_within
from bot.app.visit import Visit
from engine.evidence import Paper
from engine.refusal import Cause, Refusal
from storage.records import Exam

USUAL_MAXIMA = (120.0, 150.0, 200.0, 250.0, 300.0, 400.0, 500.0, 1000.0)
MOST_OFFERED = 3
MOST_AGREED = 10


class Unsettled(Cause):
    OUT_OF_WHAT = auto()
    TWO_MAXIMA = auto()
    NOT_SET_UP = auto()


def for_new_exam(typed: Typed, answer: str) -> float | None:
    """None where nothing says, and the usual 100 will do."""
    if answer:
        return parse_number(answer)
    _check_fits_the_usual(typed)
    return typed.maximum


def settled(visit: Visit, exam: Exam, typed: Typed, answer: str) -> Exam:
    """The exam, with the member's answer applied. Raises the question if it hasn't been answered."""
    if exam.agreed_maxima is None:
        return exam
    if answer:
        return _answered(visit, exam, typed, parse_number(answer))
    if _is_unagreed(exam, typed):
        score_within(typed, exam.paper.max_score)  # no answer would mend `53/50`
        may_change = not exams.is_frozen(visit, exam) and 1 <= (typed.maximum or 0) <= LARGEST_MAX
        raise Refusal(Unsettled.TWO_MAXIMA, exam=exam, typed=typed, may_change=may_change)
    if not exam.agreed_maxima and not exams.is_frozen(visit, exam):
        _check_fits_the_usual(typed)
    return exam


def points_in(exam: Exam, typed: Typed) -> float:
    """For a what-if or a fact, which can't settle the maximum and so must agree with it."""
    if _is_unagreed(exam, typed):
        raise Refusal(Unsettled.NOT_SET_UP, exam=exam, maximum=exam.paper.max_score, other=typed.maximum)
    return score_within(typed, exam.paper.max_score, exam.paper.extra_credit)


def _is_unagreed(exam: Exam, typed: Typed) -> bool:
    agreed = exam.agreed_maxima
    return agreed is not None and typed.maximum not in (None, exam.paper.max_score, *agreed)


def _check_fits_the_usual(typed: Typed) -> None:
    if typed.out_of is None and Paper().max_score < typed.points <= LARGEST_MAX:
        likely = tuple(maximum for maximum in USUAL_MAXIMA if maximum >= typed.points)
        raise Refusal(Unsettled.OUT_OF_WHAT, score=typed.points, likely=likely[:MOST_OFFERED])


def _answered(visit: Visit, exam: Exam, typed: Typed, maximum: float) -> Exam:
    score_within(typed, maximum)  # first, so that a refused score changes nothing
    agreed = exam.agreed_maxima if maximum == exam.paper.max_score else None
    agreed = tuple(dict.fromkeys([*(agreed or ()), maximum, typed.maximum or maximum]))[-MOST_AGREED:]
    new = replace(exams.with_changes(exam, exams.Changes(max=maximum)), agreed_maxima=agreed)
    return exam if new == exam else exams.apply(visit, exam, new)
