"""Which exam is which part of a course, going by their names. Where that isn't certain, nothing is linked."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from bot.core.grading import is_achievement, parse_scale, scale_max
from bot.core.typed import tidy
from engine.semester.totals import Grading
from storage.records import NO_EXAM, Course, CoursePart, Exam

_TERM = re.compile(r"[1-6] ?학[기년]|20[0-9]{2}(?: ?학?년도?)?|\b(?:spring|summer|autumn|fall|winter)\b")
_FILLER = re.compile(r"고사|시험|평가|지필|\b(?:exam|examination|test)s?\b|[^\w+#]|_")
_SYNONYMS = {r"\bmid[- ]?terms?": "중간", r"\bfinals?": "기말"}
_EXAM = re.compile(
    r"중간|기말|지필|고사|시험|퀴즈|[1-4] ?[차회]|mid-? ?term|final|exam|\btest|quiz|paper [0-9]"
)
_COURSEWORK = re.compile(
    r"수행|과제|보고서|발표|프로젝트|project|essay|report|presentation|assignment|homework"
)


class NameKey(NamedTuple):
    """A name reduced to what matters in comparing it."""

    words: str
    terms: frozenset[str]  # such as 1학기 or 2027

    def fits(self, other: "NameKey") -> bool:
        """A name may leave its term out, but two terms that differ are two different things."""
        return self.terms <= other.terms or other.terms <= self.terms


@lru_cache(maxsize=4096)
def name_key(name: str) -> NameKey:
    """`1학기 수학 중간고사` and `수학 중간` have the same words, as have `Mid-term exam` and `midterm`."""
    text = tidy(name).casefold()
    terms = frozenset(re.sub(r" |(?<=[0-9]{4}).+", "", term) for term in _TERM.findall(text))
    for pattern, word in _SYNONYMS.items():
        text = re.sub(pattern, word, text)
    return NameKey(_FILLER.sub("", _TERM.sub(" ", text)), terms)


def sounds_like_exam(name: str, *, has_poll: bool) -> bool:
    """Anything else is taken for coursework, in which classes score higher."""
    text = name.casefold()
    return bool(has_poll or _EXAM.search(text)) and not _COURSEWORK.search(text)


@dataclass(frozen=True)
class LinkedPart:
    """A part of a course, and its exam in the bot if it has one."""

    part: CoursePart
    exam: Exam | None

    @property
    def known_max(self) -> float | None:
        return self.exam.spec.max_score if self.exam else self.part.max_score

    @property
    def max_score(self) -> float:
        return self.known_max or 100.0

    @property
    def is_exam(self) -> bool:
        return sounds_like_exam(self.part.name, has_poll=self.exam is not None)


@dataclass(frozen=True)
class LinkedCourse:
    """A course with today's exams. What the organiser left unsaid comes from them."""

    course: Course
    links: tuple[LinkedPart, ...]

    @property
    def exams(self) -> list[Exam]:
        return [link.exam for link in self.links if link.exam]

    @property
    def scale(self) -> str:
        return self.course.scale or self.pinned().exam_scale

    @property
    def has_own_scale(self) -> bool:
        """Whether somebody chose it, for the course or for one of its exams."""
        was_linked = any(part.exam for part in self.course.parts)
        return bool(self.course.scale) or (not self.exams[0].scale_assumed if self.exams else was_linked)

    @property
    def scale_max(self) -> float:
        """What the scale's thresholds are out of."""
        return 100.0 if self.course.scale else self.pinned().exam_spec.max_score

    @property
    def grading(self) -> Grading:
        if self.course.scale:
            return grading_named(self.course.scale)
        spec = self.pinned().exam_spec
        return Grading.of(spec.scale, spec.max_score, whole=is_achievement(self.scale))

    @property
    def size(self) -> int | None:
        papers = [exam.spec for exam in self.exams] or [self.course.exam_spec]
        return self.course.size or max(spec.size or 0 for spec in papers) or None

    def pinned(self) -> Course:
        """With what its exams say written down, so that renaming or deleting one doesn't undo it."""
        if not self.exams:
            return self.course
        parts = (replace(link.part, exam=link.exam.id) if link.exam else link.part for link in self.links)
        first = self.exams[0]
        return replace(self.course, parts=tuple(parts), exam_scale=first.scale, exam_spec=first.spec)


def grading_named(scale: str) -> Grading:
    """How a course on this scale is graded, with its total out of 100."""
    max_score = scale_max(scale) or 100.0
    return Grading.of(parse_scale(scale, max_score), max_score, whole=is_achievement(scale))


def link_all(courses: Sequence[Course], exams: dict[str, Exam]) -> dict[str, LinkedCourse]:
    """By course id. A part gets the one exam that has its name, unless another part lays claim to it too."""
    by_words = defaultdict(list)
    for exam in exams.values():
        if exam.name and not exam.is_members:  # or any member could steer a course by naming an exam
            by_words[name_key(exam.name).words].append(exam)

    def claimed(course: Course, part: CoursePart) -> list[Exam]:
        if part.exam == NO_EXAM or part.exam in exams:
            return [exams[part.exam]] if part.exam else []
        subject = name_key(course.name).words
        own = name_key(part.name).words
        both = name_key(f"{course.name} {part.name}")
        for names in ({subject + own, own + subject}, {own} - {""}):
            found = [
                exam for name in names for exam in by_words[name] if both.fits(name_key(exam.name or ""))
            ]
            if found:
                return found
        return []

    claims = {(course.id, part): claimed(course, part) for course in courses for part in course.parts}
    claimants = Counter(exam.id for found in claims.values() for exam in found)

    def link(course: Course, part: CoursePart) -> LinkedPart:
        found = claims[course.id, part]
        certain = len(found) == 1 and (found[0].id == part.exam or claimants[found[0].id] == 1)
        return LinkedPart(part, found[0] if certain else None)

    return {
        course.id: LinkedCourse(course, tuple(link(course, part) for part in course.parts))
        for course in courses
    }
