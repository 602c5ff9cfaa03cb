"""Stored deadlines: what falls due, and giving back the time that the bot was away."""

import logging
from collections.abc import Awaitable, Callable

from bot.domain import match as rules
from bot.domain.match import Stale
from bot.services import matches
from bot.services.app import App
from bot.store import matches as stored
from bot.store import process

log = logging.getLogger(__name__)

POLL_SECONDS = 15
"""The longest pause between checks. No deadline is set nearer than this."""
_OUTAGE_SECONDS = 4 * POLL_SECONDS


async def check_in(app: App, *, was_away: bool) -> None:
    """Downtime costs nobody clock time: every deadline moves on by its length."""
    async with app.db.transaction() as db:
        gap = await process.check_in(db, app.now())
        if gap and (was_away or gap > _OUTAGE_SECONDS):
            await process.postpone(db, gap, redraw=gap > 2 * POLL_SECONDS)


async def settle(app: App) -> None:
    app.pastes.sweep(app.now())
    app.workers.sweep(app.now())
    async with app.db.read() as db:
        due = await stored.due(db, app.now())
    for match_id in due:
        await _guarded(_expire, app, match_id)


async def seconds_to_next(app: App) -> float:
    async with app.db.read() as db:
        deadline = await process.next_deadline(db)
    if deadline is None:
        return POLL_SECONDS
    # What is overdue has just failed, and is not worth retrying every second.
    return min(POLL_SECONDS, max(1.0, deadline - app.now())) if deadline > app.now() - 5 else 5.0


async def _guarded(step: Callable[[App, int], Awaitable[None]], app: App, row_id: int) -> None:
    """One failing deadline must not stop the others."""
    try:
        await step(app, row_id)
    except Stale:
        pass  # a move arrived just in time
    except Exception:
        log.exception("The deadline of row %s failed in %s; it will be tried again", row_id, step.__name__)


async def _expire(app: App, match_id: int) -> None:
    match = await matches.load(app, match_id)
    if match.deadline is not None and match.deadline <= app.now():
        await matches.commit(app, rules.expire(match), redraw=True)
