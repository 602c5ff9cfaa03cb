"""Just enough of Discord, on loopback, to run the bot as a real process."""

import asyncio
import itertools
import json
import re
import time
from copy import deepcopy
from dataclasses import dataclass, field

from aiohttp import web

from tests.discord_schema import faults, walk
from tests.process.network import RealNetwork
from tests.process.payloads import (
    APPLICATION,
    BOT_USER,
    EVERYTHING,
    GUILD,
    TOKEN,
    Message,
    application_payload,
    channel_payload,
    guild_payload,
)


@dataclass
class Interaction:
    user: int
    channel: int
    original: Message | None
    sent: float = field(default_factory=time.perf_counter)
    acknowledged: float | None = None
    answered: float | None = None
    was_deferred: bool = False
    has_lapsed: bool = False
    answer: asyncio.Future = field(default_factory=asyncio.Future)
    """The first message that says something, new or edited."""


def _json(body, status=200, **headers):
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


def _error(status, code):
    return _json({"message": "refused", "code": code}, status)


def _body(content_type, raw):
    if content_type != "multipart/form-data":
        return json.loads(raw) if raw else None
    start = raw.index(b"\r\n\r\n", raw.index(b"payload_json")) + 4
    return json.loads(raw[start : raw.index(b"\r\n--", start)])


