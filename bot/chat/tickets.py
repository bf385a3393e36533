"""What a button carries: a command and its options, signed so that nobody can make one up.

Discord checks no permission on a press. A valid signature shows that the bot itself offered this very
action to this member in this server, which holds across restarts and needs no memory.
"""

import hmac
import json
import secrets
from base64 import urlsafe_b64encode
from typing import Any, NamedTuple

from cachetools import FIFOCache

from bot.app.admission import Busy
from engine.refusal import Refusal
from storage.vault import Vault

LONGEST = 100  # Discord's limit on an id
SIGNATURE = 12
EVERYONE = 0
MOST_KEPT = 5000


class Ticket(NamedTuple):
    command: str
    in_place: bool
    arguments: list[Any]  # in the order of the command's parameters


class Tickets:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._kept: FIFOCache[str, tuple[int, int, Ticket]] = FIFOCache(MOST_KEPT)

    def issue(self, ticket: Ticket, server: int, member: int) -> str:
        """A ticket that doesn't fit in an id, such as one with an attachment, stays in memory instead."""
        plain = all(isinstance(argument, str | int | float | None) for argument in ticket.arguments)
        fields = [ticket.command, int(ticket.in_place), *ticket.arguments]
        body = json.dumps(fields, ensure_ascii=False, separators=(",", ":")) if plain else ""
        if not body or len(body.encode()) > LONGEST - SIGNATURE:
            body = secrets.token_hex(8)
            self._kept[body] = server, member, ticket
        return self._signature(body, server, member) + body

    def redeem(self, text: str, server: int, member: int) -> Ticket:
        signature, body = text[:SIGNATURE].encode(), text[SIGNATURE:]
        signed = (self._signature(body, server, holder).encode() for holder in (member, EVERYONE))
        if any(hmac.compare_digest(signature, expected) for expected in signed):
            if body in self._kept:
                return self._kept[body][-1]
            if body.startswith("["):
                command, in_place, *arguments = json.loads(body)
                return Ticket(command, bool(in_place), arguments)
        raise Refusal(Busy.EXPIRED)

    def forget(self, server: int, member: int | None = None) -> None:
        """Drops what is held in memory for one member, or for a whole server."""
        for body, (held_in, holder, _) in list(self._kept.items()):
            if held_in == server and member in (None, holder):
                del self._kept[body]

    def _signature(self, body: str, server: int, member: int) -> str:
        return urlsafe_b64encode(self._vault.digest("ticket", server, member, body)).decode()[:SIGNATURE]
