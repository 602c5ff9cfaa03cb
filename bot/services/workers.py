"""Where computing happens, so that the event loop is always free to answer.

Quick work goes to a thread. Searches, pairing and large judge inputs would hold the interpreter's
lock, so each kind has a process of its own, started on first use and ended when long unused.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Literal, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bot.domain.match import Refusal
from bot.services.worker import Worker
from solver import games
from solver.text import _

T = TypeVar("T")
A = TypeVarTuple("A")
Lane = Literal["search", "judge", "pairing"]
_LANES: tuple[Lane, ...] = ("search", "judge", "pairing")

MAX_WAITING = 3
"""Heavy requests that one user may have under way."""
_IDLE_SECONDS = 10 * 60


class Workers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(2, "nimbot-quick")
        self._lanes = {lane: (ThreadPoolExecutor(1, f"nimbot-{lane}"), Worker()) for lane in _LANES}
        self._used: set[Lane] = set()
        self._swept_at = 0.0
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[int] = Counter()

    async def quick(self, function: Callable[[*A], T], *args: *A) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, function, *args)

    async def think(self, game: str, function: Callable[[*A], T], *args: *A) -> T:
        """Runs something that solves positions of `game`."""
        ruleset = games.get(game)
        if ruleset.theory.cost(ruleset.notation.parse_position(ruleset.notation.example)):
            return await self.apart("search", function, *args)
        return await self.quick(function, *args)

    async def apart(self, lane: Lane, function: Callable[[*A], T], *args: *A) -> T:
        thread, worker = self._lanes[lane]
        self._used.add(lane)
        result: T = await asyncio.get_running_loop().run_in_executor(thread, worker.call, function, *args)
        if lane == "pairing":
            thread.submit(worker.rest)  # it is needed once a round, and its library is large
        return result

    @asynccontextmanager
    async def turn_of(self, user: int) -> AsyncIterator[None]:
        """One heavy request at a time for each user, so nobody waits behind more than one of theirs."""
        if self._waiting[user] >= MAX_WAITING:
            raise Refusal(_("Your earlier requests are still being worked on. Try again in a few seconds."))
        self._waiting[user] += 1
        try:
            async with self._turns.setdefault(user, asyncio.Lock()):
                yield
        finally:
            self._waiting -= Counter([user])

    def sweep(self, now: float) -> None:
        if now - self._swept_at >= _IDLE_SECONDS:
            for lane, (thread, worker) in self._lanes.items():
                if lane not in self._used:
                    thread.submit(worker.rest)
            self._swept_at, self._used = now, set()

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        for thread, worker in self._lanes.values():
            worker.close()
            thread.shutdown(cancel_futures=True)
            worker.rest()
