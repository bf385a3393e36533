"""What a reply says about one exam: the class's cuts, a what-if, or a member's own standing."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from bot.core.context import Context
from bot.core.facts import Figures
from bot.core.names import exam_name
from bot.core.report import Choice, Question, Report, instead
from bot.core.settings import configured
from bot.core.typed import parse_one_score
from bot.core.words import N_, Words, number
from bot.exams import choosing
from bot.exams.announcements import announce, points_in
from bot.exams.cuts.summary import Summary, summary_of
from bot.exams.posteriors import class_posterior, evidence_of, own_reading, with_own
from bot.exams.running import may_run, offering_settings
from bot.exams.snapshots import MOST_LOOKUPS, OwnScore, latest, own_row, row_at
from engine.census import Official
from engine.errors import UserError
from engine.evidence import Evidence
from engine.inference import infer
from engine.results import Posterior
from storage.records import Exam, MemberRow, ShownCuts, Submission
from storage.server import Server

LONGEST_TREND = 60
NONE_HERE = N_("You have no score in {exam}.")


@dataclass(frozen=True)
class ExamSummary:
    exam: Exam
    summary: Summary
    row: MemberRow = field(default_factory=MemberRow)  # the reader's
    may_run: bool = False
    may_name: bool = False
    read: Figures | None = None  # from a text that came with the request
    figures: str = ""  # that text, and a scale, where they hold for this reply alone
    scale: str = ""


@dataclass(frozen=True)
class Trend:
    exam: Exam
    shown: tuple[ShownCuts, ...]


def cuts(context: Context, which: str = "", what_if: str = "") -> ExamSummary:
    """The class's cuts, and where a what-if score would stand. Stores no score."""
    exam = context.use(choosing.choose(context, which))
    file, score = context.server.file(exam), points_in(exam, parse_one_score(what_if)) if what_if else None
    row = row_at(file, file.key(context.member))
    return ExamSummary(exam, class_summary(context.server, exam, score), row, may_run(context, exam))


def standing(context: Context, which: str, figures: str = "", scale: str = "") -> ExamSummary:
    """Where the member's stored score stands. `figures` and `scale` are tried for this answer only."""
    return standing_to_come(context, which, figures, scale)()


def standing_to_come(
    context: Context, which: str, figures: str = "", scale: str = ""
) -> Callable[[], ExamSummary]:
    """Reads the store. What is left is sums, which any thread or process can do."""
    server, exam = context.server, context.use(choosing.named(context, which))
    row, read = confirmed_row(context, exam), None
    if exam.has_official_list or not (figures or scale):  # one scale after another would read out the list
        tried, (evidence, shared), figures, scale = exam, _shared(server, exam), "", ""
    else:
        tried = exam
        if scale:
            facts = tuple(fact for fact in exam.facts if not fact.grade)
            tried = replace(exam, **configured({"scale": scale}, exam), facts=facts)
        if figures:
            with offering_settings(exam):
                tried, read, _replaced = announce(tried, figures, "part")
        evidence = evidence_of(server, tried)
        shared = infer(evidence)
    may_name = exam.is_unclaimed and server.profile.members_may_open
    summary = _of_exam(server, tried, summary_of(evidence, shared))
    answer = ExamSummary(exam, summary, row, may_run(context, exam), may_name, read, figures, scale)
    return partial(_made_own, answer, shared)


def _made_own(answer: ExamSummary, shared: Posterior) -> ExamSummary:
    return replace(answer, summary=_with_row(answer.summary, shared, answer.row))


def confirmed_row(context: Context, exam: Exam) -> MemberRow:
    """The member's row, if it has a score that isn't on hold."""
    row = own_row(context, exam)
    if row.entry is None:
        raise UserError(NONE_HERE, exam=exam)
    if row.entry.on_hold:
        raise Question(partial(_still_right, exam=exam, entry=row.entry))
    return row


def trend(context: Context, which: str) -> Trend:
    exam = cuts(context, which).exam  # brings the trend up to date
    return Trend(exam, context.server.file(exam).trend.get() or ())


def class_summary(server: Server, exam: Exam, what_if: float | None = None) -> Summary:
    """From the posterior that the whole server shares."""
    return _of_exam(server, exam, summary_of(*_shared(server, exam), what_if))


def own_summary(server: Server, exam: Exam, row: MemberRow) -> Summary:
    """From that posterior with the member's exact score added."""
    evidence, shared = _shared(server, exam)
    return _with_row(_of_exam(server, exam, summary_of(evidence, shared)), shared, row)


def _shared(server: Server, exam: Exam) -> tuple[Evidence, Posterior]:
    evidence, posterior = class_posterior(server, exam)
    _remember_cuts(server, exam, posterior)
    return evidence, posterior


def own_summaries(context: Context, exams: Iterable[OwnScore]) -> dict[str, Summary]:
    summaries = {}
    for held in context.server.one_by_one(exams):
        with suppress(UserError):  # one damaged exam must not take the card with it
            if held.row and held.row.live:
                summaries[held.exam.id] = own_summary(context.server, held.exam, held.row)
    return summaries


def _of_exam(server: Server, exam: Exam, summary: Summary) -> Summary:
    provisional = 0 if summary.is_exact else latest(server.file(exam), exam.spec).provisional
    return replace(summary, is_national=bool(exam.national_in_force), provisional=provisional)


def _with_row(of_class: Summary, shared: Posterior, row: MemberRow) -> Summary:
    assert row.live is not None
    posterior, rank = with_own(shared, row)
    unlisted = isinstance(shared, Official) and row.lookups <= MOST_LOOKUPS and rank is None
    own = summary_of(of_class.evidence, posterior, row.live.score, rank, own_reading(row))
    return replace(own, unlisted=unlisted, is_national=of_class.is_national, provisional=of_class.provisional)


def _remember_cuts(server: Server, exam: Exam, posterior: Posterior) -> None:
    table = server.file(exam).trend
    trend = table.get(if_damaged=()) or ()
    shown = ShownCuts(posterior.estimate.count, posterior.estimate.cuts)
    if trend and [cut.grade for cut in trend[-1].cuts] != [cut.grade for cut in shown.cuts]:
        trend = ()  # national cuts have come or gone
    if not trend or trend[-1] != shown:
        with suppress(UserError):  # a full disk is no reason to withhold an answer
            table.put((*(trend if len(trend) < LONGEST_TREND else trend[::2]), shown))


def _still_right(_: Words, exam: Exam, entry: Submission) -> Report:
    score = entry.score
    named = {"exam": exam_name(_, exam), "score": score, "maximum": exam.spec.max_score}
    why = _("The maximum of {exam} was lowered after your {score}.", **named)
    if exam.spec.earlier_maxima:
        why = _("The marking of {exam} has changed since your {score}. It is now out of {maximum}.", **named)
    slip = _("Your rank was for the earlier marks, so add it again afterwards.")
    lines = why, slip if entry.rank and exam.spec.earlier_maxima else ""
    confirm = Choice(
        _("I got {score} out of {maximum}", **named), instead("submit", score=number(score), exam=exam.id)
    )
    update = Choice(_("Enter my new score"), instead("submit", score=None, exam=exam.id), primary=True)
    return Report(
        _("Is your score still right?"), lines, buttons=(update, *[confirm] * (score <= exam.spec.ceiling))
    )
