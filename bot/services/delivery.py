"""The record of which cards are posted where, and which are behind their rows."""

from dataclasses import replace

from bot.domain.match import Match
from bot.services.app import App
from bot.store import matches as stored


async def posted(app: App, match: Match, message_id: int) -> Match:
    async with app.db.transaction() as db:
        await stored.set_message(db, match.id, message_id)
    return replace(match, message_id=message_id)


async def set_behind(app: App, match: Match, behind: bool) -> None:
    async with app.db.transaction() as db:
        await stored.set_redraw(db, match, behind)


async def matches_behind(app: App) -> list[int]:
    async with app.db.read() as db:
        return await stored.to_redraw(db)
