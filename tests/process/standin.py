"""Just enough of Discord, on loopback, to run the bot as a real process."""

import asyncio
import itertools
import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

TOKEN, APPLICATION, GUILD = "stand-in.secret.token", 900, 800
EPHEMERAL = 64
_BOT = {"id": str(APPLICATION), "username": "nimbot", "discriminator": "0", "avatar": None, "bot": True}
_EVERYTHING = str((1 << 50) - 1)


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))


@dataclass
class Message:
    id: int
    channel: int
    flags: int = 0
    content: str = ""
    components: list = field(default_factory=list)
    pictures: int = 0

    @property
    def text(self):
        return "\n".join([self.content or "", *(part.get("content", "") for part in walk(self.components))])

    def actions(self, verb):
        return [
            part["custom_id"]
            for part in walk(self.components)
            if part.get("custom_id", "").startswith(f"{verb}:")
        ]

    def payload(self):
        blank = {
            "attachments": [],
            "embeds": [],
            "mentions": [],
            "mention_roles": [],
            "edited_timestamp": None,
        }
        flags = {"pinned": False, "tts": False, "mention_everyone": False, "flags": self.flags, "type": 0}
        own = {
            "id": str(self.id),
            "channel_id": str(self.channel),
            "content": self.content or "",
            "author": _BOT,
        }
        return {
            **blank,
            **flags,
            **own,
            "timestamp": "2026-01-01T00:00:00+00:00",
            "components": self.components,
        }


@dataclass
class Interaction:
    channel: int
    original: Message | None
    sent: float = field(default_factory=time.perf_counter)
    acknowledged: float | None = None
    answered: float | None = None
    answer: asyncio.Future = field(default_factory=asyncio.Future)
    """The first message that says something, new or edited."""


def _json(body, status=200, **headers):
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


