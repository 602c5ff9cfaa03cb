"""The record of which cards are posted where, and what has still to be shown."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.domain.match import Match
from bot.domain.night import Notice
from bot.services.app import App
from bot.store import matches, nights, process
from bot.store.process import Drawn


def as_shown(app: App, match: Match) -> Match:
    """A night game's clock starts when its card is shown, so the card carries a deadline not yet stored."""
    waiting = match.night and not (match.night.paused or match.finished) and match.deadline is None
    return replace(match, deadline=app.now() + match.time_to_move) if waiting else match


async def posted(app: App, match: Match, message_id: int) -> Match:
    """Records where `match` is shown, and starts its clock if that was waiting."""
    async with app.db.transaction() as db:
        await matches.set_message(db, match, message_id)
        await matches.start_clock(db, match, app.now() + match.time_to_move)
    return replace(match, message_id=message_id)


async def set_behind(app: App, match: Match) -> None:
    async with app.db.transaction() as db:
        await matches.set_redraw(db, match)


async def behind(app: App) -> tuple[list[int], list[int]]:
    """The matches and the nights that have something to show."""
    async with app.db.read() as db:
        return await matches.to_redraw(db), await nights.behind(db)


async def lobby_posted(app: App, night_id: int, message_id: int) -> None:
    async with app.db.transaction() as db:
        await nights.set_message(db, night_id, message_id)


@asynccontextmanager
async def drawing(app: App, table: Drawn, row_id: int) -> AsyncIterator[bool]:
    """Says whether the row's card is behind. It counts as drawn only if the block ends well."""
    async with app.db.transaction() as db:
        is_behind = await process.begin_drawing(db, table, row_id)
    yield is_behind
    if is_behind:
        async with app.db.transaction() as db:
            await process.end_drawing(db, table, row_id)


async def next_notice(app: App, night_id: int) -> Notice | None:
    async with app.db.read() as db:
        return await nights.next_notice(db, night_id)


async def drop_notices(app: App, night_id: int, through: int | None = None) -> None:
    async with app.db.transaction() as db:
        await nights.drop_notices(db, night_id, through)
