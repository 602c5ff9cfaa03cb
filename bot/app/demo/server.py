"""The demo's server, its members and its clock.

The simulated server lasts for one run and the database for many. Its ids come out the same each
time, so matches that were left open are posted again.
"""

import asyncio
import time
import webbrowser
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.app.client import NimBot
from bot.app.demo.classmates import Classmates
from bot.app.demo.page import Page
from bot.app.running import stop_on_signal
from bot.core.errors import Refusal
from bot.core.language import Voice
from bot.core.players import Person
from bot.matches.commands.showing import card_of
from bot.matches.service.playing import open_matches
from bot.matches.service.visibility import mark_posted
from bot.nights.model.night import Phase
from bot.nights.service import hosting
from bot.settings.service import change
from solver.text import _

_TOPIC = _("Type /, then click a command and its options. Four classmates join any /night start.")
_STEP_SECONDS = 2


async def run(database: Path, language: str, *, browser: bool) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    stop = stop_on_signal()
    bot = NimBot(database)
    env = simcord.Env(bot, settle_timeout=30)
    env.backend.edit_bot_profile("nimbot")
    guild = env.create_guild("Study group")
    channel = guild.create_text_channel("nim", topic=Voice(language).plain(_TOPIC))
    host = guild.create_role("Host", permissions=discord.Permissions(manage_messages=True, manage_guild=True))
    players = [
        guild.add_member(env.create_user("player1"), roles=[host]),
        guild.add_member(env.create_user("player2")),
    ]
    classmates = Classmates(bot, guild, channel)
    env.backend.advance_clock(max(0.0, time.time() - env.now().timestamp()))
    _speak(env, language)
    try:
        await env.start()
        await change(bot.app, guild.id, language, None)  # also for the matches that were left open
        await _post_again(bot, channel, players)
        if channel.last_message is None:
            await players[0].slash(channel, "nim", position="3 4 5", clock=86400)
        page = Page(env.preview(channel, viewers=players, layout="channel", locale=_locale(language)))
        async with page.preview as preview:
            print(
                f"The demo is at {preview.url}\nIts games are kept in {database}. Ctrl+C stops it.",
                flush=True,
            )
            if browser:
                webbrowser.open(preview.url)
            closed = asyncio.create_task(preview.wait_closed())
            while not (stop.is_set() or closed.done()):
                await asyncio.sleep(0.25)
                if time.time() - env.now().timestamp() >= _STEP_SECONDS:
                    async with page.between_taps():
                        # The simulated clock stands still unless it is moved.
                        await env.advance_time(min(time.time() - env.now().timestamp(), 600))
                        await classmates.act()
    finally:
        await bot.close()
        await env.shutdown()


async def _post_again(
    bot: NimBot, channel: simcord.ChannelHandle, players: list[simcord.MemberActor]
) -> None:
    with suppress(Refusal):
        if (await hosting.latest(bot.app, channel.id)).phase is not Phase.DONE:
            await players[0].slash(channel, "night status")
    left = {
        one.id: one
        for player in players
        for one in await open_matches(bot.app, channel.id, Person(player.id))
    }
    for number, match in sorted(left.items()):
        card = await card_of(bot.app, match)
        await mark_posted(bot.app, match, await bot.messenger.send(match.place, card, f"demo{number}"))


def _speak(env: simcord.Env, language: str) -> None:
    """simcord's users all speak en-US unless their interactions are rewritten."""
    emit, locale = env.backend.emit, _locale(language)

    def localised(event: str, payload: Mapping[str, Any]) -> None:
        extra = {"locale": locale, "guild_locale": locale} if event == "INTERACTION_CREATE" else {}
        emit(event, {**payload, **extra})

    env.backend.emit = localised  # type: ignore[method-assign]


def _locale(language: str) -> str:
    return "en-US" if language == "en" else language
