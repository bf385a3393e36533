"""What the host is told."""

from bot.app.hosting import Backup
from bot.app.settings import BadSetup, Settings, secret_path
from bot.present.charts.canvas import lettering
from bot.present.words import Words
from engine.refusal import Refusal


def logged_in(_: Words, invite_link: str) -> str:
    return (
        _("Logged in. Invite the bot to your server with this link, and stop it with Ctrl+C:")
        + f"\n{invite_link}"
    )


def check_names(_: Words, settings: Settings) -> tuple[str, ...]:
    secret = _("Secret ({place})", place="GRADECUT_SECRET" if settings.gradecut_secret else secret_path())
    return (
        _("Token"),
        secret,
        _("Data folder ({place})", place=settings.data),
        _("Stored exams"),
        _("Hangul font"),
    )


def check_font() -> None:
    try:
        lettering("등급컷", 24)
    except OSError as error:
        raise Refusal(BadSetup.NO_FONT) from error


def backed_up(_: Words, backup: Backup) -> str:
    copied = _.plural(
        "Copied {count} file to {path}.", "Copied {count} files to {path}.", backup.files, path=backup.folder
    )
    return f"{copied} " + _("The backup opens only with your secret, which is not in it. Keep that safe too.")
