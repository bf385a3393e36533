"""A member's exams and courses on one card, with the average grade."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from statistics import fmean

from bot.core.context import Context
from bot.core.expiry import expiring_soon
from bot.core.report import Page, page_of
from bot.exams.cuts.service import own_summaries
from bot.exams.cuts.summary import Summary
from bot.exams.snapshots import OwnScore, own_scores
from bot.semester.courses import service as courses
from bot.semester.need.plan import Outcome, Progress, outcome_of, progress
from bot.semester.need.service import own_parts, plan_parts_and_size
from engine.results import Range, certain_grade
from engine.scales import LANDMARKS
from engine.semester.average import average_grade
from engine.semester.totals import exact
from storage.courses import Courses
from storage.records import Course, ReportCard

Labels = tuple[str, ...]
ROWS = 16  # on a page: an exam week's worth, and each costs an estimate


@dataclass(frozen=True)
class CourseGrade:
    """A course's likely semester grade for one member, or the one on their report card."""

    course: Course
    outcome: Outcome | None  # None where the report card gives no grade
    is_certain: bool
    count: int = 0  # the scores behind it, in all its parts
    size: int | None = None
    progress: Progress | None = None
    card: ReportCard | None = None
    is_partial: bool = False  # of some exam, only the multiple choice is marked


@dataclass(frozen=True)
class Average:
    """Grades are numbered from 1, the best, also where their labels are letters."""

    labels: Labels
    grade: Range
    count: int
    credits: float

    @property
    def is_numbered(self) -> bool:
        return is_numbered(self.labels)

    def nearest(self, grade: float) -> str:
        return self.labels[int(grade - 0.5)]


def is_numbered(labels: Labels) -> bool:
    """Whether the grades are 1, 2, 3 and so on, which can be averaged as they are."""
    return labels == tuple(str(grade) for grade in range(1, len(labels) + 1))


def course_grades(context: Context) -> list[CourseGrade]:
    """For the courses in which the member has a score, a mark or a report card."""
    grades, stored = [], Courses(context.server)
    for linked in courses.all_linked(context):
        grading, scale = linked.grading, linked.grading.scale
        if card := stored.report_card(linked.course, context.member):
            outcome = outcome_of(exact(card.score), grading, None) if scale.is_absolute else None
            if card.grade in scale.labels:
                outcome = Outcome(card.score, certain_grade(scale, scale.labels.index(card.grade)))
            grades.append(CourseGrade(linked.course, outcome, True, size=card.size, card=card))
            continue
        owns = own_parts(context, linked)
        if any(own.share is not None for own in owns):
            pieces, size = plan_parts_and_size(context.server, linked, owns)
            so_far, count = progress(pieces, grading, size), sum(one.count for one in pieces)
            is_certain = scale.is_absolute and so_far.outcome.total is not None
            graded = CourseGrade(linked.course, so_far.outcome, is_certain, count, size, so_far)
            grades.append(replace(graded, is_partial=any(one.is_partial and one.score for one in pieces)))
    return grades


def averages(graded: Iterable[tuple[str, dict[str, float], float]]) -> list[Average]:
    """From each grade shown, its chances and its credits. Each set of grades has an average of its own."""
    groups = defaultdict(list)
    for shown, chances, credits in graded:
        groups[tuple(chances)].append((list(chances).index(shown) + 1, list(chances.values()), credits))
    found = []
    groups.pop(LANDMARKS, None)  # they are no grades
    for labels, group in groups.items():
        grades, chances_of_each, credits_of_each = zip(*group, strict=True)
        # The figure can be checked against the card, and the range allows for every grade's doubt.
        mean, doubt = fmean(grades, credits_of_each), average_grade(chances_of_each, credits_of_each)
        grade = Range(mean, min(doubt.low, mean), max(doubt.high, mean))
        found.append(Average(labels, grade, len(group), sum(credits_of_each)))
    return sorted(found, key=lambda average: -average.credits)


@dataclass(frozen=True)
class Card:
    """The semester is on the first page only."""

    page: Page[OwnScore]
    summaries: dict[str, Summary]  # by exam id, for those on the page that can be estimated
    expiring: dict[str, date]  # by the id of each exam or course that expires soon
    courses: tuple[CourseGrade, ...] = ()
    averages: tuple[Average, ...] = ()  # over the courses by their credits, or with none, over the exams


def card(context: Context, page_number: int = 1) -> Card:
    held = own_scores(context)
    page = page_of(held, page_number, ROWS)
    summaries, expiring = own_summaries(context, page.items), expiring_soon(context.server, context.now)
    if page.number > 1:
        return Card(page, summaries, expiring)
    if courses := course_grades(context):
        weighted = averages(
            (one.outcome.likeliest, one.outcome.grades, one.course.credits) for one in courses if one.outcome
        )
        return Card(page, summaries, expiring, tuple(courses), tuple(weighted))
    return Card(page, summaries, expiring, averages=_plain_average(summaries.values()))


def _plain_average(shown: Iterable[Summary]) -> tuple[Average, ...]:
    """Over the exams on the numbered scale that has most of them. One exam makes no average."""
    graded = ((str(one.grade), one.standing.grades, 1.0) for one in shown if one.standing)
    found = [average for average in averages(graded) if average.is_numbered]
    return tuple(average for average in found[:1] if average.count > 1)
