"""What all terminal commands share: the language, the output, and the one error handler."""

import json
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine.refusal import Refusal

if TYPE_CHECKING:
    from bot.present.report import Chart, Report
    from bot.present.words import Words

BAD_INPUT = 2

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def chart_option(default: str | None = None) -> Callable[[Callable[..., None]], Callable[..., None]]:
    kind = click.Path(dir_okay=False, path_type=Path)
    return click.option(
        "--chart", type=kind, default=default, show_default=True, help="Save the chart as this PNG."
    )


def worded(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --lang, passes the `Words` first, and turns a refusal into one line and exit code 2."""

    @click.option("--lang", type=click.Choice(["en", "ko"]), help="Language. [default: the system's]")
    @wraps(command)
    def run(lang: str | None, **options: Any) -> None:
        from bot.present.words import Words

        _ = Words(lang or os.environ.get("LC_ALL") or os.environ.get("LANG") or "en")
        try:
            command(_, **options)
        except Refusal as refusal:
            raise click.UsageError(refusal_text(_, refusal)) from refusal

    return run


def refusal_text(_: "Words", refusal: Refusal) -> str:
    from bot.present.refusals import refusal_line
    from bot.present.words import unstyled

    return unstyled(refusal_line(_, refusal))


def print_json(value: object) -> None:
    click.echo(json.dumps(value, allow_nan=False))


def print_report(report: "Report") -> None:
    from rich.console import Console
    from rich.text import Text

    from bot.present.words import BOLD, CODE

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


def save_chart(_: "Words", chart: "Chart | None", path: Path | None) -> None:
    if chart and path:
        try:
            path.write_bytes(chart.png)
        except OSError as error:
            raise click.FileError(str(path), error.strerror) from error
        click.echo(_("Chart saved to {path}", path=path), err=True)
