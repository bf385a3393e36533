"""Deleting: by a member, with age, and when the bot leaves a server."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from bot.app import choosing, snapshots, viewing
from bot.app.viewing import NoScore
from bot.app.visit import Visit
from engine.refusal import Refusal
from storage.courses import Course, Courses
from storage.records import Exam
from storage.server import Server
from storage.store import Store

KEPT_FOR = timedelta(days=180)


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
    mine = () if which else holdings(visit).exams
    if not which and not mine:
        raise Refusal(NoScore.NONE_AT_ALL)
    exam = choosing.choose_among(visit, which, mine.__contains__)
    file = visit.server.file(exam)
    if not snapshots.withdraw(file, exam.paper, file.key(visit.member)):
        raise Refusal(NoScore.NONE_HERE, exam=exam)
    return exam


def forget(visit: Visit) -> Holdings:
    """Deletes everything of the member's in this server."""
    mine = holdings(visit)
    for exam in mine.exams:
        withdraw(visit, exam.id)
    for course in mine.courses:
        Courses(visit.server).delete_marks(course, visit.member)
    return mine


def note_membership(server: Server, application: int) -> None:
    if server.profile.application != application:
        server.save_profile(replace(server.profile, application=application))


def tidy(store: Store, server_id: int, today: date, left_by: int | None = None) -> list[Exam] | None:
    """Deletes what has expired and returns those exams, or everything if the bot has left and returns None.

    `left_by` must be the bot that was a member: starting with another bot's token wipes nothing.
    """
    server = store.server(server_id)
    if left_by is not None and server.profile.application == left_by:
        store.delete_server(server_id)
        return None
    expired = [exam for exam in server.exams.values() if today - exam.active >= KEPT_FOR]
    for exam in expired:
        server.delete(exam)
    courses = Courses(server)
    for course in courses.all:
        if today - course.active >= KEPT_FOR:
            courses.delete(course)
    return expired
