"""The interactions under way: how many there are, and which of them a deadline has to wait for."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.core.players import Person


@dataclass(eq=False)
class Arrival:
    channel_id: int
    user: Person
    at: float
    """By `Clock.elapsed`."""
    may_be_a_move: bool = True


class Traffic:
    def __init__(self) -> None:
        self.closing = False
        self._under_way: set[Arrival] = set()

    def __len__(self) -> int:
        return len(self._under_way)

    @contextmanager
    def handling(self, arrival: Arrival) -> Iterator[None]:
        self._under_way.add(arrival)
        try:
            yield
        finally:
            self._under_way.remove(arrival)

    def arrived_by(self, moment: float, channel_id: int) -> set[Person]:
        """Those whose press came in time, and has yet to be dealt with."""
        return {
            arrival.user
            for arrival in self._under_way
            if arrival.channel_id == channel_id and arrival.at <= moment and arrival.may_be_a_move
        }

    async def drain(self, seconds: float) -> None:
        """Refuses new interactions and lets those under way finish."""
        self.closing = True
        for _wait in range(round(seconds * 20)):
            if not self._under_way:
                return
            await asyncio.sleep(0.05)
