"""gradecut need"""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from bot.core.report import Report
from bot.core.terminal import chart_option, json_option, print_json, print_report, save_chart, worded
from bot.core.words import Words
from bot.semester.need import own_numbers
from bot.semester.need.answer import remaining_line
from bot.semester.need.chart import chance_chart
from bot.semester.need.grounds import parts_section
from bot.semester.need.own_numbers import OwnPlan
from bot.semester.need.plan import NeedOptions, Plan
from bot.semester.need.views import own_report
from engine.semester.needs import Verdict


@click.command()
@click.option(
    "--parts",
    default="",
    help="Every part, with its weight or points and any mark: 'Midterm 30%: 82, Quizzes 20% best 8 of 10: "
    "9/10 7/10, Final 50%, Extra credit +2'. In place of --have and --left.",
)
@click.option("--marks", default="", help="Your marks, if they aren't in --parts: 'Midterm 82/100'.")
@click.option("--means", default="", help="Class means for --parts, on a curve: 'Midterm 62'.")
@click.option(
    "--have",
    multiple=True,
    metavar="SCORE/MAX:WEIGHT",
    help="A part that is marked: 94.7/100:30. Repeatable. For a curve, add what you know of the class: "
    ":mean=62, :sd=17, :rank=52/227, ':scores=64 91 55' or :coursework. :name=Midterm names it.",
)
@click.option(
    "--left",
    multiple=True,
    metavar="MAX:WEIGHT",
    help="A part still to come: 100:60. Repeatable. It takes :mean=55, :coursework and :name=Final.",
)
@click.option("--total", help="The total that you are after, out of 100.")
@click.option(
    "--grade", default="", help="The grade that you are after. Without it, every grade within reach."
)
@click.option("--scale", default="", help="As for estimate. [default: 9-grade, with --grade]")
@click.option("--size", type=int, help="The size of the whole class.")
@click.option("--score", "what_if", default="", help="A what-if score for what remains.")
@click.option(
    "--difficulty",
    type=click.Choice(["harder", "similar", "easier"]),
    default="similar",
    show_default=True,
    help="Of the exams to come, on a curve.",
)
@chart_option()
@json_option
@worded
def need(_: Words, chart: Path | None, as_json: bool, total: str | None, **options: Any) -> None:
    typed = [(kind, text) for kind in ("have", "left") for text in options.pop(kind)]
    result = own_numbers.in_terminal(
        NeedOptions(**options), typed, total, lambda n: _("Part {number}", number=n)
    )
    if chart:
        if (drawn := chance_chart(_, result.plan)) is None:
            click.echo(_("There is no chart, since no grade is left to chance."), err=True)
        save_chart(_, drawn, chart)
    if as_json:
        print_json(_as_json(result.plan, with_grades=result.scale is not None))
    else:
        print_report(_report(_, result))


def _as_json(plan: Plan, *, with_grades: bool) -> dict[str, object]:
    aim, outcome = plan.aim, plan.outcome
    summary: dict[str, object] = {
        "needed": aim and aim.even,
        "verdict": aim and aim.verdict,
        "out_of": plan.left and plan.left.out_of,
        "earned": plan.earned,
        "weight": plan.weight,
        "total": outcome and outcome.total,
    }
    if with_grades:
        summary["needs"] = [
            {"grade": one.grade, "verdict": one.verdict, "needed": one.even, "needed_for_90": one.sure}
            for one in plan.needs
        ]
        summary["grades"] = outcome and outcome.grades
        summary["means"] = [asdict(mean) for mean in plan.means]
    return summary


def _report(_: Words, result: OwnPlan) -> Report:
    plan = result.plan
    if result.scale:
        return own_report(_, result, None)
    title = _("For a total of {total}", total=plan.grading.scale.bounds[0])
    lines = _total_lines(_, plan)
    if plan.left and plan.outcome:
        lines += (_("With {score} it would be {total}.", score=plan.what_if, total=plan.outcome.total),)
    return Report(title, lines, sections=(parts_section(_, plan, result.course),))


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
