"""The reply to /estimate, and the form that a message's menu opens."""

from dataclasses import replace

from bot.core.facts import LONGEST_POST, NOT_A_FACT, figures_lines, read_figures, stated_paper
from bot.core.grading import scale_menu, usual_scale
from bot.core.names import exam_name
from bot.core.report import Action, Choice, Form, FormField, Menu, Report, again, run
from bot.core.words import Words, number
from bot.estimate.alone import LoneEstimate
from bot.exams.cuts.charts import standing_chart
from bot.exams.cuts.lines import RANGES
from bot.exams.cuts.views import ledger_report, summary_report
from engine.errors import UserError
from engine.evidence import ExamSpec
from storage.records import Exam


def answer(_: Words, alone: LoneEstimate, *, has_scale: bool, explain: bool) -> Report:
    summary, top = alone.result.summary, alone.result.summary.evidence.spec.max_score
    assert summary.standing
    score, count = summary.standing.score, summary.estimate.count
    title = _("Where {score} out of {maximum} stands", score=score, maximum=top)
    if explain:
        return replace(ledger_report(_, title, summary), footer="")
    chart = standing_chart(_, summary, _("You {score}", score=score))
    report = summary_report(_, title, summary, chart, is_assumed=not has_scale)
    read = [line for figures in alone.result.figures for line in figures_lines(_, figures)]
    assumed = _("I took it to be out of {maximum}.", maximum=top) if alone.is_max_assumed else ""
    rests = (
        _("Based on {count} scores, yours included.", count=count) if count else _("Based on those figures.")
    )
    scales = scale_menu(_, usual_scale(_.language), lambda scale: again(scale=scale))
    return replace(
        report,
        lines=(*report.lines, *read, assumed),
        footer=f"{rests} {_(RANGES)} {_('Nothing is stored.')}",
        menus=(scales,),
        buttons=(
            Choice(_("How Bayes got here"), Action(None, {"explain": True})),
            Choice(_("Another maximum or class size"), again(paper=None)),
        ),
    )


def facts_menu(_: Words, exams: list[Exam], figures: str) -> Menu:
    choices = (Choice(exam_name(_, exam), run("own_facts", exam=exam.id, fact=figures)) for exam in exams)
    return Menu(_("Add these figures to an exam"), tuple(choices), _("Add the figures to: "))


def paper_form(_: Words, maximum: float | None = None) -> Form:
    fields = (
        FormField("max", _("Full marks"), "100", required=False, value=number(maximum) if maximum else ""),
        FormField("size", _("How many took it"), "120", required=False),
    )
    return Form(_("This exam"), fields)


def announcement_form(_: Words, text: str = "") -> Form:
    score = FormField("score", _("Score"), _("82, 82.5 or 41/50"))
    figures = FormField("figures", _("The announcement"), _("mean 52.3, sd 18"), long=True, value=text)
    return Form(_("Where do I stand?"), (score, *paper_form(_, stated_paper(text)[0]).fields, figures))


def from_message(_: Words, text: str) -> tuple[Form, Action]:
    """The text goes into the form, where anything unclear can be mended, and so is kept nowhere else."""
    try:
        read_figures(text, ExamSpec(), lambda typed: typed.points)
    except UserError as error:
        if error.message == NOT_A_FACT:
            raise UserError(
                "I found no figures in that message, such as a mean. I can't read pictures or files."
            ) from error
    return announcement_form(_, text[:LONGEST_POST]), run("estimate", score=None, from_message=True)
