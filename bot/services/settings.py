"""A server's settings, and where the commands are registered."""

from dataclasses import replace

from bot.domain.match import Place
from bot.domain.puzzles import moved_end
from bot.domain.settings import Settings, checked_zone
from bot.services.app import App
from bot.store import guilds, process, puzzles


async def get(app: App, guild_id: int | None) -> Settings:
    async with app.db.read() as db:
        return await guilds.settings(db, guild_id)


async def shared_language(app: App, place: Place) -> str:
    return (await get(app, place.guild_id)).language or place.language


async def change(app: App, guild_id: int, language: str | None, timezone: str | None) -> Settings:
    zone = timezone and await app.workers.quick(checked_zone, timezone)
    async with app.db.transaction() as db:
        chosen = await guilds.settings(db, guild_id)
        if language:
            chosen = replace(chosen, language=None if language == "auto" else language)
        chosen = replace(chosen, timezone=zone or chosen.timezone)
        await guilds.save(db, guild_id, chosen)
        if zone and (puzzle := await puzzles.running(db, guild_id, app.now())):
            await puzzles.set_end(db, puzzle.id, moved_end(puzzle, zone, app.now()))
    return chosen


async def synced_guild(app: App) -> int | None:
    async with app.db.read() as db:
        return await process.synced_guild(db)


async def set_synced_guild(app: App, guild_id: int | None) -> None:
    async with app.db.transaction() as db:
        await process.set_synced_guild(db, guild_id)
