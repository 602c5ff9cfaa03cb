"""Erasing a user or a server. A new table with a user or server id must be added here."""

from collections.abc import Collection

from bot.domain.match import BOT
from bot.store import guilds
from bot.store.database import Session

_OWN = ("lessons", "attempts", "names", "pings")
_SHARED = {
    "matches": ("first", "second", "host"),
    "nights": ("host",),
    "entrants": ("user_id",),
    "results": ("user_id", "opponent"),
    "votes": ("user_id",),
}
# Matches go first, since they refer to nights; what hangs from a row goes with it.
_OF_A_GUILD = ("matches", "nights", "puzzles", "names", "pings")


async def open_nights_of(db: Session, user: int) -> list[int]:
    rows = await db.all(
        "SELECT id FROM nights JOIN entrants ON night_id = id WHERE phase <> 'done' AND user_id = ?", [user]
    )
    return [row[0] for row in rows]


async def erase_user(db: Session, user: int) -> None:
    """What is theirs alone is deleted. In what they share with others, a nameless id takes their place."""
    for table in _OWN:
        await db.run(f"DELETE FROM {table} WHERE user_id = ?", [user])
    await db.run("DELETE FROM matches WHERE ? IN (first, second) AND ? IN (first, second)", [user, BOT])
    await db.run("UPDATE process SET stand_in = stand_in - 1")
    for table, columns in _SHARED.items():
        for column in columns:
            await db.run(
                f"UPDATE {table} SET {column} = (SELECT stand_in FROM process) WHERE {column} = ?", [user]
            )


async def known_guilds(db: Session) -> set[int]:
    each = " UNION ".join(f"SELECT guild_id FROM {table}" for table in _OF_A_GUILD)
    return {row[0] for row in await db.all(f"SELECT id FROM guilds UNION {each}") if row[0]}


async def mark_removed(db: Session, guild_id: int, now: float) -> None:
    await guilds.ensure(db, guild_id)
    await db.run("UPDATE guilds SET removed = ? WHERE id = ? AND removed IS NULL", [now, guild_id])


async def mark_present(db: Session, guild_ids: Collection[int]) -> None:
    for row in await db.all("SELECT id FROM guilds WHERE removed IS NOT NULL"):
        if row[0] in guild_ids:
            await db.run("UPDATE guilds SET removed = NULL WHERE id = ?", [row[0]])


async def removed_before(db: Session, moment: float) -> list[int]:
    return [row[0] for row in await db.all("SELECT id FROM guilds WHERE removed <= ?", [moment])]


async def erase_guild(db: Session, guild_id: int) -> None:
    for table in _OF_A_GUILD:
        await db.run(f"DELETE FROM {table} WHERE guild_id = ?", [guild_id])
    await db.run("DELETE FROM guilds WHERE id = ?", [guild_id])
