"""The one place where tests touch simcord: a server, its members, and what they can see and press.

simcord does not check every limit of Discord's, so each reply is checked here as well.
"""

import re
import sqlite3
from contextlib import ExitStack, asynccontextmanager, closing
from random import Random

import discord
import simcord
from simcord.backend import serializers

from bot import create_bot
from bot.app.demo.simulator import Simulator
from tests.bot.watchdog import watching
from tests.discord_schema import faults, walk

BUTTON, SELECT, TEXT, GALLERY, FILE = 2, 3, 10, 12, 13


class Message:
    """A live view of a message: it shows later edits."""

    def __init__(self, server, stored):
        self.server, self.stored, self.id = server, stored, stored.id

    @property
    def handle(self):
        return simcord.ResponseMessage(self.server.env, self.stored)

    @property
    def private(self):
        return self.handle.ephemeral

    def parts(self, kind):
        return [part for part in walk(self.stored.components) if part["type"] == kind]

    @property
    def text(self):
        """With each rule or position in one piece, though a phone is given it in several lines."""
        texts = filter(None, [self.stored.content, *(part["content"] for part in self.parts(TEXT))])
        return re.sub(r"(?<=[^`] )`\n(-# |### )?`", "", "\n".join(texts))

    @property
    def position(self):
        return re.search(r"`([^`\n]+)`", self.text)[1]

    @property
    def alt(self):
        return self.parts(GALLERY)[0]["items"][0]["description"]

    @property
    def alts(self):
        return [part["items"][0]["description"] for part in self.parts(GALLERY)]

    @property
    def table(self):
        """The alt text of the drawn nim-sum tables."""
        return "\n".join(alt for alt in self.alts if "XOR" in alt)

    @property
    def controls(self):
        """The id behind each label that can be pressed or chosen."""
        buttons = {
            b["label"]: b["custom_id"] for b in self.parts(BUTTON) if b.get("custom_id") and not b["disabled"]
        }
        return {o["label"]: o["value"] for s in self.parts(SELECT) for o in s["options"]} | buttons

    def labels(self, *verbs):
        return [
            label for label, action in self.controls.items() if not verbs or action.split(":")[0] in verbs
        ]

    def actions(self, verb):
        return [self.controls[label] for label in self.labels(verb)]

    @property
    def mover(self):
        """The id of the person whose turn it is."""
        return int(re.search(r"(?:(?=<@\d+> to move)|Đến lượt )<@(\d+)>", self.text)[1])

    def file(self, name):
        """By the start of its name."""
        (url,) = [file["url"] for file in self.stored.attachments if file["filename"].startswith(name)]
        return self.server.env.backend.cdn.get(url)

    def check_limits(self):
        assert len(self.text) <= (4000 if self.stored.components else 2000)
        assert len(list(walk(self.stored.components))) <= 40
        assert len(self.stored.attachments) <= 10
        assert all(len(label) <= 80 and len(action) <= 100 for label, action in self.controls.items())
        assert all(
            0 < len(item["description"]) <= 1024 for part in self.parts(GALLERY) for item in part["items"]
        )
        assert not self.stored.mention_everyone


class Reply:
    """What one interaction produced."""

    def __init__(self, server, result):
        self.server, self.result = server, result

    @property
    def messages(self):
        """The new messages, without the card that was pressed."""
        record = self.result._interaction
        made = [self.result.response] * (
            record.message_id != record.source_message_id
        ) + self.result.followups
        return [self.server.message(message) for message in made if message]

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    @property
    def card(self):
        return next(message for message in self.messages if not message.private)

    @property
    def note(self):
        return next(message for message in self.messages if message.private)

    @property
    def refusal(self):
        """The text of a reply that only its sender sees."""
        assert self.messages and all(message.private for message in self.messages), self.text
        return self.text


class Member:
    def __init__(self, server, actor, locale):
        self.server, self.actor, self.id, self.mention = server, actor, actor.id, actor.mention
        server.locales[self.id] = locale

    async def slash(self, name, /, channel=None, **options):
        options = {key: value.actor if isinstance(value, Member) else value for key, value in options.items()}
        return self.server.checked(await self.actor.slash(channel or self.server.channel, name, **options))

    async def dm(self, name, /, **options):
        return self.server.checked(await self.actor.user.slash(name, **options))

    async def tap(self, message, *labels):
        actor = (
            self.actor
            if self.server.env.backend.channels[message.stored.channel_id].guild_id
            else self.actor.user
        )
        reply = None
        for label in labels:
            assert label in message.controls, (label, message.labels(), message.text)
            action = message.controls[label]
            menus = [s for s in message.parts(SELECT) if any(o["value"] == action for o in s["options"])]
            if menus:
                before = len(self.server.env.http_requests)
                result = await actor.select(message.handle, [action], custom_id=menus[0]["custom_id"])
                assert self.server.has_edited_since(before), "a menu repeats no choice until it is edited"
            else:
                result = await actor.click(message.handle, custom_id=action)
            reply = self.server.checked(result)
        return reply

    async def confirm(self, message, label):
        """Taps a button that asks first, and says yes."""
        return await self.say_yes(await self.tap(message, label))

    async def say_yes(self, reply):
        question = reply.note if reply.messages else self.server.message(reply.result.response)
        await self.tap(question, question.labels()[0])
        return question

    async def tap_any_move(self, card, rng, pick="pick", play="move"):
        """Taps at random until a move is made."""
        while not card.labels(play):
            await self.tap(
                card, rng.choice([label for label in card.labels(pick) if card.controls[label][-1] != ":"])
            )
        return await self.tap(card, rng.choice(card.labels(play)))

    async def submit(self, reply, **values):
        return self.server.checked(await self.actor.submit_modal(reply.result, values))

    async def menu(self, name, content="", attachments=()):
        message = await self.actor.send(self.server.channel, content, attachments=attachments)
        return self.server.checked(await self.actor.context_menu(self.server.channel, name, message))

    async def suggestions(self, command, option, typed):
        return list((await self.labelled_suggestions(command, option, typed)).values())

    async def labelled_suggestions(self, command, option, typed):
        choices = await self.actor.autocomplete(self.server.channel, command, option, typed)
        assert len(choices) <= 25 and all(len(choice["name"]) <= 100 for choice in choices)
        return {choice["name"]: choice["value"] for choice in choices}


