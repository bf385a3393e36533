"""Who is asking, where and when."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from bot.core import expiry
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
    language: str = "en"
    is_organiser: bool = False  # by Manage Server. Discord itself guards the organisers' slash commands
    channel_name: str = ""

    def use(self, exam: Exam) -> Exam:
        """Puts off the exam's expiry. A full disk is no reason to withhold an answer."""
        if exam.active < self.now.date():
            with suppress(UserError):
                self.server.save(replace(exam, active=self.now.date()))
                self.share_dates()
        return self.server.exams[exam.id]

    def change(self, exam: Exam, follow: Callable[[ExamFile], None] = lambda _: None) -> Exam:
        """As `Server.change`, and it counts as a use, of the course that it leaves or joins too."""
        self.use(self.server.exams[exam.id])
        changed = self.server.change(replace(exam, active=self.now.date()), follow)
        self.share_dates()
        return changed

    def share_dates(self) -> None:
        with suppress(UserError):  # it follows a commit, and housekeeping does it again
            expiry.share_dates(self.server)


def note_membership(server: Server, application: int) -> None:
    """Remembers which bot this server's data belongs to, so that only its removal deletes it."""
    if server.profile.application != application:
        server.save_profile(replace(server.profile, application=application))
