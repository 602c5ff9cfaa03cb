"""Recording what a match's card shows, which is what starts its clock."""

from dataclasses import replace

from bot.core import redraws
from bot.core.application import App
from bot.core.database import Outlives, Session
from bot.matches import store
from bot.matches.model import timer
from bot.matches.model.match import Match
from bot.matches.model.timer import Paused
from bot.matches.service.playing import load_match, read_match


def as_shown(app: App, match: Match) -> Match:
    """A card's countdown is drawn before its clock starts, and so is never later than the true deadline."""
    return replace(match, timer=timer.shown(match.timer, app.clock.now()))


async def on_card(app: App, match: Match) -> Match:
    """The match that this one's card now shows."""
    return await load_match(app, match.continued_in) if match.continued_in else match


async def _read_on_card(db: Session, match_id: int) -> Match:
    match = await read_match(db, match_id)
    return await read_match(db, match.continued_in) if match.continued_in else match


async def _record(app: App, db: Session, shown: Match, stored: Match) -> None:
    if (stored.id, stored.version) != (shown.id, shown.version):
        # The match has moved on, and what was shown may have landed on top of a newer card.
        store.set_timer(db, stored.id, timer.unshown(stored.timer, stored.clock, app.clock.now()))
        await store.flag_card(db, stored.id)
        return
    if not isinstance(shown.timer, Paused):
        store.set_timer(db, stored.id, timer.shown(stored.timer, app.clock.now()))
    redraws.end_drawing(db, store.TABLE, stored.id)


async def mark_posted(app: App, shown: Match, message_id: int) -> int | None:
    """Gives the message that was the match's card until now."""
    async with app.db.transaction() as db:
        stored = await _read_on_card(db, shown.id)
        await store.set_message(db, stored.id, message_id)
        await _record(app, db, shown, stored)
    return None if stored.message_id == message_id else stored.message_id


async def mark_edited(app: App, shown: Match) -> None:
    """Should this be lost, the card is only drawn again."""
    async with app.db.transaction(Outlives.A_CRASH) as db:
        await _record(app, db, shown, await _read_on_card(db, shown.id))


async def mark_unshown(app: App, match: Match) -> None:
    async with app.db.transaction() as db:
        stored = await _read_on_card(db, match.id)
        store.set_timer(db, stored.id, timer.unshown(stored.timer, stored.clock, app.clock.now()))
        await store.flag_card(db, stored.id)


async def give_up_showing(app: App, match: Match) -> None:
    async with app.db.transaction() as db:
        stored = await _read_on_card(db, match.id)
        store.set_timer(db, stored.id, timer.hidden(stored.timer, app.clock.now()))
        redraws.end_drawing(db, store.TABLE, stored.id)


async def give_back(app: App, match: Match, seconds: float) -> None:
    async with app.db.transaction() as db:
        store.set_timer(db, match.id, timer.refunded((await read_match(db, match.id)).timer, seconds))


async def cards_to_redraw(app: App) -> list[tuple[int, int, int | None, bool]]:
    async with app.db.read() as db:
        return await store.to_redraw(db)


async def begin_drawing(app: App, match_id: int) -> Match | None:
    """The match, if its card needs a redraw."""
    async with app.db.transaction() as db:
        return (
            await read_match(db, match_id) if await redraws.begin_drawing(db, store.TABLE, match_id) else None
        )
