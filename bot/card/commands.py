"""/me, and its reply."""

from collections import defaultdict

from rich.cells import cell_len

from bot.card import service
from bot.card.service import Average, Card, CourseGrade
from bot.core.chat.commands import slash
from bot.core.chat.request import Request
from bot.core.names import capital_grade_name, count_text, exam_name, expiry_note
from bot.core.report import Choice, Menu, Report, Section, page_buttons, page_footer, run
from bot.core.words import N_, Words, bold, chance, code, dotted, number, shortened
from bot.exams.cuts.lines import percentile
from bot.exams.cuts.summary import Summary
from bot.exams.snapshots import OwnScore
from bot.semester.need.views import likely_grade

# These keep the card within a Discord message, with the most courses and a full page of exams.
LONGEST_NAME = 24
MOST_AVERAGES = 3
NONE = "–"


@slash("me", N_("All your exams on one card"), key="me", hidden=("page",))
async def me(request: Request, page: int = 1) -> Report:
    return await request.show(card_report, await request.use(service.card, page))


def card_report(_: Words, result: Card) -> Report:
    if not result.page.items and not result.courses:
        return Report(_("My exams"), (_("Nothing here yet. After an exam, try `/submit 82`."),))
    details = tuple(
        Choice(exam_name(_, held.exam), run("standing", exam=held.exam.id))
        for held in result.page.items
        if held.entry
    )
    return Report(
        _("My exams"),
        average_lines(_, result),
        sections=(semester_section(_, result), exams_section(_, result)),
        footer=dotted(
            [
                page_footer(_, result.page),
                _(
                    "Sure: that grade's chance. Pctl: the share of the class behind you. "
                    "n: the scores it rests on."
                )
                if result.summaries
                else "",
            ]
        ),
        menus=(Menu(_("See an exam's chart"), details),),
        buttons=page_buttons(_, result.page),
    )


def exams_section(_: Words, card: Card) -> Section:
    """The figures are lined up in code, and the names follow it, since no width is safe for Hangul."""
    rows = [_("Score Grade Sure Pctl n").split()]
    rows += [_cells(held, card.summaries.get(held.exam.id)) for held in card.page.items]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    table = (
        code(" ".join(" " * (width - cell_len(cell)) + cell for cell, width in zip(row, widths, strict=True)))
        for row in rows
    )
    names = ("", *(_name_and_notes(_, card, held) for held in card.page.items))
    lines = tuple(f"{figures} {name}" for figures, name in zip(table, names, strict=True))
    return Section(_("Exams"), lines if card.page.items else ())


def _cells(held: OwnScore, summary: Summary | None) -> list[str]:
    score = f"{number(held.entry.score, 2)}/{number(held.exam.spec.max_score)}" if held.entry else NONE
    if not (summary and summary.standing and summary.grade):
        return [score, NONE, NONE, NONE, NONE]
    sure = "✓" if summary.is_grade_certain else chance(summary.standing.grades[summary.grade])
    grade = summary.grade.replace("`", "'")  # it would end the code
    return [score, grade, sure, str(percentile(summary.standing.top_percent)), str(summary.estimate.count)]


def _name_and_notes(_: Words, card: Card, held: OwnScore) -> str:
    trouble = _("its file can't be read")
    if held.entry and held.entry.on_hold:
        trouble = _("open it to confirm your score")
    name, expiry = shortened(exam_name(_, held.exam), LONGEST_NAME), card.expiring.get(held.exam.id)
    return dotted([name, "" if held.exam.id in card.summaries else trouble, expiry_note(_, expiry)])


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
    if graded.is_certain:
        return f"{name}: {bold(capital_grade_name(_, outcome.likeliest))}"
    count = count_text(_, graded.count)
    return dotted(
        [
            f"{name}: {likely_grade(_, outcome, with_others=False)}",
            count if graded.count else _("a rough guess"),
        ]
    )
