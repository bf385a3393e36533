"""A simulated Discord server with the real bot in it."""

import re
from contextlib import asynccontextmanager
from unittest.mock import patch

import discord
import simcord
from simcord import interactions

from bot.client import Bot
from storage.store import Store


class Reply:
    """A message from the bot, as its reader sees it. Making one checks Discord's limits."""

    def __init__(self, person, message):
        self.person, self.message = person, message
        embeds = message.embeds
        parts = [part for embed in embeds for part in embed_parts(embed)]
        self.markdown = "\n".join(filter(None, parts))
        self.text = re.sub(r"\\(.)|\*\*|`|\u200b", lambda m: m[1] or "", self.markdown).replace("\u00a0", " ")
        self.title = self.text.split("\n")[0]
        rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
        components = [component for row in rows for component in row["components"]]
        self.buttons = {
            one["label"]: one["custom_id"] for one in components if "custom_id" in one and "label" in one
        }
        self.links = {one["label"]: one["url"] for one in components if "url" in one}
        self.options = {o["label"]: o["value"] for one in components for o in one.get("options", ())}
        self.menus = {o["label"]: one["custom_id"] for one in components for o in one.get("options", ())}
        assert sum(map(len, embeds)) <= 6000
        assert all(len(embed.fields) <= 25 and len(embed.description or "") <= 4096 for embed in embeds)
        assert all(len(field.value) <= 1024 for embed in embeds for field in embed.fields)
        assert all(len(custom_id) <= 100 for custom_id in (*self.buttons.values(), *self.options.values()))
        assert not re.search("[\x02\x03]", self.markdown)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return self.text

    @property
    def rows(self):
        """The table of /me: each exam's cells, by its name."""
        found = re.findall(r"^`(.*?)` (.+?)(?: · .*)?$", self.markdown, re.MULTILINE)
        return {re.sub(r"\\(.)", r"\1", name): cells.split() for cells, name in found}

    @property
    def has_chart(self):
        return self.message.embeds[0].image.url is not None

    async def press(self, label):
        return await self.person.press(self, label)

    async def explained(self):
        return await self.press("How Bayes got here")

    async def fill_in(self, label, **values):
        return await self.person.fill_in(self, label, **values)

    async def pick(self, label):
        if label not in self.options:  # a menu with one item is a button
            return await self.press(label)
        with self.person.speaking():
            result = await self.person.actor.select(
                self.message, [self.options[label]], custom_id=self.menus[label]
            )
        return self.person.private_reply(result)


def embed_parts(embed):
    fields = [text for field in embed.fields for text in (field.name, field.value)]
    return [embed.title, embed.description, *fields, embed.footer.text]


class Person:
    def __init__(self, room, actor, locale):
        self.room, self.actor, self.locale = room, actor, locale
        self.extra = {}  # for each interaction's payload

    def speaking(self):
        """simcord's locale is fixed, so it is changed on the way out."""
        original = interactions.base_payload

        def localised(*args, **kwargs):
            record, payload = original(*args, **kwargs)
            return record, payload | {"locale": self.locale, "guild_locale": self.room.locale} | self.extra

        return patch.object(interactions, "base_payload", localised)

    async def run(self, command, /, where=None, **options):
        with self.speaking():
            return self.private_reply(await self.actor.slash(where or self.room.channel, command, **options))

    async def submit(self, score, **options):
        return await self.run("submit", score=str(score), **options)

    async def press(self, reply, label):
        with self.speaking():
            return self.private_reply(await self.actor.click(reply.message, custom_id=reply.buttons[label]))

    def forging(self, custom_id):
        """As a modified client could: a real message, with another id on its button."""
        original = interactions.base_payload

        def forged(*args, data, **kwargs):
            return original(*args, data=data | {"custom_id": custom_id}, **kwargs)

        return patch.object(interactions, "base_payload", forged)

    async def press_made_up(self, custom_id):
        reply = await self.run("privacy")
        with self.forging(custom_id):
            return await reply.press(next(iter(reply.buttons)))

    async def fill_in(self, reply, label, **values):
        """Fields that aren't given keep what they open with."""
        with self.speaking():
            if label in reply.options:
                form = await self.actor.select(
                    reply.message, [reply.options[label]], custom_id=reply.menus[label]
                )
            else:
                form = await self.actor.click(reply.message, custom_id=reply.buttons[label])
            return await self._send(form, values)

    async def ask_about(self, message, where=None, **values):
        """Through the message's own menu."""
        with self.speaking():
            form = await self.actor.context_menu(where or self.room.channel, "Where do I stand?", message)
            return await self._send(form, values) if form.modal else self.private_reply(form)

    async def _send(self, form, values):
        boxes = [row["component"] for row in form.modal["components"]]
        self.prefilled = {box["custom_id"]: box["value"] for box in boxes if box.get("value")}
        return self.private_reply(await self.actor.submit_modal(form, self.prefilled | values))

    async def suggestions(self, command, option, typed):
        with self.speaking():
            choices = await self.actor.autocomplete(self.room.channel, command, option, typed)
        return {choice["name"]: choice["value"] for choice in choices}

    def private_reply(self, result):
        """Every reply in every test passes through here, and so is checked to be private."""
        assert result.response.ephemeral
        assert not result.followups
        return Reply(self, result.response)


class Classroom:
    def __init__(self, env, locale="en-US", server_id=None):
        self.env, self.locale = env, locale
        self.guild = env.create_guild("Year 1", id=server_id)
        self.channel = self.guild.create_text_channel("general")
        organisers = self.guild.create_role("class rep", permissions=discord.Permissions(manage_guild=True))
        self.rep = self.join(roles=[organisers], name="Class rep")
        self.bystander = self.join(name="Bystander")

    def join(self, locale=None, roles=(), name="Student", user=None):
        actor = self.guild.add_member(user or self.env.create_user(name), roles=roles)
        return Person(self, actor, locale or self.locale)

    async def crowd(self, scores, **options):
        """One new member submits each score."""
        people = [self.join() for _ in scores]
        for person, score in zip(people, scores, strict=True):
            assert (await person.submit(score, **options)).has_chart
        return people

    def public(self, channel=None):
        """What a bystander sees."""
        history = (channel or self.channel).history(viewer=self.bystander.actor)
        return [Reply(self.bystander, message) for message in history]

    @property
    def store(self):
        return self.env.bot.store

    @property
    def folder(self):
        """This server's."""
        return self.store.folder / "servers" / str(self.guild.id)

    async def restart(self, data=None):
        old = self.store
        await self.env.restart_bot(Bot(Store(data or old.folder, old.vault)))
        old.close()


@asynccontextmanager
async def classroom(folder, vault, locale="en-US"):
    with Store(folder, vault) as store:
        # Not simcord.run: a fixture is set up and torn down in different tasks.
        env = simcord.Env(Bot(store), settle_timeout=60)
        await env.start()
        room = Classroom(env, locale)
        try:
            await env.settle()
            yield room
        finally:
            await env.shutdown()
            room.store.close()
        env.raise_errors()
