"""The Discord client: start-up, routing and housekeeping."""

import asyncio
import sys
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import tasks

import bot.chat.commands  # noqa: F401  (registers the handlers)
from bot.app import retention
from bot.chat import boards
from bot.chat.call import answer_with_error
from bot.chat.logs import log, log_failure, silence_libraries
from bot.chat.presses import on_press
from bot.chat.registry import TOP_LEVEL
from bot.chat.services import Client, Interaction, Services
from bot.present.charts import plot
from bot.present.commands import translated
from bot.present.words import catalogue
from engine.refusal import Refusal
from storage.store import Store

FINISH_WITHIN = 25  # seconds that accepted work gets after a stop signal
_Place = app_commands.TranslationContextLocation
_NAMES = (_Place.command_name, _Place.group_name, _Place.parameter_name, _Place.choice_name)


class _Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if locale is not discord.Locale.korean:
            return None
        return translated(string.message, "ko", is_name=context.location in _NAMES)


class _Tree(app_commands.CommandTree[Client]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        if interaction.response.is_done() or interaction.type is discord.InteractionType.autocomplete:
            log_failure("A command", error)
        else:
            await answer_with_error(interaction, error)


class Bot(Client):
    def __init__(self, store: Store, connector: aiohttp.BaseConnector | None = None) -> None:
        silence_libraries()
        sharding: Any = (
            {"shard_id": store.shard.id, "shard_count": store.shard.of} if store.shard.of > 1 else {}
        )
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            connector=connector,
            **sharding,
        )
        self.services = Services(store)
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in TOP_LEVEL:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await asyncio.to_thread(catalogue, "ko")
        await self.tree.set_translator(_Translator())
        if self.services.store.shard.id == 0:  # commands are global, so one shard speaks for all
            await self.tree.sync()
        self.refresh_boards.start()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await on_press(interaction)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        log_failure(event_method, sys.exception() or Exception())

    async def on_ready(self) -> None:
        self.services.touched.update(await self._tidy())
        await asyncio.to_thread(plot.warm_up)
        log.info("Ready in %d servers", len(self.guilds))
        if not self.tidy_regularly.is_running():
            self.tidy_regularly.start()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Discord reports an outage as another event, `guild_unavailable`, which changes nothing."""
        services = self.services
        await services.storing.run(
            guild.id, partial(retention.leave, services.store, guild.id, discord.utils.utcnow())
        )
        services.tickets.forget(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.storing.run(guild.id, partial(retention.come_back, self.services.store, guild.id))

    on_guild_available = on_guild_join

    @tasks.loop(seconds=boards.EDIT_EVERY)
    async def refresh_boards(self) -> None:
        await boards.refresh(self)

    @tasks.loop(hours=6)
    async def tidy_regularly(self) -> None:
        if self.tidy_regularly.current_loop:  # the first round was made on becoming ready
            await self._tidy()

    async def finish_and_close(self) -> None:
        self.services.stopping = True
        log.info("Stopping once accepted work is done")
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_WITHIN):
                while self.services.answering:  # latecomers are told to try again
                    await asyncio.wait(self.services.answering)
        await self.close()

    async def close(self) -> None:
        self.refresh_boards.cancel()
        self.tidy_regularly.cancel()
        await super().close()

    async def _tidy(self) -> list[int]:
        """Expires old data, notes the servers that the bot has left, and returns the others."""
        services, remaining = self.services, []
        await services.storing.run(0, services.store.scrub_again)
        for server_id in await services.storing.run(0, services.store.server_ids):
            try:
                # A server in an outage is still listed, as unavailable. While reconnecting, none may be.
                if guild := self.get_guild(server_id):
                    await self.on_guild_join(guild)
                    remaining.append(server_id)
                left_by = self.application_id if self.is_ready() and not self.get_guild(server_id) else None
                job = partial(retention.tidy, services.store, server_id, discord.utils.utcnow(), left_by)
                for exam in await services.storing.run(server_id, job):
                    await boards.take_down(self, exam.board)
            except Refusal as refusal:
                log_failure("Tidying", refusal)
        return remaining
