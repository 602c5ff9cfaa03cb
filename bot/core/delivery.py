"""Bringing cards up to date when no interaction is waiting on them.

What is still to be shown is marked in the database, and each feature lists its own. Discord limits the
requests to a channel, so each channel has a line of its own, most urgent first, and holds up no other.
A card that an interaction's token still reaches skips the line, since that route has no such limit.
"""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import partial
from typing import NamedTuple

from bot.core import redraws
from bot.core.database import Database
from bot.core.errors import Unreachable
from bot.core.jobs import Jobs, Work, report
from bot.core.messenger import Messenger
from bot.core.network import NETWORK_ERRORS, is_rejection

_BARRED_SECONDS = 20
"""Discord bans a bot that sends too many requests which it must refuse."""
_BETWEEN_OLD_EDITS_SECONDS = 2.1
"""A channel's messages that are over an hour old take three edits in six seconds."""


class Urgency(IntEnum):
    ANNOUNCEMENT = auto()
    TURN = auto()
    """A player is waiting for it."""
    RETIREMENT = auto()
    """A card that a newer one has replaced."""
    TOUCH_UP = auto()


@dataclass(frozen=True)
class Delivery:
    name: Hashable
    channel_id: int
    message_id: int | None
    """None if it has yet to be posted."""
    urgency: Urgency
    send: Work
    """Draws and sends what is true by then, and takes the mark away. It may find nothing left to do."""
    rest_after: float = 0
    """Seconds, for a card that changes more often than it should be drawn."""


class Source(NamedTuple):
    find: Callable[[], Awaitable[list[Delivery]]]
    table: str | None


class Deliverer:
    def __init__(
        self,
        database: Database,
        messenger: Messenger,
        sources: Sequence[Source],
        after_delivery: Callable[[], None],
        when_unreachable: Callable[[int, Unreachable], Awaitable[None]],
    ) -> None:
        self._database, self._messenger, self._sources = database, messenger, sources
        self._after_delivery, self._when_unreachable = after_delivery, when_unreachable
        self._jobs = Jobs()
        self._lines: dict[int, list[Delivery]] = {}
        self._under_way: set[Hashable] = set()
        self.is_idle = True

    def deliver(self) -> None:
        self._jobs.start("sort", self._sort)

    def seconds_to_next_try(self) -> float:
        return self._jobs.shortest_rest()

    async def stop(self) -> None:
        await self._jobs.stop()

    async def _sort(self) -> None:
        tables = [source.table for source in self._sources if source.table]
        marked = {None, *await redraws.tables_with_marks(self._database, tables)}
        asked = [source for source in self._sources if source.table in marked]
        pending = [delivery for source in asked for delivery in await source.find()]
        for channel_id, message_id, retire in self._messenger.retirements():
            pending.append(
                Delivery(("retire", message_id), channel_id, message_id, Urgency.RETIREMENT, retire)
            )
        was_idle, self.is_idle, self._lines = self.is_idle, not pending, {}
        if was_idle and pending:
            self._after_delivery()  # so that the loop stays awake to try again
        for delivery in sorted(pending, key=lambda delivery: delivery.urgency):
            if delivery.name in self._under_way or self._jobs.is_resting(delivery.name):
                continue
            if self._messenger.has_token(delivery.message_id):
                self._jobs.start(delivery.name, partial(self._send, delivery))
            else:
                self._lines.setdefault(delivery.channel_id, []).append(delivery)
        for channel_id in self._lines:
            self._jobs.start(channel_id, partial(self._work_through, channel_id))

    async def _work_through(self, channel_id: int) -> None:
        while (line := self._lines.get(channel_id)) and not self._jobs.is_resting(channel_id):
            delivery = line.pop(0)
            if delivery.message_id and self._messenger.is_old(delivery.message_id):
                if self._jobs.is_resting(("old", channel_id)):
                    continue  # it is still marked, and is sorted into the line again
                await self._send(delivery)
                self._jobs.rest(("old", channel_id), _BETWEEN_OLD_EDITS_SECONDS)
            else:
                await self._send(delivery)

    async def _send(self, delivery: Delivery) -> None:
        if delivery.name in self._under_way or self._jobs.is_resting(delivery.name):
            return
        self._under_way.add(delivery.name)
        try:
            await delivery.send()
            if delivery.rest_after:
                self._jobs.rest(delivery.name, delivery.rest_after)
        except Exception as error:
            report(error)
            self._jobs.rest(delivery.name)
            if isinstance(error, Unreachable):
                self._jobs.rest(delivery.channel_id, _BARRED_SECONDS)
                await self._when_unreachable(delivery.channel_id, error)
            elif is_rejection(error):
                self._jobs.rest(delivery.name, _BARRED_SECONDS)
            elif isinstance(error, NETWORK_ERRORS):
                self._jobs.rest(delivery.channel_id)
        finally:
            self._under_way.remove(delivery.name)
            self._after_delivery()
