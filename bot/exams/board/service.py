"""What the public boards show."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.context import Context
from bot.exams import choosing, weeks
from bot.exams.cuts.service import ExamSummary, class_summary
from bot.exams.cuts.summary import Summary
from bot.exams.posteriors import class_posterior, evidence_of, fitted, official_list
from engine.errors import UserError
from engine.evidence import FactKind
from engine.results import Range
from storage.records import Exam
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
    """What an exam's board shows."""

    exam: Exam
    summary: Summary
    comparisons: tuple[CutComparison, ...]


def what_to_show(context: Context, which: str) -> tuple[str, list[Exam]]:
    """The board's key, and its exams: the week's, unless it has just one, or a name or channel picks one."""
    server, week = context.server, weeks.latest_week(context.server)
    together, tied = weeks.exams_of(server, week), choosing.here(context, choosing.current(context))
    if not which and len(tied) != 1 and sum(not exam.closed for exam in together) > 1:
        # A subject that was added later mustn't make it another week, with a second board.
        posted = (key for key in server.profile.boards if key.startswith("week "))
        key = next(
            (key for key in posted if together[-1] in weeks.exams_of(server, key.split()[1])), f"week {week}"
        )
        return key, [context.use(exam) for exam in together]
    exam = context.use(choosing.choose(context, which))
    return f"exam {exam.id}", [exam]


def exam_view(server: Server, exam_id: str) -> BoardView:
    exam = server.exams[exam_id]
    return BoardView(exam, class_summary(server, exam), _comparisons(server, exam))


def exam_source(server: Server, exam_id: str) -> object:
    if (exam := server.exams.get(exam_id)) is None:
        return None
    official = official_list(server, exam)
    return (
        exam.name,
        exam.closed,
        exam.whole_max,
        evidence_of(server, exam),
        official and hash(official.scores),
    )


def week_view(server: Server, week: str) -> list[ExamSummary]:
    return [
        ExamSummary(exam, class_summary(server, exam)) for exam in server.one_by_one(_readable(server, week))
    ]


def week_source(server: Server, week: str) -> object:
    return list(_readable(server, week).values()) if weeks.exams_of(server, week) else None


def _readable(server: Server, week: str) -> dict[Exam, object]:
    """Each exam's source. One damaged exam must not take the week's board with it."""
    sources = {}
    for exam in weeks.exams_of(server, week):
        with suppress(UserError):
            sources[exam] = exam_source(server, exam.id)
    return sources


def _comparisons(server: Server, exam: Exam) -> tuple[CutComparison, ...]:
    official = {fact.grade: fact.value for fact in exam.facts if fact.kind is FactKind.CUT}
    if exam.has_official_list:
        cuts = class_posterior(server, exam)[1].estimate.cuts
        official = {cut.grade: cut.score.estimate for cut in cuts if cut.score}
    evidence = evidence_of(server, exam)
    if not official or not evidence.poll.scores or not evidence.spec.scale.has_seats:
        return ()
    untold = replace(evidence, facts=tuple(fact for fact in exam.facts if fact.kind is not FactKind.CUT))
    return tuple(
        CutComparison(cut.grade, official[cut.grade], cut.score)
        for cut in fitted(server, exam, untold, "untold").estimate.cuts
        if cut.score and cut.grade in official
    )
