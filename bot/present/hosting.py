"""What the host is told."""

from bot.app.hosting import Backup
from bot.app.settings import BadSetup, Settings, secret_path
from bot.present.charts.canvas import lettering
from bot.present.names import exam_name
from bot.present.refusals import refusal_line
from bot.present.words import N_, Words, unstyled
from engine.refusal import Refusal
from storage.courses import Course
from storage.records import Exam
from storage.restoring import Outcome

_OUTCOMES = {
    Outcome.RESTORED: N_("restored"),
    Outcome.LISTED_AGAIN: N_("listed again, with all its scores"),
    Outcome.KEPT: N_("sound, so kept as it is. --replace takes it back to the backup"),
    Outcome.KEPT_DAMAGED: N_(
        "damaged, but kept, since it has scores that the backup lacks. --replace drops those"
    ),
    Outcome.UNREADABLE: N_("not restored, since the backup's copy is damaged"),
}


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


def fault_line(_: Words, fault: Refusal) -> str:
    line, exam = unstyled(refusal_line(_, fault)), fault.details.get("exam")
    return f"{exam_name(_, exam)}: {line}" if isinstance(exam, Exam) else line


def restored_line(_: Words, server_id: int, restored: Exam | Course, outcome: Outcome) -> str:
    name = exam_name(_, restored) if isinstance(restored, Exam) else _("course {name}", name=restored.name)
    return _(
        "Server {server}, {name}: {outcome}.", server=server_id, name=name, outcome=_(_OUTCOMES[outcome])
    )
