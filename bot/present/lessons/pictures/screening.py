"""A crowd sorted by its results, the confusion matrix as its key, and the belief after each result."""

import numpy as np

from bot.app.lessons.screening import ScreeningLesson
from bot.present.lessons.figures import brief, ends
from bot.present.lessons.pictures.sheet import BLUE, GREY, INK, LEFT, ORANGE, PALE, RIGHT, WHITE, Sheet, sheet
from bot.present.lessons.screening import sign
from bot.present.report import Chart
from bot.present.words import Words

DOTS, ROWS, PITCH = 1000, 16, 12.8
MISSED = "#f7b977"
COLOURS = (ORANGE, BLUE, MISSED, PALE)  # in the matrix's order: warm for the ill


def chart(_: Words, lesson: ScreeningLesson) -> Chart:
    with sheet(820) as drawn:
        _crowd(_, drawn, lesson)
        _matrix(_, drawn, lesson)
        _beliefs(_, drawn, lesson)
        return drawn.finished(_("People as dots, sorted by test result, and the chance of being ill"))


def _crowd(_: Words, drawn: Sheet, lesson: ScreeningLesson) -> None:
    people, dots = lesson.people, lesson.test.among(DOTS)
    drawn.text(LEFT, 32, _("{people:,} positive", people=people.positive), size=30)
    drawn.text(RIGHT, 32, _("{people:,} negative", people=people.negative), GREY, 30, "right")
    # The negatives start in a fresh column, after an empty one.
    gap = -dots.positive % ROWS + ROWS
    starts = np.cumsum((0, dots.true_positive, dots.false_positive + gap, dots.false_negative))
    for start, count, colour in zip(starts, dots, COLOURS, strict=True):
        column, row = np.divmod(start + np.arange(count), ROWS)
        drawn.dots(LEFT + 6 + PITCH * column, 68 + PITCH * row, colour, 11)
    if lesson.crowd > DOTS:
        drawn.text(RIGHT, 290, _("1 dot ≈ {people:,} people", people=lesson.crowd // DOTS), GREY, 24, "right")


def _matrix(_: Words, drawn: Sheet, lesson: ScreeningLesson) -> None:
    names = (_("true positive"), _("false positive"), _("false negative"), _("true negative"))
    drawn.text(335, 326, _("Test +"), ha="center")
    drawn.text(695, 326, _("Test −"), ha="center")
    for row, state in enumerate((_("Is ill"), _("Healthy"))):
        drawn.text(LEFT, 396 + 98 * row, state)
    for cell, (count, name, colour) in enumerate(zip(lesson.people, names, COLOURS, strict=True)):
        column, row = divmod(cell, 2)
        x, y, ink = 160 + 358 * column, 350 + 98 * row, INK if column else WHITE
        drawn.box(x, y, 352, 92, colour)
        drawn.text(x + 176, y + 30, f"{count:,}", ink, 40, "center")
        drawn.text(x + 176, y + 69, name, ink, 26, "center")


def _beliefs(_: Words, drawn: Sheet, lesson: ScreeningLesson) -> None:
    steps, floor, tallest = lesson.steps, 766, 120
    bars = [(_("Before"), lesson.test.prevalence, GREY)]
    bars += [(sign(step.positive), step.posterior, ORANGE) for step in steps]
    shown = ends(bars, 1, 6)
    slot = (RIGHT - LEFT) / max(len(shown), 4)
    drawn.text(LEFT, 580, _("Chance of being ill, result by result"), size=30)
    drawn.line((LEFT, RIGHT), (floor, floor), GREY, 2)
    for place, at in enumerate(shown):
        middle = LEFT + slot * (place + 0.5)
        if at is None:
            drawn.text(middle, floor - 40, "…", GREY, 36, "center")
            continue
        label, chance, colour = bars[at]
        drawn.box(middle - 0.38 * slot, floor - tallest, 0.76 * slot, tallest, GREY, 0.1)
        drawn.box(middle - 0.38 * slot, floor - tallest * chance, 0.76 * slot, tallest * chance, colour)
        drawn.text(middle, floor - tallest - 20, brief(chance), INK, 28, "center")
        drawn.text(middle, floor + 26, label, INK, 40 if at else 26, "center")
