"""Who is asking, where and when."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from engine.refusal import Refusal
from storage.exam_file import ExamFile
from storage.records import Exam
from storage.server import Server


@dataclass(frozen=True)
class Visit:
    server: Server
    member: int
    now: datetime
    channels: tuple[int, ...] = ()  # from the narrowest: thread, channel, category
    roles: frozenset[int] = frozenset()

    def use(self, exam: Exam) -> Exam:
        """Puts off the exam's expiry. A full disk is no reason to withhold an answer."""
        with suppress(Refusal):
            self.server.save(replace(exam, active=max(exam.active, self.now.date())))
        return self.server.exams[exam.id]

    def change(self, exam: Exam, follow: Callable[[ExamFile], None] = lambda _: None) -> Exam:
        """As `Server.change`, and it counts as a use."""
        return self.server.change(replace(exam, active=self.now.date()), follow)
