"""The buttons through which a member names and runs an exam, and /exam members."""

from functools import partial

from bot.core.chat.buttons import button
from bot.core.chat.commands import slash
from bot.core.chat.request import Request
from bot.core.grading import scale_form
from bot.core.report import Report
from bot.core.typed import parse_number
from bot.core.words import N_
from bot.exams import choosing
from bot.exams.board.commands import board
from bot.exams.commands import EXAM
from bot.exams.cuts.service import standing
from bot.exams.cuts.views import figures_form, own_standing
from bot.exams.facts.commands import fact as change_facts
from bot.exams.members import service, views
from bot.exams.running import check_runs
from bot.exams.setup.commands import remark
from bot.exams.setup.service import EditedExam, set_closed
from bot.exams.setup.views import edited


@button(
    "set_up",
    "exam",
    "name",
    "max",
    "size",
    "scale",
    "is_new",
    "confirmed",
    forms={"name": views.settings_form},
)
async def set_up(
    request: Request, exam: str, is_new: bool = False, confirmed: int = 0, **typed: str
) -> Report:
    changed = await request.use(service.set_up, exam, typed, is_new=is_new, confirmed=confirmed)
    return views.controls(request.words, changed)


@button("move_score", "exam", "to")
async def move_score(request: Request, exam: str, to: str) -> Report:
    moved = await request.use(service.move_score, exam, to)
    return await request.show(own_standing, await request.use(standing, moved.id))


@button("choose_scale", "exam", "scale", "organiser", "figures", forms={"scale": scale_form})
async def choose_scale(
    request: Request, exam: str, scale: str, organiser: bool = False, figures: str = ""
) -> Report:
    """For everyone if it is this member's to choose, and otherwise for their own reply."""
    changed = await request.use(service.choose_scale, exam, scale, organiser=organiser)
    if changed and organiser:
        return edited(request.words, EditedExam(changed, on_hold=False))
    return await request.show(
        own_standing, await request.use(standing, exam, figures, "" if changed else scale)
    )


@button("run_exam", "exam")
async def run_exam(request: Request, exam: str) -> Report:
    await request.use(check_runs, exam)
    return views.controls(request.words, await request.use(choosing.named, exam))


@button(
    "own_facts",
    "exam",
    "fact",
    "remove",
    "about",
    "confirmed",
    forms={"fact": partial(figures_form, option="fact")},
)
async def own_facts(
    request: Request, exam: str, fact: str = "", remove: str = "", about: str = "", confirmed: bool = False
) -> Report:
    await request.use(check_runs, exam)
    return await change_facts(request, fact, exam, remove, about, confirmed)


@button("own_board", "exam")
async def own_board(request: Request, exam: str) -> Report:
    await request.use(check_runs, exam)
    return await board(request, exam)


@button("own_remark", "exam", "max", "confirmed", forms={"max": views.remark_form})
async def own_remark(request: Request, exam: str, max: str | float = "", confirmed: int = 0) -> Report:
    await request.use(check_runs, exam)
    return await remark(request, exam, parse_number(str(max)) if max else None, confirmed)


@button("own_close", "exam", "closed")
async def own_close(request: Request, exam: str, closed: bool) -> Report:
    await request.use(check_runs, exam)
    return views.controls(request.words, await request.use(set_closed, exam, closed=closed))


@slash(
    "members",
    N_("Take over a member's exam, or switch members' exams off"),
    {"allowed": N_("Whether members may open and run exams of their own")},
    key="members",
    parent=EXAM,
    hidden=("take_over",),
)
async def members(request: Request, allowed: bool | None = None, take_over: str = "") -> Report:
    return views.oversight(request.words, await request.use(service.oversee, allowed, take_over))
