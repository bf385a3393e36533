"""Decorators that make a handler reachable. A slash command and a button can run the very same one."""

import inspect
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.chat.call import HANDLERS, Handler, respond
from bot.chat.services import Interaction
from bot.present.commands import CommandText

H = TypeVar("H", bound=Handler)
Suggest = Callable[[Interaction, str], Awaitable[list[app_commands.Choice[str]]]]

TOP_LEVEL: list[app_commands.Command[Any, ..., None] | app_commands.Group] = []


def pressable(handler: H) -> H:
    """Buttons name a handler by its function's name, and give its arguments in order.

    Boards keep their buttons for months, so add parameters at the end.
    """
    assert handler.__name__ not in HANDLERS
    HANDLERS[handler.__name__] = handler
    return handler


def group(text: CommandText, *, for_organisers: bool = False) -> app_commands.Group:
    permissions = discord.Permissions(manage_guild=True) if for_organisers else None
    made = app_commands.Group(name=text.name, description=text.description, default_permissions=permissions)
    TOP_LEVEL.append(made)
    return made


def slash(
    text: CommandText, parent: app_commands.Group | None = None, **suggest: Suggest
) -> Callable[[H], H]:
    """Keyword-only parameters are not options: only a button can set them."""

    def register(handler: H) -> H:
        @wraps(pressable(handler))
        async def callback(interaction: Interaction, **options: object) -> None:
            await respond(interaction, handler.__name__, options)

        signature = inspect.signature(handler)
        offered = [one for one in signature.parameters.values() if one.kind is not one.KEYWORD_ONLY]
        setattr(callback, "__signature__", signature.replace(parameters=offered))  # noqa: B010
        described: Any = app_commands.autocomplete(**suggest)(app_commands.describe(**text.options)(callback))  # type: ignore[arg-type]
        command: Any = app_commands.command(name=text.name, description=text.description)(described)
        (parent.add_command if parent else TOP_LEVEL.append)(command)
        return handler

    return register
