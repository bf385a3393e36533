"""The card that /me shows."""

from collections import defaultdict

from bot.card.service import Average, Card, CourseGrade
from bot.core.names import capital_grade_name, count_text, expiry_note, size_text
from bot.core.report import Choice, Menu, Report, Section, page_buttons, page_footer, run
from bot.core.words import Words, bold, dotted, number, shortened
from bot.exams.cuts.table import details_menu, exams_table, table_key
from bot.semester.need.answer import likely_grade
from bot.semester.need.grounds import PARTIAL, rank_so_far

# These keep the card within a Discord message, with the most courses and a full page of exams.
LONGEST_NAME = 24
MOST_AVERAGES = 3


def card_report(_: Words, card: Card) -> Report:
    if not card.page.items and not card.courses:
        return Report(_("My exams"), (_("Nothing here yet. After an exam, try `/submit 82`."),))
    return Report(
        _("My exams"),
        average_lines(_, card),
        sections=(semester_section(_, card), exams_table(_, card.page.items, card.summaries, card.expiring)),
        footer=dotted([page_footer(_, card.page), table_key(_) if card.summaries else ""]),
        menus=(details_menu(_, card.page.items), _report_card_menu(_, card)),
        buttons=page_buttons(_, card.page),
    )


def _report_card_menu(_: Words, card: Card) -> Menu:
    choices = (
        Choice(one.course.name, run("report_card", course=one.course.id, score=None)) for one in card.courses
    )
    return Menu(_("Enter my report card"), tuple(choices), _("Report card: "))


def semester_section(_: Words, card: Card) -> Section:
    lines = [_course_line(_, graded) for graded in card.courses]
    expiring = defaultdict(list)
    for graded in card.courses:
        if day := card.expiring.get(graded.course.id):
            expiring[day].append(shortened(graded.course.name, LONGEST_NAME))
    if expiring:  # only the soonest, since the card has no room for a date beside each course
        day, names = min(expiring.items())
        lines.append(f"{shortened(', '.join(names), 3 * LONGEST_NAME)}: {expiry_note(_, day)}")
    more = _("`/need` shows what each grade takes.") if card.courses else ""
    return Section(_("Semester grades"), (*lines, more))


def average_lines(_: Words, card: Card) -> tuple[str, ...]:
    # One lettered grade is its own average, and no news.
    shown = [average for average in card.averages if average.is_numbered or average.count > 1]
    lines = []
    for average in shown[:MOST_AVERAGES]:
        if card.courses:
            basis = _.plural("{count} course, by credits", "{count} courses, by credits", average.count)
        else:
            basis = _("plain average of {count} exams, without credits", count=average.count)
        scale = _("of {count} grades", count=len(average.labels)) if len(shown) > 1 else ""
        lines.append(dotted([_average(_, average), scale, basis]))
    return tuple(lines)


def _average(_: Words, average: Average) -> str:
    grades = (average.grade.estimate, average.grade.low, average.grade.high)
    middle, low, high = (
        number(grade, decimals) if average.is_numbered else average.nearest(grade)
        for grade, decimals in zip(grades, (2, 1, 1), strict=True)
    )
    text = _("**Average grade {grade}**", grade=middle)
    return text if low == high else _("{average}, probably {low} to {high}", average=text, low=low, high=high)


def _course_line(_: Words, graded: CourseGrade) -> str:
    name, outcome = shortened(graded.course.name, LONGEST_NAME), graded.outcome
    grade = bold(capital_grade_name(_, outcome.likeliest)) if outcome else _("no rank grade")
    if outcome and not graded.is_certain:
        grade = likely_grade(_, outcome, with_others=False)
    if card := graded.card:
        score = number(card.score) + ("" if card.mean is None else f"/{number(card.mean)}")
        return dotted(
            [f"{name}: {grade}", score, size_text(_, card.size) if card.size else "", _("report card")]
        )
    so_far = graded.progress
    assert so_far
    level = _("achievement {level}", level=so_far.achievement) if so_far.achievement else ""
    total = _("{earned} of the {weight} points marked", earned=so_far.earned, weight=so_far.marked)
    rank = rank_so_far(_, so_far.top, graded.size) if so_far.top else ""
    rests = "" if graded.is_certain else count_text(_, graded.count) if graded.count else _("a rough guess")
    basis = dotted([total, rank, rests, _(PARTIAL) if graded.is_partial else ""])
    return f"{dotted([f'{name}: {grade}', level])}\n↳ {basis}"
