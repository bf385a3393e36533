"""Just enough of Discord, on 127.0.0.1, to run the real bot process against."""

import asyncio
import itertools
import json
import time
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import web

TOKEN, APPLICATION = "a.loopback.token", "900"
USER = {"id": APPLICATION, "username": "gradecut", "discriminator": "0", "avatar": None, "bot": True}
MESSAGE = {
    "id": "901", "channel_id": "902", "author": USER, "content": "", "type": 0, "flags": 64, "tts": False,
    "timestamp": "2027-04-26T00:00:00+00:00", "edited_timestamp": None, "pinned": False, "attachments": [],
    "embeds": [], "mentions": [], "mention_roles": [], "mention_everyone": False,
}  # fmt: skip
OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10, bytes: 11}


def server_id(number):
    """Even numbers fall on shard 0 of 2, and odd ones on shard 1."""
    return (1000 + number) << 22


def reply_with(body, status=200):
    # discord.py wants exactly this content type, and trusts a 429 only if it came through a proxy.
    headers = {"Content-Type": "application/json", "Via": "loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def first_object(body):
    """The JSON of a request, with or without files after it."""
    return json.JSONDecoder().raw_decode(body[body.index(b"{") :].partition(b"\r\n--")[0].decode())[0]


@dataclass
class Exchange:
    """An interaction and what became of it. Times are seconds since it was sent."""

    payload: dict
    sent: float = 0.0
    acknowledged: float | None = None
    replied: float | None = None
    callback: dict | None = None
    replies: list[bytes] = field(default_factory=list)
    done: asyncio.Event = field(default_factory=asyncio.Event)

    def answer(self, body):
        self.replies.append(body)
        self.replied = time.perf_counter() - self.sent
        self.done.set()

    @property
    def message(self):
        sent = first_object(self.replies[-1])
        return sent.get("data", sent)

    @property
    def text(self):
        return self.message.get("content") or json.dumps(self.message["embeds"], ensure_ascii=False)

    @property
    def has_chart(self):
        return b"\x89PNG" in self.replies[-1]

    @property
    def custom_ids(self):
        """By label: each button's, and each menu's first option's."""
        items = [item for row in self.message["components"] for item in row["components"]]
        menus = {item["placeholder"]: item["options"][0]["value"] for item in items if "options" in item}
        return menus | {item["label"]: item["custom_id"] for item in items if "label" in item}


class Discord:
    def __init__(self, servers=1, round_trip=0.0):
        self.servers = [server_id(number) for number in range(servers)]
        self.round_trip = round_trip
        self.sockets = {}  # by shard
        self.shards = 1
        self.sessions = asyncio.Queue()  # a shard's number, each time it identifies or resumes
        self.faults = defaultdict(list)  # by "acknowledge", "reply", "upload" or "board": (body, status)
        self.syncs = self.board_edits = 0
        self._exchanges, self._files = {}, {}
        self._ids, self._sequence = itertools.count(777_777_777_777_777_000), itertools.count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=2**24)
        app.add_routes([
            web.get("/", self._gateway),
            web.get("/files/{id}", self._file),
            web.get("/api/users/@me", self._user),
            web.get("/api/oauth2/applications/@me", self._application),
            web.put("/api/applications/{application}/commands", self._sync),
            web.post("/api/interactions/{id}/{token}/callback", self._acknowledge),
            web.patch("/api/webhooks/{application}/{token}/messages/@original", self._reply),
            web.route("*", "/api/channels/{channel}/messages{message:.*}", self._channel_message),
        ])  # fmt: skip
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def command(self, path, /, member=1, server=0, locale="en-US", **options):
        name, *subcommand = path.split()
        given, attachments = [], {}
        for option, value in options.items():
            sent = self._attach(value, attachments) if isinstance(value, bytes) else value
            given.append({"name": option, "type": OPTION_TYPES[type(value)], "value": sent})
        given = [{"name": subcommand[0], "type": 1, "options": given}] if subcommand else given
        data = {
            "id": "1",
            "name": name,
            "type": 1,
            "options": given,
            "resolved": {"attachments": attachments},
        }
        return self._interaction(2, data, member, server, locale)

    def press(self, custom_id, member=1, server=0):
        exchange = self._interaction(
            3, {"custom_id": custom_id, "component_type": 2}, member, server, "en-US"
        )
        exchange.payload["message"] = MESSAGE
        return exchange

    async def send(self, *exchanges):
        """They all count as sent at the same instant."""
        now = time.perf_counter()
        for exchange in exchanges:
            exchange.sent = now
            await self.dispatch("INTERACTION_CREATE", exchange.payload, int(exchange.payload["guild_id"]))

    async def ask(self, *exchanges, timeout=60):
        await self.send(*exchanges)
        async with asyncio.timeout(timeout):
            for exchange in exchanges:
                await exchange.done.wait()
        return exchanges[0]

    async def dispatch(self, event, data, server):
        frame = {"op": 0, "t": event, "s": next(self._sequence), "d": data}
        await self.sockets[(server >> 22) % self.shards].send_str(json.dumps(frame))

    def _interaction(self, kind, data, member, server, locale):
        number, guild, place = str(next(self._ids)), str(server_id(server)), str(902 + server)
        user = {"id": str(10**15 + member), "username": "student", "discriminator": "0", "avatar": None}
        exchange = self._exchanges[number] = Exchange({
            "id": number, "token": number, "application_id": APPLICATION, "type": kind, "version": 1,
            "data": data, "guild_id": guild, "locale": locale, "attachment_size_limit": 10 * 2**20,
            "channel_id": place, "channel": {"id": place, "type": 0, "name": "general", "position": 0},
            "member": {"user": user, "roles": [], "flags": 0, "permissions": "2080", "joined_at": None},
        })  # fmt: skip
        return exchange

    def _attach(self, content, attachments):
        number = str(next(self._ids))
        self._files[number], url = content, f"http://127.0.0.1:{self.port}/files/{number}"
        attachments[number] = {
            "id": number,
            "filename": "list",
            "size": len(content),
            "url": url,
            "proxy_url": url,
        }
        return number

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            message = json.loads(frame.data)
            if message["op"] == 1:
                await socket.send_json({"op": 11})
            elif message["op"] == 2:
                await self._identify(socket, *message["d"].get("shard", (0, 1)))
            elif message["op"] == 6:
                shard = int(message["d"]["session_id"])
                self.sockets[shard] = socket
                await self.dispatch("RESUMED", {}, shard << 22)
                self.sessions.put_nowait(shard)
        return socket

    async def _identify(self, socket, shard, shards):
        self.sockets[shard], self.shards = socket, shards
        own = [server for server in self.servers if (server >> 22) % shards == shard]
        ready = {
            "user": USER, "session_id": str(shard), "resume_gateway_url": f"ws://127.0.0.1:{self.port}/",
            "guilds": [{"id": str(server), "unavailable": True} for server in own],
        }  # fmt: skip
        await self.dispatch("READY", ready, shard << 22)
        for server in own:
            await self.dispatch(
                "GUILD_CREATE", {"id": str(server), "name": "class", "unavailable": False}, server
            )
        self.sessions.put_nowait(shard)

    async def _user(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return reply_with({"code": 0, "message": "401: Unauthorized"}, 401)
        return reply_with(USER)

    async def _application(self, request):
        about = {"name": "gradecut", "description": "", "icon": None, "verify_key": "", "owner": USER}
        return reply_with({"id": APPLICATION, "bot_public": False, "bot_require_code_grant": False, **about})

    async def _sync(self, request):
        self.syncs += 1
        return reply_with([])

    async def _file(self, request):
        return web.Response(body=self._files[request.match_info["id"]])

    async def _channel_message(self, request):
        await request.read()
        if request.method == "PATCH" and self.faults["board"]:
            return reply_with(*self.faults["board"].pop(0))
        self.board_edits += request.method == "PATCH"
        return reply_with(MESSAGE | {"flags": 0, "id": str(next(self._ids))})

    async def _acknowledge(self, request):
        exchange, body = self._exchanges[request.match_info["id"]], await request.read()
        callback = first_object(body)
        await asyncio.sleep(self.round_trip)
        is_reply = callback["type"] in (4, 7, 9)  # a message, an edit or a form
        if faults := self.faults["acknowledge"] or (is_reply and self._reply_faults(body)):
            return reply_with(*faults.pop(0))
        if exchange.callback:
            return reply_with({"code": 40060, "message": "Interaction has already been acknowledged."}, 400)
        exchange.callback, exchange.acknowledged = callback, time.perf_counter() - exchange.sent
        if is_reply:
            exchange.answer(body)
        return reply_with({"interaction": {"id": exchange.payload["id"], "type": 2}})

    async def _reply(self, request):
        exchange, body = self._exchanges[request.match_info["token"]], await request.read()
        await asyncio.sleep(self.round_trip)
        if faults := self._reply_faults(body):
            return reply_with(*faults.pop(0))
        exchange.answer(body)
        return reply_with(MESSAGE)

    def _reply_faults(self, body):
        return self.faults["reply"] or (b"\x89PNG" in body and self.faults["upload"])
