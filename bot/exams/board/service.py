"""What an exam's public board shows, and where it hangs."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.context import Context
from bot.exams import choosing
from bot.exams.cuts.service import class_summary
from bot.exams.cuts.summary import Summary
from bot.exams.posteriors import class_posterior, evidence_of, fitted
from engine.evidence import FactKind
from engine.results import Range
from storage.records import Board, Exam
from storage.server import Server


class CutComparison(NamedTuple):
    """An official cut beside what was estimated without it."""

    grade: str
    official: float
    estimated: Range

    @property
    def held(self) -> bool:
        return self.estimated.low <= self.official <= self.estimated.high


@dataclass(frozen=True)
class BoardView:
    """All that a board is drawn from. It needs drawing again when `digest` changes."""

    exam: Exam
    summary: Summary
    comparisons: tuple[CutComparison, ...]
    digest: str


def new_board(context: Context, which: str) -> BoardView:
    return _view(context.server, context.use(choosing.choose(context, which)))


def exams_with_boards(server: Server) -> list[str]:
    return [exam.id for exam in server.exams.values() if exam.board]


def outdated(server: Server, exam_id: str) -> BoardView | None:
    """What the board should show, if that differs from what it does."""
    exam = server.exams.get(exam_id)
    if exam is None or exam.board is None or exam.board.shows == _digest(server, exam):
        return None
    return _view(server, exam)


def save_board(server: Server, exam_id: str, board: Board | None, instead_of: Board | None = None) -> None:
    """With `instead_of`, a board that an organiser has posted in the meantime is left alone."""
    exam = server.exams.get(exam_id)
    if exam and instead_of in (None, exam.board):
        server.save(replace(exam, board=board))


def _view(server: Server, exam: Exam) -> BoardView:
    return BoardView(exam, class_summary(server, exam), _comparisons(server, exam), _digest(server, exam))


def _comparisons(server: Server, exam: Exam) -> tuple[CutComparison, ...]:
    official = {fact.grade: fact.value for fact in exam.facts if fact.kind is FactKind.CUT}
    if exam.has_official_list:
        cuts = class_posterior(server, exam)[1].estimate.cuts
        official = {cut.grade: cut.score.estimate for cut in cuts if cut.score}
    evidence = evidence_of(server, exam)
    if not official or not evidence.poll.scores or exam.spec.scale.is_absolute:
        return ()
    untold = replace(evidence, facts=tuple(fact for fact in exam.facts if fact.kind is not FactKind.CUT))
    return tuple(
        CutComparison(cut.grade, official[cut.grade], cut.score)
        for cut in fitted(server, exam, untold, "untold").estimate.cuts
        if cut.score and cut.grade in official
    )


def _digest(server: Server, exam: Exam) -> str:
    """Covers everything that a board is drawn from, without fitting anything."""
    official = server.file(exam).official_list.get() if exam.has_official_list else None
    listed = official and hash(official.scores)
    return server.vault.digest("board", exam.name, exam.closed, evidence_of(server, exam), listed).hex()
