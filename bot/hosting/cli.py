"""gradecut backup and restore, and the checks of gradecut doctor."""

from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path

import click

from bot.core.canvas import lettering
from bot.core.errors import error_line
from bot.core.names import exam_name
from bot.core.terminal import BAD_INPUT, worded
from bot.core.words import Words, unstyled
from bot.hosting import restoring, service
from bot.hosting.config import Config, load_config, secret_path
from bot.hosting.restoring import Restored
from engine.errors import UserError
from storage.records import Course, Exam


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), required=False)
@worded
def backup(_: Words, folder: Path | None) -> None:

    made = service.backup(load_config(), folder or Path(f"gradecut-backup-{datetime.now():%Y%m%d-%H%M%S}"))
    copied = _.plural(
        "Copied {count} file to {path}.", "Copied {count} files to {path}.", made.files, path=made.folder
    )
    click.echo(
        f"{copied} " + _("The backup opens only with your secret, which is not in it. Keep that safe too.")
    )
    for failure in made.failures:
        click.echo(_fault_line(_, failure), err=True)
    if made.failures:
        raise click.exceptions.Exit(BAD_INPUT)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), required=False)
@click.option("--server", type=int, help="Only this server, by its id.")
@click.option("--exam", help="Only this exam, by its name or id.")
@click.option("--replace", "overwrite", is_flag=True, help="Also replace newer data with the backup's.")
@worded
def restore(_: Words, folder: Path | None, server: int | None, exam: str | None, overwrite: bool) -> None:

    mended = True
    for result in restoring.restore(load_config(), folder, server, exam, overwrite=overwrite):
        if isinstance(result, UserError):
            click.echo(_fault_line(_, result), err=True)
        else:
            name, outcome = _name(_, result.what), _(result.outcome)
            click.echo(
                _("Server {server}, {name}: {outcome}.", server=result.server_id, name=name, outcome=outcome)
            )
        mended &= isinstance(result, Restored) and result.outcome != restoring.UNREADABLE
    if not mended:
        raise click.exceptions.Exit(BAD_INPUT)


def run_checks(_: Words, check_discord: Callable[[Config], Iterable[str]]) -> None:
    """A check raises its faults, and may return advice, which is no fault."""
    config, healthy = load_config(), True
    secret = "GRADECUT_SECRET" if config.gradecut_secret else secret_path()
    checks: dict[str, Callable[[], Iterable[str] | None]] = {
        _("Token and commands"): lambda: check_discord(config),
        _("Secret ({place})", place=secret): lambda: service.check_secret(config),
        _("Data folder ({place})", place=config.data): lambda: service.check_folder(config),
        _("Stored exams"): lambda: service.check_data(config),
        _("Hangul font"): _check_font,
    }
    for name, check in checks.items():
        try:
            advice = check() or ()
            click.echo(f"✓ {name}")
            print_advice(_, advice)
        except* UserError as found:
            healthy = False
            for error in found.exceptions:
                assert isinstance(error, UserError)
                click.echo(f"✗ {name}: {_fault_line(_, error)}")
    if not healthy:
        raise click.exceptions.Exit(BAD_INPUT)


def print_advice(_: Words, advice: Iterable[str]) -> None:
    for text in advice:
        click.echo(f"! {unstyled(_(text))}")


def _check_font() -> None:
    try:
        lettering("등급컷", 24)
    except OSError as error:
        raise UserError("The Hangul font can't be loaded. Install gradecut again.") from error


def _fault_line(_: Words, fault: UserError) -> str:
    line, exam = unstyled(error_line(_, fault)), fault.details.get("exam")
    return f"{exam_name(_, exam)}: {line}" if isinstance(exam, Exam) else line


def _name(_: Words, what: Exam | Course | None) -> str:
    if isinstance(what, Course):
        return _("course {name}", name=what.name)
    return exam_name(_, what) if what else _("the catalogue")
