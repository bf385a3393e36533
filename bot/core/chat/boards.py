"""Posting boards, and editing them when what they show has changed."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.core import boards
from bot.core.chat.client import NETWORK_ERRORS, Client
from bot.core.chat.logs import log_failure
from bot.core.chat.messages import message
from bot.core.chat.request import Request
from bot.core.report import Report
from bot.core.words import N_, Words
from engine.errors import UserError
from storage.records import Board

EDIT_EVERY = 20  # seconds; Discord limits how often a message may be edited
GONE = (10003, 10008, 50001, 50013)  # unknown channel, unknown message, missing access, missing permissions
ARCHIVED, LOCKED = 50083, 160005
LANGUAGE = {"language": N_("The board's language, if not the server's")}


async def post(request: Request, key: str, language: str | None) -> None:
    """In place of any earlier board for the same thing."""
    client, words = request.client, Words(language or _server_language(request))
    draw, digest = await request.use(lambda context: boards.prepare(context.server, key))
    posted = await request.post(await client.drawing.run(request.server_id, lambda: draw(words)))
    new = Board(posted.channel.id, posted.id, words.language, digest)
    await client.take_down(await request.use(lambda context: boards.hang(context.server, key, new)))


async def refresh(client: Client) -> None:
    """Only servers that were used since the last round are looked at."""
    touched, client.touched = client.touched, set()
    for server_id in touched:
        with suppress(UserError):  # members are told of a damaged catalogue when they ask
            for key, board in (await client.on_server(server_id, boards.hung)).items():
                try:
                    await _refresh(client, server_id, key, board)
                except Exception as error:
                    log_failure("Drawing a board", error)


async def _refresh(client: Client, server_id: int, key: str, old: Board) -> None:
    if old.message in client.editing:
        client.touched.add(server_id)
        return
    digest, report = await client.on_server(server_id, partial(boards.digest, key=key)), None
    if digest == old.shows:
        return
    if digest:
        draw, digest = await client.on_server(server_id, partial(boards.prepare, key=key))
        report = await client.drawing.run(server_id, lambda: draw(Words(old.language)))
    # A task of its own, since a rate limit can hold an edit up for minutes.
    task = client.editing[old.message] = asyncio.create_task(
        _send(client, server_id, key, old, report, digest or "")
    )
    task.add_done_callback(lambda _: client.editing.pop(old.message))


async def _send(
    client: Client, server_id: int, key: str, old: Board, report: Report | None, digest: str
) -> None:
    try:
        is_live = report is not None and await _edit(client, server_id, old, report)
        if not is_live:
            await client.take_down(old)  # or stale cuts would stay up, labelled as live
        new = replace(old, shows=digest) if is_live else None
        await client.on_server(server_id, lambda server: boards.hang(server, key, new, instead_of=old))
    except (*NETWORK_ERRORS, UserError) as error:
        log_failure("Editing a board", error)
        client.touched.add(server_id)


async def _edit(
    client: Client, server_id: int, board: Board, report: Report, *, waking: bool = False
) -> bool:
    """Returns whether the board can still be edited. An archived thread is woken first."""
    public = message(report, partial(client.custom_ids.issue, server_id=server_id))
    try:
        if waking and isinstance(thread := await client.fetch_channel(board.channel), discord.Thread):
            await thread.edit(archived=False)
        await client.board_message(board).edit(
            embeds=public.embeds, attachments=public.files, view=public.view
        )
    except discord.HTTPException as error:
        if error.code == ARCHIVED and not waking:
            return await _edit(client, server_id, board, report, waking=True)
        if error.code not in (*GONE, ARCHIVED, LOCKED):
            raise
        return False
    return True


def _server_language(request: Request) -> str:
    """Only community servers can choose a language. The rest all say English, so the organiser's is used."""
    guild, locale = request.interaction.guild, request.interaction.guild_locale
    chosen = locale is not discord.Locale.american_english or (guild and "COMMUNITY" in guild.features)
    return locale.value if locale and chosen else request.words.language
