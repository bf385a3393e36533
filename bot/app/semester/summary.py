"""The semester on a member's card: each course's likely grade, and the average."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from bot.app.semester import courses
from bot.app.semester.pieces import own_numbers, pieces_and_size
from bot.app.semester.plan import Outcome, likely_outcome
from bot.app.visit import Visit
from engine.results import Range
from engine.semester.average import average_grade
from storage.courses import Course

Labels = tuple[str, ...]


@dataclass(frozen=True)
class CourseGrade:
    course: Course
    outcome: Outcome
    is_certain: bool
    count: int  # the scores behind it, in all its parts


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
    return labels == tuple(str(grade) for grade in range(1, len(labels) + 1))


def course_grades(visit: Visit) -> list[CourseGrade]:
    """For the courses in which the member has a score or a mark."""
    grades = []
    for linked in courses.every(visit):
        owns = own_numbers(visit, linked)
        if any(own.share is not None for own in owns):
            pieces, size = pieces_and_size(visit, linked, owns)
            outcome = likely_outcome(pieces, linked.grading, size)
            is_certain = linked.grading.scale.is_absolute and outcome.total is not None
            grades.append(CourseGrade(linked.course, outcome, is_certain, sum(one.count for one in pieces)))
    return grades


def averages(graded: Iterable[tuple[dict[str, float], float]]) -> list[Average]:
    """From chances and credits. Grade 2 of 5 isn't grade 2 of 9, so each set of grades has its own."""
    groups = defaultdict(list)
    for chances, credits in graded:
        groups[tuple(chances)].append((list(chances.values()), credits))
    found = []
    for labels, group in groups.items():
        chances_of_each, credits_of_each = zip(*group, strict=True)
        grade = average_grade(chances_of_each, credits_of_each)
        found.append(Average(labels, grade, len(group), sum(credits_of_each)))
    return sorted(found, key=lambda average: -average.credits)
