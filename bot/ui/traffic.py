"""Keeps count of the interactions under way, and in order those that touch one card."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary


class Traffic:
    def __init__(self) -> None:
        self.count = 0
        self.closing = False
        self._locks: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()

    @contextmanager
    def running(self) -> Iterator[None]:
        self.count += 1
        try:
            yield
        finally:
            self.count -= 1

    def lock(self, kind: str, row_id: int) -> asyncio.Lock:
        """Held from reading a row to showing it, so that edits reach Discord in the order of commits.

        The stored version, not this lock, is what keeps a move from being played twice.
        """
        return self._locks.setdefault((kind, row_id), asyncio.Lock())

    async def drain(self, seconds: float) -> None:
        """Refuses new interactions and lets those under way finish."""
        self.closing = True
        for _wait in range(round(seconds * 20)):
            if not self.count:
                return
            await asyncio.sleep(0.05)
