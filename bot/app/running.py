"""Running the client against Discord until it is told to stop."""

import asyncio
import gc
import logging
import signal
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from bot.app.client import NimBot
from bot.core.errors import CannotConnect

log = logging.getLogger(__name__)

_OBJECTS_BETWEEN_COLLECTIONS = 5000
"""Python's usual 700 would stop every press to look through objects that are about to go anyway."""


def stop_on_signal() -> asyncio.Event:
    """`Client.run` would die on SIGTERM without closing. Hosts may send it again, so later ones are ignored."""
    stop, loop, numbers = asyncio.Event(), asyncio.get_running_loop(), (signal.SIGTERM, signal.SIGINT)

    def handle(_number: int, _frame: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for number in numbers:
        signal.signal(number, handle)
    return stop


async def run(token: str, database: Path, guild_id: int | None, privacy_url: str | None) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    stop = stop_on_signal()
    bot = NimBot(database, guild_id=guild_id, shard_count=None, privacy_url=privacy_url)
    gc.freeze()  # the code is loaded, and no collection need look through it again
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    async with bot:
        running, stopping = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if not running.done():
            log.info("Stopping")
            await bot.finish_work()
            running.cancel()
        try:
            with suppress(asyncio.CancelledError):
                await running
        except discord.LoginFailure:
            raise CannotConnect(
                "Discord rejected DISCORD_TOKEN. Reset the token on the Bot page of the Developer Portal."
            ) from None
        except (aiohttp.ClientError, OSError, TimeoutError, discord.DiscordException) as error:
            raise CannotConnect(f"Cannot reach Discord: {error or type(error).__name__}") from None
