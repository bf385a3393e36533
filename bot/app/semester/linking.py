"""Which exam in the bot is which part of a course. Where that isn't certain, nothing is linked."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.app.papers import parse_scale, scale_max
from bot.app.semester.names import gist, sounds_like_exam
from engine.semester.totals import Grading
from storage.courses import NO_EXAM, Course, CoursePart
from storage.records import Exam


@dataclass(frozen=True)
class Link:
    part: CoursePart
    exam: Exam | None

    @property
    def known_max(self) -> float | None:
        return self.exam.paper.max_score if self.exam else self.part.max_score

    @property
    def max_score(self) -> float:
        return self.known_max or 100.0

    @property
    def is_exam(self) -> bool:
        return sounds_like_exam(self.part.name, has_poll=self.exam is not None)


@dataclass(frozen=True)
class Linked:
    """A course with today's exams. What the organiser left unsaid comes from them."""

    course: Course
    links: tuple[Link, ...]

    @property
    def exams(self) -> list[Exam]:
        return [link.exam for link in self.links if link.exam]

    @property
    def scale(self) -> str:
        return self.course.scale or self.pinned().exam_scale

    @property
    def scale_max(self) -> float:
        """What the scale's thresholds are out of."""
        return 100.0 if self.course.scale else self.pinned().exam_paper.max_score

    @property
    def grading(self) -> Grading:
        if self.course.scale:
            return grading_named(self.course.scale)
        paper = self.pinned().exam_paper
        return Grading.of(paper.scale, paper.max_score, whole=self.scale == "achievement")

    @property
    def size(self) -> int | None:
        papers = [exam.paper for exam in self.exams] or [self.course.exam_paper]
        return self.course.size or max(paper.size or 0 for paper in papers) or None

    def pinned(self) -> Course:
        """With what its exams say written down, so that renaming or deleting one doesn't undo it."""
        if not self.exams:
            return self.course
        parts = (replace(link.part, exam=link.exam.id) if link.exam else link.part for link in self.links)
        first = self.exams[0]
        return replace(self.course, parts=tuple(parts), exam_scale=first.scale, exam_paper=first.paper)


def grading_named(scale: str) -> Grading:
    max_score = scale_max(scale) or 100.0
    return Grading.of(parse_scale(scale, max_score), max_score, whole=scale == "achievement")


def link_all(courses: Sequence[Course], exams: dict[str, Exam]) -> dict[str, Linked]:
    """By course id. A part gets the one exam that has its name, unless another part lays claim to it too."""
    by_words = defaultdict(list)
    for exam in exams.values():
        if exam.name:
            by_words[gist(exam.name).words].append(exam)

    def claimed(course: Course, part: CoursePart) -> list[Exam]:
        if part.exam == NO_EXAM or part.exam in exams:
            return [exams[part.exam]] if part.exam else []
        subject, own, both = (
            gist(course.name).words,
            gist(part.name).words,
            gist(f"{course.name} {part.name}"),
        )
        for names in ({subject + own, own + subject}, {own} - {""}):
            found = [exam for name in names for exam in by_words[name] if both.fits(gist(exam.name or ""))]
            if found:
                return found
        return []

    claims = {(course.id, part): claimed(course, part) for course in courses for part in course.parts}
    claimants = Counter(exam.id for found in claims.values() for exam in found)

    def link(course: Course, part: CoursePart) -> Link:
        found = claims[course.id, part]
        certain = len(found) == 1 and (found[0].id == part.exam or claimants[found[0].id] == 1)
        return Link(part, found[0] if certain else None)

    return {
        course.id: Linked(course, tuple(link(course, part) for part in course.parts)) for course in courses
    }


def near_misses(linked: Linked, exams: Iterable[Exam]) -> list[tuple[CoursePart, Exam]]:
    """Exams that an unlinked part might mean, for the organiser to choose from."""
    subject, taken = gist(linked.course.name).words, {exam.id for exam in linked.exams}

    def might_be(link: Link, exam: Exam) -> bool:
        if exam.name is None:
            return link.is_exam
        name, own = gist(exam.name).words, gist(link.part.name).words
        return name == own or (subject in name and own in name) or (name == subject and link.is_exam)

    unlinked = [link for link in linked.links if not link.exam and link.part.exam != NO_EXAM]
    free = [exam for exam in exams if exam.id not in taken]
    return [(link.part, exam) for link in unlinked for exam in free if might_be(link, exam)]
