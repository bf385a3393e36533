"""One interaction, up to its private reply. There is no other reply path."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.core.chat.client import NETWORK_ERRORS, Interaction
from bot.core.chat.logs import log_failure
from bot.core.chat.messages import Message, as_bare_text, as_text, message
from bot.core.context import Context, note_membership
from bot.core.errors import error_report
from bot.core.report import Action, Report
from bot.core.typed import tidy
from bot.core.words import N_, Words
from engine.errors import UserError
from storage.errors import StorageError
from storage.server import Server

P = ParamSpec("P")
T = TypeVar("T")
UNANSWERABLE = (10015, 10062, 40060, 50027)  # the interaction has expired, or somebody else has answered it
RESTARTING = N_("The bot is restarting, so nothing was saved. Try again in a minute.")
PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
}


class Request:
    """A handler's view of its interaction. `key` and `options` say how to repeat it."""

    def __init__(
        self, interaction: Interaction, key: str = "", options: Mapping[str, Any] | None = None
    ) -> None:
        self.interaction, self.client = interaction, interaction.client
        self.server_id, self.member = interaction.guild_id or 0, interaction.user.id
        self.words = Words(interaction.locale.value)
        self.key, self.options = key, options or {}

    @property
    def has_server(self) -> bool:
        """False in a DM, and in a server that only this member's own install of the app reaches."""
        is_personal = self.interaction.is_user_integration() and not self.interaction.is_guild_integration()
        return bool(self.server_id) and not is_personal

    async def use(
        self, use_case: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a use-case as this member, on the store's thread."""
        return await self._use(lambda context: use_case(context, *args, **kwargs), in_bulk=False)

    async def use_in_bulk(
        self, use_case: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """As `use`, but a crowd shares one commit. If that fails, the use-case is run again."""
        return await self._use(lambda context: use_case(context, *args, **kwargs), in_bulk=True)

    async def _use(self, use_case: Callable[[Context], T], *, in_bulk: bool) -> T:
        if not self.has_server:
            raise UserError(
                "That works in a server that has this bot, where classmates pool their scores. "
                "Here you can use `/estimate`, `/need`, `/bayes` and `/help`."
            )
        now, channels, user = discord.utils.utcnow(), self._channels(), self.interaction.user
        # `Member.roles` is empty where the bot was installed with commands only.
        roles = frozenset([self.server_id, *getattr(user, "_roles", ())])
        place = getattr(self.interaction.channel, "name", "")
        who = channels, roles, self.words.language, self.interaction.permissions.manage_guild, place
        is_member = self.client.get_guild(self.server_id) is not None

        def job(server: Server) -> T:
            if is_member:
                note_membership(server, self.interaction.application_id)
            return use_case(Context(server, self.member, now, *who))

        try:
            return await self.client.on_server(self.server_id, job, in_bulk=in_bulk)
        finally:
            self.client.touched.add(self.server_id)

    async def show(self, view: Callable[Concatenate[Words, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Words and draws a result in the member's language, off the event loop."""
        return await self.client.drawing.run(self.server_id, lambda: view(self.words, *args, **kwargs))

    async def show_in_bulk(
        self, view: Callable[Concatenate[Words, P], Report], *args: P.args, **kwargs: P.kwargs
    ) -> Report:
        """As `show`, but in a crowd on another core. The view and its arguments must be picklable."""
        job = partial(view, self.words, *args, **kwargs)
        return await self.client.drawing_in_bulk.run(self.server_id, job, in_bulk=True)

    async def post(self, report: Report) -> discord.Message:
        """A plain channel message from the bot: the only way that anything becomes public."""
        in_thread = isinstance(self.interaction.channel, discord.Thread)
        sending = "send_messages_in_threads" if in_thread else "send_messages"
        if not getattr(self.interaction.permissions, sending):
            raise UserError("You can't send messages here, so I can't post for you either.")
        public = message(report, partial(self.client.custom_ids.issue, server_id=self.server_id))
        channel = self.client.get_partial_messageable(self.interaction.channel_id or 0)
        try:
            return await channel.send(embeds=public.embeds, files=public.files, view=public.view)
        except discord.Forbidden as error:
            needed = ("view_channel", sending, "embed_links", "attach_files")
            own = self.interaction.app_permissions
            lacking = ", ".join(self.words(PERMISSIONS[one]) for one in needed if not getattr(own, one))
            if lacking:
                raise UserError(
                    "I can't post here. I lack the permission: {lacking}.", lacking=lacking
                ) from error
            raise UserError("I can't post here. Add me to this channel or thread, or unlock it.") from error

    def forget_buttons(self) -> None:
        self.client.custom_ids.forget(self.server_id, self.member)

    async def answer(self, handler: Callable[[], Awaitable[Report]], *, in_place: bool = False) -> None:
        """Runs the handler. A quick report is the acknowledgement itself, and any other is edited into it."""
        interaction, client, task = self.interaction, self.client, asyncio.current_task()
        assert task is not None
        client.answering.add(task)
        task.add_done_callback(client.answering.discard)
        # Taking the place of a public message would show the reply to everyone.
        in_place = in_place and interaction.message is not None and interaction.message.flags.ephemeral
        work = asyncio.create_task(self._report(handler, accepted=not client.stopping))
        async with client.turn_to_answer(work) as is_in_time:
            if is_in_time:
                await self._deliver(work.result(), in_place=in_place)
                return
        try:
            with client.acknowledging():
                await interaction.response.defer(ephemeral=True, thinking=not in_place)
        except NETWORK_ERRORS as error:  # Discord has told the member so, or sent the interaction twice
            log_failure("Acknowledging", error)
            await work
        else:
            await self._deliver(await work, in_place=in_place)

    async def _deliver(self, report: Report, *, in_place: bool) -> None:
        """If Discord won't take the reply, it is sent as text, and then as text alone."""
        for form in (message, as_text, as_bare_text):
            try:
                return await self._send(form(report, self._custom_id), in_place=in_place)
            except NETWORK_ERRORS as error:
                log_failure("Replying", error)
                if getattr(error, "code", None) in UNANSWERABLE:
                    break
        return None

    async def _send(self, reply: Message, *, in_place: bool) -> None:
        response = self.interaction.response
        parts: dict[str, Any] = {"content": reply.text, "embeds": reply.embeds, "view": reply.view}
        if response.is_done():
            await self.interaction.edit_original_response(**parts, attachments=reply.files)
        elif in_place:
            await response.edit_message(**parts, attachments=reply.files)
        else:
            await response.send_message(**parts, files=reply.files, ephemeral=True)

    async def refuse(self, error: Exception) -> None:
        """For a failure before any handler was reached."""

        async def fail() -> Report:
            raise error

        await self.answer(fail)

    async def _report(self, handler: Callable[[], Awaitable[Report]], *, accepted: bool) -> Report:
        try:
            if not accepted:
                raise UserError(RESTARTING)
            self.client.rate_limit.admit(self.member, discord.utils.utcnow())
            return await handler()
        except Exception as error:
            if isinstance(error, StorageError) or not isinstance(error, UserError):
                log_failure("A command", error)
            return error_report(self.words, error)

    def _custom_id(self, action: Action) -> str:
        if action.key is None:
            options = {**self.options, **action.options}
            if action.respelling:
                texts = {name: tidy(one) for name, one in options.items() if isinstance(one, str)}
                old, new = action.respelling
                options |= {name: text.replace(old, new) for name, text in texts.items() if old in text}
            action = Action(self.key, options, action.in_place)
        return self.client.custom_ids.issue(action, self.server_id, self.member)

    def _channels(self) -> tuple[int, ...]:
        """The thread, its channel and their category, as far as there are any."""
        channel = self.interaction.channel
        parent = channel.parent if isinstance(channel, discord.Thread) else channel
        above = getattr(channel, "parent_id", None), getattr(parent, "category_id", None)
        return tuple(filter(None, (self.interaction.channel_id, *above)))
