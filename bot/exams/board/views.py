"""The public board, which holds group figures only."""

from bot.core.facts import fact_name
from bot.core.names import capital_grade_name, exam_name
from bot.core.report import Choice, Report, Section, run
from bot.core.words import Words, dotted, listed, points_in_range, shortened
from bot.exams.board.service import BoardView
from bot.exams.cuts.charts import standing_chart
from bot.exams.cuts.explanation import bayes_section
from bot.exams.cuts.lines import RANGES, WAITING, basis, cautions, cuts_section, mean_line
from bot.exams.cuts.service import ExamSummary

MOST_CUTS, LONGEST_SUBJECT = 4, 30  # on the week's board


def board(_: Words, view: BoardView) -> Report:
    exam, summary = view.exam, view.summary
    title = _("{exam} · live grade cuts", exam=exam_name(_, exam))
    how = _("Use the button, not the chat box: only you see your reply.")
    how = _("This exam is closed.") if exam.closed else how
    enter = Choice(_("Enter my score"), run("submit", score=None, exam=exam.id), primary=True)
    buttons = (
        *(() if exam.closed else (enter,)),
        Choice(_("Where do I stand?"), run("standing", exam=exam.id)),
    )
    if summary.is_blank:
        begin = _("No cuts yet. They appear here once the first five or so have entered a score.")
        return Report(title, ("" if exam.closed else begin, how), buttons=buttons)
    facts = ", ".join(fact_name(_, fact) for fact in exam.facts)
    announced = _("Announced: {facts}", facts=facts) if facts and not exam.has_official_list else ""
    return Report(
        title,
        (mean_line(_, summary), announced, *cautions(_, summary), how),
        standing_chart(_, summary),
        (bayes_section(_, summary), cuts_section(_, summary), _comparison_section(_, view)),
        basis(_, summary),
        buttons=buttons,
    )


def _comparison_section(_: Words, view: BoardView) -> Section:
    lines = [
        _(
            "{grade}: official **{official}**, estimated {estimated}",
            grade=capital_grade_name(_, one.grade),
            official=one.official,
            estimated=points_in_range(one.estimated, view.exam.spec.max_score),
        )
        for one in view.comparisons
    ]
    if lines:
        held = sum(one.held for one in view.comparisons)
        lines.append(_("Within the range: {held} of {count}.", held=held, count=len(view.comparisons)))
    return Section(_("How the estimate did"), tuple(lines))


def week_board(_: Words, week: str, subjects: list[ExamSummary]) -> Report:
    is_open = not all(one.exam.closed for one in subjects)
    enter = Choice(_("Enter today's scores"), run("submit_week", week=week, scores=None), primary=True)
    return Report(
        _("This week's live grade cuts"),
        (_("Use the button, not the chat box: only you see your reply.") if is_open else "",),
        sections=tuple(_subject_section(_, one) for one in subjects),
        footer=f"{_(WAITING)} {_(RANGES)}",
        buttons=(*[enter] * is_open, Choice(_("Where do I stand?"), run("me"))),
    )


def _subject_section(_: Words, subject: ExamSummary) -> Section:
    exam, summary = subject.exam, subject.summary
    notes = (
        _.plural("{count} score", "{count} scores", summary.estimate.count),
        _("provisional") if summary.provisional else "",
        _("national cuts") if summary.is_national else "",
        _("figures in conflict") if summary.estimate.update.conflict else "",
        _("closed") if exam.closed else "",
    )
    title = dotted([shortened(exam_name(_, exam), LONGEST_SUBJECT), *notes])
    if summary.is_blank:
        return Section(title, (_("No cuts yet."),))
    cuts = cuts_section(_, summary).lines[: min(len(summary.estimate.cuts), MOST_CUTS)]
    return Section(title, (dotted(cut.replace(" ", "\u00a0") for cut in cuts),))


def posted(_: Words, names: list[str]) -> Report:
    title = _("The board for {exam} is up", exam=listed(names, 3))
    return Report(
        title, (_("It updates itself as scores and facts come in. Pin it so that everyone finds it."),)
    )
