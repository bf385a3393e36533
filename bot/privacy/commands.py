"""/privacy and /withdraw, and their replies."""

from dataclasses import dataclass, replace

from bot.core.chat.buttons import button
from bot.core.chat.commands import slash
from bot.core.chat.request import Request
from bot.core.expiry import GRACE, KEPT_FOR
from bot.core.names import exam_name
from bot.core.report import Choice, Report, Section, instead, link
from bot.core.words import N_, Words, bulleted, listed
from bot.exams.commands import WHICH_EXAM
from bot.privacy import service
from bot.privacy.service import Holdings
from storage.records import Exam

MOST_NAMED = 10


@dataclass
class Host:
    """Whoever runs the bot. `gradecut run` fills it in from their settings."""

    policy: str = ""
    contact: str = ""  # a web address, or any text


HOST = Host()


@slash("privacy", N_("See what is kept about you, and delete all of it"), key="show_privacy")
async def privacy(request: Request) -> Report:
    _ = request.words
    if not request.has_server:
        line = _(
            "Nothing that you enter here is kept. In a server that has this bot, `/privacy` shows and "
            "deletes what that server holds of yours."
        )
        return _with_host(_, Report(_("Your privacy"), (line,)))
    is_member = request.client.get_guild(request.server_id) is not None
    return _with_host(_, _statement(_, await request.use(service.holdings), is_member=is_member))


@slash("withdraw", N_("Delete your score from an exam"), WHICH_EXAM, key="withdraw")
async def withdraw(request: Request, exam: str = "") -> Report:
    request.forget_buttons()
    return _withdrawn(request.words, await request.use(service.withdraw, exam))


@button("forget")
async def forget(request: Request) -> Report:
    request.forget_buttons()
    return _forgotten(request.words, await request.use(service.forget))


def _with_host(_: Words, report: Report) -> Report:
    pages = {_("Privacy policy"): HOST.policy, _("Contact the host"): HOST.contact}
    links = [Choice(label, link(address)) for label, address in pages.items() if "://" in address]
    contact = (
        (Section(_("Contact the host"), (HOST.contact,)),)
        if HOST.contact and "://" not in HOST.contact
        else ()
    )
    return replace(report, sections=(*report.sections, *contact), buttons=(*report.buttons, *links))


def _statement(_: Words, mine: Holdings, *, is_member: bool) -> Report:
    kept = (
        _("Your score and slip, encrypted, under a code that holds no name, id or time."),
        _("Classmates and organisers only see estimates from blurred batches of five or more."),
        _(
            "Last term's grade is only added into a blurred total, never shown beside a score, and goes "
            "with it."
        ),
        _(
            "It is deleted {days} days after the exam or its course was last used, "
            "or {grace} days after the bot is removed.",
            days=KEPT_FOR.days,
            grace=GRACE.days,
        )
        if is_member
        else _(
            "It is deleted {days} days after the exam or its course was last used. This server has only the "
            "app's commands, without the bot, so removing the app deletes nothing sooner.",
            days=KEPT_FOR.days,
        ),
        _(
            "Marks, means and report cards that you give for a course are encrypted too, and are deleted "
            "with it. Only a report card's grade reaches anyone else, as last term's grade."
        ),
    )
    limits = (
        _("Discord and whoever hosts this bot can link a score to an account."),
        _("Four accounts acting together can roughly guess a fifth score."),
        _("A cut is always close to somebody's score."),
    )
    held = _holdings_lines(_, mine)
    delete = Choice(_("Delete everything of mine"), instead("forget"), danger=True)
    return Report(
        _("Your privacy"),
        sections=(
            Section(_("What this server holds of yours"), held or (_("Nothing."),)),
            Section(_("How it is kept"), bulleted(kept)),
            Section(_("What is not protected"), bulleted(limits)),
        ),
        buttons=(delete,),
    )


def _forgotten(_: Words, gone: Holdings) -> Report:
    lines = _holdings_lines(_, gone)
    if not lines:
        return Report(_("There was nothing of yours to delete"))
    return Report(_("Deleted"), (*lines, _what_remains(_) if gone.exams or gone.unreadable else ""))


def _withdrawn(_: Words, exam: Exam) -> Report:
    return Report(_("{exam} · your score is deleted", exam=exam_name(_, exam)), (_what_remains(_),))


def _what_remains(_: Words) -> str:
    return _(
        "If a batch had taken in a score, its blurred, unnamed copy stays until the next batch, "
        "and a marker with no score stays so that nobody counts twice."
    )


def _holdings_lines(_: Words, mine: Holdings) -> tuple[str, ...]:
    lines = []
    if mine.exams:
        names = _names(_, mine.exams)
        lines.append(
            _.plural("{count} score: {names}", "{count} scores: {names}", len(mine.exams), names=names)
        )
    if mine.last_grades:
        lines.append(_("Last term's grade, with: {names}", names=_names(_, mine.last_grades)))
    if mine.opened:
        lines.append(_("A code, with no id, that lets you run: {names}", names=_names(_, mine.opened)))
    if mine.courses:
        names = listed([course.name for course in mine.courses], MOST_NAMED)
        lines.append(_("Your own marks in: {names}", names=names))
    if mine.unreadable:
        names = _names(_, mine.unreadable)
        lines.append(
            _(
                "These can't be read, so a score may remain until an organiser deletes them: {names}",
                names=names,
            )
        )
    return tuple(lines)


def _names(_: Words, exams: tuple[Exam, ...]) -> str:
    return listed([exam_name(_, exam) for exam in exams], MOST_NAMED)
