"""Replies about an exam: the standing, the chart, the cuts, and what they rest on."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.facts import figures_lines
from bot.core.grading import scale_menu
from bot.core.names import capital_grade_name, exam_name
from bot.core.report import Chart, Choice, Form, FormField, Menu, Report, instead, run
from bot.core.words import Words, number, points, points_in_range
from bot.exams.cuts.charts import standing_chart
from bot.exams.cuts.diagrams import trend_chart, update_chart
from bot.exams.cuts.explanation import bayes_section, how_bayes_got_here
from bot.exams.cuts.lines import (
    basis,
    cautions,
    cuts_section,
    mean_line,
    nine_grade_line,
    seats_section,
    standing_lines,
)
from bot.exams.cuts.service import ExamSummary, Trend
from bot.exams.cuts.summary import Summary
from engine.evidence import FactKind, fact_value
from engine.results import Method

NEAR_THE_BOTTOM = 85  # top percent


def own_standing(_: Words, answer: ExamSummary) -> Report:
    exam, summary = answer.exam, answer.summary
    title = _("{exam} · your {score}", exam=exam_name(_, exam), score=score_of(answer))
    chart = standing_chart(_, summary, _("You {score}", score=score_of(answer)))
    report = summary_report(_, title, summary, chart, is_assumed=exam.scale_assumed)
    only_mine = _("That holds for this reply only, and isn't kept.") if answer.figures or answer.scale else ""
    read = figures_lines(_, answer.read) if answer.read else ()
    ledger = run("maths", exam=exam.id, own=True, figures=answer.figures, scale=answer.scale)
    return replace(
        report,
        lines=(*report.lines, _rank_source(_, summary), *read, only_mine),
        menus=(_last_grade_menu(_, answer), *_scale_menu(_, answer)),
        buttons=(
            Choice(_("How Bayes got here"), ledger),
            *_sharpening(_, answer),
            Choice(_("Withdraw"), instead("withdraw", exam=exam.id)),
            *_running(_, answer),
        ),
    )


def _last_grade_menu(_: Words, answer: ExamSummary) -> Menu:
    exam, is_learning = answer.exam, answer.summary.estimate.method is Method.DEFAULT
    helps = (
        is_learning and exam.spec.scale.has_seats and not exam.fair_sample and answer.row.last_grade is None
    )
    grades = (
        Choice(capital_grade_name(_, one), instead("last_grade", exam=exam.id, grade=one))
        for one in exam.spec.scale.labels
    )
    return Menu(_("Last term's grade (optional)"), tuple(grades) if helps else ())


def _scale_menu(_: Words, answer: ExamSummary) -> list[Menu]:
    exam = answer.exam
    if not exam.scale_assumed or answer.summary.is_exact or exam.national:
        return []
    return [
        scale_menu(
            _,
            exam.scale,
            lambda scale: instead("choose_scale", exam=exam.id, scale=scale, figures=answer.figures),
        )
    ]


def _running(_: Words, answer: ExamSummary) -> Iterator[Choice]:
    exam = answer.exam.id
    if answer.may_run and answer.figures:
        yield Choice(_("Add these for everyone"), run("own_facts", exam=exam, fact=answer.figures))
    if answer.may_name:
        yield Choice(_("Name this exam"), instead("set_up", exam=exam, name=None), primary=True)
    elif answer.may_run and answer.exam.opener:
        yield Choice(_("Run this exam"), run("run_exam", exam=exam))


def _sharpening(_: Words, answer: ExamSummary) -> list[Choice]:
    """Buttons for what isn't known yet."""
    summary, exam, buttons = answer.summary, answer.exam.id, []
    if not (summary.is_exact or summary.rank or answer.exam.whole_max):  # a rank is for the whole paper
        buttons.append(Choice(_("Add my rank"), instead("add_rank", exam=exam, rank=None)))
    if not summary.is_exact and fact_value(summary.evidence.facts, FactKind.MEAN) is None:
        buttons.append(Choice(_("Add the announced mean"), instead("standing", exam=exam, figures=None)))
    return buttons


def figures_form(_: Words, option: str = "figures") -> Form:
    field = FormField(option, _("The mean, or all that was announced"), _("mean 52.3, sd 18"), long=True)
    return Form(_("What was announced?"), (field,))


