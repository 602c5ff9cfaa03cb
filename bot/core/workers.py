"""Where computing happens, so that the event loop is always free to answer.

Work is sorted into lanes by how long it can take, so a short job never waits behind a long one.
Within a lane, users take turns: one user's pile of jobs delays anyone else by at most one of them.
"""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import ContextVar
from enum import Enum, auto
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bot.core.errors import Refusal
from bot.core.nursery import Nursery
from bot.core.players import BOT, Bot, Person
from bot.core.subprocesses import WorkerProcess
from solver.core.text import _

T = TypeVar("T")
A = TypeVarTuple("A")

requester: ContextVar[Person | Bot] = ContextVar("requester", default=BOT)
"""Whom the running task works for."""

MAX_REQUESTS = 3
"""Heavy requests that one user may have under way."""
SHORT_COST = 1 << 20
"""The most steps, as the solver estimates them, of a job that counts as short."""
_IDLE_SECONDS = 10 * 60


class Lane(Enum):
    THREAD = auto()
    """Milliseconds: drawing, and games with a formula. The others have a process each."""
    SHORT = auto()
    """Up to about a second."""
    MATCH = auto()
    """The searches of a match's opening moves: a few seconds."""
    LONG = auto()
    PAIRING = auto()


_LARGE = (Lane.LONG, Lane.PAIRING)
"""Their processes grow large, and so each serves one call."""


class FairQueue:
    """A few places, handed to requesters in turn. Whoever has just had one goes to the back."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._waiting: dict[Person | Bot, deque[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        who, granted = requester.get(), asyncio.get_running_loop().create_future()
        self._waiting.setdefault(who, deque()).append(granted)
        self._hand_out()
        try:
            await granted
            yield
        finally:
            if granted.done() and not granted.cancelled():
                self._free += 1
                if who in self._waiting:
                    self._waiting[who] = self._waiting.pop(who)
                self._hand_out()

    def _hand_out(self) -> None:
        while self._free and self._waiting:
            who = next(iter(self._waiting))
            line = self._waiting.pop(who)
            granted = line.popleft()
            if line:
                self._waiting[who] = line
            if not granted.cancelled():
                self._free -= 1
                granted.set_result(None)


class Workers:
    def __init__(self) -> None:
        places = {lane: 2 if lane is Lane.THREAD else 1 for lane in Lane}
        self._queues = {lane: FairQueue(count) for lane, count in places.items()}
        self._threads = {
            lane: ThreadPoolExecutor(count, f"nimbot-{lane.name}") for lane, count in places.items()
        }
        nursery = Nursery()
        self._processes: dict[Lane, WorkerProcess] = {
            lane: WorkerProcess(nursery) for lane in Lane if lane is not Lane.THREAD
        }
        self._used: set[Lane] = set()
        self._swept_at = 0.0
        self._turns: WeakValueDictionary[Person, asyncio.Lock] = WeakValueDictionary()
        self._requests: Counter[Person] = Counter()

    async def in_thread(self, function: Callable[[*A], T], *args: *A) -> T:
        return await self.run(Lane.THREAD, function, *args)

    async def run(self, lane: Lane, function: Callable[[*A], T], *args: *A) -> T:
        """In a process, the function and its arguments travel pickled."""
        loop, thread, process = asyncio.get_running_loop(), self._threads[lane], self._processes.get(lane)
        async with self._queues[lane].place():
            if process is None:
                return await loop.run_in_executor(thread, function, *args)
            self._used.add(lane)
            try:
                result: T = await loop.run_in_executor(thread, process.call, function, *args)
                return result
            finally:
                if lane in _LARGE and not process.closed:
                    thread.submit(process.end)

    @asynccontextmanager
    async def turn_of(self, user: Person) -> AsyncIterator[None]:
        """One heavy request at a time for each user, which bounds the memory that they can hold."""
        if self._requests[user] >= MAX_REQUESTS:
            raise Refusal(_("Your earlier requests are still being worked on. Try again in a few seconds."))
        self._requests[user] += 1
        try:
            async with self._turns.setdefault(user, asyncio.Lock()):
                yield
        finally:
            self._requests -= Counter([user])

    def end_idle_processes(self, now: float) -> None:
        if abs(now - self._swept_at) >= _IDLE_SECONDS:
            for lane, process in self._processes.items():
                if lane not in self._used:
                    self._threads[lane].submit(process.end)
            self._swept_at, self._used = now, set()

    def close(self) -> None:
        for process in self._processes.values():
            process.close()
        for thread in self._threads.values():
            thread.shutdown(cancel_futures=True)
        for process in self._processes.values():
            process.end()
