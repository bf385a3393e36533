"""/exam, for organisers."""

from typing import Literal

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.app import choosing, exams, facts
from bot.app.exams import Changes, Clearable
from bot.chat import boards, suggestions
from bot.chat.call import Call
from bot.chat.registry import group, slash
from bot.present import board as board_text
from bot.present import commands
from bot.present import exams as text
from bot.present.report import Report

EXAM = group(commands.EXAM, for_organisers=True)
ModelName = Literal["default", "textbook"]


@slash(commands.EXAM_CREATE, EXAM, scale=suggestions.scales)
async def create(
    call: Call,
    name: str,
    max: float | None = None,
    size: int | None = None,
    scale: str | None = None,
    role: discord.Role | None = None,
    channel: AppCommandChannel | AppCommandThread | None = None,
    extra_credit: str | None = None,
    step: str | None = None,
    expected_mean: str | None = None,
    give_or_take: str | None = None,
    earlier_sd: str | None = None,
    fair_sample: bool | None = None,
    model: ModelName | None = None,
) -> Report:
    return text.created(call.words, await call.use(exams.create, name, _changes(call)))


@slash(commands.EXAM_EDIT, EXAM, exam=suggestions.exams, scale=suggestions.scales)
async def edit(
    call: Call,
    exam: str = "",
    name: str | None = None,
    max: float | None = None,
    size: int | None = None,
    scale: str | None = None,
    role: discord.Role | None = None,
    channel: AppCommandChannel | AppCommandThread | None = None,
    extra_credit: str | None = None,
    step: str | None = None,
    expected_mean: str | None = None,
    give_or_take: str | None = None,
    earlier_sd: str | None = None,
    fair_sample: bool | None = None,
    model: ModelName | None = None,
    clear: Clearable | None = None,
) -> Report:
    return text.edited(call.words, await call.use(exams.edit, exam, name, _changes(call)))


def _changes(call: Call) -> Changes:
    """The settings that `create` and `edit` both offer."""
    given = {
        name: value
        for name, value in call.options.items()
        if value is not None and name not in ("exam", "name")
    }
    ids = {name: given[name].id for name in ("role", "channel") if name in given}
    return Changes(**given | ids)


@slash(commands.EXAM_LIST, EXAM)
async def list_exams(call: Call, *, page: int = 1) -> Report:
    return text.overview(call.words, await call.use(exams.overview, page))


@slash(commands.EXAM_FACT, EXAM, exam=suggestions.exams)
async def fact(call: Call, fact: str = "", exam: str = "", *, remove: str = "") -> Report:
    outcome = await call.use(facts.change_facts, exam, fact, remove)
    if isinstance(outcome, facts.Contradiction):
        return text.contradiction(call.words, outcome, remove)
    return text.facts(call.words, outcome)


@slash(commands.EXAM_BOARD, EXAM, exam=suggestions.exams)
async def board(call: Call, exam: str = "", language: Literal["en", "ko"] | None = None) -> Report:
    return board_text.posted(call.words, await boards.post(call, exam, language))


@slash(commands.EXAM_CLOSE, EXAM, exam=suggestions.exams)
async def close(call: Call, exam: str = "") -> Report:
    return text.closed_or_reopened(call.words, await call.use(exams.set_closed, exam, closed=True))


@slash(commands.EXAM_REOPEN, EXAM, exam=suggestions.exams)
async def reopen(call: Call, exam: str = "") -> Report:
    return text.closed_or_reopened(call.words, await call.use(exams.set_closed, exam, closed=False))


@slash(commands.EXAM_DELETE, EXAM, exam=suggestions.exams)
async def delete(call: Call, exam: str = "", *, confirmed: bool = False) -> Report:
    if not confirmed:
        return text.confirm_deletion(call.words, await call.use(choosing.choose_among, exam))
    deleted = await call.use(exams.delete, exam)
    await boards.take_down(call.interaction.client, deleted.board)
    return text.deleted(call.words, deleted)
