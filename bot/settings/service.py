"""Changing a server's settings, and telling the features whose cards depend on them."""

from dataclasses import replace

from bot.core import guilds
from bot.core.application import App
from bot.core.guilds import Settings, SettingsListener
from bot.settings.model import checked_zone

AS_IN_DISCORD = "auto"


async def current(app: App, guild_id: int) -> Settings:
    async with app.db.read() as db:
        return await guilds.settings(db, guild_id)


async def change(app: App, guild_id: int, language: str | None, timezone: str | None) -> Settings:
    zone = timezone and await app.workers.in_thread(checked_zone, timezone, app.wall_time())
    async with app.db.transaction() as db:
        chosen = await guilds.settings(db, guild_id)
        if language:
            chosen = replace(chosen, language=None if language == AS_IN_DISCORD else language)
        chosen = replace(chosen, timezone=zone or chosen.timezone)
        await guilds.save_settings(db, guild_id, chosen)
        for listener in app.provided(SettingsListener):
            await listener.changed(app, db, guild_id, chosen)
    return chosen
