"""The semester on /me."""

from collections import defaultdict

from bot.app.card import Card
from bot.app.semester.summary import Average, CourseGrade
from bot.present.names import capital_grade_name, expiry_note
from bot.present.report import Section
from bot.present.semester.plan import likely_grade
from bot.present.words import Words, bold, dotted, number

# These keep the card within a Discord message, with the most courses and a full page of exams.
LONGEST_NAME = 24
MOST_AVERAGES = 3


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


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _average(_: Words, average: Average) -> str:
    grades = (average.grade.estimate, average.grade.low, average.grade.high)
    middle, low, high = (
        number(grade, 2) if average.is_numbered else average.nearest(grade) for grade in grades
    )
    text = _("**Average grade {grade}**", grade=middle)
    return text if low == high else _("{average}, probably {low} to {high}", average=text, low=low, high=high)


def _course_line(_: Words, graded: CourseGrade) -> str:
    name, outcome = shortened(graded.course.name, LONGEST_NAME), graded.outcome
    if graded.is_certain:
        return f"{name}: {bold(capital_grade_name(_, outcome.likeliest))}"
    count = _.plural("from {count} score", "from {count} scores", graded.count)
    return dotted(
        [
            f"{name}: {likely_grade(_, outcome, with_others=False)}",
            count if graded.count else _("a rough guess"),
        ]
    )
