"""gradecut demo"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.common import chart_option, print_report, save_chart, worded

if TYPE_CHECKING:
    from bot.present.words import Words


@click.command()
@click.option("--seed", type=click.IntRange(min=0), default=0, help="Simulate another class.")
@chart_option("gradecut-demo.png")
@worded
def demo(_: "Words", seed: int, chart: Path) -> None:
    """Watch a simulated class submit. Needs no token."""
    from bot.app.demo import simulate
    from bot.present.demo import reports

    *story, ending = reports(_, simulate(_("Maths midterm"), seed))
    for report in story:
        print_report(report)
        click.echo()
    save_chart(_, story[-1].chart, chart)
    print_report(ending)
