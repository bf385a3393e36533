"""The reply to `gradecut need`."""

from bot.app.semester.own_numbers import Result
from bot.app.semester.plan import Plan
from bot.present.report import Report
from bot.present.semester.plan import parts_section, plan_report, remaining_line
from bot.present.words import Words
from engine.semester.needs import Verdict


def report(_: Words, result: Result) -> Report:
    plan = result.plan
    if result.scale:
        return plan_report(
            _, _("What you need") if plan.left else _("Semester grade"), plan, result.scale, None
        )
    title = _("For a total of {total}", total=plan.grading.scale.bounds[0])
    lines = _total_lines(_, plan)
    if plan.left and plan.outcome:
        lines += (_("With {score} it would be {total}.", score=plan.what_if, total=plan.outcome.total),)
    return Report(title, lines, sections=(parts_section(_, plan),))


def _total_lines(_: Words, plan: Plan) -> tuple[str, ...]:
    if plan.aim is None:
        return (_("Every part is in. Your total is **{total}**.", total=plan.earned),)
    if plan.aim.verdict is Verdict.SAFE:
        return (_("**It is already safe**, whatever you score."),)
    lines = (remaining_line(_, plan), _("You need **{score}**.", score=plan.aim.even))
    if plan.aim.verdict is Verdict.WITHIN_REACH:
        return lines
    best = _("Full marks would bring your total to {total}.", total=plan.best_total)
    return (*lines, _("That is out of reach this time."), best)
