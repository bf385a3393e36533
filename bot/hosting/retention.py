"""Housekeeping: deleting what has expired, and the servers that the bot has left."""

import logging
from contextlib import suppress
from datetime import date, datetime

from bot.core.expiry import GRACE, KEPT_FOR, expiry_dates, renew, share_dates
from bot.exams.posteriors import taught_by
from engine.cohort.history import MOST_EXAMS
from engine.errors import UserError
from storage.courses import Courses
from storage.records import Exam
from storage.server import Server
from storage.store import Store

log = logging.getLogger("gradecut")


def leave(store: Store, server_id: int, now: datetime) -> None:
    """Starts the seven days' grace, unless it is already running."""
    if not store.removed_at(server_id):
        store.mark_removed(server_id, now)
        log.warning("No longer in server %d. Its data is deleted after %s", server_id, (now + GRACE).date())


def come_back(store: Store, server_id: int) -> None:
    if store.mark_present(server_id):
        log.info("Back in server %d, with its data", server_id)


def clean_up(store: Store, server_id: int, now: datetime, left_by: int | None) -> list[Exam]:
    """Returns the exams that expired.

    `left_by` is the bot, if it isn't in the server. It must be the one that was a member: starting with
    another bot's token wipes nothing.
    """
    if removed := store.removed_at(server_id):
        if now - removed >= GRACE:
            store.delete_server(server_id)
            log.warning("Deleted the data of server %d", server_id)
        return []
    server = store.server(server_id)
    with store.adopting(server_id) as from_a_backup:
        if from_a_backup:
            renew(server, now.date())
            log.warning("Server %d comes from a backup, so all its data counts as used today", server_id)
    if left_by is not None and server.profile.application == left_by:
        leave(store, server_id, now)
        return []
    share_dates(server)
    for exam in list(server.exams.values()):
        if not exam.revision:  # from 0.1.0, whose files didn't describe themselves
            with suppress(UserError):
                server.change(exam)
    server.sweep(now.date(), due_if_new=now.date() + KEPT_FOR)
    return _expire(server, now.date())


def _expire(server: Server, today: date) -> list[Exam]:
    dates, courses = expiry_dates(server), Courses(server)
    expired = [exam for exam in server.exams.values() if dates[exam.id] <= today]
    for exam in expired:
        taught = {exam.id: past} if not exam.opener and (past := taught_by(server, exam)) else {}
        server.delete(exam, past_exams=dict(list((server.profile.past_exams | taught).items())[-MOST_EXAMS:]))
    for course in courses.all:
        if dates[course.id] <= today:
            courses.delete(course)
    return expired
