"""The public board, which holds group figures only."""

from bot.core.facts import fact_name
from bot.core.names import capital_grade_name, exam_name
from bot.core.report import Choice, Report, Section, run
from bot.core.words import Words, points_in_range
from bot.exams.board.service import BoardView
from bot.exams.cuts.charts import standing_chart
from bot.exams.cuts.explanation import bayes_section
from bot.exams.cuts.lines import basis, cautions, cuts_section, mean_line
from storage.records import Exam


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


def posted(_: Words, exam: Exam) -> Report:
    title = _("The board for {exam} is up", exam=exam_name(_, exam))
    return Report(
        title, (_("It updates itself as scores and facts come in. Pin it so that everyone finds it."),)
    )
