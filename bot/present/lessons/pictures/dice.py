"""What a fair die would do, above what is believed about this one."""

import numpy as np

from bot.app.lessons.dice import DiceLesson
from bot.present.lessons.dice import p_value
from bot.present.lessons.figures import brief
from bot.present.lessons.pictures.sheet import (
    BLUE,
    GREY,
    INK,
    LEFT,
    ORANGE,
    PALE,
    RIGHT,
    Sheet,
    across,
    sheet,
)
from bot.present.report import Chart
from bot.present.words import Words
from engine.lessons.dice import FAIR, Rolls

TALLEST = 170


def chart(_: Words, lesson: DiceLesson) -> Chart:
    with sheet(800) as drawn:
        _if_fair(_, drawn, lesson.rolls, 310)
        _belief(_, drawn, lesson, 710)
        return drawn.finished(_("A fair die's counts of ones, and the prior and posterior for this die"))


def _if_fair(_: Words, drawn: Sheet, rolls: Rolls, floor: int) -> None:
    reach = 4 * rolls.spread + 1
    usual = np.linspace(rolls.expected - reach, rolls.expected + reach, 400)
    counts = np.unique(np.clip(usual.round(), 0, rolls.count))
    margin = 0.5 + 0.03 * abs(rolls.ones - rolls.expected)
    span = (
        max(min(counts[0], rolls.ones) - margin, -0.5),
        min(max(counts[-1], rolls.ones) + margin, rolls.count + 0.5),
    )
    chances = rolls.log_chance_if_fair(counts)
    tops, (low, high) = floor - TALLEST * np.exp(chances - chances.max()), rolls.tails
    for part, colour in ((counts >= 0, PALE), (counts <= low, ORANGE), (counts >= high, ORANGE)):
        if part.any():
            edges = (counts[part, None] + (-0.5, 0.5)).ravel()
            drawn.area(across(edges, span), tops[part].repeat(2), floor, colour)
    drawn.text(LEFT, floor - 276, _("Frequentist: what a fair die would do"), size=32)
    drawn.key(LEFT, floor - 234, _("At least as unusual: {p}", p=p_value(rolls)), ORANGE)
    _marker(drawn, float(across(rolls.ones, span)), floor, _("Ours: {ones:,}", ones=rolls.ones))
    drawn.axis(floor, span, "{:,.0f}", whole=True)
    drawn.text(450, floor + 62, _("Number of ones"), GREY, 26, "center")


def _belief(_: Words, drawn: Sheet, lesson: DiceLesson, floor: int) -> None:
    prior, posterior = lesson.prior, lesson.posterior
    span = (0.0, min(100, 110 * max(prior.quantile(0.99), posterior.quantile(0.999), 2 * FAIR)))
    edges = np.linspace(0, span[1] / 100, 841)
    x = across(50 * (edges[1:] + edges[:-1]), span)
    before, after = prior.between(edges), posterior.between(edges)
    tallest = max(before.max(), after.max())
    for mass, colour in ((before, GREY), (after, BLUE)):
        # Beside a very sharp belief a vague one would be a flat line, so it is stretched.
        y = floor - TALLEST * mass / min(tallest, 3 * mass.max())
        drawn.area(x, y, floor, colour, 0.25 if colour == BLUE else 0.1)
        drawn.line(x, y, colour, linestyle="--" if colour == GREY else "-")
    drawn.text(LEFT, floor - 276, _("Bayesian: what we believe about this die"), size=32)
    drawn.key(LEFT, floor - 234, f"{_('Prior')} {brief(prior.mean)}", GREY)
    believed = posterior.credible_interval
    mean, low, high = map(brief, (believed.estimate, believed.low, believed.high))
    drawn.key(300, floor - 234, f"{_('Posterior')} {mean} ({low}–{high})", BLUE)
    _marker(drawn, float(across(100 * FAIR, span)), floor, _("Fair: 1/6"))
    drawn.axis(floor, span, "{:g}%")
    drawn.text(450, floor + 62, _("Chance of a one · heights not to scale"), GREY, 26, "center")


def _marker(drawn: Sheet, x: float, floor: int, label: str) -> None:
    drawn.line((x, x), (floor, floor - TALLEST - 6), INK, 2)
    align = "left" if x < LEFT + 150 else "right" if x > RIGHT - 150 else "center"
    drawn.text(x, floor - TALLEST - 24, label, INK, 26, align)
