"""One interaction, from its private acknowledgement to its private reply. There is no other reply path."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiohttp
import discord

from bot.app import retention
from bot.app.admission import Busy
from bot.app.boards import BadBoard
from bot.app.visit import Visit
from bot.chat.logs import log_failure
from bot.chat.messages import Message, message
from bot.chat.services import Interaction
from bot.chat.tickets import EVERYONE, Ticket, Tickets
from bot.present.refusals import refusal_report, unexpected_report
from bot.present.report import Action, Report
from bot.present.words import Words
from engine.refusal import Refusal
from storage.database import StoreFault
from storage.server import Server

P = ParamSpec("P")
T = TypeVar("T")
Handler = Callable[..., Awaitable[Report]]
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

HANDLERS: dict[str, Handler] = {}


class Call:
    """A handler's view of its interaction."""

    def __init__(self, interaction: Interaction, command: str, options: Mapping[str, Any]) -> None:
        self.interaction = interaction
        self.services = interaction.client.services
        self.server = interaction.guild_id or 0
        self.words = Words(interaction.locale.value)
        self.command, self.options = command, options

    async def use(self, use_case: Callable[Concatenate[Visit, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a use-case as this member, on the store's thread."""
        interaction, now = self.interaction, discord.utils.utcnow()
        channels = _channels(interaction)
        roles = frozenset(role.id for role in getattr(interaction.user, "roles", ()))
        is_member = interaction.client.get_guild(self.server) is not None

        def job(server: Server) -> T:
            if is_member:
                retention.note_membership(server, interaction.application_id)
            return use_case(Visit(server, interaction.user.id, now, channels, roles), *args, **kwargs)

        try:
            return await self.services.on_server(self.server, job)
        finally:
            self.services.touched.add(self.server)

    async def show(
        self, presenter: Callable[Concatenate[Words, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Words and draws a result in the member's language, off the event loop."""
        return await self.services.drawing.run(self.server, lambda: presenter(self.words, *args, **kwargs))

    async def post(self, report: Report) -> discord.Message:
        """A plain channel message from the bot: the only way that anything becomes public."""
        allowed, in_thread = (
            self.interaction.permissions,
            isinstance(self.interaction.channel, discord.Thread),
        )
        if not (allowed.send_messages_in_threads if in_thread else allowed.send_messages):
            raise Refusal(BadBoard.MAY_NOT_POST)
        public = public_message(report, self.services.tickets, self.server)
        channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
        try:
            return await channel.send(embeds=public.embeds, files=public.files, view=public.view)
        except discord.Forbidden as error:
            raise Refusal(BadBoard.CANNOT_POST) from error

    def forget_buttons(self) -> None:
        """Those of the member's that are held in memory, since they may hold what was typed."""
        self.services.tickets.forget(self.server, self.interaction.user.id)

    def issue(self, action: Action) -> str:
        if action.command is None:
            action = Action(self.command, {**self.options, **action.options}, action.in_place)
        return self.services.tickets.issue(_ticket(action), self.server, self.interaction.user.id)


def _channels(interaction: Interaction) -> tuple[int, ...]:
    """The thread, its channel and their category, as far as there are any."""
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    ids = interaction.channel_id, getattr(channel, "parent_id", None), getattr(parent, "category_id", None)
    return tuple(filter(None, ids))


def public_message(report: Report, tickets: Tickets, server: int) -> Message:
    return message(report, lambda action: tickets.issue(_ticket(action), server, EVERYONE))


@cache
def parameters(command: str) -> list[inspect.Parameter]:
    return list(inspect.signature(HANDLERS[command]).parameters.values())[1:]


def _ticket(action: Action) -> Ticket:
    assert action.command is not None
    wanted = parameters(action.command)
    given = max((index + 1 for index, one in enumerate(wanted) if one.name in action.options), default=0)
    arguments = [action.options.get(one.name, one.default) for one in wanted[:given]]
    return Ticket(action.command, action.in_place, arguments)


async def respond(
    interaction: Interaction, command: str, options: Mapping[str, Any], *, in_place: bool = False
) -> None:
    call = Call(interaction, command, options)
    await answer(call, lambda: HANDLERS[command](call, **options), in_place=in_place)


async def answer(call: Call, work: Callable[[], Awaitable[Report]], *, in_place: bool = False) -> None:
    interaction, services = call.interaction, call.services
    task = asyncio.current_task()
    assert task is not None
    services.answering.add(task)
    task.add_done_callback(services.answering.discard)
    # Taking the place of a public message would show the reply to everyone.
    in_place = in_place and interaction.message is not None and interaction.message.flags.ephemeral
    accepted = not services.stopping
    try:
        # If this fails, Discord has told the member so, or has sent the interaction twice. Nothing is done.
        async with services.acknowledging():
            await interaction.response.defer(ephemeral=True, thinking=not in_place)
        reply = message(await _outcome(call, work, accepted=accepted), call.issue)
        await interaction.edit_original_response(
            embeds=reply.embeds, attachments=reply.files, view=reply.view
        )
    except NETWORK_ERRORS as error:
        log_failure("Replying", error)


async def _outcome(call: Call, work: Callable[[], Awaitable[Report]], *, accepted: bool) -> Report:
    try:
        if not accepted:
            raise Refusal(Busy.STOPPING)
        call.services.rate_limit.admit(call.interaction.user.id, discord.utils.utcnow())
        return await work()
    except Refusal as refusal:
        if isinstance(refusal.cause, StoreFault):
            log_failure("Storage", refusal)
        return refusal_report(call.words, refusal, call.options)
    except Exception as error:
        log_failure("A command", error)
        return unexpected_report(call.words)


async def answer_with_error(interaction: Interaction, error: Exception) -> None:
    """For a failure before any handler was reached."""

    async def fail() -> Report:
        raise error

    await answer(Call(interaction, "", {}), fail)
