"""Forgetting a user on request, and a server some time after the bot has left it."""

from collections.abc import Collection

from bot.core import erasure, guilds
from bot.core.application import App
from bot.core.players import Person

GRACE_DAYS = 7
"""How long a server's data is kept after the bot is removed, in case that was a slip."""


async def forget(app: App, person: Person) -> None:
    async with app.db.transaction() as db:
        await erasure.erase_person(app, db, person)
    await app.db.scrub()


async def erase_left_guilds(app: App, present: Collection[int]) -> None:
    async with app.db.read() as db:
        due = set(await guilds.removed_before(db, app.wall_time() - GRACE_DAYS * 86400)).difference(present)
    for guild_id in due:
        async with app.db.transaction() as db:
            await erasure.erase_guild(app, db, guild_id)
        await app.db.scrub()
