"""Members' use-case: all my exams on one card."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from bot.app import viewing
from bot.app.estimates import own_outlook
from bot.app.expiry import expiring_soon
from bot.app.outlook import Outlook
from bot.app.paging import PAGE_SIZE, Page, page_of
from bot.app.semester.summary import Average, CourseGrade, averages, course_grades, is_numbered
from bot.app.viewing import Held
from bot.app.visit import Visit
from engine.refusal import Refusal

MOST_AVERAGED = 2 * PAGE_SIZE  # exams in a plain average: an exam week's worth, and each costs an estimate


@dataclass(frozen=True)
class Card:
    """The semester is on the first page only."""

    page: Page[Held]
    outlooks: dict[str, Outlook]  # by exam id, for those on the page that can be estimated
    expiring: dict[str, date]  # by the id of each exam or course that expires soon
    courses: tuple[CourseGrade, ...] = ()
    averages: tuple[Average, ...] = ()  # over the courses by their credits, or with none, over the exams


def card(visit: Visit, page_number: int = 1) -> Card:
    held = viewing.held(visit)
    page = page_of(held, page_number)
    outlooks, expiring = _outlooks(visit, page.items), expiring_soon(visit.server, visit.now)
    if page.number > 1:
        return Card(page, outlooks, expiring)
    if courses := course_grades(visit):
        weighted = averages((one.outcome.grades, one.course.credits) for one in courses)
        return Card(page, outlooks, expiring, tuple(courses), tuple(weighted))
    return Card(page, outlooks, expiring, averages=_plain_average(visit, held, outlooks))


def _outlooks(visit: Visit, exams: Iterable[Held]) -> dict[str, Outlook]:
    return {
        held.exam.id: own_outlook(visit.server, held.exam, held.row)
        for held in exams
        if held.row and held.row.live
    }


def _plain_average(visit: Visit, held: list[Held], known: dict[str, Outlook]) -> tuple[Average, ...]:
    """Over the latest exams on the numbered scale that has most of them. One exam makes no average."""
    outlooks: list[Outlook] = []
    for one in [one for one in held if is_numbered(one.exam.paper.scale.labels)][:MOST_AVERAGED]:
        with suppress(Refusal):  # a damaged exam on a later page must not take this one with it
            outlooks += [known[one.exam.id]] if one.exam.id in known else _outlooks(visit, [one]).values()
    found = averages((outlook.standing.grades, 1.0) for outlook in outlooks if outlook.standing)
    return tuple(average for average in found[:1] if average.count > 1)
