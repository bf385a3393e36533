"""Members' use-case: what do I need?"""

from dataclasses import dataclass, replace

from bot.app.semester import courses
from bot.app.semester.linking import Link, Linked
from bot.app.semester.pieces import Own, own_numbers, pieces_and_size
from bot.app.semester.plan import BadPlan, Piece, Plan, make_plan
from bot.app.semester.typed import BadParts, parse_marks
from bot.app.typed import Typed, score_within
from bot.app.visit import Visit
from engine.refusal import Refusal
from storage.courses import Course, CoursePart, Courses, Mark


@dataclass(frozen=True)
class Question:
    """All as typed. Only the marks are stored."""

    course: str = ""
    grade: str = ""
    marks: str = ""
    what_if: str = ""
    difficulty: str = "similar"
    means: str = ""


@dataclass(frozen=True)
class Planned:
    linked: Linked
    plan: Plan
    question: Question
    has_marks: bool


def need(visit: Visit, question: Question) -> Planned:
    linked = courses.choose(visit, question.course)
    owns = own_numbers(visit, linked)
    marks = _new_marks(question.marks, owns)
    owns = [replace(own, mark=marks.get(own.link.part, own.mark)) for own in owns]
    pieces, size = pieces_and_size(visit, linked, owns)
    pieces = _with_means(question.means, linked, pieces)
    plan = make_plan(pieces, linked.grading, size, question.grade, question.what_if, question.difficulty)
    if marks:  # last, so that a refused request stores nothing
        Courses(visit.server).save_marks(linked.course, visit.member, marks)
    return Planned(linked, plan, question, any(own.mark for own in owns))


def delete_marks(visit: Visit, which: str) -> Course:
    course = courses.choose(visit, which).course
    Courses(visit.server).delete_marks(course, visit.member)
    return course


def _new_marks(text: str, owns: list[Own]) -> dict[CoursePart, Mark]:
    by_part = {own.link.part: own for own in owns}
    coursework = [part for part, own in by_part.items() if not own.link.exam and not own.link.is_exam]
    marks = {}
    for part, typed in parse_marks(text, list(by_part), coursework).items():
        link = by_part[part].link
        if by_part[part].is_submitted:
            raise Refusal(BadPlan.ALREADY_SUBMITTED, exam=link.exam)
        _points(typed, link)
        marks[part] = Mark(round(typed.points, 6), typed.out_of)
    return marks


def _with_means(text: str, linked: Linked, pieces: list[Piece]) -> list[Piece]:
    by_part = dict(zip(linked.course.parts, pieces, strict=True))
    to_come = [part for part, piece in by_part.items() if piece.part.is_exam and piece.part.share is None]
    links = {link.part: link for link in linked.links}
    for part, typed in parse_marks(text, list(by_part), to_come).items():
        piece = by_part[part]
        if piece.part.posterior:
            raise Refusal(BadPlan.MEAN_IS_POLLED, name=part.name)
        by_part[part] = replace(piece, part=replace(piece.part, given_mean=_points(typed, links[part])))
    return list(by_part.values())


def _points(typed: Typed, link: Link) -> float:
    """Where nobody said what a part worth 40% is out of, 38 could be nearly full marks or a poor score."""
    weight = link.part.weight
    if not typed.out_of and not link.known_max and 0 < typed.points <= weight < 100:
        raise Refusal(BadParts.OUT_OF_WHAT, part=link.part.name, score=float(typed.points), weight=weight)
    return score_within(typed, link.max_score, link.exam.paper.extra_credit if link.exam else 0.0)
