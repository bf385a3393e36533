"""A server's courses, and the marks that members give for parts with no poll. Both are in the catalogue."""

from functools import cached_property
from typing import Any

from storage.records import Course, CoursePart, Mark, ReportCard
from storage.sealed import SealedTable
from storage.server import Server

_LOST, _LOST_CARD = Mark(0), ReportCard(0)
_WHOLE = CoursePart("", 100, number=-1)  # what a report card is for


class Courses:
    """A view for one request."""

    def __init__(self, server: Server) -> None:
        self._server, self._file = server, server.catalogue
        self._courses = SealedTable(self._file, "courses", Course, server.vault)
        self._marks = SealedTable(self._file, "marks", Mark, server.vault)
        self._cards = SealedTable(self._file, "report_cards", ReportCard, server.vault)
        self.tables: tuple[SealedTable[Any], ...] = self._courses, self._marks, self._cards

    @cached_property
    def all(self) -> list[Course]:
        """By name, as they were when first asked for."""
        return sorted(self._courses.all().values(), key=lambda course: course.name.casefold())

    def save(self, course: Course, dropped: tuple[CoursePart, ...] = ()) -> None:
        """Everyone's marks for the `dropped` parts are deleted."""
        with self._file.transaction():
            self._courses.put(course, course.id.encode())
            for part in dropped:
                self._marks.delete_starting(_prefix(course, part))
        if dropped:
            self._file.scrub()

    def add(self, courses: list[Course]) -> None:
        """All of them or none."""
        with self._file.transaction():
            for course in courses:
                self._courses.put(course, course.id.encode())

    def delete(self, course: Course) -> None:
        with self._file.transaction():
            self._marks.delete_starting(course.id.encode())
            self._cards.delete_starting(course.id.encode())
            self._courses.delete(course.id.encode())
        self._file.scrub()

    def marks(self, course: Course, member: int) -> dict[CoursePart, Mark]:
        """A damaged mark counts as not given, so that it can be given again."""
        keys = {part: self._key(course, part, member) for part in course.parts}
        found = {part: self._marks.get(key, if_damaged=_LOST) for part, key in keys.items()}
        return {part: mark for part, mark in found.items() if mark and mark is not _LOST}

    def mend(self, earlier: "Courses | None") -> None:
        """Each damaged row gives way to the earlier one, or goes."""
        with self._file.transaction():
            for index, table in enumerate(self.tables):
                rows = earlier.tables[index].all() if earlier else {}
                for key in table.damaged():
                    table.delete(key)
                    if key in rows:
                        table.put(rows[key], key)

    def copy_from(self, other: "Courses", course: Course) -> None:
        """The course, with the marks that `other` holds for it in place of any here."""
        prefix = course.id.encode()
        with self._file.transaction():
            self._courses.put(course, prefix)
            for table, theirs in zip(self.tables[1:], other.tables[1:], strict=True):
                table.delete_starting(prefix)
                for key, record in theirs.all().items():
                    if key.startswith(prefix):
                        table.put(record, key)
        self._file.scrub()

    def save_marks(self, course: Course, member: int, marks: dict[CoursePart, Mark]) -> None:
        """The course is stored with them, since this counts as activity."""
        with self._file.transaction():
            self._courses.put(course, course.id.encode())
            for part, mark in marks.items():
                self._marks.put(mark, self._key(course, part, member))
        self._file.scrub()  # the log would keep replaced marks, and the order of arrival

    def report_card(self, course: Course, member: int) -> ReportCard | None:
        card = self._cards.get(self._key(course, _WHOLE, member), if_damaged=_LOST_CARD)
        return None if card is _LOST_CARD else card

    def save_report_card(self, course: Course, member: int, card: ReportCard) -> None:
        with self._file.transaction():
            self._courses.put(course, course.id.encode())
            self._cards.put(card, self._key(course, _WHOLE, member))
        self._file.scrub()

    def delete_marks(self, course: Course, member: int) -> None:
        """And the member's report card."""
        with self._file.transaction():
            self._cards.delete(self._key(course, _WHOLE, member))
            for part in course.parts:
                self._marks.delete(self._key(course, part, member))
        self._file.scrub()

    def _key(self, course: Course, part: CoursePart, member: int) -> bytes:
        """Unrelated to the same member's key for any other part."""
        digest = self._server.vault.digest("mark", self._server.id, course.id, part.number, member)
        return _prefix(course, part) + digest


def _prefix(course: Course, part: CoursePart) -> bytes:
    return f"{course.id}/{part.number}/".encode()
