"""Organisers' use-cases: making, changing and deleting courses."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from enum import auto

from bot.app import choosing
from bot.app.choosing import search_form
from bot.app.exams import free_name
from bot.app.expiry import expiring_soon
from bot.app.paging import Page, page_of
from bot.app.papers import LARGEST_SIZE, BadPaper, scale_name
from bot.app.semester.linking import Linked, grading_named, link_all, near_misses
from bot.app.semester.names import gist
from bot.app.semester.typed import named_part, parse_parts
from bot.app.typed import parse_number
from bot.app.visit import Visit
from engine.refusal import Cause, Refusal
from storage.courses import NO_EXAM, Course, CoursePart, Courses
from storage.records import Exam

MOST_COURSES = 25  # as many as one menu holds
COURSES_A_PAGE = 5  # fewer than exams, since each lists its parts
FEWEST_CREDITS, MOST_CREDITS = 0.1, 100


class BadCourse(Cause):
    NO_COURSES = auto()
    NO_SUCH_COURSE = auto()
    WHICH_COURSE = auto()
    TOO_MANY = auto()
    CREDITS = auto()
    EXAM_TAKEN = auto()


@dataclass(frozen=True)
class Changes:
    """Settings as typed. None leaves one as it is."""

    parts: str | None = None
    credits: str | None = None
    scale: str | None = None
    size: int | None = None


@dataclass(frozen=True)
class Understood:
    linked: Linked
    unclear: list[tuple[CoursePart, Exam]]


@dataclass(frozen=True)
class Dropping:
    """Asked whether or not anyone has given a mark, or the question would tell."""

    course: Course
    parts: tuple[CoursePart, ...]


def create(visit: Visit, name: str, changes: Changes) -> Understood:
    server, others = visit.server, Courses(visit.server).all
    if len(others) >= MOST_COURSES:
        raise Refusal(BadCourse.TOO_MANY, most=MOST_COURSES)
    name = free_name(name, [other.name for other in others])
    course_id = server.vault.digest("course", server.id, name, visit.now, *(c.id for c in others))[:5].hex()
    return _save(visit, _changed(Course(course_id, name, visit.now.date(), ()), changes))


def edit(
    visit: Visit, which: str, name: str | None, changes: Changes, *, confirmed: bool = False
) -> Understood | Dropping:
    old = choose(visit, which).pinned()
    new = _changed(old, changes)
    if name is not None:
        taken: list[str | None] = [other.name for other in Courses(visit.server).all if other.id != old.id]
        new = replace(new, name=free_name(name, taken))
    dropped = tuple(part for part in old.parts if part.number not in {kept.number for kept in new.parts})
    return Dropping(old, dropped) if dropped and not confirmed else _save(visit, new, dropped)


def link(visit: Visit, which: str, part_name: str, exam_name: str) -> Understood:
    """With no exam, the part has no poll from now on."""
    course = choose(visit, which).pinned()
    part = named_part(part_name, course.parts)
    exam = choosing.named(visit, exam_name) if exam_name else None
    if exam and (holders := [other for other in course.parts if other != part and other.exam == exam.id]):
        raise Refusal(BadCourse.EXAM_TAKEN, exam=exam, name=holders[0].name)
    linked = replace(part, exam=exam.id if exam else NO_EXAM)
    return _save(visit, replace(course, parts=tuple(linked if one == part else one for one in course.parts)))


def delete(visit: Visit, which: str) -> Course:
    course = choose(visit, which).course
    Courses(visit.server).delete(course)
    return course


def overview(visit: Visit, page_number: int = 1) -> tuple[Page[Linked], dict[str, date]]:
    """With the dates of those that expire soon."""
    return page_of(every(visit), page_number, COURSES_A_PAGE), expiring_soon(visit.server, visit.now)


def every(visit: Visit) -> list[Linked]:
    return list(link_all(Courses(visit.server).all, visit.server.exams).values())


def suggestions(visit: Visit, text: str) -> list[Linked]:
    """By id, which autocomplete and buttons send, or by a part of the name. The very name comes first."""
    wanted = search_form(text[:100])
    found = [one for one in every(visit) if text == one.course.id or wanted in search_form(one.course.name)]
    return sorted(found, key=lambda one: search_form(one.course.name) != wanted)


def choose(visit: Visit, text: str) -> Linked:
    found = suggestions(visit, text)
    if not found:
        any_at_all = Courses(visit.server).all
        raise Refusal(BadCourse.NO_SUCH_COURSE if any_at_all else BadCourse.NO_COURSES, text=text)
    if len(found) > 1 and search_form(found[0].course.name) != search_form(text[:100]):
        raise Refusal(BadCourse.WHICH_COURSE, courses=tuple(one.course for one in found))
    return _used(visit, found[0])


def _used(visit: Visit, linked: Linked) -> Linked:
    """Its exams are dated too, so that none expires at once on leaving the course."""
    if linked.course.active < visit.now.date():
        linked = replace(linked, course=replace(linked.course, active=visit.now.date()))
        with suppress(Refusal):  # a full disk is no reason to withhold an answer
            Courses(visit.server).save(linked.course)
    for exam in linked.exams:
        visit.use(exam)
    return linked


def _save(visit: Visit, course: Course, dropped: tuple[CoursePart, ...] = ()) -> Understood:
    stored, exams = Courses(visit.server), visit.server.exams
    course = replace(course, active=visit.now.date())
    linked = link_all([*(other for other in stored.all if other.id != course.id), course], exams)[course.id]
    stored.save(linked.pinned(), dropped)
    return Understood(linked, near_misses(linked, exams.values()))


def _changed(course: Course, changes: Changes) -> Course:
    if changes.parts is not None:
        course = replace(course, parts=_carried_over(course.parts, parse_parts(changes.parts)))
    if changes.credits is not None:
        course = replace(
            course, credits=parse_number(changes.credits.removesuffix("학점").removesuffix("단위"))
        )
        if not FEWEST_CREDITS <= course.credits <= MOST_CREDITS:
            raise Refusal(BadCourse.CREDITS, least=FEWEST_CREDITS, most=MOST_CREDITS)
    if changes.scale is not None:
        course = replace(course, scale=scale_name(changes.scale))
        grading_named(scale_name(changes.scale))  # refuses what is no scale
    if changes.size is not None:
        if not 1 <= changes.size <= LARGEST_SIZE:
            raise Refusal(BadPaper.SIZE, most=LARGEST_SIZE)
        course = replace(course, size=changes.size)
    return course


def _carried_over(old: tuple[CoursePart, ...], typed: list[CoursePart]) -> tuple[CoursePart, ...]:
    """A part that keeps its name keeps its exam, its marks and, unless another is typed, its maximum."""
    before: dict[CoursePart, CoursePart] = {}
    for form in (search_form, gist):
        for part in typed:
            same = [one for one in old if form(one.name) == form(part.name) and one not in before.values()]
            if len(same) == 1:
                before.setdefault(part, same[0])
    parts = []
    for number, part in enumerate(typed, start=max((one.number for one in old), default=0) + 1):
        was = before.get(part, replace(part, number=number))
        parts.append(
            replace(part, max_score=part.max_score or was.max_score, exam=was.exam, number=was.number)
        )
    return tuple(parts)
