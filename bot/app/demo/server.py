"""The demo's server, its members and its clock.

The simulated server lasts for one run and the database for many. Its ids come out the same each
time, so whatever was left open is posted again.
"""

import asyncio
import time
import webbrowser
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import discord

from bot.app.client import NimBot
from bot.app.demo.classmates import Classmates
from bot.app.demo.page import DemoPage
from bot.app.demo.simulator import Simulator
from bot.app.running import stop_on_signal
from bot.core.language import Voice
from bot.core.players import Person
from bot.matches.commands import showing as match_cards
from bot.matches.model.match import Match
from bot.matches.service.playing import open_matches
from bot.matches.service.visibility import mark_posted
from bot.nights.commands import showing as night_cards
from bot.nights.service import hosting, posting
from bot.settings.service import change
from solver.core.text import _

_TOPIC = _("Type /help to begin, or /learn for a lesson. Four classmates join any /night start.")
_STEP_SECONDS = 2


class _DemoBot(NimBot):
    """It posts the open cards before it goes online, when it would find them gone and post some itself."""

    guild_id: int
    channel_id: int
    language: str
    people: Sequence[Person]

    async def setup_hook(self) -> None:
        await super().setup_hook()
        await change(self.app, self.guild_id, self.language, None)
        left = await self._open_matches()
        await self._post_matches_again([match for match in left if not match.is_organised])
        await self._post_nights_again()
        await self._post_matches_again([match for match in left if match.is_organised])

    async def _post_nights_again(self) -> None:
        for night in reversed(await hosting.still_to_end(self.app, self.channel_id)):
            for notice in await posting.live_cards(self.app, night):
                card = await night_cards.live_card(self.app, night, notice)
                message_id = await self.messenger.send(night.place, card, f"demo-n{notice.id}")
                await posting.move_card(self.app, notice, message_id)

    async def _open_matches(self) -> list[Match]:
        """The players' own come last, where the page opens."""
        left = {
            match.id: match
            for person in reversed(self.people)
            for match in reversed(await open_matches(self.app, self.channel_id, person))
        }
        return sorted(left.values(), key=lambda match: self.people[0] in match.people)

    async def _post_matches_again(self, matches: Sequence[Match]) -> None:
        for match in matches:
            card = replace(await match_cards.card_of(self.app, match), pings=())
            await mark_posted(
                self.app, match, await self.messenger.send(match.place, card, f"demo-m{match.id}")
            )


class Demo:
    def __init__(self, database: Path, language: str) -> None:
        bot = _DemoBot(database)
        self.env = env = Simulator(bot)
        env.backend.edit_bot_profile("nimbot")
        guild = env.create_guild("Study group")
        self.channel = guild.create_text_channel("nim", topic=Voice(language).plain(_TOPIC))
        powers = discord.Permissions(manage_messages=True, manage_guild=True)
        host = guild.create_role("Host", permissions=powers)
        self.players = [
            guild.add_member(env.create_user("player1"), roles=[host]),
            guild.add_member(env.create_user("player2")),
        ]
        self._classmates = Classmates(bot, guild, self.channel)
        self._members = {member.name.split()[0]: member.id for member in [*self.players, *self._classmates]}
        self._language = language
        bot.guild_id = guild.id
        bot.channel_id = self.channel.id
        bot.language = language
        bot.people = list(map(Person, self._members.values()))
        _speak(env, language)

    def now(self) -> float:
        return time.time()

    async def start(self) -> None:
        self.env.backend.advance_clock(max(0.0, self.now() - self.env.now().timestamp()))
        await self.env.start()
        if self.channel.last_message is None:
            await self.players[0].slash(self.channel, "nim", position="3 4 5", clock=86400)
        preview = self.env.preview(
            self.channel, viewers=self.players, layout="channel", locale=_locale(self._language)
        )
        self.page = DemoPage(preview, Voice(self._language), self._members, self.now)
        await preview.__aenter__()  # the simulator closes it as it shuts down

    async def step(self) -> None:
        """The simulated clock stands still unless it is moved."""
        async with self.page.between_taps():
            await self.page.catch_up(self.now())
            await self._classmates.act()

    async def stop(self) -> None:
        await self.env.close_bot()
        await self.env.shutdown()


async def run(database: Path, language: str, *, browser: bool) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    stop = stop_on_signal()
    demo = Demo(database, language)
    try:
        await demo.start()
        preview = demo.page.preview
        print(f"The demo is at {preview.url}\nIts games are kept in {database}. Ctrl+C stops it.", flush=True)
        if browser:
            webbrowser.open(preview.url)
        closed = asyncio.create_task(preview.wait_closed())
        next_step = 0.0
        while not (stop.is_set() or closed.done()):
            await asyncio.sleep(0.25)
            if demo.now() >= next_step:
                await demo.step()
                next_step = demo.now() + _STEP_SECONDS
    finally:
        await demo.stop()


def _speak(env: Simulator, language: str) -> None:
    """simcord's users all speak en-US unless their interactions are rewritten."""
    emit = env.backend.emit
    locale = _locale(language)

    def localised(event: str, payload: Mapping[str, Any]) -> None:
        extra = {"locale": locale, "guild_locale": locale} if event == "INTERACTION_CREATE" else {}
        emit(event, {**payload, **extra})

    env.backend.emit = localised  # type: ignore[method-assign]


def _locale(language: str) -> str:
    return "en-US" if language == "en" else language
