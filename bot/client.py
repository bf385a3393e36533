"""The bot: every feature's commands on one client, and its housekeeping."""

import asyncio
import sys
from functools import partial
from importlib import import_module
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from bot.core import sheet
from bot.core.chat import boards
from bot.core.chat.client import Client, Interaction
from bot.core.chat.commands import MESSAGE_COMMANDS, TOP_LEVEL, CommandTree, Translator, on_press
from bot.core.chat.logs import log, log_failure
from bot.core.facts import stated_paper
from bot.core.words import FEATURES, catalogue
from bot.exams.submit.views import warm_up
from bot.hosting import retention
from engine.errors import UserError

# Importing a feature's commands registers them.
for commands in sorted(FEATURES.rglob("commands.py")):
    import_module(".".join(commands.relative_to(FEATURES.parent).with_suffix("").parts))


class Bot(Client):
    """Besides answering, it keeps the boards up to date and deletes what is due."""

    async def setup_hook(self) -> None:
        self.custom_ids.take_back()
        # Discord refuses commands for a kind of install that the portal doesn't allow.
        for_users = bool(self.application and self.application.user_integration_config)
        self.tree = CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=for_users),
        )
        for command in (*TOP_LEVEL, *MESSAGE_COMMANDS):
            self.tree.add_command(command)
        await asyncio.to_thread(catalogue, "ko")
        await self.tree.set_translator(Translator())
        if self.store.shard.id == 0:  # commands are global, so one shard speaks for all
            await self.tree.sync()
        self.refresh_boards.start()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await on_press(interaction)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        log_failure(event_method, sys.exception() or Exception())

    async def on_ready(self) -> None:
        self.touched.update(await self._clean_up())
        for first_use in (sheet.warm_up, warm_up, partial(stated_paper, "mean 50")):  # each is slow
            await asyncio.to_thread(first_use)
        log.info("Ready in %d servers", len(self.guilds))
        if not self.clean_up_regularly.is_running():
            self.clean_up_regularly.start()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Discord reports an outage as another event, `guild_unavailable`, which changes nothing."""
        now = discord.utils.utcnow()
        await self.storing.run(guild.id, partial(retention.leave, self.store, guild.id, now))
        self.custom_ids.forget(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.storing.run(guild.id, partial(retention.come_back, self.store, guild.id))

    on_guild_available = on_guild_join

    @tasks.loop(seconds=boards.EDIT_EVERY)
    async def refresh_boards(self) -> None:
        await boards.refresh(self)

    @tasks.loop(hours=6)
    async def clean_up_regularly(self) -> None:
        if self.clean_up_regularly.current_loop:  # the first round was made on becoming ready
            await self._clean_up()

    async def close(self) -> None:
        self.refresh_boards.cancel()
        self.clean_up_regularly.cancel()
        await super().close()

    async def _clean_up(self) -> list[int]:
        """Expires old data, notes the servers that the bot has left, and returns the others."""
        remaining = []
        await self.storing.run(0, self.store.scrub_again)
        for server_id in await self.storing.run(0, self.store.server_ids):
            try:
                # A server in an outage is still listed, as unavailable. While reconnecting, none may be.
                if guild := self.get_guild(server_id):
                    await self.on_guild_join(guild)
                    remaining.append(server_id)
                left_by = self.application_id if self.is_ready() and not self.get_guild(server_id) else None
                job = partial(retention.clean_up, self.store, server_id, discord.utils.utcnow(), left_by)
                for exam in await self.storing.run(server_id, job):
                    await self.take_down(exam.board)
            except UserError as error:
                log_failure("Cleaning up", error)
        return remaining
