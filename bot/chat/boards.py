"""Posting boards and keeping them up to date."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.app import boards
from bot.chat.call import NETWORK_ERRORS, Call, public_message
from bot.chat.logs import log_failure
from bot.chat.services import Client
from bot.present.board import board as board_report
from bot.present.words import Words
from engine.refusal import Refusal
from storage.records import Board, Exam

EDIT_EVERY = 20  # seconds; Discord limits how often a message may be edited
# Unknown channel, unknown message, missing access, missing permissions, archived thread.
GONE_FOR_GOOD = (10003, 10008, 50001, 50013, 50083)


async def post(call: Call, which: str, language: str | None) -> Exam:
    view, words = await call.use(boards.new_board, which), Words(language or _server_language(call))
    posted = await call.post(await call.services.drawing.run(call.server, lambda: board_report(words, view)))
    board = Board(posted.channel.id, posted.id, words.language, view.digest)
    await call.services.on_server(call.server, lambda server: boards.hang(server, view.exam.id, board))
    call.services.touched.add(call.server)
    await take_down(call.interaction.client, view.exam.board)
    return view.exam


async def take_down(client: Client, board: Board | None) -> None:
    if board:
        with suppress(*NETWORK_ERRORS):
            await _message(client, board).delete()


async def refresh(client: Client) -> None:
    """Only servers that were used since the last round are looked at."""
    services = client.services
    touched, services.touched = services.touched, set()
    for server_id in touched:
        with suppress(Refusal):  # members are told of a damaged catalogue when they ask
            for exam_id in await services.on_server(server_id, boards.boarded):
                try:
                    await _refresh_one(client, server_id, exam_id)
                except NETWORK_ERRORS as error:
                    log_failure("Editing a board", error)
                    services.touched.add(server_id)
                except Exception as error:
                    log_failure("Drawing a board", error)


async def _refresh_one(client: Client, server_id: int, exam_id: str) -> None:
    services = client.services
    view = await services.on_server(server_id, lambda server: boards.outdated(server, exam_id))
    if view is None or (old := view.exam.board) is None:
        return
    report = await services.drawing.run(server_id, lambda: board_report(Words(old.language), view))
    public = public_message(report, services.tickets, server_id)
    new: Board | None = replace(old, shows=view.digest)
    try:
        await _message(client, old).edit(embeds=public.embeds, attachments=public.files, view=public.view)
    except discord.HTTPException as error:
        if error.code not in GONE_FOR_GOOD:
            raise
        new = None
    await services.on_server(server_id, lambda server: boards.hang(server, exam_id, new, instead_of=old))


def _message(client: Client, board: Board) -> discord.PartialMessage:
    return client.get_partial_messageable(board.channel).get_partial_message(board.message)


def _server_language(call: Call) -> str:
    """Only community servers can choose a language. The rest all say English, so the organiser's is used."""
    guild, locale = call.interaction.guild, call.interaction.guild_locale
    chosen = locale is not discord.Locale.american_english or (guild and "COMMUNITY" in guild.features)
    return locale.value if locale and chosen else call.words.language
