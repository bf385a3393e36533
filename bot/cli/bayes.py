"""gradecut bayes"""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bot.cli.common import chart_option, json_option, print_json, print_report, save_chart, worded

if TYPE_CHECKING:
    from bot.app.lessons import Lesson
    from bot.present.words import Words

Prepared = tuple["Lesson", Callable[[], dict[str, object]]]  # a lesson, and its figures for --json


def taught(prepare: Callable[..., Prepared]) -> Callable[..., None]:
    """Adds --chart, --json and --lang. Only the options that were given are passed on."""

    def teach(_: "Words", chart: Path | None, as_json: bool, **options: Any) -> None:
        from bot.present.lessons import pages

        lesson, figures = prepare(**{name: value for name, value in options.items() if value is not None})
        report = pages.illustrated(_, lesson) if chart else pages.worded(_, lesson)
        save_chart(_, report.chart, chart)
        if as_json:
            print_json(figures())
        else:
            print_report(report)

    teach.__name__, teach.__doc__ = prepare.__name__, prepare.__doc__
    return chart_option()(json_option(worded(teach)))


@click.group(invoke_without_command=True)
@click.pass_context
def bayes(context: click.Context) -> None:
    """Four short lessons on Bayes' rule. Each runs with no arguments."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


@bayes.command()
@click.option("--prevalence", help="The share of people who are ill: 0.1, 10% or 1/10.")
@click.option("--sensitivity", help="The share of the ill who test positive.")
@click.option("--false-positive", help="The share of the healthy who test positive.")
@click.option("--specificity", help="Instead of that: the share of the healthy who test negative.")
@click.option("--results", help="The results in order, such as ++-. [default: +]")
@click.option(
    "--preset",
    type=click.Choice(["accurate", "noisy", "rare", "outbreak"]),
    help="Made-up rates for those left out. [default: accurate]",
)
@taught
def test(**options: Any) -> Prepared:
    """Does a positive test mean you're ill?"""
    from bot.app.lessons import screening

    lesson = screening.lesson(**options)
    return lesson, lambda: {
        **asdict(lesson.test),
        "posteriors": [step.posterior for step in lesson.steps],
        "evidence": [step.evidence for step in lesson.steps],
        "people": lesson.crowd,
        "matrix": lesson.people._asdict(),
        "recall": lesson.test.sensitivity,
        "precision": lesson.test.shares.precision,
        "negative_predictive_value": lesson.test.shares.negative_predictive_value,
    }


# Unknown options pass through as scores, so that -7 is refused as a negative score.
@bayes.command(context_settings={"ignore_unknown_options": True})
@click.argument("scores", nargs=-1, metavar="[SCORE]...")
@click.option("--score", help="The score whose percentile to follow. [default: the first]")
@click.option("--prior-mean", help="The class mean that you expected. [default: 70% of full marks]")
@click.option("--prior-sd", help="By how much that may be off. [default: 10% of full marks]")
@click.option("--known-sd", help="The standard deviation of the scores. [default: 15% of full marks]")
@click.option("--max", "max_score", help="Full marks. [default: 100]")
@click.option("--scale", help="Any scale that `gradecut estimate` takes. [default: 9-grade]")
@taught
def update(scores: tuple[str, ...], **options: Any) -> Prepared:
    """Learn the class mean, score by score."""
    from bot.app.lessons import update

    lesson = update.lesson(" ".join(scores), **options)
    return lesson, lambda: {
        "score": lesson.score,
        "steps": [
            {
                "score": step.score,
                "weight": step.weight,
                "prior": asdict(step.prior),
                "posterior": asdict(step.model.belief),
                "top_percent": lesson.top_percent(step),
                "cuts": {cut.grade: cut.score and cut.score.estimate for cut in step.model.estimate.cuts},
            }
            for step in lesson.steps
        ],
    }


@bayes.command()
@click.option("--ones", type=int, help="How many of the rolls came up one. [default: 1998]")
@click.option("--rolls", type=int, help="How many rolls there were. [default: 12000]")
@click.option("--belief", help="The chance of a one that you believed beforehand. [default: 1/5]")
@click.option("--worth", type=int, help="How many rolls that belief is worth. [default: 10]")
@taught
def dice(**options: Any) -> Prepared:
    """Is this die fair? Two readings of the same rolls."""
    from bot.app.lessons import dice

    lesson = dice.lesson(**options)
    return lesson, lambda: {
        "p_value": lesson.rolls.p_value,
        "posterior_mean": lesson.posterior.mean,
        "posterior": asdict(lesson.posterior.credible_interval),
        "prior_weight": lesson.prior_weight,
    }


@bayes.command()
@click.option("--table", help="Successes/people, such as 'small 81/87 234/270; large 192/263 55/80'.")
@click.option("--treatments", help="Names for the table's two treatments, such as 'new, old'.")
@click.option("--mix", help="A new mix of people, one number a group, such as '10 90'.")
@click.option(
    "--preset",
    type=click.Choice(["kidney", "height"]),
    help="Kidney stones (Charig et al. 1986), or height and test scores (simulated). [default: kidney]",
)
@taught
def simpson(**options: Any) -> Prepared:
    """Why a conditional probability is not a cause."""
    from bot.app.lessons import simpson

    lesson = simpson.lesson(**options)
    rates = {
        "crude": lesson.table.crude,
        "adjusted": lesson.table.adjusted,
        "new_mix": lesson.new_mix,
        "predicted": lesson.predicted,
        "simulated": lesson.simulated,
    }
    figures: dict[str, object] = {name: [*map(float, values)] for name, values in rates.items()}
    return lesson, lambda: figures | {"reverses": lesson.table.reverses}
