"""gradecut estimate"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from bot.cli.common import chart_option, json_option, print_json, print_report, save_chart, worded

if TYPE_CHECKING:
    from bot.app.own_numbers import Result
    from bot.present.words import Words

FIGURES = {
    "mean": "mean",
    "sd": "sd",
    "median": "median",
    "q1": "lower_quartile",
    "q3": "upper_quartile",
    "highest": "highest",
}


# Unknown options pass through as scores, so that -7 is refused as a negative score.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("scores", nargs=-1, metavar="[SCORE]...")
@click.option(
    "--file", type=click.File("rb"), help="A CSV, text or Excel file of scores; - for standard input."
)
@click.option("--column", help="The header or letter of the file's score column.")
@click.option("--max", "max_score", help="Full marks. [default: what the file or scale says, else 100]")
@click.option("--extra-credit", default="0", help="Points that can be earned above full marks.")
@click.option(
    "--size", type=int, help="The size of the whole class. With everyone's score, the answer is exact."
)
@click.option(
    "--scale",
    default="9-grade",
    show_default=True,
    help="Also 5-grade, csat, english, history, achievement, 'A=30%,B=40%,C=30%' or 'A>=93,B>=85,C'.",
)
@click.option("--score", help="Show where this score stands. It is not added to the scores.")
@click.option("--mean", help="The announced class mean.")
@click.option("--sd", help="The announced standard deviation.")
@click.option("--median", help="The announced median.")
@click.option("--q1", help="The announced lower quartile.")
@click.option("--q3", help="The announced upper quartile.")
@click.option("--highest", help="The announced highest score.")
@click.option(
    "--fact", "facts", multiple=True, help="Such as 'grade 1 cut 75' or '5 got 90 or more'. Repeatable."
)
@click.option(
    "--slip",
    "slips",
    multiple=True,
    nargs=2,
    metavar="SCORE RANK",
    help="One more score, with its report-card rank: --slip 82 '52(2)'. Repeatable.",
)
@click.option("--fair-sample", is_flag=True, help="The scores are a fair and honest sample.")
@click.option("--model", type=click.Choice(["default", "textbook"]), default="default", show_default=True)
@click.option("--prior-mean", help="The class mean that you expected.")
@click.option("--prior-sd", help="By how much that expectation may be off.")
@click.option("--known-sd", help="The standard deviation of a similar earlier exam.")
@chart_option()
@json_option
@worded
def estimate(
    _: "Words",
    scores: tuple[str, ...],
    file: BinaryIO | None,
    facts: tuple[str, ...],
    slips: tuple[tuple[str, str], ...],
    chart: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Estimate the grade cuts from some of a class's scores."""
    from bot.app import own_numbers
    from bot.app.score_lists import LARGEST_FILE
    from bot.present import own_numbers as text
    from engine.evidence import FactKind

    if unknown := [word for word in scores if word.startswith("--")]:
        raise click.NoSuchOption(unknown[0])
    if options["column"] and not file:
        raise click.UsageError(_("--column needs --file."))
    figures = {
        FactKind(kind): typed for name, kind in FIGURES.items() if (typed := options.pop(name)) is not None
    }
    data = file.read(LARGEST_FILE + 1) if file else None
    result = own_numbers.estimate(own_numbers.Question(scores, data, figures, facts, slips, **options))
    if chart:
        save_chart(_, text.chart(_, result), chart)
    if as_json:
        print_json(_as_json(result))
    else:
        print_report(text.report(_, result))


def _as_json(result: "Result") -> dict[str, object]:
    found, standing = result.outlook.estimate, result.outlook.standing
    nobody = dict.fromkeys(("estimate", "low", "high"))
    summary: dict[str, object] = {
        "model": found.method.name.lower(),
        "max": result.outlook.evidence.paper.max_score,
        "count": found.count,
        "sample_mean": found.sample_mean,
        "mean": asdict(found.mean),
        "sd": found.sd,
        "cuts": [{"grade": cut.grade, **(asdict(cut.score) if cut.score else nobody)} for cut in found.cuts],
        "update": asdict(found.update),
    }
    if standing:
        summary["you"] = asdict(standing)
    if result.read:
        summary["columns"] = [asdict(column) for column in result.read.columns]
        summary["skipped"] = [{"row": one.row, "why": one.why.name.lower()} for one in result.read.skipped]
    return summary