class StandIn:
    def __init__(self):
        self.messages, self.interactions, self.files, self.nonces = {}, {}, {}, {}
        self.faults, self.gone_channels, self.sockets, self.logins = [], set(), {}, []
        self.shards, self.guilds, self.on_show = 1, [GUILD], lambda message: None
        self.connected = asyncio.Event()
        self._ids, self._sequence, self._missed = itertools.count(10**17), itertools.count(1), []

    async def start(self):
        app = web.Application(client_max_size=1 << 25)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/files/{name}", self._file)
        app.router.add_route("*", "/api/{path:.*}", self._api)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def stop(self):
        await self._runner.cleanup()

    # What users do

    async def command(self, user, name, channel=1, **options):
        data, listed = {"id": "1", "type": 1, "resolved": {"attachments": {}}}, []
        for key, value in options.items():
            kind = {str: 3, int: 4, bytes: 11}[type(value)]
            if kind == 11:
                number = str(abs(hash(value)))
                self.files[number], url = value, f"http://{self.address}/files/{number}"
                file = {
                    "id": number,
                    "filename": "input.txt",
                    "size": len(value),
                    "url": url,
                    "proxy_url": url,
                }
                data["resolved"]["attachments"][number], value = file, number
            listed.append({"name": key, "type": kind, "value": value})
        name, _, sub = name.partition(" ")
        listed = [{"name": sub, "type": 1, "options": listed}] if sub else listed
        return await self._interact(user, channel, 2, {**data, "name": name, "options": listed})

    async def press(self, user, message, action):
        return await self._interact(
            user, message.channel, 3, {"custom_id": action, "component_type": 2}, message
        )

    async def _interact(self, user, channel, kind, data, message=None):
        number = next(self._ids)
        interaction = self.interactions[number] = Interaction(channel, message)
        person = {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}
        payload = {
            "id": str(number),
            "application_id": str(APPLICATION),
            "token": str(number),
            "version": 1,
            "type": kind,
            "data": data,
            "guild_id": str(GUILD),
            "locale": "en-US",
            "guild_locale": "en-US",
            "channel": _channel(channel),
            "member": {
                "user": person,
                "roles": [],
                "flags": 0,
                "joined_at": None,
                "permissions": _EVERYTHING,
            },
            "app_permissions": _EVERYTHING,
            "attachment_size_limit": 10 << 20,
            **({"message": message.payload()} if message else {}),
        }
        await self.dispatch("INTERACTION_CREATE", payload)
        return interaction

    # The gateway

    async def dispatch(self, event, data, shard=0):
        """What cannot be delivered is kept for a resume."""
        frame = json.dumps({"op": 0, "t": event, "s": next(self._sequence), "d": data})
        try:
            await self.sockets[shard].send_str(frame)
        except (KeyError, ConnectionError):
            self._missed.append(frame)

    async def drop(self):
        self.connected.clear()
        await self.sockets.pop(0).close(code=4000)

    async def _gateway(self, request):
        socket = web.WebSocketResponse(timeout=0.1)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            op, data = (frame.json()[key] for key in ("op", "d"))
            if op == 1:
                await socket.send_json({"op": 11})
            elif op in (2, 6):
                self.logins.append("identify" if op == 2 else "resume")
                shard = data.get("shard", [0])[0]
                self.sockets[shard], missed, self._missed = socket, self._missed, []
                if op == 2:
                    await self._greet(shard)
                else:
                    for kept in missed:
                        await socket.send_str(kept)
                    await self.dispatch("RESUMED", {})
                self.connected.set()
        return socket

    async def _greet(self, shard):
        guilds = self.guilds if shard == 0 else []
        ready = {"user": _BOT, "session_id": "s", "resume_gateway_url": f"ws://{self.address}/gateway"}
        ready |= {
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "shard": [shard, self.shards],
        }
        await self.dispatch("READY", {**ready, "application": {"id": str(APPLICATION), "flags": 0}}, shard)
        for guild in guilds:
            await self.dispatch("GUILD_CREATE", _guild(guild), shard)

    # The HTTP API

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["name"]])

    async def _api(self, request):
        route = f"{request.method} {request.match_info['path']}"
        try:
            raw = await request.read()
        except ConnectionError:
            return web.Response(status=400)
        for fault in self.faults:
            if re.search(fault[0], route):
                self.faults.remove(fault)
                return _json(
                    {"message": "fault", "code": 0, "retry_after": 0.2, "global": False},
                    fault[1],
                    Via="1.1 google",
                )
        if route == "GET users/@me":
            allowed = request.headers.get("Authorization") == f"Bot {TOKEN}"
            return _json(_BOT) if allowed else _json({"message": "401: Unauthorized", "code": 0}, 401)
        if route == "GET oauth2/applications/@me":
            texts = dict.fromkeys(["name", "description", "verify_key"], "nimbot")
            return _json(
                {
                    **texts,
                    "id": str(APPLICATION),
                    "icon": None,
                    "owner": _BOT,
                    "bot_public": True,
                    "bot_require_code_grant": False,
                }
            )
        if route == "GET gateway/bot":
            limits = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return _json(
                {"url": f"ws://{self.address}/gateway", "shards": self.shards, "session_start_limit": limits}
            )
        if route.startswith("PUT applications/"):
            return _json([])
        if request.content_type == "multipart/form-data":
            start = raw.index(b"\r\n\r\n", raw.index(b"payload_json")) + 4
            body = {**json.loads(raw[start : raw.index(b"\r\n--", start)]), "pictures": raw.count(b"\x89PNG")}
        else:
            body = json.loads(raw or b"{}")
        return self._message_route(request.method, request.match_info["path"].split("/"), body)

    def _message_route(self, method, path, body):
        if path[0] == "channels":
            channel = int(path[1])
            if channel in self.gone_channels or (method == "PATCH" and int(path[3]) not in self.messages):
                return _json(
                    {"message": "Unknown", "code": 10003 if channel in self.gone_channels else 10008}, 404
                )
            if method == "POST" and body["nonce"] in self.nonces:
                return _json(self.nonces[body["nonce"]].payload())
            message = (
                self.messages[int(path[3])]
                if method == "PATCH"
                else self.nonces.setdefault(body["nonce"], self._new(channel))
            )
            return _json(self._show(message, body).payload())
        interaction = self.interactions[int(path[2])]
        if path[0] == "interactions":
            interaction.acknowledged = time.perf_counter()
            if body["type"] in (4, 5):
                interaction.original = self._new(interaction.channel, body.get("data", {}).get("flags", 0))
            if body["type"] in (4, 7):
                self._show(
                    interaction.original, body["data"] | {"pictures": body.get("pictures", 0)}, interaction
                )
            shown = interaction.original and str(interaction.original.id)
            return _json({"interaction": {"id": path[1], "type": 2, "response_message_id": shown}})
        if method == "DELETE":
            self.messages.pop(interaction.original.id)
            return web.Response(status=204)
        message = (
            interaction.original
            if method == "PATCH"
            else self._new(interaction.channel, body.get("flags", 0))
        )
        return _json(self._show(message, body, interaction).payload())

    def _new(self, channel, flags=0):
        message = Message(next(self._ids), channel, flags)
        self.messages[message.id] = message
        return message

    def _show(self, message, body, interaction=None):
        message.content, message.components = body.get("content"), body.get("components", [])
        message.flags, message.pictures = message.flags | body.get("flags", 0), body.get("pictures", 0)
        for part in walk(message.components):
            if part["type"] == 13:
                part |= {"name": "file", "size": 0}
        self.on_show(message)
        if interaction and not interaction.answer.done():
            interaction.answered = time.perf_counter()
            interaction.answer.set_result(message)
        return message


def _channel(number):
    return {
        "id": str(number),
        "type": 0,
        "name": "nim",
        "position": 0,
        "permission_overwrites": [],
        "guild_id": str(GUILD),
    }


def _guild(number):
    """A server of middling size."""
    roles = [
        {"id": str(number + n * 10**6), "name": f"role {n}", "permissions": _EVERYTHING} for n in range(15)
    ]
    channels = [_channel(n if number == GUILD else number * 100 + n) for n in range(1, 31)]
    return {
        "id": str(number),
        "name": "Study group",
        "unavailable": False,
        "member_count": 50,
        "roles": roles,
        "channels": channels,
    }
