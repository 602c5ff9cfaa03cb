"""The one loop: it settles what has fallen due, then brings the cards up to date."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from discord.ext import tasks

from bot.domain.match import Refusal
from bot.services import deadlines, delivery, privacy
from bot.store.database import StorageError
from bot.ui import announcing, board
from bot.ui.call import NETWORK_ERRORS, for_log

if TYPE_CHECKING:
    from bot.ui.client import NimBot

log = logging.getLogger(__name__)

_CARDS_AT_ONCE = 4
_ROUTINE_RECONNECT_SECONDS = 3


class Upkeep:
    def __init__(self, bot: "NimBot") -> None:
        self._bot = bot
        self._was_away = self._stirred = False
        self._online_shards: set[int] = set()
        self._dropped_at: float | None = None
        self._jobs: dict[str, asyncio.Task[None]] = {}
        self._wanted: set[str] = set()
        self._loop = tasks.loop(seconds=deadlines.POLL_SECONDS)(self._tick)

    async def stop(self) -> None:
        running = [task for task in (self._loop.get_task(), *self._jobs.values()) if task]
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    def shard_changed(self, shard_id: int, *, online: bool) -> None:
        """While the gateway is down nobody can press anything, so the clocks stand still."""
        if not online:
            self._dropped_at = self._dropped_at or self._bot.app.now()
        elif self._dropped_at:
            self._was_away |= self._bot.app.now() - self._dropped_at > _ROUTINE_RECONNECT_SECONDS
            self._dropped_at = None
        (self._online_shards.add if online else self._online_shards.discard)(shard_id)
        if not (self._loop.is_running() or self._bot.traffic.closing):
            self._loop.start()
        self.stir()

    async def _tick(self) -> None:
        if len(self._online_shards) < self._bot.shard_count:
            self._was_away = True
            self._sleep(deadlines.POLL_SECONDS)
            return
        app = self._bot.app
        try:
            await deadlines.check_in(app, was_away=self._was_away)
            self._was_away = False
            for key, work in (await deadlines.settle(app)).items():
                self._spawn(key, partial(self._then_deliver, work))
            if self._bot.is_ready():
                await _guarded(privacy.erase_left_guilds(app, {guild.id for guild in self._bot.guilds}))
            self._stirred = False
            pause = await deadlines.seconds_to_next(app)
        except Exception as error:
            self._was_away, pause = True, deadlines.POLL_SECONDS
            _report(error)
        self._sleep(min(pause, deadlines.POLL_SECONDS) if self._stirred else pause)
        self.deliver_soon()

    async def _then_deliver(self, work: Callable[[], Awaitable[None]]) -> None:
        await work()
        self.deliver_soon()

    def _sleep(self, seconds: float) -> None:
        """Sets the next tick from now. Left alone, the loop would make up every tick that it had missed."""
        if planned := self._loop.next_iteration:
            began = planned.timestamp() - (self._loop.seconds or 0)
            self._loop.change_interval(seconds=max(0.0, self._bot.app.now() - began) + seconds)

    def stir(self) -> None:
        """Something has happened that may have set a deadline, so the loop must not sleep long."""
        self._stirred, planned = True, self._loop.next_iteration
        if planned and planned.timestamp() > self._bot.app.now() + deadlines.POLL_SECONDS:
            self._sleep(deadlines.POLL_SECONDS)

    def deliver_soon(self) -> None:
        """Delivery runs beside the loop, so that a slow Discord never makes a deadline late."""
        self._spawn("scan", self._scan)

    def _spawn(self, key: str, work: Callable[[], Awaitable[None]]) -> None:
        """Runs `work` unless it is running, in which case it will run once more."""

        async def repeat() -> None:
            try:
                while key in self._wanted:
                    self._wanted.remove(key)
                    await _guarded(work())
            finally:
                del self._jobs[key]
                if key != "scan":
                    self.stir()  # posting a card starts its clock

        self._wanted.add(key)
        if key not in self._jobs and not self._bot.traffic.closing:
            self._jobs[key] = asyncio.create_task(repeat())

    async def _scan(self) -> None:
        """Each night has a job of its own, so that a large one holds up no other."""
        matches, nights = await delivery.behind(self._bot.app)
        if matches:
            self._spawn("matches", self._redraw_matches)
        for night_id in nights:
            self._spawn(f"night {night_id}", partial(announcing.catch_up, self._bot, night_id))

    async def _redraw_matches(self) -> None:
        behind = iter((await delivery.behind(self._bot.app))[0])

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
    elif isinstance(error, NETWORK_ERRORS):
        log.warning("A card could not be updated yet: %s", for_log(error))
    else:
        log.error("Upkeep failed", exc_info=error)
