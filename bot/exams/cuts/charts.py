"""The class's estimated curve in grade bands, and how the cuts moved."""

from dataclasses import astuple

import numpy as np
from numpy.typing import NDArray

from bot.core import sheet
from bot.core.canvas import (
    FULL,
    GAP,
    GREY,
    HEIGHT,
    INK,
    WIDTH,
    Canvas,
    Strengths,
    grade_colours,
    lettering,
    pill,
)
from bot.core.names import capital_grade_name
from bot.core.report import Chart
from bot.core.words import Words, number, points, unstyled
from bot.exams.cuts.service import Summary
from engine.results import Curve, Floats
from storage.records import ShownCuts

LEFT, RIGHT = 30, WIDTH - 30
MARKER_TOP, PLOT_TOP, PLOT_BOTTOM, STRIP_BOTTOM, LEGEND_TOP = 24, 94, 349, 399, 451
PLOT_HEIGHT = PLOT_BOTTOM - PLOT_TOP  # at most 255, so that a height is a byte
VEIL = 2  # a strength
_HEIGHTS = np.arange(PLOT_HEIGHT, 0, -1, dtype=np.uint8)[:, None]  # of each row, above the axis
MOST_LINES = 4


def standing_chart(_: Words, summary: Summary, marker: str = "") -> Chart:
    estimate, labels = summary.estimate, summary.evidence.spec.scale.labels
    # Fifteen grades at most leave the sixteenth ink for text.
    canvas, dark = Canvas((*grade_colours(len(labels)), INK, GREY)[:16]), len(labels)
    scores = np.linspace(*_extent(summary), RIGHT - LEFT)
    grades = np.full(len(scores), len(labels) - 1, np.uint8)
    for grade, cut in reversed(list(enumerate(estimate.cuts))):
        if cut.score:
            # A cut at full marks still gets a sliver, or its grade would vanish.
            grades[scores >= min(cut.score.estimate, scores[-GAP])] = grade

    canvas.paint(LEFT, PLOT_TOP, _divided(_hill(estimate.curve, scores), grades), grades)
    canvas.paint(LEFT, PLOT_BOTTOM + 4, _divided(_strip(_, labels, grades), grades), grades)
    _axis(canvas, summary, scores, dark)
    legend = (
        _("Grades and cuts, from everyone's scores")
        if summary.is_exact
        else _("Estimated grades and cuts · pale area: 90% range")
    )
    canvas.paint_centred(WIDTH / 2, LEGEND_TOP, lettering(legend, 25), min(dark + 1, 15))
    if summary.standing and marker:
        x = _x(summary.standing.score, scores)
        canvas.paint_centred(x, MARKER_TOP, pill(unstyled(marker), 30), dark)
        canvas.paint_centred(
            x, MARKER_TOP + 52, np.full((PLOT_BOTTOM - MARKER_TOP - 48, 4), FULL, np.uint8), dark
        )
    return Chart(canvas.png(), _("The class's score curve, divided into grades"))


