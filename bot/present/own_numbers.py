"""The terminal's estimate."""

from dataclasses import replace

from bot.app.own_numbers import Result
from bot.present.explanation import seats_section
from bot.present.outlook import mean_line, outlook_report
from bot.present.report import Chart, Report, Section
from bot.present.score_lists import reading_lines
from bot.present.words import Words, number


def report(_: Words, result: Result) -> Report:
    outlook, top = result.outlook, result.outlook.evidence.paper.max_score
    if outlook.standing:
        title = _("Where {score} out of {maximum} stands", score=outlook.standing.score, maximum=top)
    else:
        title = _("Grade cuts, out of {maximum}", maximum=top)
    body = outlook_report(_, title, outlook, None, own=False)
    mean = (mean_line(_, outlook),) if outlook.standing else ()
    seats = (seats_section(_, outlook),) if outlook.is_exact else ()
    file = (Section(_("The file"), reading_lines(_, result.read)),) if result.read else ()
    return replace(body, lines=(*body.lines, *mean), sections=(*body.sections, *seats, *file))


def chart(_: Words, result: Result) -> Chart:
    from bot.present.charts.standing import standing_chart  # most runs draw nothing

    standing = result.outlook.standing
    return standing_chart(_, result.outlook, number(standing.score) if standing else "")
