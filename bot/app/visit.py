"""Who is asking, where and when."""

from dataclasses import dataclass, replace
from datetime import datetime

from storage.records import Exam
from storage.server import Server


@dataclass(frozen=True)
class Visit:
    server: Server
    member: int
    now: datetime
    channels: tuple[int, ...] = ()  # from the narrowest: thread, channel, category
    roles: frozenset[int] = frozenset()

    def save(self, exam: Exam) -> Exam:
        """Stores the exam, and counts this as activity that puts off its expiry."""
        exam = replace(exam, active=self.now.date())
        self.server.save(exam)
        return exam
