"""/exam create, edit, list, close, reopen and delete."""

from typing import Any, Literal

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.core.chat.commands import Option, slash, suggest_scales
from bot.core.chat.request import Request
from bot.core.report import Report
from bot.core.settings import SETTINGS
from bot.core.words import N_
from bot.exams.commands import EXAM, WHICH_EXAM
from bot.exams.setup import rounds, service, views

BEFORE_CLEAR = 12  # settings. Buttons depend on the order of the options, so later ones follow `clear`
_KINDS = {"role": discord.Role, "channel": AppCommandChannel | AppCommandThread}
_CLEARABLE: Any = tuple(dict.fromkeys(setting.cleared_by for setting in SETTINGS if setting.cleared_by))
_SETTINGS = {
    one.name: Option(
        one.help, suggest_scales if one.name == "scale" else None, _KINDS.get(one.kind, one.kind)
    )
    for one in SETTINGS
}


@slash(
    "create",
    N_("Open an exam, or several at once"),
    {"name": N_("A name, or several with commas between"), **_SETTINGS},
    key="create",
    parent=EXAM,
)
async def create(request: Request, name: str, **settings: object) -> Report:
    return views.created(request.words, await request.use(service.create, name, settings))


@slash(
    "edit",
    N_("Change an exam's settings"),
    {
        **WHICH_EXAM,
        "name": N_("A new name"),
        **dict(list(_SETTINGS.items())[:BEFORE_CLEAR]),
        "clear": Option(N_("A setting to remove"), kind=Literal[_CLEARABLE]),
        **_SETTINGS,
    },
    key="edit",
    parent=EXAM,
    hidden=("confirmed",),
)
async def edit(
    request: Request, exam: str = "", name: str | None = None, confirmed: int = 0, **settings: object
) -> Report:
    return views.edited(
        request.words, await request.use(service.edit, exam, name, settings, confirmed=confirmed)
    )


@slash(
    "remark",
    N_("Start a new round of marking: essay marks are in, or a question was regraded"),
    WHICH_EXAM | {"max": N_("Full marks from now on, if they change")},
    key="remark",
    parent=EXAM,
    hidden=("confirmed",),
)
async def remark(request: Request, exam: str = "", max: float | None = None, confirmed: int = 0) -> Report:
    return views.remarked(request.words, await request.use(rounds.remark, exam, max, confirmed=confirmed))


@slash("list", N_("List this server's exams"), key="list_exams", parent=EXAM, hidden=("page",))
async def list_exams(request: Request, page: int = 1) -> Report:
    return views.overview(request.words, await request.use(service.overview, page))


@slash("close", N_("Stop taking scores"), WHICH_EXAM, key="close", parent=EXAM)
async def close(request: Request, exam: str = "") -> Report:
    return views.closed_or_reopened(request.words, await request.use(service.set_closed, exam, closed=True))


@slash("reopen", N_("Take scores again"), WHICH_EXAM, key="reopen", parent=EXAM)
async def reopen(request: Request, exam: str = "") -> Report:
    return views.closed_or_reopened(request.words, await request.use(service.set_closed, exam, closed=False))


@slash(
    "delete",
    N_("Delete an exam and all its scores"),
    WHICH_EXAM,
    key="delete",
    parent=EXAM,
    hidden=("confirmed",),
)
async def delete(request: Request, exam: str = "", confirmed: bool = False) -> Report:
    deleted = await request.use(service.delete, exam, confirmed=confirmed)
    await request.client.take_down(deleted.board)
    return views.deleted(request.words, deleted)
