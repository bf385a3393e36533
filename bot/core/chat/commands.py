"""Declaring slash commands, and routing presses. A command and a button can run the very same handler."""

import asyncio
import inspect
import json
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.core.chat.buttons import HANDLERS, Forms, H, Handler, button
from bot.core.chat.client import NETWORK_ERRORS, Client, Interaction
from bot.core.chat.logs import log_failure
from bot.core.chat.request import Request
from bot.core.errors import offering
from bot.core.grading import SCALES, scale_label
from bot.core.report import MOST_CHOICES, Action, Choice, Form, Report, instead
from bot.core.typed import search_form, tidy
from bot.core.words import Words, translated
from engine.errors import UserError

Suggest = Callable[[Request, str], Awaitable[Mapping[str, str]]]  # from what is typed to labels, by value
TOP_LEVEL: list[app_commands.Command[Any, ..., None] | app_commands.Group] = []
FORM_AGAIN = "form_again"
FILL_WITHIN = 1.5  # seconds, of the three that Discord waits for a form
LONGEST_LINE, LONGEST_PARAGRAPH = 60, 4000  # in a form
MESSAGE_COMMANDS: list[app_commands.ContextMenu] = []
CUSTOM_SCALES = ("A=30%,B=40%,C=30%", "A>=90,B>=80,C>=70,D>=60,F", "mean=B")


class Option(NamedTuple):
    """For an option that takes more than a description."""

    help: str
    suggest: Suggest | None = None
    kind: Any = None  # its type, if the handler takes it among its **keywords


def group(name: str, description: str, *, for_organisers: bool = False) -> app_commands.Group:
    """A command with subcommands, such as /exam. Pass it to `slash` as `parent`."""
    made = app_commands.Group(name=name, description=description)
    if for_organisers:
        made.default_permissions = discord.Permissions(manage_guild=True)
        made.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        )
        made.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
    TOP_LEVEL.append(made)
    return made


def slash(
    name: str,
    description: str,
    options: Mapping[str, str | Option] | None = None,
    *,
    key: str,
    parent: app_commands.Group | None = None,
    hidden: tuple[str, ...] = (),
    forms: Forms | None = None,
) -> Callable[[H], H]:
    """The options take their types and defaults from the handler's parameters.

    It is a `button` too, whose arguments are the options and then the `hidden` ones.
    """
    offered = {name: Option(one) if isinstance(one, str) else one for name, one in (options or {}).items()}

    def register(handler: H) -> H:
        async def callback(interaction: Interaction, **given: object) -> None:
            request = Request(interaction, key, given)
            await request.answer(lambda: handler(request, **given))

        # discord.py reads a command's options off its callback's signature.
        setattr(callback, "__signature__", _signature(handler, offered))  # noqa: B010
        app_commands.describe(**{name: option.help for name, option in offered.items()})(callback)
        command: Any = app_commands.command(name=name, description=description)(callback)  # type: ignore[arg-type]
        for option_name, option in offered.items():
            if option.suggest:
                command.autocomplete(option_name)(_autocomplete(option.suggest))
        (parent.add_command if parent else TOP_LEVEL.append)(command)
        return button(key, *offered, *hidden, forms=forms)(handler)

    return register


def message_command(name: str, ask: Callable[[Words, str], tuple[Form, Action]]) -> None:
    """An entry in a message's menu. From the message's text, `ask` makes a form, and what sending it does."""

    async def callback(interaction: Interaction, message: discord.Message) -> None:
        request = Request(interaction)
        embedded = (part for embed in message.embeds for part in (embed.title, embed.description))
        forwarded = (snapshot.content for snapshot in message.message_snapshots)
        text = "\n".join(filter(None, (message.content, *embedded, *forwarded)))
        try:
            form, action = await asyncio.to_thread(ask, request.words, text)
        except UserError as error:
            return await request.refuse(error)
        return await _open(
            request, form, request.client.custom_ids.issue(action, request.server_id, request.member)
        )

    MESSAGE_COMMANDS.append(app_commands.ContextMenu(name=name, callback=callback))


def _signature(handler: Callable[..., object], options: Mapping[str, Option]) -> inspect.Signature:
    own = inspect.signature(handler).parameters
    extra = partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY, default=None)
    offered = (own.get(name) or extra(name, annotation=one.kind | None) for name, one in options.items())
    return inspect.Signature([own["request"], *(one.replace(kind=one.KEYWORD_ONLY) for one in offered)])


