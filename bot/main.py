"""The `gradecut` command."""

import os
import re
import sys
from importlib import import_module

import click

from bot.hosting.console import TranslatingContext, fit_the_code_page, system_language

# Each command's module and help. A module is imported only to run it, so that --help is instant.
COMMANDS = {
    "demo": ("bot.demo.cli", "Watch a simulated class submit. Needs no token."),
    "estimate": ("bot.estimate.cli", "Estimate the grade cuts from some of a class's scores."),
    "need": ("bot.semester.need.cli", "Work out what you need in the rest of a course."),
    "bayes": ("bot.lessons.cli", "Four short lessons on Bayes' rule. Each runs with no arguments."),
    "run": ("bot.launch", "Connect to Discord and print the invite link."),
    "doctor": ("bot.launch", "Check the token, secret, data and font."),
    "backup": ("bot.hosting.cli", "Copy the data into a new FOLDER. Safe while the bot runs."),
    "restore": (
        "bot.hosting.cli",
        "Mend damaged data, and bring back what is missing from a backup FOLDER.",
    ),
}

click.Command.context_class = TranslatingContext


class LazyGroup(click.Group):
    """Lists stand-ins, and swaps in the real command when one is run."""

    def resolve_command(
        self, context: click.Context, arguments: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, listed, rest = super().resolve_command(context, arguments)
        if not (name and listed):
            return name, listed, rest
        command: click.Command = getattr(import_module(COMMANDS[name][0]), name)
        command.help = listed.help
        return name, command, rest


@click.group(
    cls=LazyGroup,
    commands=[click.Command(name, help=text) for name, (_, text) in COMMANDS.items()],
    invoke_without_command=True,
)
@click.version_option(package_name="gradecut")
@click.option("--lang", type=click.Choice(["en", "ko"]), expose_value=False, hidden=True)  # `main` reads it
@click.pass_context
def gradecut(context: click.Context) -> None:
    """Where do I stand? Grade cuts from a few classmates' scores."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def main(arguments: list[str] | None = None) -> int:
    # The matrices are small, and BLAS's spinning threads would only take the event loop's core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    fit_the_code_page()
    # click answers --help before it reads any other option.
    asked = re.search(r"--lang[= ](en|ko)", " ".join(sys.argv if arguments is None else arguments))
    language = asked[1] if asked else system_language()
    try:
        return int(gradecut.main(arguments, "gradecut", standalone_mode=False, obj=language) or 0)
    except click.ClickException as error:
        click.echo(f"gradecut: {' '.join(error.format_message().split())}", err=True)
        return click.UsageError.exit_code
    except click.Abort:
        return 130
