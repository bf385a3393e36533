"""Members' use-cases that store no score: the cuts, a what-if, one's own standing."""

from dataclasses import dataclass
from enum import auto

from bot.app import choosing
from bot.app.estimates import class_outlook, own_outlook
from bot.app.maximum import points_in
from bot.app.outlook import Outlook
from bot.app.typed import parse_own
from bot.app.visit import Visit
from engine.refusal import Cause, Refusal
from storage.records import Entry, Exam, Row, ShownCuts


class NoScore(Cause):
    NONE_HERE = auto()
    NONE_AT_ALL = auto()
    ON_HOLD = auto()


@dataclass(frozen=True)
class Answer:
    exam: Exam
    outlook: Outlook


@dataclass(frozen=True)
class Trend:
    exam: Exam
    shown: tuple[ShownCuts, ...]


@dataclass(frozen=True)
class Held:
    """An exam in which the member has a score. With no row, its file couldn't be read."""

    exam: Exam
    row: Row | None

    @property
    def entry(self) -> Entry | None:
        return self.row.entry if self.row else None


def cuts(visit: Visit, which: str = "", what_if: str = "") -> Answer:
    exam = visit.use(choosing.choose(visit, which))
    score = points_in(exam, parse_own(what_if)) if what_if else None
    return Answer(exam, class_outlook(visit.server, exam, score))


def standing(visit: Visit, which: str) -> Answer:
    exam = visit.use(choosing.named(visit, which))
    row = own_row(visit, exam)
    if row.entry is None:
        raise Refusal(NoScore.NONE_HERE, exam=exam)
    if row.entry.on_hold:
        raise Refusal(NoScore.ON_HOLD, exam=exam, score=row.entry.score)
    return Answer(exam, own_outlook(visit.server, exam, row))


def trend(visit: Visit, which: str) -> Trend:
    exam = cuts(visit, which).exam  # brings the trend up to date
    return Trend(exam, visit.server.file(exam).trend.get() or ())


def own_row(visit: Visit, exam: Exam) -> Row:
    file = visit.server.file(exam)
    return file.members.get(file.key(visit.member)) or Row()


def held(visit: Visit) -> list[Held]:
    """Newest first. Damaged exams are listed too, as they may hold a score."""
    found = []
    for exam in sorted(visit.server.exams.values(), key=lambda exam: exam.created, reverse=True):
        try:
            if (row := own_row(visit, exam)).entry:
                found.append(Held(exam, row))
        except Refusal:
            found.append(Held(exam, None))
    return found
