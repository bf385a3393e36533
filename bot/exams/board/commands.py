"""/exam board: posting boards and keeping them up to date."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

import discord

from bot.core.chat.client import NETWORK_ERRORS, Client
from bot.core.chat.commands import slash
from bot.core.chat.logs import log_failure
from bot.core.chat.messages import message
from bot.core.chat.request import Request
from bot.core.report import Report
from bot.core.words import N_, Words
from bot.exams.board import service, views
from bot.exams.commands import EXAM, WHICH_EXAM
from engine.errors import UserError
from storage.records import Board

EDIT_EVERY = 20  # seconds; Discord limits how often a message may be edited
# Unknown channel, unknown message, missing access, missing permissions, archived thread.
GONE_FOR_GOOD = (10003, 10008, 50001, 50013, 50083)


@slash(
    "board",
    N_("Post live cuts here, with a button for entering scores"),
    WHICH_EXAM | {"language": N_("The board's language, if not the server's")},
    key="board",
    parent=EXAM,
)
async def board(request: Request, exam: str = "", language: Literal["en", "ko"] | None = None) -> Report:
    client, words = request.client, Words(language or _server_language(request))
    view = await request.use(service.new_board, exam)
    posted = await request.post(await client.drawing.run(request.server_id, lambda: views.board(words, view)))
    new = Board(posted.channel.id, posted.id, words.language, view.digest)
    await request.use(lambda context: service.save_board(context.server, view.exam.id, new))
    await client.take_down(view.exam.board)
    return views.posted(request.words, view.exam)


async def refresh(client: Client) -> None:
    """Only servers that were used since the last round are looked at."""
    touched, client.touched = client.touched, set()
    for server_id in touched:
        with suppress(UserError):  # members are told of a damaged catalogue when they ask
            for exam_id in await client.on_server(server_id, service.exams_with_boards):
                try:
                    await _refresh_one(client, server_id, exam_id)
                except NETWORK_ERRORS as error:
                    log_failure("Editing a board", error)
                    client.touched.add(server_id)
                except Exception as error:
                    log_failure("Drawing a board", error)


async def _refresh_one(client: Client, server_id: int, exam_id: str) -> None:
    view = await client.on_server(server_id, lambda server: service.outdated(server, exam_id))
    if view is None or (old := view.exam.board) is None:
        return
    report = await client.drawing.run(server_id, lambda: views.board(Words(old.language), view))
    public = message(report, partial(client.custom_ids.issue, server_id=server_id))
    new: Board | None = replace(old, shows=view.digest)
    try:
        await client.board_message(old).edit(embeds=public.embeds, attachments=public.files, view=public.view)
    except discord.HTTPException as error:
        if error.code not in GONE_FOR_GOOD:
            raise
        new = None
    await client.on_server(server_id, lambda server: service.save_board(server, exam_id, new, instead_of=old))


def _server_language(request: Request) -> str:
    """Only community servers can choose a language. The rest all say English, so the organiser's is used."""
    guild, locale = request.interaction.guild, request.interaction.guild_locale
    chosen = locale is not discord.Locale.american_english or (guild and "COMMUNITY" in guild.features)
    return locale.value if locale and chosen else request.words.language
