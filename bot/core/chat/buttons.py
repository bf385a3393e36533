"""A button's custom id: a handler's key and its arguments, signed so that nobody can make one up.

Discord checks no permission on a press. A valid signature shows that the bot itself offered this very
action to this member in this server, which holds across restarts and needs no memory.
"""

import hmac
import inspect
import json
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from cachetools import FIFOCache

from bot.core.report import Action, Form, Report
from bot.core.words import Words
from engine.errors import UserError
from storage.vault import Vault

H = TypeVar("H", bound=Callable[..., Awaitable[Report]])
Forms = Mapping[str, Callable[[Words], Form]]
LONGEST = 100  # Discord's limit on an id
SIGNATURE = 12
EVERYONE = 0  # in place of a member, for a public button
MOST_KEPT = 5000


class Handler(NamedTuple):
    """What a key runs."""

    function: Callable[..., Awaitable[Report]]
    arguments: dict[str, Any]  # each one's default, in the order in which a custom id holds them
    forms: Forms


HANDLERS: dict[str, Handler] = {}


def button(key: str, *arguments: str, forms: Forms | None = None) -> Callable[[H], H]:
    """Lets an `Action` run the handler. An argument that is None and has one of the `forms` opens it.

    Boards keep their buttons for months, so never change a key, and add arguments at the end.
    """

    def register(function: H) -> H:
        assert key not in HANDLERS
        parameters = inspect.signature(function).parameters
        defaults = {name: parameters[name].default if name in parameters else None for name in arguments}
        HANDLERS[key] = Handler(function, defaults, forms or {})
        return function

    return register


class CustomIds:
    """Turns an `Action` into a button's id, and a pressed id back into the action."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._kept: FIFOCache[str, tuple[int, int, Action]] = FIFOCache(MOST_KEPT)

    def issue(self, action: Action, server_id: int, member: int = EVERYONE) -> str:
        """An action that doesn't fit in an id, such as one with an attachment, stays in memory instead."""
        defaults = HANDLERS[action.key or ""].arguments
        count = max((list(defaults).index(name) + 1 for name in action.options), default=0)
        arguments = list((defaults | dict(action.options)).values())[:count]
        plain = all(isinstance(argument, str | int | float | None) for argument in arguments)
        fields = [action.key, int(action.in_place), *arguments]
        body = json.dumps(fields, ensure_ascii=False, separators=(",", ":")) if plain else ""
        if not body or len(body.encode()) > LONGEST - SIGNATURE:
            body = secrets.token_hex(8)
            self._kept[body] = server_id, member, action
        return self._signature(body, server_id, member) + body

    def redeem(self, custom_id: str, server_id: int, member: int) -> Action:
        signature, body = custom_id[:SIGNATURE].encode(), custom_id[SIGNATURE:]
        signed = (self._signature(body, server_id, holder).encode() for holder in (member, EVERYONE))
        if any(hmac.compare_digest(signature, expected) for expected in signed):
            if body in self._kept:
                return self._kept[body][-1]
            if body.startswith("["):
                key, in_place, *arguments = json.loads(body)
                return Action(
                    key, dict(zip(HANDLERS[key].arguments, arguments, strict=False)), bool(in_place)
                )
        raise UserError("That button has expired. Please run the command again.")

    def forget(self, server_id: int, member: int | None = None) -> None:
        """Drops what is held in memory for one member, or for a whole server. It may hold what was typed."""
        for body, (held_in, holder, _) in list(self._kept.items()):
            if held_in == server_id and member in (None, holder):
                del self._kept[body]

    def _signature(self, body: str, server_id: int, member: int) -> str:
        return urlsafe_b64encode(self._vault.digest("ticket", server_id, member, body)).decode()[:SIGNATURE]
