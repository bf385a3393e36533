"""A button's custom id: a handler's key and its arguments, signed so that nobody can make one up.

Discord checks no permission on a press. A valid signature shows that the bot itself offered this very
action to this member in this server, which holds across restarts and needs no memory.
"""

import hmac
import inspect
import json
from base64 import urlsafe_b64encode
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from cachetools import TTLCache
from cryptography.fernet import Fernet

from bot.core.report import EXPIRED, Action, Form, Report
from bot.core.words import Words
from engine.errors import UserError
from storage.vault import Vault

H = TypeVar("H", bound=Callable[..., Awaitable[Report]])
Forms = Mapping[str, Callable[[Words], Form]]
LONGEST = 100  # Discord's limit on an id
SIGNATURE = 12
EVERYONE = 0  # in place of a member, for a public button
MOST_KEPT, KEPT_FOR = 8_000_000, 24 * 3600  # characters and seconds
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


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


class Held(NamedTuple):
    """An action that is too long for its button, encrypted with a key that only the button has."""

    server: str  # HMACs
    member: str
    sealed: str
    action: Action | None = None  # instead, where it holds an attachment or the like


class CustomIds:
    """Turns an `Action` into a button's id, and a pressed id back into the action.

    What is `Held` stays in memory, but for the time between a clean stop and the next start.
    """

    def __init__(self, vault: Vault, aside: Path) -> None:
        self._vault, self._aside = vault, aside
        self._held: TTLCache[str, Held] = TTLCache(
            MOST_KEPT, KEPT_FOR, getsizeof=lambda one: len(one.sealed) + 500
        )

    def issue(self, action: Action, server_id: int, member: int = EVERYONE) -> str:
        arguments = {**HANDLERS[action.key or ""].arguments, **action.options}
        count = max(map([None, *arguments].index, action.options), default=0)  # the rest have their defaults
        try:
            body = _encode([action.key, int(action.in_place), *islice(arguments.values(), count)])
        except TypeError:
            body = ""
        if not 0 < len(body.encode()) <= LONGEST - SIGNATURE:
            key = Fernet.generate_key()
            sealed = Fernet(key).encrypt_at_time(body.encode(), 0).decode()
            owners = self._owners(server_id, member)
            self._held[self._name(key.decode())] = Held(*owners, sealed, None if body else action)
            body = key.decode()
        return self._signature(body, server_id, member) + body

    def redeem(self, custom_id: str, server_id: int, member: int) -> Action:
        signature, body = custom_id[:SIGNATURE].encode(), custom_id[SIGNATURE:]
        signed = (self._signature(body, server_id, holder).encode() for holder in (member, EVERYONE))
        if any(hmac.compare_digest(signature, expected) for expected in signed):
            if held := self._held.get(self._name(body)):
                if held.action:
                    return held.action
                body = Fernet(body).decrypt(held.sealed).decode()
            if body.startswith("["):
                key, in_place, *arguments = json.loads(body)
                return Action(
                    key, dict(zip(HANDLERS[key].arguments, arguments, strict=False)), bool(in_place)
                )
        raise UserError(EXPIRED)

    def forget(self, server_id: int, member: int | None = None) -> None:
        """Drops what is held for one member, or for a whole server. It may hold what was typed."""
        server, own = self._owners(server_id, member or EVERYONE)
        for name, held in list(self._held.items()):
            if held.server == server and (member is None or held.member == own):
                del self._held[name]

    def put_aside(self) -> None:
        """Sorted, so that the file keeps no order of arrival."""
        if lasting := {name: held for name, held in sorted(self._held.items()) if not held.action}:
            with suppress(OSError):
                self._aside.touch(mode=0o600)
                self._aside.write_text(json.dumps(lasting))

    def take_back(self) -> None:
        with suppress(OSError, ValueError, TypeError):
            self._held.update(
                {name: Held(*held) for name, held in json.loads(self._aside.read_text()).items()}
            )
        with suppress(OSError):
            self._aside.unlink()

    def _owners(self, server_id: int, member: int) -> tuple[str, str]:
        digest = partial(self._vault.digest, "held", server_id)
        return digest().hex(), digest(member).hex()

    def _name(self, key: str) -> str:
        return self._vault.digest("held action", key).hex()

    def _signature(self, body: str, server_id: int, member: int) -> str:
        return urlsafe_b64encode(self._vault.digest("ticket", server_id, member, body)).decode()[:SIGNATURE]
