"""gradecut estimate"""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, BinaryIO, get_args

import click

from bot.core.facts import KINDS, figures_lines
from bot.core.report import Chart, Report, Section
from bot.core.settings import SETTINGS
from bot.core.terminal import chart_option, json_option, options, print_json, print_report, save_chart, worded
from bot.core.words import Words, number
from bot.estimate import service
from bot.estimate.files import ScoreFile
from bot.estimate.service import EstimateOptions, OwnEstimate
from bot.exams.cuts.charts import standing_chart
from bot.exams.cuts.explanation import how_bayes_got_here
from bot.exams.cuts.lines import mean_line, seats_section
from bot.exams.cuts.views import summary_report
from bot.score_lists.results import LARGEST_FILE, ScoreList
from bot.score_lists.views import reading_lines
from engine.ledger import ledger

_TYPES = {int: click.INT, bool: click.BOOL}  # any other number is read as people type it
_FIGURES = [
    click.option(said.flag, kind.value, help=said.flag_help) for kind, said in KINDS.items() if said.flag
]
_SETTINGS = [
    click.option(
        setting.flag,
        setting.name,
        type=click.Choice(get_args(setting.kind)) if get_args(setting.kind) else _TYPES.get(setting.kind),
        is_flag=setting.kind is bool or None,  # False would make the value optional
        help=setting.flag_help,
    )
    for setting in SETTINGS
    if setting.flag
]


# Unknown options pass through as scores, so that -7 is refused as a negative score.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("scores", nargs=-1, metavar="[SCORE]...")
@click.option(
    "--file", type=click.File("rb"), help="A CSV, text or spreadsheet file of scores; - for standard input."
)
@click.option("--column", help="The header or letter of the file's score column.")
@click.option("--out-of", help="What the file's scores are out of, to convert them to --max.")
@click.option("--skip-rows", help="Rows of the file to leave out, such as 12,15-18 or unreadable.")
@click.option("--count-rows", help="Rows of the file to count after all, such as 12 or staff.")
@click.option("--score", help="Show where this score stands. It is not added to the scores.")
@options(_FIGURES)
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
@click.option("--last-grades", help="Some submitters' grades in this subject last term, such as 1,2,2,3.")
@options(_SETTINGS)
@chart_option()
@json_option
@worded
def estimate(
    _: Words,
    scores: tuple[str, ...],
    file: BinaryIO | None,
    facts: tuple[str, ...],
    slips: tuple[tuple[str, str], ...],
    chart: Path | None,
    as_json: bool,
    score: str | None,
    last_grades: str | None,
    **declared: Any,
) -> None:
    if unknown := [word for word in scores if word.startswith("--")]:
        raise click.NoSuchOption(unknown[0])
    about_file = {name: declared.pop(name) for name in ScoreFile._fields[1:]}
    if not file and (stray := [name for name, typed in about_file.items() if typed]):
        raise click.UsageError(_("{option} needs --file.", option=f"--{stray[0].replace('_', '-')}"))
    figures = {kind: typed for kind in KINDS if (typed := declared.pop(kind, None)) is not None}
    data = ScoreFile(file.read(LARGEST_FILE + 1), **about_file) if file else None
    result = service.estimate(
        EstimateOptions(scores, data, figures, facts, slips, score, last_grades or "", declared)
    )
    if chart:
        save_chart(_, _chart(_, result), chart)
    if as_json:
        print_json(_as_json(result))
    else:
        print_report(_report(_, result))


def _as_json(result: OwnEstimate) -> dict[str, object]:
    found, standing = result.summary.estimate, result.summary.standing
    account = ledger(result.summary.evidence, found)
    nobody = dict.fromkeys(("estimate", "low", "high"))
    summary: dict[str, object] = {
        "model": found.method.name.lower(),
        "max": result.summary.evidence.spec.max_score,
        "count": found.count,
        "sample_mean": found.sample_mean,
        "mean": asdict(found.mean),
        "sd": found.sd,
        "cuts": [{"grade": cut.grade, **(asdict(cut.score) if cut.score else nobody)} for cut in found.cuts],
        "update": asdict(found.update)
        | {
            "after_scores": asdict(account.after_scores),
            "weight": account.terms.weight,
            "steps": [step._asdict() for step in account.steps],
        },
    }
    if standing:
        summary["you"] = asdict(standing) | {"grade": result.summary.grade}
        if not result.summary.scale.has_grades:
            summary["you"] = asdict(standing) | {"grade": None, "grades": {}}
    if result.read:
        summary["columns"] = [{"key": one.key, "header": one.header} for one in result.read.columns]
        summary["skipped"] = [
            {name: value for name, value in one._asdict().items() if value} for one in result.read.skipped
        ]
    return summary


def _report(_: Words, result: OwnEstimate) -> Report:
    summary, top = result.summary, result.summary.evidence.spec.max_score
    if summary.standing:
        title = _("Where {score} out of {maximum} stands", score=summary.standing.score, maximum=top)
    else:
        title = _("Grade cuts, out of {maximum}", maximum=top)
    body = summary_report(_, title, summary, None, own=False)
    mean = (mean_line(_, summary),) if summary.standing else ()
    working = (seats_section(_, summary),) if summary.is_exact else how_bayes_got_here(_, summary)
    file = (_file_section(_, result.read),) if result.read else ()
    said = (line for figures in result.figures for line in figures_lines(_, figures))
    return replace(body, lines=(*body.lines, *mean, *said), sections=(*body.sections, *working, *file))


def _file_section(_: Words, read: ScoreList) -> Section:
    hint = _("To count a skipped row after all, name it in `--count-rows`.") if read.countable else ""
    return Section(_("The file"), (*reading_lines(_, read), hint))


def _chart(_: Words, result: OwnEstimate) -> Chart:

    standing = result.summary.standing
    return standing_chart(_, result.summary, number(standing.score) if standing else "")
