"""Pairs of bars: group by group, crude, adjusted, and the unequal mix behind the difference."""

from collections.abc import Sequence
from fractions import Fraction

from bot.app.lessons.simpson import SimpsonLesson
from bot.present.lessons.figures import telling_apart
from bot.present.lessons.pictures.sheet import (
    BLUE,
    GREY,
    INK,
    LEFT,
    ORANGE,
    RIGHT,
    WHITE,
    Sheet,
    fitted,
    sheet,
)
from bot.present.lessons.simpson import group_name, treatment_names
from bot.present.report import Chart
from bot.present.words import Words
from engine.lessons.simpson import Cell, leader

MOST_GROUPS, ROW, BAR, LONGEST = 4, 118, 30, 620
COLOURS = (BLUE, ORANGE)


def chart(_: Words, lesson: SimpsonLesson) -> Chart:
    table = lesson.table
    largest = sorted(range(len(table.groups)), key=table.mix.__getitem__, reverse=True)[:MOST_GROUPS]
    cut = len(table.groups) > MOST_GROUPS
    summary = 72 + ROW * len(largest) + 36 * cut
    with sheet(summary + 3 * ROW + 30) as drawn:
        for x, name, colour in zip((LEFT, 370), treatment_names(_, lesson), COLOURS, strict=True):
            drawn.key(x, 34, fitted(name, 290), colour)
        drawn.text(RIGHT, 34, _("★ ahead"), GREY, 26, "right")
        for place, group in enumerate(sorted(largest)):
            _counted(drawn, 66 + ROW * place, fitted(group_name(_, lesson, group), 420), table.groups[group])
        if cut:
            note = _("The {shown} largest of {count} groups", shown=MOST_GROUPS, count=len(table.groups))
            drawn.text(LEFT, summary - 22, note, GREY, 24)
        drawn.box(12, summary, 876, 2 * ROW + 10, GREY, 0.1)
        _counted(drawn, summary + 4, _("Crude: all together"), table.totals)
        _row(drawn, summary + ROW + 4, _("Adjusted: the same mix for both"), table.adjusted)
        title = _(
            "Share from the hardest group: {group}", group=fitted(group_name(_, lesson, table.hardest), 330)
        )
        _row(drawn, summary + 2 * ROW + 20, title, [cell.rate for cell in table.hard_cases], is_race=False)
        if lesson.preset:  # a chart may end up on a slide, away from the text
            source = _("Data: Charig et al., 1986") if lesson.preset == "kidney" else _("Simulated data")
            drawn.text(RIGHT, summary + 3 * ROW + 6, source, GREY, 24, "right")
        return drawn.finished(_("Success rates in each group, all together, and adjusted"))


def _counted(drawn: Sheet, top: int, title: str, cells: Sequence[Cell]) -> None:
    _row(drawn, top, title, [cell.rate for cell in cells])
    for place, cell in enumerate(cells):
        counts = f"{cell.successes}/{cell.people}"
        if len(counts) * 14 + 20 < LONGEST * min(float(cell.rate), 1 / 3):  # it fits, and reads at a glance
            drawn.text(LEFT + 10, top + 42 + (BAR + 4) * place + BAR / 2, counts, WHITE, 24)


def _row(drawn: Sheet, top: int, title: str, rates: Sequence[Fraction], *, is_race: bool = True) -> None:
    drawn.text(LEFT, top + 20, title, INK)
    for place, (rate, text, colour) in enumerate(zip(rates, telling_apart(rates), COLOURS, strict=True)):
        y, width = top + 42 + (BAR + 4) * place, LONGEST * float(rate)
        drawn.box(LEFT, y, width, BAR, colour, 1 if is_race else 0.45)
        star = " ★" if is_race and leader(rates) == place else ""
        drawn.text(LEFT + width + 10, y + BAR / 2, text + star, colour)
