"""How the cuts moved as scores and facts came in."""

import numpy as np

from bot.present.charts.plot import figure, finished, hex_colour
from bot.present.charts.style import grade_colours
from bot.present.names import capital_grade_name
from bot.present.report import Chart
from bot.present.words import Words
from storage.records import ShownCuts

MOST_LINES = 4


def trend_chart(_: Words, shown: tuple[ShownCuts, ...]) -> Chart:
    labels = [cut.grade for cut in shown[-1].cuts]
    colours, steps = map(hex_colour, grade_colours(MOST_LINES)), np.arange(len(shown))
    with figure() as drawn:
        axes = drawn.add_axes((0.09, 0.19, 0.88, 0.67))
        for grade, (label, colour) in enumerate(zip(labels[:MOST_LINES], colours, strict=False)):
            ranges = (then.cuts[grade].score for then in shown)
            middle, low, high = np.array(
                [(r.estimate, r.low, r.high) if r else [np.nan] * 3 for r in ranges]
            ).T
            axes.plot(
                steps, middle, color=colour, marker="o", markersize=8, label=capital_grade_name(_, label)
            )
            axes.fill_between(steps, low, high, color=colour, alpha=0.1, linewidth=0)
        ticks = np.unique(np.linspace(0, len(shown) - 1, 7).round().astype(int))
        axes.set_xticks(ticks, [str(shown[tick].count) for tick in ticks])
        axes.locator_params("y", nbins=5)
        axes.set_xlabel(_("Scores so far · pale area: 90% range"))
        drawn.legend(loc="upper center", ncols=MOST_LINES, handlelength=1, columnspacing=1, handletextpad=0.4)
        return finished(drawn, _("The top grades' cuts as scores came in"))
