"""simcord's simulated Discord, with a clock that does not depend on the machine's speed.

The demo and the tests both run on it. It overrides private names, which is why simcord is pinned exactly.
"""

from collections.abc import Awaitable
from typing import Any

import simcord

_SETTLE_SECONDS = 240
"""Only a bot that hangs comes near this."""


class Simulator(simcord.Env):
    def __init__(self, bot: Any) -> None:
        super().__init__(bot, settle_timeout=_SETTLE_SECONDS)

    async def as_the_bot(self, work: Awaitable[None]) -> None:
        """Only the bot's own tasks see the simulated clock. Any other would mix it with the machine's."""
        with self._bot_scope():
            await work

    async def close_bot(self) -> None:
        await self.as_the_bot(self.bot.close())

    def _schedule_timer(self, *_timer: Any) -> None:
        """Only `advance_time` fires a timer. simcord would also move its clock whenever one ran out in real time."""

    async def _settle_internal(self, **options: Any) -> None:
        """simcord gives a bot five real seconds to start, whatever its `settle_timeout`."""
        options["timeout"] = None
        await super()._settle_internal(**options)
