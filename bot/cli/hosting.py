"""gradecut backup and restore, and the checks of gradecut doctor."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.common import BAD_INPUT, worded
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
    from bot.present.hosting import backed_up, fault_line

    made = hosting.backup(load_settings(), folder or Path(f"gradecut-backup-{datetime.now():%Y%m%d-%H%M%S}"))
    click.echo(backed_up(_, made))
    for failure in made.failures:
        click.echo(fault_line(_, failure), err=True)
    if made.failures:
        raise click.exceptions.Exit(BAD_INPUT)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--server", type=int, help="Only this server, by its id.")
@click.option("--exam", help="Only this exam, by its name or id.")
@click.option("--replace", "overwrite", is_flag=True, help="Also replace newer data with the backup's.")
@worded
def restore(_: "Words", folder: Path, server: int | None, exam: str | None, overwrite: bool) -> None:
    """Bring back what is missing or damaged from a backup FOLDER. Stop the bot first."""
    from bot.app import hosting
    from bot.app.settings import load_settings
    from bot.present.hosting import fault_line, restored_line
    from storage.restoring import Outcome

    mended = True
    for result in hosting.restore(load_settings(), folder, server, exam, overwrite=overwrite):
        if isinstance(result, Refusal):
            mended = False
            click.echo(fault_line(_, result), err=True)
        else:
            server_id, (restored, outcome) = result
            mended &= outcome not in (Outcome.KEPT_DAMAGED, Outcome.UNREADABLE)
            click.echo(restored_line(_, server_id, restored, outcome))
    if not mended:
        raise click.exceptions.Exit(BAD_INPUT)


def run_checks(_: "Words", check_token: Callable[[str], None]) -> None:
    from bot.app import hosting
    from bot.app.settings import load_settings
    from bot.present.hosting import check_font, check_names, fault_line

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
                click.echo(f"✗ {name}: {fault_line(_, refusal)}")
    if not healthy:
        raise click.exceptions.Exit(BAD_INPUT)