def _extent(summary: Summary) -> tuple[float, float]:
    """From the lowest tenth of the scale in which there is anything to see, up to full marks."""
    curve, spec = summary.estimate.curve, summary.evidence.spec
    seen = [curve.scores[np.argmax(curve.density.cumsum() > 0.004 * curve.density.sum())]]
    seen += [cut.score.estimate for cut in summary.estimate.cuts if cut.score]
    seen += [summary.standing.score] if summary.standing else []
    tenth = spec.max_score / 10
    return max(spec.min_score, (min(seen) / tenth - 0.5) // 1 * tenth), spec.ceiling


def _x(score: float, scores: Floats) -> float:
    return float(LEFT + (score - scores[0]) / (scores[-1] - scores[0]) * (RIGHT - LEFT - 1))


def _hill(curve: Curve, scores: Floats) -> Strengths:
    tallest = min(curve.high.max(), 1.7 * curve.density.max())
    low, middle, high = (
        (np.interp(scores, curve.scores, density / tallest).clip(0, 1) * (PLOT_HEIGHT - 4) + 2).astype(
            np.float32
        )
        for density in (curve.low, curve.density, curve.high)
    )
    # Three veils, one over another: up to the 90% band's top, to the curve, and to the band's foot.
    strengths: Strengths = np.zeros((PLOT_HEIGHT, len(scores)), np.uint8)
    for height in (high, middle, low):
        strengths += (height.astype(np.uint8) >= _HEIGHTS).view(np.uint8)
    strengths *= VEIL

    # The outline fades with the distance from the curve, so only the rows near it are worked out.
    near = (middle.astype(np.int32) + np.arange(-5, 7, dtype=np.int32)[:, None]).clip(1, PLOT_HEIGHT)
    distance = np.abs(near.astype(np.float32) - middle) / np.hypot(1, np.gradient(middle))
    pixels = (PLOT_HEIGHT - near) * len(scores) + np.arange(len(scores))
    under = strengths.take(pixels)
    strengths.ravel()[pixels] = under + (FULL - under) * (2.2 - distance).clip(0, 1)
    return strengths


def _strip(_: Words, labels: tuple[str, ...], grades: NDArray[np.uint8]) -> Strengths:
    """Each band with its label. The widest spells out that these are grades, if it has room."""
    strip = np.full((STRIP_BOTTOM - PLOT_BOTTOM - 4, len(grades)), FULL, np.uint8)
    shown, starts, widths = np.unique(grades, return_index=True, return_counts=True)
    widest = int(widths.max())
    for grade, start, width in zip(shown.tolist(), starts.tolist(), widths.tolist(), strict=True):
        letters = lettering(capital_grade_name(_, labels[grade]), 27, heavy=True)
        if width < widest or letters.shape[1] + GAP > width:
            letters = lettering(labels[grade], 27, heavy=True)
        if letters.shape[1] <= width:
            x = start + (width - letters.shape[1]) // 2
            strip[4 : 4 + len(letters), x : x + letters.shape[1]] -= letters
    return strip


def _divided(strengths: Strengths, grades: NDArray[np.uint8]) -> Strengths:
    edges = np.flatnonzero(np.diff(grades))
    strengths[:, edges] = strengths[:, edges + 1] = 0
    return strengths


def _axis(canvas: Canvas, summary: Summary, scores: Floats, ink: int) -> None:
    """The cuts are the ticks. Where two would collide, the better grade's is kept."""
    top = summary.evidence.spec.max_score
    cuts = [cut.score for cut in summary.estimate.cuts if cut.score]
    ticks = [
        (
            cut.estimate,
            number(cut.low, 2)
            if cut.low == cut.high
            else points(cut.estimate, top, summary.extra_digits(cut.estimate)),
        )
        for cut in cuts
    ]
    ticks += [(end, number(end)) for end in scores[[-1, 0]].tolist()]
    canvas.paint_ticks(
        (_x(score, scores), STRIP_BOTTOM + 4, lettering(text, 28), ink) for score, text in ticks
    )


def trend_chart(_: Words, shown: tuple[ShownCuts, ...]) -> Chart:
    rows = [[cut.score for cut in then.cuts[:MOST_LINES]] for then in shown]
    cuts = np.array([[astuple(one) if one else [np.nan] * 3 for one in row] for row in rows]).T
    known = cuts[np.isfinite(cuts)] if np.isfinite(cuts).any() else np.zeros(1)
    margin = max(np.ptp(known), 1) / 20
    span, (left, top, floor) = (known.min() - margin, known.max() + margin), (80, 70, 405)
    xs, (middles, lows, highs) = (
        np.linspace(left + 36, RIGHT - 36, len(shown)),
        np.interp(cuts, span, (floor, top)),
    )
    with sheet.sheet(HEIGHT) as drawn:
        for grade, colour in enumerate(map(sheet.hex_colour, grade_colours(MOST_LINES)[: len(middles)])):
            drawn.key(
                left + 200 * grade,
                32,
                sheet.fitted(capital_grade_name(_, shown[-1].cuts[grade].grade), 160),
                colour,
            )
            drawn.line(xs, middles[grade], colour, marker="o", markersize=8)
            band = np.column_stack([np.r_[xs, xs[::-1]], np.r_[lows[grade], highs[grade, ::-1]]])
            drawn.shape(band[np.isfinite(band[:, 1])], colour, 0.1)
        drawn.line((left, left, RIGHT), (top, floor, floor), sheet.GREY, 1)
        for score in sheet.round_figures(span, 5):
            drawn.text(
                left - 8, float(np.interp(score, span, (floor, top))), number(score), size=26, ha="right"
            )
        for step in np.unique(np.linspace(0, len(shown) - 1, 7).round().astype(int)):
            drawn.text(float(xs[step]), floor + 24, str(shown[step].count), size=26, ha="center")
        drawn.text(WIDTH / 2, floor + 60, _("Scores so far · pale area: 90% range"), size=26, ha="center")
        return drawn.finished(_("The top grades' cuts as scores came in"))