class Server:
    def __init__(self, database):
        self.database, self.locales, self.extra = database, {}, {}
        self._held = None
        self._watch = ExitStack()
        self.env = Simulator(create_bot(database))
        self._emit, self.env.backend.emit = self.env.backend.emit, self._intercept
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("nim")
        powers = discord.Permissions(manage_messages=True, manage_guild=True)
        self._moderators = self.guild.create_role("Moderators", permissions=powers)
        self.ann, self.bob, self.cat = self.member("ann"), self.member("bob"), self.member("cat")
        self.vi, self.mod = self.member("vi", locale="vi"), self.member("mod", moderator=True)

    @property
    def bot(self):
        return self.env.bot

    @property
    def now(self):
        return self.env.now().timestamp()

    def member(self, name, locale="en-US", moderator=False, nick=None, bot=False):
        user = self.env.create_user(name, bot=bot)
        return Member(
            self, self.guild.add_member(user, roles=[self._moderators] * moderator, nick=nick), locale
        )

    def channel_without(self, **permissions):
        overwrite = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
        return self.guild.create_text_channel("limited", overwrites={self.bot.user: overwrite})

    def _intercept(self, event, payload):
        if event == "INTERACTION_CREATE":
            user = int(payload.get("member", payload)["user"]["id"])
            payload = {**payload, "locale": self.locales[user], **self.extra}
            if self._held is not None:
                self._held.append(payload)
                return
        self._emit(event, payload)

    async def start(self):
        await self.env.start()
        self.bot.app.rng = Random(1)
        self.slow_callbacks = self._watch.enter_context(watching())

    async def stop(self):
        self._watch.close()
        await self.env.close_bot()
        await self.env.shutdown()
        assert not [
            fault for one in self.env.http_requests for fault in faults(one.method, one.path, one.json)
        ]
        assert self.slow_callbacks == []

    async def restart(self, down=0, bot=None):
        await self.env.close_bot()
        self.env.backend.advance_clock(down)
        seen = len(self.slow_callbacks)
        await self.env.restart_bot(bot or create_bot(self.database))
        del self.slow_callbacks[seen:]  # nobody is waiting for a bot that has yet to connect
        self.bot.app.rng = Random(2)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)
        self._check_all()

    async def jump(self, seconds):
        """Days pass quickly; for tests in which no clock is running."""
        self.env.backend.advance_clock(seconds)
        await self.wait(16)

    @asynccontextmanager
    async def at_once(self):
        """Everything done inside reaches the bot in the same instant, on leaving."""
        self._held = []
        yield
        held, self._held = self._held, None
        for payload in held:
            self._emit("INTERACTION_CREATE", payload)
        await self.env.settle()
        self._check_all()

    async def press_id(self, member, message, action):
        """A press of a button that the message had once, as from a phone that is behind."""
        data = {"custom_id": action, "component_type": BUTTON}
        backend, channel = self.env.backend, message.stored.channel_id
        record, payload = simcord.interactions.base_payload(
            backend, type=3, channel_id=channel, guild_id=self.guild.id, user_id=member.id, data=data
        )
        record.source_message_id = message.id
        backend.emit(
            "INTERACTION_CREATE", {**payload, "message": serializers.message_payload(backend, message.stored)}
        )
        await self.env.settle()
        return self.checked(simcord.InteractionResult(self.env, record))

    def checked(self, result):
        assert result.acknowledged or self._held is not None
        reply = Reply(self, result)
        for message in [*reply.messages, *([self.message(result.response)] if result.response else [])]:
            message.check_limits()
        return reply

    def has_edited_since(self, count):
        """Whether the pressed message has been edited, or the answer is a form or yet to come."""
        answers = [
            (one.method, one.path, (one.json or {}).get("type")) for one in self.env.http_requests[count:]
        ]
        return self._held is not None or any(
            kind in (7, 9) or (method == "PATCH" and path.endswith("@original"))
            for method, path, kind in answers
        )

    def _check_all(self):
        for message in self.history():
            message.check_limits()

    def message(self, handle):
        return Message(self, self.env.backend.get_message(handle.channel_id, handle.id))

    def history(self, channel=None):
        stored = self.env.backend.messages[(channel or self.channel).id].values()
        return [message for message in (Message(self, one) for one in stored) if not message.private]

    def delete(self, message):
        self.env.backend.delete_message(message.stored.channel_id, message.id)

    def pings(self, member):
        """How many requests let Discord notify the member."""
        allowed = [
            (request.json or {}).get("data", request.json or {})
            for request in self.env.http_requests
            if isinstance(request.json, dict)
        ]
        mentions = [
            body.get("allowed_mentions", {"parse": ["everyone"]})
            for body in allowed
            if body.get("content") or (body.get("components") and "title" not in body)
        ]
        assert not any(entry.get("parse") for entry in mentions)
        return sum(member.id in map(int, entry.get("users", [])) for entry in mentions)

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(query, parameters).fetchall()
