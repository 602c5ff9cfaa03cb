"""What every use case needs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from bot.services.pastes import Pastes
from bot.services.workers import Workers
from bot.store.database import Database


@dataclass
class App:
    db: Database
    now: Callable[[], float]
    """The one clock, in Unix seconds."""
    rng: Random = field(default_factory=Random)
    workers: Workers = field(default_factory=Workers)
    pastes: Pastes = field(default_factory=Pastes)

    def seed(self) -> int:
        return self.rng.getrandbits(48)

    async def close(self) -> None:
        await self.db.close()
        self.workers.close()
