"""Running the client against Discord until it is told to stop."""

import asyncio
import logging
import signal
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from bot.ui.client import NimBot

log = logging.getLogger(__name__)


class CannotConnect(Exception):
    """The text is for whoever runs the bot."""


async def run(token: str, database: Path, guild_id: int | None) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        # `Client.run` would die on SIGTERM without closing. Setting an event twice does no harm.
        signal.signal(number, lambda _number, _frame: loop.call_soon_threadsafe(stop.set))
    bot = NimBot(database, guild_id=guild_id, shard_count=None)
    async with bot:
        running, stopping = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if not running.done():
            log.info("Stopping")
            if bot.is_ready():
                await bot.close()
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
