"""Who is asking, where and when."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from engine.errors import UserError
from storage.exam_file import ExamFile
from storage.records import Exam
from storage.server import Server


@dataclass(frozen=True)
class Context:
    """What every use-case is given. It lives on the store's thread."""

    server: Server
    member: int
    now: datetime
    channels: tuple[int, ...] = ()  # from the narrowest: thread, channel, category
    roles: frozenset[int] = frozenset()

    def use(self, exam: Exam) -> Exam:
        """Puts off the exam's expiry. A full disk is no reason to withhold an answer."""
        with suppress(UserError):
            self.server.save(replace(exam, active=max(exam.active, self.now.date())))
        return self.server.exams[exam.id]

    def change(self, exam: Exam, follow: Callable[[ExamFile], None] = lambda _: None) -> Exam:
        """As `Server.change`, and it counts as a use."""
        return self.server.change(replace(exam, active=self.now.date()), follow)


def note_membership(server: Server, application: int) -> None:
    """Remembers which bot this server's data belongs to, so that only its removal deletes it."""
    if server.profile.application != application:
        server.save_profile(replace(server.profile, application=application))
