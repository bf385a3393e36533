"""The charts behind a button: the Bayesian update, and how the cuts moved."""

from dataclasses import astuple

import numpy as np

from bot.core import sheet
from bot.core.canvas import HEIGHT, WIDTH, grade_colours
from bot.core.names import capital_grade_name
from bot.core.report import Chart
from bot.core.sheet import BLUE, GREY, ORANGE, RIGHT
from bot.core.words import Words, number
from bot.exams.cuts.summary import Summary
from engine.results import Belief
from engine.scales import Scale
from storage.records import ShownCuts

MOST_LINES = 4
MARKERS = "osD^"  # so that colour isn't the only cue
FLOOR, TALLEST = 400, 270
BELL = np.linspace(-4, 4, 121)


def update_chart(_: Words, summary: Summary) -> Chart:
    """The likelihood is that of all the evidence: what the prior is multiplied by to give the posterior."""
    estimate, spec = summary.estimate, summary.evidence.spec
    prior, posterior = estimate.update.prior, estimate.update.posterior
    posterior = Belief(posterior.mean, max(posterior.sd, spec.max_score / 400))  # a known mean is a spike
    likelihood = posterior.over(prior)
    centres = [prior.mean, posterior.mean, estimate.sample_mean or prior.mean]
    span = (
        max(spec.min_score, min(centres) - 2.5 * prior.sd),
        min(spec.ceiling, max(centres) + 2.5 * prior.sd),
    )
    curves = (
        (_("Prior"), prior, GREY, "--"),
        (_("Likelihood"), likelihood, ORANGE, ":"),
        (_("Posterior"), posterior, BLUE, "-"),
    )
    with sheet.sheet(HEIGHT) as drawn:
        for x, (name, belief, colour, style) in zip((50.0, 320.0, 620.0), curves, strict=True):
            drawn.line((x, x + 60), (32, 32), colour, 5, linestyle=style)
            drawn.text(x + 72, 32, name, colour)
            if belief:
                means = np.clip(belief.mean + belief.sd * BELL, *span)
                peak = TALLEST * np.clip(min(posterior.sd, prior.sd) / belief.sd, 0.15, 1)
                heights = FLOOR - peak * np.exp(-0.5 * ((means - belief.mean) / belief.sd) ** 2)
                drawn.area(sheet.across(means, span), heights, FLOOR, colour, 0.2 if colour == BLUE else 0.08)
                drawn.line(sheet.across(means, span), heights, colour, 5, linestyle=style)
        if estimate.sample_mean is not None:
            x = float(sheet.across(estimate.sample_mean, span))
            drawn.line((x, x), (112, FLOOR), sheet.INK, 2)
            label = _(
                "scores' average {average}", average=number(estimate.sample_mean, summary.mean_decimals)
            )
            drawn.text(min(max(x, 180), WIDTH - 180), 90, label, size=26, ha="center")
        drawn.axis(FLOOR, span, "{:,g}")
        drawn.text(WIDTH / 2, FLOOR + 66, _("What the class mean might be"), GREY, 26, "center")
        before, after = (number(one.mean, summary.mean_decimals) for one in (prior, posterior))
        return drawn.finished(
            _(
                "Prior, likelihood and posterior: the class mean moves from {before} to {after}",
                before=before,
                after=after,
            )
        )


def trend_chart(_: Words, shown: tuple[ShownCuts, ...], scale: Scale) -> Chart:
    rows = [[cut.score for cut in then.cuts[:MOST_LINES]] for then in shown]
    cuts = np.array([[astuple(one) if one else [np.nan] * 3 for one in row] for row in rows]).T
    known = cuts[np.isfinite(cuts)] if np.isfinite(cuts).any() else np.zeros(1)
    margin = max(np.ptp(known), 1) / 20
    span, (left, top, floor) = (known.min() - margin, known.max() + margin), (80, 70, 405)
    xs = np.linspace(left + 36, RIGHT - 36, len(shown))
    middles, lows, highs = np.interp(cuts, span, (floor, top))
    with sheet.sheet(HEIGHT) as drawn:
        for grade, colour in enumerate(
            map(sheet.hex_colour, grade_colours(len(scale.labels))[: len(middles)])
        ):
            x, name = 30 + 215 * grade, capital_grade_name(_, scale.labels[grade])
            drawn.line([x + 11], [32], colour, marker=MARKERS[grade], markersize=20)
            drawn.text(x + 32, 32, sheet.fitted(name, 175), colour)
            drawn.line(xs, middles[grade], colour, marker=MARKERS[grade], markersize=14)
            band = np.column_stack([np.r_[xs, xs[::-1]], np.r_[lows[grade], highs[grade, ::-1]]])
            drawn.shape(band[np.isfinite(band[:, 1])], colour, 0.1)
        drawn.line((left, left, RIGHT), (top, floor, floor), GREY, 1)
        for score in sheet.round_figures(span, 5):
            drawn.text(
                left - 8, float(np.interp(score, span, (floor, top))), number(score), size=26, ha="right"
            )
        for step in np.unique(np.linspace(0, len(shown) - 1, 7).round().astype(int)):
            drawn.text(float(xs[step]), floor + 24, str(shown[step].count), size=26, ha="center")
        drawn.text(WIDTH / 2, floor + 60, _("Scores so far · pale area: 90% range"), size=26, ha="center")
        return drawn.finished(_("The top grades' cuts as scores came in"))
