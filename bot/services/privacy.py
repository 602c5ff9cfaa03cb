"""Forgetting a user on request, and a server some time after the bot has left it."""

from collections.abc import Collection

from bot.domain import match as rules
from bot.domain.night import Presence
from bot.domain.settings import GRACE_DAYS
from bot.services import nights, rounds
from bot.services.app import App
from bot.store import erasure, matches


async def forget(app: App, user: int) -> None:
    app.pastes.forget(user)
    async with app.db.transaction() as db:
        for night_id in await erasure.open_nights_of(db, user):
            await nights.withdraw(db, await rounds.night_of(db, night_id), user, Presence.LEFT, app.now())
        for match in await matches.open_anywhere(db, user):
            await rounds.store(db, rules.leave(match, user), app.now())
        await erasure.erase_user(db, user)
    await app.db.scrub()


async def left(app: App, guild_id: int) -> None:
    async with app.db.transaction() as db:
        await erasure.mark_removed(db, guild_id, app.now())


async def joined(app: App, guild_id: int) -> None:
    async with app.db.transaction() as db:
        await erasure.mark_present(db, [guild_id])


async def reconcile(app: App, present: Collection[int]) -> None:
    """Catches up with the servers that were joined or left while the bot was down."""
    async with app.db.transaction() as db:
        await erasure.mark_present(db, present)
        for guild_id in (await erasure.known_guilds(db)).difference(present):
            await erasure.mark_removed(db, guild_id, app.now())


async def erase_left_guilds(app: App, present: Collection[int]) -> None:
    async with app.db.read() as db:
        due = set(await erasure.removed_before(db, app.now() - GRACE_DAYS * 86400)).difference(present)
    for guild_id in due:
        async with app.db.transaction() as db:
            await erasure.erase_guild(db, guild_id)
        await app.db.scrub()
