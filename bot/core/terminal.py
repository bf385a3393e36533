"""What all terminal commands share: the language, the output, and the one error handler."""

import json
from collections.abc import Callable, Sequence
from functools import reduce, wraps
from pathlib import Path
from typing import Any

import click

from bot.core.errors import error_line
from bot.core.report import Chart, Report
from bot.core.words import BOLD, CODE, Words, unstyled
from engine.errors import UserError

BAD_INPUT = click.UsageError.exit_code
Decorator = Callable[[Callable[..., None]], Callable[..., None]]

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def options(each: Sequence[Decorator]) -> Decorator:
    """Several of click's options as one decorator."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(each), command)


def chart_option(default: str | None = None) -> Decorator:
    kind = click.Path(dir_okay=False, path_type=Path)
    return click.option(
        "--chart", type=kind, default=default, show_default=True, help="Save the chart as this PNG."
    )


def worded(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --lang, passes the `Words` first, and turns a `UserError` into one line and exit code 2."""

    @click.option("--lang", type=click.Choice(["en", "ko"]), help="Language. [default: the system's]")
    @wraps(command)
    def run(lang: str | None, **given: Any) -> None:
        _ = Words(lang or click.get_current_context().obj)  # the system's
        try:
            command(_, **given)
        except UserError as error:
            raise click.UsageError(_with_options(_, error)) from error

    return run


def _with_options(_: Words, error: UserError) -> str:
    """After the option that it lies in, and before the one that mends it, if the command has that."""
    line = "".join(f"--{name}: " for name in getattr(error, "__notes__", ())) + unstyled(error_line(_, error))
    mender, command = f"--{error.details.get('mended_by')}", click.get_current_context().command
    is_offered = any(mender in parameter.opts for parameter in command.params) and mender not in line
    return f"{line} {_('See {option}.', option=mender)}" if is_offered else line


def print_json(value: object) -> None:
    click.echo(json.dumps(value, allow_nan=False))


def print_report(report: Report) -> None:
    from rich.console import Console
    from rich.text import Text

    def styled(line: str, style: str = "") -> Text:
        pieces = line.replace(CODE, "").split(BOLD)
        return Text.assemble(*((piece, "bold" if index % 2 else style) for index, piece in enumerate(pieces)))

    lines = [styled(report.title, "bold blue"), *map(styled, filter(None, report.lines))]
    for section in report.sections:
        if any(section.lines):
            lines += [Text(), styled(section.title, "bold"), *map(styled, filter(None, section.lines))]
    if report.footer:
        lines += [Text(), styled(report.footer, "dim")]
    Console().print(Text("\n").join(lines))


def save_chart(_: Words, chart: Chart | None, path: Path | None) -> None:
    if chart and path:
        try:
            path.write_bytes(chart.png)
        except OSError as error:
            raise click.FileError(str(path), error.strerror) from error
        click.echo(_("Chart saved to {path}", path=path), err=True)
