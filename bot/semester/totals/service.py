"""A course's cuts, which come from its exams' shared posteriors and nobody's own marks. And a report card."""

from dataclasses import dataclass, replace

from bot.core.context import Context
from bot.core.grading import parse_grade, parse_size
from bot.core.linking import LinkedCourse, link_all
from bot.core.typed import parse_score
from bot.exams.board.service import exam_source
from bot.semester.courses import service as courses
from bot.semester.need.plan import Outcome, PlanPart, outcome_of
from bot.semester.need.service import OwnPart, plan_parts_and_size
from engine.semester.forecast import Forecast, forecast
from engine.semester.totals import exact
from storage.courses import Courses
from storage.records import Course, MemberRow, ReportCard
from storage.server import Server


@dataclass(frozen=True)
class CourseCuts:
    linked: LinkedCourse
    pieces: list[PlanPart]
    size: int | None
    forecast: Forecast
    what_if: Outcome | None = None


def course_cuts(context: Context, which: str, what_if: str = "") -> CourseCuts:
    """`what_if` is a total out of 100."""
    found = cuts_of(context.server, courses.choose(context, which).course.id)
    if not what_if:
        return found
    total = parse_score(what_if, 100)
    return replace(found, what_if=outcome_of(exact(total), found.linked.grading, found.forecast))


def cuts_of(server: Server, course_id: str) -> CourseCuts:
    linked = link_all(Courses(server).all, server.exams)[course_id]
    pieces, size = plan_parts_and_size(
        server, linked, [OwnPart(link, MemberRow(), None) for link in linked.links]
    )
    return CourseCuts(linked, pieces, size, forecast([piece.part for piece in pieces], linked.grading, size))


def course_source(server: Server, course_id: str) -> object:
    if (linked := link_all(Courses(server).all, server.exams).get(course_id)) is None:
        return None
    links = [(link.part, link.exam and exam_source(server, link.exam.id)) for link in linked.links]
    return linked.course.name, linked.grading, linked.size, links


def save_report_card(
    context: Context, which: str, score: str, mean: str, grade: str, takers: str
) -> tuple[Course, ReportCard]:
    """All as typed. The card prints them in pairs, `68/72.3` and `2(230)`, which a field takes too."""
    linked, (score, _, beside) = courses.choose(context, which), score.partition("/")
    mean = mean.strip() or ("" if beside.strip() == "100" else beside.partition("(")[0])
    grade, _, bracketed = grade.partition("(")
    card = ReportCard(
        parse_score(score, 100),
        parse_score(mean, 100) if mean else None,
        parse_grade(grade, linked.grading.scale) if grade.strip() else None,
        parse_size((takers.strip() or bracketed).strip("() ")),
    )
    Courses(context.server).save_report_card(linked.pinned(), context.member, card)
    return linked.course, card
