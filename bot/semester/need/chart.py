"""The chance of each grade against the score in what remains. Each member's is their own, so it is
drawn on the quick canvas."""

import numpy as np
from PIL import Image, ImageDraw

from bot.core.canvas import FULL, GAP, GREY, INK, WIDTH, Canvas, Strengths, grade_colours, lettering, pill
from bot.core.names import capital_grade_name
from bot.core.report import Chart
from bot.core.words import Words, number, unstyled
from bot.semester.need.answer import score_line
from bot.semester.need.plan import Plan
from engine.results import Floats
from engine.semester.needs import EVEN, SURE, Need, Verdict

MOST_CURVES = 4
LEFT, RIGHT, TOP, BOTTOM, LEGEND_TOP, CAPTION_TOP = 110, WIDTH - 50, 84, 394, 8, 454
RIM = 12  # around the plot, for the width of a line or a dot


def chance_chart(_: Words, plan: Plan) -> Chart | None:
    """None on an absolute scale, where there is no chance to speak of, and where no grade is open."""
    left, shown = plan.left, _shown(_, plan)
    if plan.grading.scale.is_absolute or not left or not shown:
        return None
    labels, caption = plan.grading.scale.labels, _("Your score → chance of that grade or better")
    colours = [grade_colours(len(labels))[labels.index(need.grade)] for need in shown]
    canvas, dark, pale = Canvas((*colours, INK, GREY)), len(shown), len(shown) + 1
    marked = [(shown[0].even, EVEN), (shown[0].sure, SURE)] if len(shown) == 1 else []
    dots = {score: (_x(score / left.out_of), _y(chance)) for score, chance in marked if score}

    layers = np.array([
        *(_curve(need.chances, list(dots.values())) for need in shown if need.chances is not None),
        _grid(),
    ])  # fmt: skip
    inks = np.array([*range(len(shown)), pale], np.uint8)[layers.argmax(axis=0)]
    canvas.paint(LEFT - RIM, TOP - RIM, layers.max(axis=0), inks)

    for chance in (0, EVEN, SURE):
        canvas.paint_centred(LEFT - 55, round(_y(chance)) - 20, lettering(f"{chance:.0%}", 28), dark)
    _axis(canvas, left.out_of, list(dots), dark)
    _legend(canvas, [_label(_, need) for need in shown])
    canvas.paint_centred(WIDTH / 2, CAPTION_TOP, lettering(caption, 26), pale)
    if len(shown) > 1:
        _name_curves(canvas, shown)
    description = ". ".join([caption, *(score_line(_, need) for need in shown)])
    return Chart(canvas.png(), unstyled(description))


def _shown(_: Words, plan: Plan) -> list[Need]:
    """The target, or the best grade still open, or else the open grades around the likeliest."""
    within_reach, labels = plan.having(Verdict.WITHIN_REACH), plan.grading.scale.labels
    if plan.aim in within_reach:
        return [plan.aim]
    if plan.aim:
        return within_reach[-1:] if plan.aim.verdict is Verdict.SAFE else within_reach[:1]
    centre = labels.index(plan.outcome.likeliest) - 0.4 if plan.outcome else 0
    nearest = sorted(within_reach, key=lambda need: abs(labels.index(need.grade) - centre))[:MOST_CURVES]
    while sum(_label(_, need).shape[1] + GAP for need in nearest) > WIDTH:
        nearest.pop()
    return [need for need in within_reach if need in nearest]


def _x(share: float) -> float:
    return LEFT + share * (RIGHT - LEFT)


def _y(chance: float) -> float:
    return BOTTOM - chance * (BOTTOM - TOP)


def _grid() -> Strengths:
    grid = np.zeros((BOTTOM - TOP + 2 * RIM, RIGHT - LEFT + 2 * RIM), np.uint8)
    for chance in (0, EVEN, SURE):
        row = round(_y(chance)) - TOP + RIM
        grid[row - 1 : row + 1, RIM:-RIM] = FULL // 3
    return grid


def _curve(chances: Floats, dots: list[tuple[float, float]]) -> Strengths:
    """Drawn at twice the size and reduced, for smooth edges."""

    def enlarged(x: float, y: float) -> tuple[float, float]:
        return 2 * (x - LEFT + RIM), 2 * (y - TOP + RIM)

    image = Image.new("L", (2 * (RIGHT - LEFT + 2 * RIM), 2 * (BOTTOM - TOP + 2 * RIM)))
    draw, shares = ImageDraw.Draw(image), np.linspace(0, 1, len(chances))
    line = [enlarged(_x(share), _y(chance)) for share, chance in zip(shares, chances, strict=True)]
    draw.line(line, 255, width=12, joint="curve")
    for dot in dots:
        x, y = enlarged(*dot)
        draw.line([(x, y), (x, image.height)], 255, width=4)
        draw.circle((x, y), 2 * RIM - 2, 255)
    return np.asarray(np.asarray(image.reduce(2)) >> 4)


def _axis(canvas: Canvas, out_of: float, needed: list[float], ink: int) -> None:
    """The needed scores come first, and round figures fill in where there is room."""
    scores = [(score, 32, True) for score in needed] + [
        (out_of * quarter / 4, 28, False) for quarter in range(5)
    ]
    canvas.paint_ticks(
        (
            _x(score / out_of),
            BOTTOM + RIM + 3 * (not heavy),
            lettering(number(score, 2), size, heavy=heavy),
            0 if heavy else ink,
        )
        for score, size, heavy in scores
    )


def _label(_: Words, need: Need) -> Strengths:
    return pill(capital_grade_name(_, need.grade), 28)


def _name_curves(canvas: Canvas, shown: list[Need]) -> None:
    """Neighbouring grades have similar colours, so each curve carries its name, high and low in turn."""
    for ink, need in enumerate(shown):
        assert need.chances is not None
        level = np.interp((0.3, 0.7)[ink % 2], (0, 1), need.chances[[0, -1]])
        at, label = int(np.abs(need.chances - level).argmin()), pill(need.grade, 24)
        top = round(_y(need.chances[at])) - label.shape[0] // 2
        canvas.paint_centred(_x(at / (len(need.chances) - 1)), top, label, ink)


def _legend(canvas: Canvas, labels: list[Strengths]) -> None:
    """In the order of the curves: the best grade's is furthest right."""
    x = (WIDTH + sum(label.shape[1] + GAP for label in labels) - GAP) / 2
    for ink, label in enumerate(labels):
        canvas.paint_centred(x - label.shape[1] / 2, LEGEND_TOP, label, ink)
        x -= label.shape[1] + GAP
