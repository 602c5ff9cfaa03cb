"""The one loop. Each beat keeps the clock running; now and then it looks for what is due or undelivered."""

import math
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from discord.ext import tasks

from bot.core import deadlines
from bot.core.application import App
from bot.core.deadlines import Deadlines
from bot.core.delivery import Deliverer
from bot.core.errors import StorageError
from bot.core.jobs import RETRY_SECONDS, Jobs, Work
from bot.core.traffic import Traffic

_BEAT_SECONDS = 1.0
_NEAR_SECONDS = 600
"""While a deadline is this near, every beat is short, so that even a brief freeze is noticed."""
_CHECK_IN_SECONDS, _QUIET_SECONDS = 10, 120
"""The time between looks with such a deadline, and without. A crash gives back at most that much extra."""
_CHORE_SECONDS = 15
_DRIFT_IGNORED, _DRIFT_NOT_REDRAWN = 0.5, 10


class Upkeep:
    def __init__(
        self,
        app: App,
        traffic: Traffic,
        deliverer: Deliverer,
        kinds: Sequence[Deadlines],
        chores: Sequence[Work],
    ) -> None:
        self._app, self._traffic, self._courier, self._kinds, self._chores = (
            app,
            traffic,
            deliverer,
            kinds,
            chores,
        )
        self._jobs = Jobs()
        self._timer: tasks.Loop[Any] | None = None
        self._online = self._storage_failed = self._stopped = self._quiet = False
        self._next_look = self._next_check_in = self._next_chores = -math.inf
        self._unshown_drift = 0.0
        self._had_outage = True  # the last run may have refused a move as it stopped

    async def prepare(self) -> None:
        await deadlines.take_up_the_clock(self._app)
        await self._check_in()

    def set_online(self, online: bool) -> None:
        """While the gateway is down nobody can press anything, so the clock stands still."""
        self._online = online
        self._beat()
        self.look_now()

    def storage_failed(self) -> None:
        """Moves are being refused, so the clock stands still until a write succeeds."""
        self._storage_failed = self._had_outage = True
        self._app.clock.stop()

    def look_now(self) -> None:
        """For after anything that may have set a deadline or changed a card."""
        self._jobs.start("look", self._look)

    def stop_the_clock(self) -> None:
        self._stopped = True
        self._app.clock.stop()
        if self._timer:
            self._timer.cancel()

    async def stop(self) -> None:
        self.stop_the_clock()
        await self._jobs.stop()
        await self._courier.stop()
        await deadlines.check_in(self._app, self._kinds, 0, redraw=False)

    @property
    def _is_able(self) -> bool:
        return self._online and not (self._storage_failed or self._stopped)

    def _beat(self) -> None:
        if self._stopped:
            return
        until_look = self._next_look - time.monotonic()
        pause = max(_BEAT_SECONDS, until_look) if self._quiet else _BEAT_SECONDS
        if self._is_able:
            self._app.clock.run_for(pause)
        else:
            self._app.clock.stop()
        if until_look <= 0 or (self._is_able and abs(self._app.clock.drift()) > _DRIFT_IGNORED):
            self.look_now()
        self._beat_after(pause)

    def _beat_after(self, seconds: float) -> None:
        """A new loop each time: one that went on would follow the system clock through its steps."""

        async def tick() -> None:
            if timer.current_loop:
                self._beat()

        if self._timer:
            self._timer.cancel()
        timer = self._timer = tasks.loop(seconds=seconds, count=2)(tick)
        timer.start()

    async def _check_in(self) -> None:
        drift = self._app.clock.drift()
        shift = drift if abs(drift) > _DRIFT_IGNORED else 0
        redraw = self._online and not self._stopped and abs(self._unshown_drift + shift) > _DRIFT_NOT_REDRAWN
        if shift or redraw or self._storage_failed or time.monotonic() >= self._next_check_in:
            await deadlines.check_in(self._app, self._kinds, shift, redraw=redraw)
            self._unshown_drift = 0 if redraw else self._unshown_drift + shift
            self._next_check_in, self._storage_failed = time.monotonic() + _CHECK_IN_SECONDS, False
        if self._is_able and (redraw or self._had_outage):
            await deadlines.recover(self._app, self._kinds)
            self._had_outage = False

    async def _look(self) -> None:
        try:
            await self._check_in()
            seconds_left = await self._settle_what_is_due()
        except StorageError:
            self.storage_failed()
            self._next_look = time.monotonic() + RETRY_SECONDS
            raise
        was_quiet = self._quiet
        self._quiet = (
            seconds_left > _NEAR_SECONDS + _QUIET_SECONDS and self._is_able and self._courier.is_idle
        )
        pause = _QUIET_SECONDS if self._quiet else min(seconds_left, _CHECK_IN_SECONDS)
        pause = min(pause, self._courier.seconds_to_next_try())
        self._next_look = time.monotonic() + max(pause, _BEAT_SECONDS / 2)
        if was_quiet and not self._quiet:
            self._beat()
        if self._online:
            self._courier.deliver()
            self._do_chores()

    async def _settle_what_is_due(self) -> float:
        """Gives the seconds to the earliest deadline."""
        app = self._app
        earliest = await deadlines.earliest(app.db, self._kinds)
        if earliest is None or earliest > app.clock.now() or not self._is_able:
            return math.inf if earliest is None else earliest - app.clock.now()
        async with app.db.read() as db:
            now, elapsed = app.clock.now(), app.clock.elapsed()
            for kind in self._kinds:
                for due in await kind.due(db, now):
                    in_time = self._traffic.arrived_by(elapsed - (now - due.deadline), due.channel_id)
                    name = kind.table, due.row_id
                    if not (any(map(due.awaits, in_time)) or self._jobs.is_running(name)):
                        self._jobs.start(name, partial(self._settle, kind, due.row_id))
        return earliest - now

    async def _settle(self, kind: Deadlines, row_id: int) -> None:
        await kind.settle(self._app, row_id)
        self.look_now()

    def _do_chores(self) -> None:
        if time.monotonic() >= self._next_chores:
            self._next_chores = time.monotonic() + _CHORE_SECONDS
            self._app.workers.end_idle_processes(time.monotonic())
            for chore in self._chores:
                self._jobs.start(chore, chore)
