"""The one loop: it settles what has fallen due, then brings the cards up to date."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import TYPE_CHECKING

import discord
from discord.ext import tasks

from bot.domain.match import Refusal
from bot.services import deadlines, delivery
from bot.store.database import StorageError
from bot.ui import board

if TYPE_CHECKING:
    from bot.ui.client import NimBot

log = logging.getLogger(__name__)

_CARDS_AT_ONCE = 4


class Upkeep:
    def __init__(self, bot: "NimBot") -> None:
        self._bot = bot
        self._was_away = False
        self._offline_shards: set[int] = set()
        self._delivering: asyncio.Task[None] | None = None
        self._more_to_deliver = False
        self._loop = tasks.loop(seconds=deadlines.POLL_SECONDS)(self._tick)

    def start(self) -> None:
        if not self._loop.is_running():
            self._loop.start()

    async def stop(self) -> None:
        running = [task for task in (self._loop.get_task(), self._delivering) if task]
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    def shard_changed(self, shard_id: int, *, online: bool) -> None:
        """While the gateway is down nobody can press anything, so the clocks stand still."""
        (self._offline_shards.discard if online else self._offline_shards.add)(shard_id)

    async def _tick(self) -> None:
        if self._offline_shards:
            self._was_away = True
            return
        app = self._bot.app
        try:
            await deadlines.check_in(app, was_away=self._was_away)
            self._was_away = False
            await deadlines.settle(app)
            self._loop.change_interval(seconds=await deadlines.seconds_to_next(app))
        except Exception as error:
            self._was_away = True
            _report(error)
        self.deliver_soon()

    def deliver_soon(self) -> None:
        """Delivery runs beside the loop, so that a slow Discord never makes a deadline late."""
        self._more_to_deliver = True
        if not self._bot.traffic.closing and (self._delivering is None or self._delivering.done()):
            self._delivering = asyncio.create_task(self._deliver_all())

    async def _deliver_all(self) -> None:
        while self._more_to_deliver:
            self._more_to_deliver = False
            await _guarded(self._deliver())

    async def _deliver(self) -> None:
        behind = iter(await delivery.matches_behind(self._bot.app))

        async def work() -> None:
            for match_id in behind:
                await _guarded(board.catch_up(self._bot, match_id))

        await asyncio.gather(*(work() for _worker in range(_CARDS_AT_ONCE)))


async def _guarded(work: Awaitable[None]) -> None:
    """What fails stays marked in the database, and is tried again on the next tick."""
    try:
        await work
    except Refusal:
        pass  # the row was erased meanwhile
    except Exception as error:
        _report(error)


def _report(error: Exception) -> None:
    if isinstance(error, StorageError):
        log.error("%s", error)
    elif isinstance(error, discord.HTTPException | OSError):
        log.warning("A card could not be updated yet: %s", error)
    else:
        log.error("Upkeep failed", exc_info=error)
