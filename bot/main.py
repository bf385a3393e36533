"""The `gradecut` command: reads the settings and wires the parts."""

import io
import os
import sys
from typing import TYPE_CHECKING

import click

from bot.cli.bayes import bayes
from bot.cli.common import BAD_INPUT, worded
from bot.cli.demo import demo
from bot.cli.estimate import estimate
from bot.cli.hosting import backup, restore, run_checks
from bot.cli.need import need

if TYPE_CHECKING:
    from bot.present.words import Words


@click.command()
@worded
def run(_: "Words") -> None:
    """Connect to Discord and print the invite link."""
    from bot.app.settings import load_settings

    settings = load_settings()
    token = settings.token()

    from bot.chat import launch
    from bot.present.hosting import logged_in

    launch.run(token, settings.store(), lambda link: click.echo(logged_in(_, link)))


@click.command()
@worded
def doctor(_: "Words") -> None:
    """Check the token, secret, data and font."""
    from bot.chat.launch import check_token

    run_checks(_, check_token)


@click.group(
    commands=[demo, estimate, need, bayes, run, doctor, backup, restore], invoke_without_command=True
)
@click.version_option(package_name="gradecut")
@click.pass_context
def gradecut(context: click.Context) -> None:
    """Where do I stand? Grade cuts from a few classmates' scores."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def main(arguments: list[str] | None = None) -> int:
    # The matrices are small, and BLAS's spinning threads would only take the event loop's core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows code page may lack ± or Hangul
    try:
        return int(gradecut.main(arguments, "gradecut", standalone_mode=False) or 0)
    except click.ClickException as error:
        click.echo(f"gradecut: {' '.join(error.format_message().split())}", err=True)
        return BAD_INPUT
    except click.Abort:
        return 130
