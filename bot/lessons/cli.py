"""gradecut bayes"""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from bot.core.report import Report
from bot.core.terminal import chart_option, json_option, print_json, print_report, save_chart, worded
from bot.core.words import Words, unstyled
from bot.lessons import (
    dice,
    dice_pages,
    screening,
    screening_pages,
    simpson,
    simpson_pages,
    update,
    update_pages,
)
from bot.lessons.service import Lesson, LongForm
from bot.lessons.views import rounding_note

T = TypeVar("T")


def taught(module: Lesson[T], long_form: LongForm[T]) -> Callable[[Callable[..., T]], Callable[..., None]]:
    """Shows the lesson that a command returns, with --explain, --chart, --json and --lang."""

    def decorate(prepare: Callable[..., T]) -> Callable[..., None]:
        @click.option("--explain", is_flag=True, help="Go on to the reasoning, step by step.")
        @wraps(prepare)
        def teach(_: Words, explain: bool, chart: Path | None, as_json: bool, **options: Any) -> None:
            lesson = prepare(**{name: value for name, value in options.items() if value is not None})
            save_chart(_, module.chart(_, lesson) if chart else None, chart)
            pages = long_form(_, lesson) if explain else ()
            if as_json:
                texts = [
                    {"title": page.title, "lines": [unstyled(line) for line in page.lines if line.strip()]}
                    for page in pages
                ]
                print_json(module.figures(lesson) | ({"pages": texts} if explain else {}))
                return
            print_report(module.report(_, lesson))
            for number, page in enumerate(pages, 1):
                footer = rounding_note(_) if number == len(pages) else ""
                click.echo()
                print_report(Report(f"{number}. {page.title}", (*page.lines, *page.sketch), footer=footer))

        return chart_option()(json_option(worded(teach)))

    return decorate


@click.group(invoke_without_command=True)
@click.pass_context
def bayes(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


@bayes.command("test")
@click.option("--prevalence", help="The share of people who are ill: 0.1, 10% or 1/10.")
@click.option("--sensitivity", help="The share of the ill who test positive.")
@click.option("--false-positive", help="The share of the healthy who test positive.")
@click.option("--specificity", help="Instead of that: the share of the healthy who test negative.")
@click.option("--results", help="The results in order, such as ++-. [default: +]")
@click.option(
    "--preset",
    type=click.Choice(list(screening.PRESETS)),
    help="Made-up rates for those left out. [default: accurate]",
)
@taught(screening, screening_pages.pages)
def bayes_test(**options: Any) -> screening.ScreeningLesson:
    """Does a positive test mean you're ill?"""
    return screening.lesson(**options)


# Unknown options pass through as scores, so that -7 is refused as a negative score.
@bayes.command("update", context_settings={"ignore_unknown_options": True})
@click.argument("scores", nargs=-1, metavar="[SCORE]...")
@click.option("--score", help="The score whose percentile to follow. [default: the first]")
@click.option("--prior-mean", help="The class mean that you expected. [default: 70% of full marks]")
@click.option("--prior-sd", help="By how much that may be off. [default: 10% of full marks]")
@click.option("--known-sd", help="The standard deviation of the scores. [default: 15% of full marks]")
@click.option("--max", "max_score", help="Full marks. [default: 100]")
@click.option("--scale", help="Any scale that `gradecut estimate` takes. [default: 9-grade]")
@taught(update, update_pages.pages)
def bayes_update(scores: tuple[str, ...], **options: Any) -> update.UpdateLesson:
    """Learn the class mean, score by score."""
    return update.lesson(" ".join(scores), **options)


@bayes.command("dice")
@click.option("--ones", type=int, help="How many of the rolls came up one. [default: 1998]")
@click.option("--rolls", type=int, help="How many rolls there were. [default: 12000]")
@click.option("--belief", help="The chance of a one that you believed beforehand. [default: 1/5]")
@click.option("--worth", type=int, help="How many rolls that belief is worth. [default: 10]")
@taught(dice, dice_pages.pages)
def bayes_dice(**options: Any) -> dice.DiceLesson:
    """Is this die fair? Two readings of the same rolls."""
    return dice.lesson(**options)


@bayes.command("simpson")
@click.option("--table", help="Successes/people, such as 'small 81/87 234/270; large 192/263 55/80'.")
@click.option("--treatments", help="Names for the table's two treatments, such as 'new, old'.")
@click.option("--mix", help="A new mix of people, one number a group, such as '10 90'.")
@click.option(
    "--preset",
    type=click.Choice(list(simpson.PRESETS)),
    help="Kidney stones (Charig et al. 1986), or height and test scores (simulated). [default: kidney]",
)
@taught(simpson, simpson_pages.pages)
def bayes_simpson(**options: Any) -> simpson.SimpsonLesson:
    """Why a conditional probability is not a cause."""
    return simpson.lesson(**options)
