"""Prior, likelihood and posterior for each of the last few scores."""

import numpy as np

from bot.app.lessons.update import Step, UpdateLesson
from bot.present.lessons.figures import brief
from bot.present.lessons.pictures.sheet import BLUE, GREY, LEFT, ORANGE, PALE, RIGHT, Sheet, across, sheet
from bot.present.lessons.update import points
from bot.present.report import Chart
from bot.present.words import Words, number
from engine.results import Belief
from engine.textbook import normal_density

MOST_PANELS, PANEL, TALLEST = 3, 226, 150


def chart(_: Words, lesson: UpdateLesson) -> Chart:
    steps = lesson.steps[-MOST_PANELS:]
    bottom, span = 56 + PANEL * len(steps), _span(lesson, steps)
    with sheet(bottom + 90) as drawn:
        keys = ((_("Prior"), GREY), (_("Likelihood"), ORANGE), (_("Posterior"), BLUE))
        for x, (name, colour) in zip((130, 340, 600), keys, strict=True):
            drawn.key(x, 32, name, colour)
        for place, step in enumerate(steps):
            _panel(_, drawn, lesson, step, span, 56 + PANEL * (place + 1))
        drawn.axis(bottom, span, "{:,g}")
        drawn.text(450, bottom + 64, _("What the class mean might be"), GREY, 26, "center")
        return drawn.finished(_("Prior, likelihood and posterior curves, score by score"))


def _span(lesson: UpdateLesson, steps: tuple[Step, ...]) -> tuple[float, float]:
    centres = [centre for step in steps for centre in (step.score, step.prior.mean)]
    reach = 3 * max(lesson.sd, steps[0].prior.sd)
    return max(0, min(centres) - reach), min(lesson.paper.max_score, max(centres) + reach)


def _panel(
    _: Words, drawn: Sheet, lesson: UpdateLesson, step: Step, span: tuple[float, float], floor: int
) -> None:
    posterior = step.model.belief
    narrowest = lesson.steps[-1].model.belief.sd  # one vertical scale, so that sharpening shows
    for curve, colour in ((step.prior, GREY), (Belief(step.score, lesson.sd), ORANGE), (posterior, BLUE)):
        means = np.clip(curve.mean + curve.sd * np.linspace(-4, 4, 121), *span)
        heights = normal_density(means, curve.mean, curve.sd) * narrowest * np.sqrt(2 * np.pi)
        x, y = across(means, span), floor - TALLEST * heights
        drawn.area(x, y, floor, colour, 0.25 if colour == BLUE else 0.1)
        drawn.line(x, y, colour, linestyle="--" if colour == GREY else "-")
    drawn.line((LEFT, RIGHT), (floor, floor), PALE, 2, zorder=0)
    drawn.dots(across([step.score], span), [floor], ORANGE, 20)

    top = floor - PANEL + 42
    drawn.text(
        LEFT, top, _("Score {number}: {score}", number=step.number, score=number(step.score, 2)), size=30
    )
    moved = f"{points(lesson, step.prior.mean)} → {points(lesson, posterior.mean)}"
    drawn.text(RIGHT, top, moved, BLUE, 30, "right")
    drawn.text(350, top, _("weighs"), GREY, 26, "right")
    drawn.box(362, top - 11, 150, 22, PALE)
    drawn.box(362, top - 11, 150 * step.weight, 22, ORANGE)
    drawn.text(522, top, brief(step.weight), ORANGE, 26)