class StandIn:
    def __init__(self, network=None):
        self.network, self.requests = network or RealNetwork(), []
        self.application, self.commands, self.overwrites = application_payload(), [], []
        self.channel_errors, self._events = {}, asyncio.Queue()
        self.messages, self.interactions, self.files, self.nonces = {}, {}, {}, {}
        self.faults, self.sockets, self.logins, self.uploads = [], {}, [], 0
        self.shards, self.guilds, self.on_show = 1, [GUILD], lambda message: None
        self.connected, self.guild_of = asyncio.Event(), lambda _channel: GUILD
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
        self._relay = asyncio.create_task(self._relay_events())
        return self

    async def stop(self):
        self._relay.cancel()
        await self._runner.cleanup()
        assert not [fault for request in self.requests for fault in faults(*request)]

    # What users do

    async def command(self, user, name, /, channel=1, **options):
        data, listed = {"id": "1", "type": 1, "resolved": {"attachments": {}}}, []
        for key, value in options.items():
            kind = {str: 3, int: 4, bool: 5, bytes: 11}[type(value)]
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
        interaction = self.interactions[number] = Interaction(user, channel, message)
        person = {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}
        payload = {
            "id": str(number),
            "application_id": str(APPLICATION),
            "token": str(number),
            "version": 1,
            "type": kind,
            "data": data,
            "guild_id": str(self.guild_of(channel)),
            "locale": "en-US",
            "guild_locale": "en-US",
            "channel": channel_payload(channel),
            "member": {
                "user": person,
                "roles": [],
                "flags": 0,
                "joined_at": None,
                "permissions": EVERYTHING,
            },
            "app_permissions": EVERYTHING,
            "attachment_size_limit": 10 << 20,
            **({"message": message.payload()} if message else {}),
        }
        self._events.put_nowait((time.perf_counter() + self.network.one_way(), payload))
        return interaction

    async def _relay_events(self):
        while True:
            due, payload = await self._events.get()
            if (wait := due - time.perf_counter()) > 0:
                await asyncio.sleep(wait)
            await self.dispatch("INTERACTION_CREATE", payload)
            self._events.task_done()

    async def all_sent(self):
        await self._events.join()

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
        ready = {"user": BOT_USER, "session_id": "s", "resume_gateway_url": f"ws://{self.address}/gateway"}
        ready |= {
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "shard": [shard, self.shards],
        }
        await self.dispatch("READY", {**ready, "application": {"id": str(APPLICATION), "flags": 0}}, shard)
        for guild in guilds:
            await self.dispatch("GUILD_CREATE", guild_payload(guild), shard)

    # The HTTP API

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["name"]])

    async def _api(self, request):
        path = request.match_info["path"].split("/")
        try:
            body = _body(request.content_type, await request.read())
        except ConnectionError:
            return web.Response(status=400)
        self.requests.append((request.method, "/" + "/".join(path), body))
        await self.travel()
        headers, refusal = self.network.admit(path)
        response = _json(refusal, 429) if refusal else self._answer(request, path, body)
        response.headers.update(headers)
        await self.travel()
        return response

    async def travel(self):
        if seconds := self.network.one_way():
            await asyncio.sleep(seconds)

    def _answer(self, request, path, body):
        route = f"{request.method} {'/'.join(path)}"
        for pattern, status, *code in self.faults:
            if re.search(pattern, route):
                self.faults.remove((pattern, status, *code))
                fault = {"message": "fault", "code": sum(code), "retry_after": 0.2, "global": False}
                return _json(fault, status, Via="1.1 google")
        if path[0] in ("interactions", "webhooks"):
            return self._interaction_route(request.method, path, body)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _error(401, 0)
        if path[0] == "channels":
            return self._channel_route(request.method, path, body)
        if route.startswith("PUT applications/"):
            self.commands = [{**command, "id": "1", "application_id": str(APPLICATION)} for command in body]
            return _json([])
        limits = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = {
            "url": f"ws://{self.address}/gateway",
            "shards": self.shards,
            "session_start_limit": limits,
        }
        plain_roles = [{"id": str(GUILD), "name": "@everyone", "permissions": str(int(EVERYTHING) & ~8)}]
        return _json(
            {
                "GET users/@me": BOT_USER,
                "GET oauth2/applications/@me": self.application,
                "GET gateway/bot": gateway,
                f"GET applications/{APPLICATION}/commands": self.commands,
                f"GET guilds/{GUILD}": {**guild_payload(GUILD), "roles": plain_roles},
                f"GET guilds/{GUILD}/members/{APPLICATION}": {"user": BOT_USER, "roles": [], "flags": 0},
            }[route]
        )

    def _channel_route(self, method, path, body):
        channel = int(path[1])
        if channel in self.channel_errors:
            return _error(*self.channel_errors[channel])
        if method == "GET":
            return _json({**channel_payload(channel), "permission_overwrites": self.overwrites})
        if method == "POST":
            if body["nonce"] not in self.nonces:
                self.nonces[body["nonce"]] = self._show(self._new(channel), body)
            return _json(self.nonces[body["nonce"]].payload())
        if int(path[3]) not in self.messages:
            return _error(404, 10008)
        if method == "DELETE":
            del self.messages[int(path[3])]
            return web.Response(status=204)
        return _json(self._show(self.messages[int(path[3])], body).payload())

    def _interaction_route(self, method, path, body):
        interaction = self.interactions[int(path[2])]
        if path[0] == "webhooks" and not interaction.acknowledged:
            return _error(404, 10015)
        if path[0] == "interactions":
            if interaction.has_lapsed or time.perf_counter() - interaction.sent > self.network.patience:
                return _error(404, 10062)
            if self._keeps_a_lost_file(interaction.original, body.get("data") or {}):
                return _error(400, 50035)
            interaction.acknowledged = time.perf_counter()
            interaction.was_deferred = body["type"] in (5, 6)
            if body["type"] in (4, 5):
                interaction.original = self._new(interaction.channel, body.get("data", {}).get("flags", 0))
            if body["type"] in (4, 7):
                self._show(interaction.original, body["data"], interaction)
            shown = interaction.original and str(interaction.original.id)
            return _json({"interaction": {"id": path[1], "type": 2, "response_message_id": shown}})
        if method == "DELETE":
            self.messages.pop(interaction.original.id)
            return web.Response(status=204)
        if method == "POST":
            message = self._new(interaction.channel, body.get("flags", 0))
        else:
            message = interaction.original if path[4] == "@original" else self.messages.get(int(path[4]))
        if message is None or message.id not in self.messages:
            return _error(404, 10008)
        return _json(self._show(message, body, interaction).payload())

    def _keeps_a_lost_file(self, message, body):
        kept = {str(file["id"]) for file in body.get("attachments", []) if int(file["id"]) >= 10}
        return bool(kept - set(message.files.values() if message else ()))

    def _new(self, channel, flags=0):
        message = Message(next(self._ids), channel, flags)
        self.messages[message.id] = message
        return message

    def _attach(self, message, listed):
        """As on Discord, a file that a component uses shows only there, with its id and address."""
        kept = {str(file["id"]) for file in listed}
        files = {name: number for name, number in message.files.items() if number in kept}
        uploads = {file["filename"]: str(next(self._ids)) for file in listed if int(file["id"]) < 10}
        message.files, self.uploads = files | uploads, self.uploads + len(uploads)
        for media in (item["media"] for part in walk(message.components) for item in part.get("items", [])):
            name = media["url"].removeprefix("attachment://")
            number = message.files.get(name)
            media |= {
                "url": f"http://{self.address}/attachments/1/{number}/{name}?ex=1",
                "attachment_id": number,
            }

    def _show(self, message, body, interaction=None):
        message.content, message.components = body.get("content"), deepcopy(body.get("components", []))
        message.flags |= body.get("flags", 0)
        self._attach(message, body.get("attachments", []))
        for part in walk(message.components):
            if part["type"] == 13:
                part |= {"name": "file", "size": 0}
        message.pinged |= set(map(int, body.get("allowed_mentions", {}).get("users", [])))
        message.asked_for_by = message.asked_for_by or (interaction and interaction.user)
        self.on_show(message)
        if interaction and not interaction.answer.done() and message.content != "…":
            interaction.answered = time.perf_counter()
            interaction.answer.set_result(message)
        return message
