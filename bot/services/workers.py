"""Where computing happens, so that the event loop is always free to answer.

Quick work goes to a thread. Searches and large judge inputs would hold the interpreter's lock for
seconds, so each kind has a process of its own, started on first use.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Literal, TypeVar, TypeVarTuple

from bot.domain.match import Refusal
from solver import games
from solver.text import _

T = TypeVar("T")
A = TypeVarTuple("A")
Lane = Literal["search", "judge"]

MAX_WAITING = 3
"""Heavy requests that one user may have under way."""


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0
    rest: float = 0.0


class Workers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(2, "nimbot-quick")
        self._pools: dict[Lane, ProcessPoolExecutor] = {}
        self._queues: dict[int, _Queue] = {}

    async def quick(self, function: Callable[[*A], T], *args: *A) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, function, *args)

    async def think(self, game: str, function: Callable[[*A], T], *args: *A) -> T:
        """Runs something that solves positions of `game`."""
        if games.get(game).searches:
            return await self.apart("search", function, *args)
        return await self.quick(function, *args)

    async def apart(self, lane: Lane, function: Callable[[*A], T], *args: *A) -> T:
        try:
            return await self._submit(lane, function, *args)
        except BrokenProcessPool:
            return await self._submit(lane, function, *args)

    async def _submit(self, lane: Lane, function: Callable[[*A], T], *args: *A) -> T:
        if lane not in self._pools:
            self._pools[lane] = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)
        pool = self._pools[lane]
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, function, *args)
        except BrokenProcessPool:
            if self._pools.get(lane) is pool:
                del self._pools[lane]
            raise

    @asynccontextmanager
    async def turn_of(self, user: int) -> AsyncIterator[None]:
        """One heavy request at a time for each user.

        A request that queued behind the same user's waits again as long as that one took, so
        one person never has more than half of a worker's time.
        """
        queue = self._queues.setdefault(user, _Queue())
        if queue.length >= MAX_WAITING:
            raise Refusal(_("Your earlier requests are still being worked on. Try again in a few seconds."))
        queue.length += 1
        try:
            async with queue.lock:
                await asyncio.sleep(queue.rest)
                started = time.perf_counter()
                try:
                    yield
                finally:
                    queue.rest = time.perf_counter() - started
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[user]

    def close(self) -> None:
        for executor in (self._threads, *self._pools.values()):
            executor.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker leaves signals to the bot, yields the processor to it, and dies with it."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    with suppress(AttributeError, OSError):
        os.nice(5)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
