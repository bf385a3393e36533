"""The reply to /submit, and its forms."""

from dataclasses import replace

from bot.core.names import exam_name, grade_name
from bot.core.report import Form, FormField, Report
from bot.core.settings import settings_line
from bot.core.words import Words
from bot.exams.cuts.service import ExamSummary
from bot.exams.cuts.views import own_standing, score_of
from bot.exams.submit.service import Receipt


def saved(_: Words, receipt: Receipt, answer: ExamSummary) -> Report:
    report = own_standing(_, answer)
    title = _("{exam} · {score} saved", exam=exam_name(_, answer.exam), score=score_of(answer))
    opened = _(
        "No exam was set up, so I opened one: out of {maximum}, 9 grades, class size unknown. "
        "An organiser can change that with `/exam edit`.",
        maximum=answer.exam.spec.max_score,
    )
    assumed = "" if answer.exam.name else settings_line(_, answer.exam)  # nobody may have checked them
    return replace(report, title=title, lines=(*report.lines, opened if receipt.opened else assumed))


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
