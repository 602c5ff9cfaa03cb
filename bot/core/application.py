"""What every use case needs."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.core.clock import Clock
from bot.core.database import Database
from bot.core.workers import Workers

T = TypeVar("T")


@dataclass
class App:
    db: Database
    wall_time: Callable[[], float]
    """Unix seconds, for the calendar. Deadlines use `clock`."""
    clock: Clock
    records: Sequence[object] = ()
    """What the features provide to those below them, which cannot import them."""
    rng: Random = field(default_factory=Random)
    workers: Workers = field(default_factory=Workers)
    _memories: dict[type, Any] = field(default_factory=dict)
    _locks: WeakValueDictionary[Hashable, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def seed(self) -> int:
        return self.rng.getrandbits(48)

    def provided(self, kind: type[T]) -> list[T]:
        return [record for record in self.records if isinstance(record, kind)]

    def memory(self, kind: type[T]) -> T:
        """The one instance of a class that keeps something until the process ends."""
        if kind not in self._memories:
            self._memories[kind] = kind()
        kept: T = self._memories[kind]
        return kept

    def lock(self, *key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def close(self) -> None:
        await self.db.close()
        self.workers.close()
