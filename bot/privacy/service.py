"""What a server holds of one member's, and deleting it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.core.context import Context
from bot.exams import choosing, snapshots
from bot.exams.cuts.service import NONE_HERE
from bot.exams.running import is_opener
from bot.exams.snapshots import own_scores
from engine.errors import UserError
from storage.courses import Courses
from storage.exam_file import ExamFile
from storage.records import NOBODY, Course, Exam


@dataclass(frozen=True)
class Holdings:
    """What a server holds of one member's, or has just deleted."""

    exams: tuple[Exam, ...]
    unreadable: tuple[Exam, ...]
    courses: tuple[Course, ...] = ()  # in which they gave marks of their own
    last_grades: tuple[Exam, ...] = ()  # for which they gave last term's grade
    opened: tuple[Exam, ...] = ()  # which they run


def holdings(context: Context) -> Holdings:
    held, courses = own_scores(context), Courses(context.server)
    return Holdings(
        tuple(one.exam for one in held if one.row),
        tuple(one.exam for one in held if not one.row),
        tuple(
            course
            for course in courses.all
            if courses.marks(course, context.member) or courses.report_card(course, context.member)
        ),
        tuple(one.exam for one in held if one.row and one.row.last_grade),
        tuple(exam for exam in context.server.exams.values() if is_opener(context, exam)),
    )


def withdraw(context: Context, which: str = "") -> Exam:
    mine = [] if which else [held.exam for held in own_scores(context)]
    if not which and not mine:
        raise UserError("You have no scores in this server.")
    exam = choosing.choose_among(context, which, mine.__contains__)
    file = context.server.file(exam)
    if not snapshots.withdraw(file, exam.spec, file.key(context.member)):
        raise UserError(NONE_HERE, exam=exam)
    return exam


def forget(context: Context) -> Holdings:
    """Deletes everything of the member's in this server."""
    for held in (mine := holdings(context)).unreadable:
        with suppress(UserError):  # where only their own row is damaged, it can still be deleted
            mine = replace(mine, exams=(*mine.exams, withdraw(context, held.id)))
    mine = replace(mine, unreadable=tuple(exam for exam in mine.unreadable if exam not in mine.exams))
    for exam in context.server.one_by_one(holdings(context).exams):
        withdraw(context, exam.id)
    for exam in mine.opened:
        context.server.change(
            replace(context.server.exams[exam.id], opener=NOBODY),
            partial(_note_opening, member=context.member),
        )
        context.server.file(exam).scrub()
        context.server.catalogue.scrub()
    for course in mine.courses:
        Courses(context.server).delete_marks(course, context.member)
    return mine


def _note_opening(file: ExamFile, member: int) -> None:
    key = file.key(member)
    file.members.put(replace(snapshots.row_at(file, key), has_opened=True), key)
