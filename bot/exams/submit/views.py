"""The reply to /submit, and its forms."""

from collections.abc import Callable
from dataclasses import replace

from bot.core.errors import error_line
from bot.core.names import exam_name, grade_name
from bot.core.report import Choice, Form, FormField, Question, Report, Section, run
from bot.core.settings import settings_line
from bot.core.words import LANGUAGES, Words, quoted
from bot.exams import weeks
from bot.exams.cuts.charts import standing_chart
from bot.exams.cuts.service import ExamSummary
from bot.exams.cuts.summary import summary_of
from bot.exams.cuts.table import details_menu, exams_table, table_key
from bot.exams.cuts.views import own_standing, score_of
from bot.exams.submit.service import Receipt, Receipts
from engine.evidence import Evidence, ExamSpec
from engine.inference import infer


def saved(_: Words, receipt: Receipt, answer: ExamSummary) -> Report:
    report, exam = own_standing(_, answer), answer.exam
    title = _("{exam} · {score} saved", exam=exam_name(_, exam), score=score_of(answer))
    opened = _("There was no such exam, so I opened one for this channel.") if receipt.opened else ""
    # Nobody may have checked the settings.
    assumed = settings_line(_, replace(exam, channel=None)) if exam.agreed_maxima is not None else ""
    recalled = _(
        "Last term's {grade} is taken from your report card.", grade=grade_name(_, receipt.last_grade)
    )
    notes = Section(_("This exam"), (opened, assumed, recalled if receipt.last_grade else ""))
    return replace(report, title=title, sections=(*report.sections, notes))


def saved_once_known(_: Words, receipt: Receipt, answer: Callable[[], ExamSummary]) -> Report:
    return saved(_, receipt, answer())


def several_saved(_: Words, receipts: Receipts) -> Report:
    asking = [line for line, error in receipts.refused.items() if isinstance(error, Question)]
    refused = (
        f"{quoted(line)}: "
        + (_("one question first, by its button below.") if line in asking else error_line(_, error))
        for line, error in receipts.refused.items()
    )
    return Report(
        _.plural("{count} score saved", "{count} scores saved", len(receipts.scores)),
        () if receipts.scores or receipts.refused else (_("Write a score after each subject that you sat."),),
        sections=(
            exams_table(_, receipts.scores, receipts.summaries, {}),
            Section(_("Not saved"), tuple(refused)),
        ),
        footer=table_key(_) if receipts.summaries else "",
        menus=(details_menu(_, receipts.scores),),
        buttons=tuple(Choice(line, run("submit", score=line), primary=True) for line in asking),
    )


def week_form(_: Words) -> Form:
    field = FormField(
        "scores", _("Fill in the subjects that you sat"), _("Maths 58, English 100-12.5"), long=True
    )
    return Form(_("Your scores, in private"), (field,), weeks.blank_lines)


def last_grade_saved(_: Words, label: str, answer: ExamSummary) -> Report:
    report = own_standing(_, answer)
    line = _(
        "Last term's {grade} is saved. It joins in a batch of five, apart from your score.",
        grade=grade_name(_, label),
    )
    return replace(report, lines=(*report.lines, line))


def saved_without_estimate(_: Words, receipt: Receipt) -> Report:
    title = _("{exam} · score saved", exam=exam_name(_, receipt.exam))
    return Report(title, (_("The estimate can't be shown just now. Try `/me` in a moment."),))


def score_form(_: Words) -> Form:
    score = FormField("score", _("Score"), _("82, 82.5 or 41/50"))
    rank = FormField(
        "rank", _("Rank on your report card, if you have it"), _("52, 52(2) or 52(2)/227"), required=False
    )
    return Form(_("Your score, in private"), (score, rank))


def maximum_form(_: Words) -> Form:
    return Form(_("What is the exam out of?"), (FormField("out_of", _("Full marks"), "150"),))


def rank_form(_: Words) -> Form:
    field = FormField("rank", _("Rank on your report card"), _("52, 52(2) or 52(2)/227"))
    return Form(_("Your rank, in private"), (field,))


def warm_up() -> None:
    """A process's first reply is slow, so it draws one before anyone is waiting."""
    evidence = Evidence(ExamSpec())
    summary = summary_of(evidence, infer(evidence), 50)
    for language in LANGUAGES:
        standing_chart(Words(language), summary, "0123456789.")
