"""gradecut backup, and the checks of gradecut doctor."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.common import BAD_INPUT, refusal_text, worded
from engine.refusal import Refusal

if TYPE_CHECKING:
    from bot.present.words import Words


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), required=False)
@worded
def backup(_: "Words", folder: Path | None) -> None:
    """Copy the data into a new FOLDER. Safe while the bot runs."""
    from datetime import datetime

    from bot.app import hosting
    from bot.app.settings import load_settings
    from bot.present.hosting import backed_up

    made = hosting.backup(load_settings(), folder or Path(f"gradecut-backup-{datetime.now():%Y%m%d-%H%M%S}"))
    click.echo(backed_up(_, made))
    for failure in made.failures:
        click.echo(refusal_text(_, failure), err=True)
    if made.failures:
        raise click.exceptions.Exit(BAD_INPUT)


def run_checks(_: "Words", check_token: Callable[[str], None]) -> None:
    from bot.app import hosting
    from bot.app.settings import load_settings
    from bot.present.hosting import check_font, check_names

    settings, healthy = load_settings(), True
    checks: tuple[Callable[[], None], ...] = (
        lambda: check_token(settings.token()),
        lambda: hosting.check_secret(settings),
        lambda: hosting.check_folder(settings),
        lambda: hosting.check_data(settings),
        check_font,
    )
    for name, check in zip(check_names(_, settings), checks, strict=True):
        try:
            check()
            click.echo(f"✓ {name}")
        except* Refusal as found:
            healthy = False
            for refusal in found.exceptions:
                assert isinstance(refusal, Refusal)
                click.echo(f"✗ {name}: {refusal_text(_, refusal)}")
    if not healthy:
        raise click.exceptions.Exit(BAD_INPUT)
