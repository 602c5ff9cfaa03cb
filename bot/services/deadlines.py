"""Stored deadlines: what falls due, and giving back the time that the bot was away."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.domain import match as rules
from bot.domain.match import TEAM, Stale
from bot.services import matches, nights, team
from bot.services.app import App
from bot.store import matches as stored
from bot.store import nights as stored_nights
from bot.store import process

log = logging.getLogger(__name__)

POLL_SECONDS = 15
"""A check comes within this of any interaction. No deadline is set nearer than this."""
_LONGEST_PAUSE = 120
"""While a clock runs. It bounds how much more than the true downtime a crash gives back."""
_DOZE_SECONDS = 3600
_OUTAGE_SECONDS = _LONGEST_PAUSE + 2 * POLL_SECONDS


async def check_in(app: App, *, was_away: bool) -> None:
    """Downtime costs nobody clock time: every deadline moves on by its length."""
    async with app.db.transaction() as db:
        gap = await process.check_in(db, app.now())
        if gap and (was_away or gap > _OUTAGE_SECONDS):
            await process.postpone(db, gap, redraw=gap > 2 * POLL_SECONDS)


async def settle(app: App) -> dict[str, Callable[[], Awaitable[None]]]:
    """Ends the matches that are out of time, and returns by name the due work that may wait on a search."""
    app.pastes.sweep(app.now())
    app.workers.sweep(app.now())
    async with app.db.read() as db:
        due, nights_due = await stored.due(db, app.now()), await stored_nights.due(db, app.now())
    for match_id in (match_id for match_id, is_poll in due if not is_poll):
        await _guarded(_expire, app, match_id)
    polls = {
        f"poll {match_id}": partial(_guarded, _expire, app, match_id) for match_id, is_poll in due if is_poll
    }
    return polls | {
        f"round {night_id}": partial(_guarded, nights.advance, app, night_id) for night_id in nights_due
    }


async def seconds_to_next(app: App) -> float:
    """How long the loop may sleep if nobody does anything."""
    async with app.db.transaction() as db:
        deadline = await process.next_deadline(db)
        undelivered = await stored.to_redraw(db) or await stored_nights.behind(db)
        if deadline is None:
            await process.doze(db)
    if deadline is None:
        return POLL_SECONDS if undelivered else _LONGEST_PAUSE if app.pastes else _DOZE_SECONDS
    left = deadline - app.now()
    if left < -1:
        return 5.0  # it has failed or is being worked on, and is not worth a look every second
    return max(
        1.0, min(left, POLL_SECONDS if undelivered else max(POLL_SECONDS, min(left / 4, _LONGEST_PAUSE)))
    )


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
    if match.deadline is None or match.deadline > app.now():
        return
    if TEAM in match.players:
        await team.close_poll(app, match)
    else:
        await matches.commit(app, rules.expire(match), redraw=True)
