"""What a server holds of one member's, and deleting it."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.app import choosing, snapshots, viewing
from bot.app.viewing import NoScore
from bot.app.visit import Visit
from engine.refusal import Refusal
from storage.courses import Course, Courses
from storage.records import Exam


@dataclass(frozen=True)
class Holdings:
    """What a server holds of one member's, or has just deleted."""

    exams: tuple[Exam, ...]
    unreadable: tuple[Exam, ...]
    courses: tuple[Course, ...] = ()  # in which they gave marks of their own


def holdings(visit: Visit) -> Holdings:
    held, courses = viewing.held(visit), Courses(visit.server)
    return Holdings(
        tuple(one.exam for one in held if one.row),
        tuple(one.exam for one in held if not one.row),
        tuple(course for course in courses.all if courses.marks(course, visit.member)),
    )


def withdraw(visit: Visit, which: str = "") -> Exam:
    mine = [] if which else [held.exam for held in viewing.held(visit)]
    if not which and not mine:
        raise Refusal(NoScore.NONE_AT_ALL)
    exam = choosing.choose_among(visit, which, mine.__contains__)
    file = visit.server.file(exam)
    if not snapshots.withdraw(file, exam.paper, file.key(visit.member)):
        raise Refusal(NoScore.NONE_HERE, exam=exam)
    return exam


def forget(visit: Visit) -> Holdings:
    """Deletes everything of the member's in this server."""
    for held in (mine := holdings(visit)).unreadable:
        with suppress(Refusal):  # where only their own row is damaged, it can still be deleted
            mine = replace(mine, exams=(*mine.exams, withdraw(visit, held.id)))
    mine = replace(mine, unreadable=tuple(exam for exam in mine.unreadable if exam not in mine.exams))
    for exam in holdings(visit).exams:
        withdraw(visit, exam.id)
    for course in mine.courses:
        Courses(visit.server).delete_marks(course, visit.member)
    return mine
