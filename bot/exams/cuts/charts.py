"""The class's estimated curve in grade bands. It is drawn for every member, so it must be quick."""

import numpy as np

from bot.core.canvas import (
    FULL,
    GAP,
    GREY,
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
from bot.core.words import Words, number, unstyled
from bot.exams.cuts.lines import mean_line
from bot.exams.cuts.summary import Summary
from engine.results import Curve, Floats

LEFT, RIGHT = 30, WIDTH - 30
MARKER_TOP, MEAN_TOP, PLOT_TOP, PLOT_BOTTOM, STRIP_BOTTOM, LEGEND_TOP = 14, 76, 108, 349, 399, 451
PLOT_HEIGHT = PLOT_BOTTOM - PLOT_TOP  # at most 255, so that a height is a byte
DASH = 10
PERCENTILES = ("90+", "75+", "50+", "25+", "0+")  # the bands of a scale with no grades
VEIL = 2  # a strength
_HEIGHTS = np.arange(PLOT_HEIGHT, 0, -1, dtype=np.uint8)[:, None]  # of each row, above the axis


def standing_chart(_: Words, summary: Summary, marker: str = "") -> Chart:
    estimate, labels = summary.estimate, summary.evidence.spec.scale.labels
    # Fifteen grades at most leave the sixteenth ink for text.
    canvas, dark = Canvas((*grade_colours(len(labels)), INK, GREY)[:16]), len(labels)
    scores = np.linspace(*_extent(summary), RIGHT - LEFT)
    bands = _bands(summary, scores)
    inks = np.repeat(np.array(list(bands), np.uint8), list(map(len, bands.values())))
    strip = _strip(_, labels if summary.scale.has_grades else PERCENTILES, bands)
    for top, strengths in ((PLOT_TOP, _hill(estimate.curve, scores)), (PLOT_BOTTOM + 4, strip)):
        for band in list(bands.values())[1:]:
            strengths[:, band.start - 1 : band.start + 1] = 0
        canvas.paint(LEFT, top, strengths, inks)
    _axis(canvas, summary, scores, dark)
    legend = _("Estimated grades and cuts · pale area: 90% range")
    if summary.is_exact:
        legend = _("Grades and cuts, from everyone's scores")
    if not summary.scale.has_grades:
        legend = _("Percentiles") if summary.is_exact else _("Estimated percentiles · pale area: 90% range")
    canvas.paint_centred(WIDTH / 2, LEGEND_TOP, lettering(legend, 25), min(dark + 1, 15))
    _mark_mean(_, canvas, summary, scores, min(dark + 1, 15))
    if summary.standing and marker:
        x = _x(summary.standing.score, scores)
        canvas.paint_centred(x, MARKER_TOP, pill(unstyled(marker), 30), dark)
        canvas.paint_centred(
            x, MARKER_TOP + 52, np.full((PLOT_BOTTOM - MARKER_TOP - 48, 4), FULL, np.uint8), dark
        )
    return Chart(canvas.png(), _alt_text(_, summary))


def _mark_mean(_: Words, canvas: Canvas, summary: Summary, scores: Floats, ink: int) -> None:
    """A dashed line, labelled on the side away from the reader's own marker."""
    mean = summary.estimate.mean.estimate
    x, label = _x(mean, scores), lettering(_("mean {value}", value=number(mean, summary.mean_decimals)), 26)
    canvas.paint_dashes(x, MEAN_TOP, (PLOT_BOTTOM - MEAN_TOP + DASH) // (2 * DASH), DASH, ink)
    side = 1 if summary.standing and summary.standing.score < mean else -1
    canvas.paint_centred(x + side * (label.shape[1] / 2 + GAP), MEAN_TOP - 6, label, ink)


def _alt_text(_: Words, summary: Summary) -> str:
    cuts = (
        f"{capital_grade_name(_, cut.grade)}: {summary.printed(cut.score)}"
        for cut in summary.estimate.cuts
        if cut.score
    )
    lines = [_("The class's score curve"), mean_line(_, summary), ", ".join(cuts)]
    return unstyled(". ".join(lines))


def _extent(summary: Summary) -> tuple[float, float]:
    """From the lowest tenth of the scale in which there is anything to see, up to full marks."""
    curve, spec = summary.estimate.curve, summary.evidence.spec
    seen = [curve.scores[np.argmax(curve.density.cumsum() > 0.004 * curve.density.sum())]]
    seen += [cut.score.estimate for cut in summary.estimate.cuts if cut.score]
    seen += [summary.standing.score] if summary.standing else []
    tenth = spec.max_score / 10
    return max(spec.min_score, (min(seen) / tenth - 0.5) // 1 * tenth), spec.ceiling


def _x(score: float, scores: Floats) -> float:
    low, high = scores.item(0), scores.item(-1)
    return LEFT + (score - low) / (high - low) * (RIGHT - LEFT - 1)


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


def _bands(summary: Summary, scores: Floats) -> dict[int, range]:
    """From left to right, the columns of each grade that has any."""
    bands, end = {}, len(scores)
    for grade, cut in enumerate(summary.estimate.cuts):
        if cut.score:
            # A cut at full marks still gets a sliver, or its grade would vanish.
            start = min(int(scores.searchsorted(cut.score.estimate)), len(scores) - GAP, end)
            bands[grade], end = range(start, end), start
    bands[len(summary.estimate.cuts)] = range(end)
    return {grade: columns for grade, columns in reversed(bands.items()) if columns}


def _strip(_: Words, labels: tuple[str, ...], bands: dict[int, range]) -> Strengths:
    """Each band with its label. The widest spells out that these are grades, if it has room."""
    strip = np.full((STRIP_BOTTOM - PLOT_BOTTOM - 4, RIGHT - LEFT), FULL, np.uint8)
    widest = max(map(len, bands.values()))
    for grade, columns in bands.items():
        start, width = columns.start, len(columns)
        letters = lettering(capital_grade_name(_, labels[grade]), 27, heavy=True)
        if width < widest or letters.shape[1] + GAP > width:
            letters = lettering(labels[grade], 27, heavy=True)
        if letters.shape[1] <= width:
            x = start + (width - letters.shape[1]) // 2
            strip[4 : 4 + len(letters), x : x + letters.shape[1]] -= letters
    return strip


def _axis(canvas: Canvas, summary: Summary, scores: Floats, ink: int) -> None:
    """The cuts are the ticks. Where two would collide, the better grade's is kept."""
    ticks = [(cut.score.estimate, summary.printed(cut.score)) for cut in summary.estimate.cuts if cut.score]
    ticks += [(end, number(end)) for end in scores[[-1, 0]].tolist()]
    canvas.paint_ticks(
        (_x(score, scores), STRIP_BOTTOM + 4, lettering(text, 28), ink) for score, text in ticks
    )
