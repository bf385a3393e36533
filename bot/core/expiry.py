"""When data goes: 180 days after its last use, or seven days after the bot is removed."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from bot.core.linking import link_all
from storage.courses import Courses
from storage.server import Server

KEPT_FOR = timedelta(days=180)
NOTICE = timedelta(days=30)
GRACE = timedelta(days=7)


def expiry_dates(server: Server) -> dict[str, date]:
    """By the id of each exam and course. A use of a course or of one of its exams keeps all of them."""
    last_use = {exam.id: exam.active for exam in server.exams.values()}
    for linked in link_all(Courses(server).all, server.exams).values():
        together = max([linked.course.active, *(exam.active for exam in linked.exams)])
        last_use[linked.course.id] = together
        last_use |= {exam.id: max(together, last_use[exam.id]) for exam in linked.exams}
    return {key: day + KEPT_FOR for key, day in last_use.items()}


def expiring_soon(server: Server, now: datetime) -> dict[str, date]:
    """Those of `expiry_dates` that members are told of."""
    return {key: day for key, day in expiry_dates(server).items() if day - now.date() <= NOTICE}


def share_dates(server: Server) -> None:
    """Writes those dates down, so that they hold when a rename or a deletion undoes a link."""
    _date(server, {key: day - KEPT_FOR for key, day in expiry_dates(server).items()})


def renew(server: Server, today: date) -> None:
    """Counts every exam and course as used today."""
    _date(server, dict.fromkeys(expiry_dates(server), today))


def _date(server: Server, last_use: dict[str, date]) -> None:
    server.save(*(replace(exam, active=last_use[exam.id]) for exam in server.exams.values()))
    courses = Courses(server)
    for course in courses.all:
        if course.active != last_use[course.id]:
            courses.save(replace(course, active=last_use[course.id]))