def _rank_source(_: Words, summary: Summary) -> str:
    if summary.unlisted:
        return _("Nobody on the official list has this score. If yours was marked differently, submit that.")
    if summary.is_exact and not summary.rank:
        return _("To protect the official list, exact ranks stop after two changes of score.")
    return _("The rank is from your slip.") if summary.rank and not summary.is_exact else ""


def cuts(_: Words, answer: ExamSummary) -> Report:
    exam, summary, name = answer.exam, answer.summary, exam_name(_, answer.exam)
    if summary.standing:
        title = _("{exam} · what if {score}? (not saved)", exam=name, score=score_of(answer))
        marker = _("If {score}", score=score_of(answer))
    else:
        title, marker = _("{exam} · grade cuts", exam=name), ""
    what_if = number(score_of(answer)) if summary.standing else ""
    buttons = [Choice(_("How Bayes got here"), run("maths", exam=exam.id, score=what_if))]
    if summary.scale.has_seats:
        buttons.append(Choice(_("Seats"), run("seats", exam=exam.id)))
    if not summary.scale.is_absolute:
        buttons.append(Choice(_("How the cuts moved"), run("trend", exam=exam.id)))
    report = summary_report(_, title, summary, standing_chart(_, summary, marker), own=False)
    if answer.row.entry and answer.row.entry.on_hold:
        buttons.insert(0, Choice(_("Confirm my score"), instead("standing", exam=exam.id), primary=True))
    return replace(report, buttons=(*buttons, *_running(_, answer)))


def maths(_: Words, answer: ExamSummary) -> Report:
    return ledger_report(_, _("{exam} · how Bayes got here", exam=exam_name(_, answer.exam)), answer.summary)


def ledger_report(_: Words, title: str, summary: Summary) -> Report:
    if summary.is_exact:
        return Report(title, sections=(seats_section(_, summary),), footer=basis(_, summary))
    seats = (seats_section(_, summary),) if summary.seats else ()
    sections = (*how_bayes_got_here(_, summary), *seats)
    return Report(
        title, (_("`posterior ∝ prior × likelihood`"),), update_chart(_, summary), sections, basis(_, summary)
    )


def seats(_: Words, answer: ExamSummary) -> Report:
    title = _("{exam} · seats", exam=exam_name(_, answer.exam))
    sections = (seats_section(_, answer.summary), cuts_section(_, answer.summary))
    return Report(title, sections=sections, footer=basis(_, answer.summary))


def trend(_: Words, result: Trend) -> Report:
    title, top = _("{exam} · how the cuts moved", exam=exam_name(_, result.exam)), result.exam.spec.max_score
    if len(result.shown) < 2:
        return Report(title, (_("The cuts haven't moved yet. New scores and facts will move them."),))
    first, last = result.shown[0], result.shown[-1]
    moves = tuple(
        f"{capital_grade_name(_, now.grade)}: {points(then.score.estimate, top)} → "
        + points_in_range(now.score, top)
        for then, now in zip(first.cuts, last.cuts, strict=True)
        if then.score and now.score
    )
    span = _("From {first} scores to {last}:", first=first.count, last=last.count)
    return Report(title, (span, *moves), trend_chart(_, result.shown, result.exam.spec.scale))


def score_of(answer: ExamSummary) -> float:
    assert answer.summary.standing
    return float(answer.summary.standing.score)


def summary_report(
    _: Words, title: str, summary: Summary, chart: Chart | None, *, own: bool = True, is_assumed: bool = False
) -> Report:
    """The answer and the chart fill a phone's first screen. `own` is False for a what-if."""
    lines = standing_lines(_, summary) if summary.standing else (mean_line(_, summary),)
    if is_assumed:  # the scale
        lines = (lines[0], nine_grade_line(_, summary), *lines[1:])
    if own and summary.standing and summary.standing.top_percent.estimate >= NEAR_THE_BOTTOM:
        lines += (_("A hard one. It is a single exam, and the next one starts fresh."),)
    sections = (bayes_section(_, summary), cuts_section(_, summary))
    return Report(title, (*lines, *cautions(_, summary)), chart, sections, basis(_, summary))
