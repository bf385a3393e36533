"""What a reply says about one exam: the class's cuts, a what-if, or a member's own standing."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.core.context import Context
from bot.core.facts import parse_facts
from bot.core.names import exam_name
from bot.core.report import Choice, Question, Report, instead
from bot.core.typed import POINTS, TypedScore, parse_one_score, points_on, tidy
from bot.core.words import N_, Words, number
from bot.exams import choosing
from bot.exams.cuts.summary import Summary, summary_of
from bot.exams.posteriors import class_posterior, evidence_of, own_reading, with_own
from bot.exams.snapshots import MOST_LOOKUPS, own_row
from engine.census import Official
from engine.errors import UserError
from engine.evidence import Evidence
from engine.facts import check_facts
from engine.inference import infer
from engine.results import Method, Posterior
from storage.records import Exam, MemberRow, ShownCuts
from storage.server import Server

LONGEST_TREND = 60
NONE_HERE = N_("You have no score in {exam}.")


@dataclass(frozen=True)
class ExamSummary:
    exam: Exam
    summary: Summary
    lacks_last_grade: bool = False  # the reader could sharpen it by giving theirs
    figures: str = ""  # that the reader typed, for this reply alone


@dataclass(frozen=True)
class Trend:
    exam: Exam
    shown: tuple[ShownCuts, ...]


def cuts(context: Context, which: str = "", what_if: str = "") -> ExamSummary:
    """The class's cuts, and where a what-if score would stand. Stores no score."""
    exam = context.use(choosing.choose(context, which))
    score = points_in(exam, parse_one_score(what_if)) if what_if else None
    return ExamSummary(exam, class_summary(context.server, exam, score))


def standing(context: Context, which: str, figures: str = "") -> ExamSummary:
    """Where the member's stored score stands. `figures` are added to the facts for this answer only."""
    exam = context.use(choosing.named(context, which))
    row = own_row(context, exam)
    if row.entry is None:
        raise UserError(NONE_HERE, exam=exam)
    if row.entry.on_hold:
        raise _on_hold(exam, row.entry.score)
    if figures and not exam.has_official_list:
        summary = _with_figures(context.server, exam, row, figures)
    else:
        summary, figures = own_summary(context.server, exam, row), ""
    helps = summary.estimate.method is Method.DEFAULT and not (
        exam.spec.scale.is_absolute or exam.fair_sample
    )
    return ExamSummary(exam, summary, helps and row.last_grade is None, figures)


def _with_figures(server: Server, exam: Exam, row: MemberRow, figures: str) -> Summary:
    text = f"mean {figures}" if re.fullmatch(POINTS, tidy(figures)) else figures
    facts = tuple(dict.fromkeys([*exam.facts, *parse_facts(text, exam.spec, partial(points_in, exam))]))
    check_facts(exam.spec, facts)
    evidence = evidence_of(server, replace(exam, facts=facts))
    return _with_row(evidence, infer(evidence), row)


def trend(context: Context, which: str) -> Trend:
    exam = cuts(context, which).exam  # brings the trend up to date
    return Trend(exam, context.server.file(exam).trend.get() or ())


def class_summary(server: Server, exam: Exam, what_if: float | None = None) -> Summary:
    """From the posterior that the whole server shares."""
    evidence, posterior = class_posterior(server, exam)
    _remember_cuts(server, exam, posterior)
    return summary_of(evidence, posterior, what_if)


def own_summary(server: Server, exam: Exam, row: MemberRow) -> Summary:
    """From that posterior with the member's exact score added."""
    evidence, shared = class_posterior(server, exam)
    _remember_cuts(server, exam, shared)
    return _with_row(evidence, shared, row)


def _with_row(evidence: Evidence, shared: Posterior, row: MemberRow) -> Summary:
    assert row.live is not None
    posterior, rank = with_own(shared, row)
    unlisted = isinstance(shared, Official) and row.lookups <= MOST_LOOKUPS and rank is None
    return replace(summary_of(evidence, posterior, row.live.score, rank, own_reading(row)), unlisted=unlisted)


def points_in(exam: Exam, typed: TypedScore) -> float:
    """For a what-if or a fact, which can't settle the maximum and so must agree with it."""
    if is_unagreed(exam, typed):
        raise UserError(
            "{exam} is taken to be out of {maximum}, and this is out of {other}. Give it in points, "
            "or settle the maximum first with `/submit` or `/exam edit`.",
            exam=exam,
            maximum=exam.spec.max_score,
            other=typed.maximum,
        )
    return points_on(exam.spec, typed)


def is_unagreed(exam: Exam, typed: TypedScore) -> bool:
    """Whether a fraction names a maximum that nobody has confirmed for an exam that wasn't set up."""
    agreed = exam.agreed_maxima
    return agreed is not None and typed.maximum not in (None, exam.spec.max_score, *agreed)


def _remember_cuts(server: Server, exam: Exam, posterior: Posterior) -> None:
    table = server.file(exam).trend
    trend, shown = (
        table.get(if_damaged=()) or (),
        ShownCuts(posterior.estimate.count, posterior.estimate.cuts),
    )
    if not trend or trend[-1] != shown:
        with suppress(UserError):  # a full disk is no reason to withhold an answer
            table.put((*(trend if len(trend) < LONGEST_TREND else trend[::2]), shown))


def _on_hold(exam: Exam, score: float) -> UserError:
    why = N_("The maximum of {exam} was lowered after your {score}. Please `/submit` again.")

    def ask(_: Words) -> Report:
        label = _("I got {score} out of {maximum}", score=score, maximum=exam.spec.max_score)
        confirm = Choice(label, instead("submit", score=number(score), exam=exam.id), primary=True)
        return Report(
            _("Is your score still right?"),
            (_(why, exam=exam_name(_, exam), score=score),),
            buttons=(confirm,),
        )

    return Question(ask) if score <= exam.spec.ceiling else UserError(why, exam=exam, score=score)