def _autocomplete(suggest: Suggest) -> Callable[..., Awaitable[list[app_commands.Choice[str]]]]:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        with suppress(UserError):  # the command itself will say what is wrong
            found = (await suggest(Request(interaction), typed)).items()
            return [
                app_commands.Choice(name=label, value=value) for value, label in islice(found, MOST_CHOICES)
            ]
        return []

    return complete


async def suggest_scales(request: Request, typed: str) -> dict[str, str]:
    """What is being typed is offered too, since it may be a curve of the organiser's own."""
    labels = {scale: scale_label(request.words, scale) for scale in (*SCALES, *CUSTOM_SCALES)}
    found = {
        scale: label for scale, label in labels.items() if search_form(typed) in search_form(scale + label)
    }
    return ({tidy(typed): tidy(typed)} if typed and not found and len(tidy(typed)) <= 100 else {}) | found


@button("cancel")
async def cancel(request: Request) -> Report:
    _ = request.words
    return Report(_("Nothing was changed"))


HANDLERS[FORM_AGAIN] = Handler(cancel, {"form": "", "typed": ""}, {})  # `on_press` opens that form instead


async def on_press(interaction: Interaction) -> None:
    """A button, a menu's option or a filled-in form runs the handler that its custom id names."""
    data: Any = interaction.data
    custom_id, request, typed = (data.get("values") or [data["custom_id"]])[0], Request(interaction), {}
    redeem = partial(request.client.custom_ids.redeem, server_id=request.server_id, member=request.member)
    try:
        if (action := redeem(custom_id)).key == FORM_AGAIN:
            custom_id, typed = str(action.options["form"]), json.loads(str(action.options["typed"]))
            action = redeem(custom_id)
    except UserError as error:
        return await request.refuse(error)
    handler, options = HANDLERS[action.key or ""], dict(action.options)
    opened = [name for name in handler.forms if options.get(name, "") is None]
    if opened:
        form = handler.forms[opened[0]](request.words)
        if interaction.type is not discord.InteractionType.modal_submit:
            return await _open(request, await _filled(request, form, options, typed), custom_id)
        sent = {row["component"]["custom_id"]: row["component"].get("value") for row in data["components"]}
        # Only the form's own fields: the rest is signed, and stays as it was.
        typed = {field.option: sent.get(field.option) or "" for field in form.fields}
        options |= {opened[0]: ""} | typed
    request = Request(interaction, action.key or "", options)

    def try_again(_: Words) -> Choice:
        retyped = json.dumps(typed, ensure_ascii=False)
        return Choice(_("Change what I typed"), instead(FORM_AGAIN, form=custom_id, typed=retyped), True)

    async def handle() -> Report:
        with offering(*[try_again] * bool(opened)):
            return await handler.function(request, **options)

    return await request.answer(handle, in_place=action.in_place)


async def _filled(
    request: Request, form: Form, options: Mapping[str, object], typed: Mapping[str, str]
) -> Form:
    """With what was typed last time, is stored, or came with the button. A busy store isn't waited for."""
    values = {name: str(value) for name, value in options.items() if value}
    if form.fill:
        with suppress(TimeoutError, UserError):
            values |= await asyncio.wait_for(request.use(form.fill, options), FILL_WITHIN)
    values |= typed
    return replace(
        form, fields=tuple(replace(one, value=values.get(one.option, one.value)) for one in form.fields)
    )


async def _open(request: Request, form: Form, custom_id: str) -> None:
    """A form can't follow a deferral, so there is none."""
    modal = discord.ui.Modal(title=form.title, custom_id=custom_id)
    for field in form.fields:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.option,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            placeholder=field.example,
            default=field.value or None,
            required=field.required,
            max_length=LONGEST_PARAGRAPH if field.long else LONGEST_LINE,
        )
        modal.add_item(discord.ui.Label(text=field.label, component=box))
    modal.stop()
    try:
        await request.interaction.response.send_modal(modal)
    except NETWORK_ERRORS as error:
        log_failure("Opening a form", error)


class CommandTree(app_commands.CommandTree[Client]):
    """Answers in private also when discord.py fails before a handler is reached."""

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        if interaction.response.is_done() or interaction.type is discord.InteractionType.autocomplete:
            log_failure("A command", error)
        else:
            await Request(interaction).refuse(error)


class Translator(app_commands.Translator):
    """Gives the command picker its Korean."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if locale is not discord.Locale.korean:
            return None
        return translated(string.message, "ko", is_name=context.location.name.endswith("_name"))
