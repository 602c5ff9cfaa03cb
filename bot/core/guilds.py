"""What every feature may need to know of a server: its settings, its season and its members' names."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass

from bot.core.application import App
from bot.core.database import Session
from bot.core.players import Person, Place


@dataclass(frozen=True)
class Settings:
    language: str | None = None
    """None follows the server's language in Discord."""
    timezone: str = "UTC"


@dataclass(frozen=True)
class SettingsListener:
    changed: Callable[[App, Session, int, Settings], Awaitable[None]]
    """Is called with the server's id, in the transaction that stores the new settings."""


async def settings(db: Session, guild_id: int | None) -> Settings:
    row = await db.one("SELECT language, timezone FROM guilds WHERE id = ?", [guild_id])
    return Settings(*row) if row else Settings()


async def shared_language(app: App, place: Place) -> str:
    async with app.db.read() as db:
        return (await settings(db, place.guild_id)).language or place.language


async def save_settings(db: Session, guild_id: int, chosen: Settings) -> None:
    await ensure(db, guild_id)
    await db.run(
        "UPDATE guilds SET language = ?, timezone = ? WHERE id = ?",
        [chosen.language, chosen.timezone, guild_id],
    )


async def season(db: Session, guild_id: int | None) -> int:
    return int(await db.value("SELECT season FROM guilds WHERE id = ?", [guild_id]) or 1)


async def next_season(db: Session, guild_id: int, current: int) -> bool:
    """False if `current` is no longer the current season."""
    await ensure(db, guild_id)
    return bool(
        await db.run("UPDATE guilds SET season = season + 1 WHERE id = ? AND season = ?", [guild_id, current])
    )


async def note_name(db: Session, guild_id: int, person: Person, name: str) -> None:
    await db.run("INSERT OR REPLACE INTO names VALUES (?, ?, ?)", [guild_id, person, name])


async def name_of(db: Session, guild_id: int, person: Person) -> str:
    return (
        await db.value("SELECT name FROM names WHERE guild_id = ? AND user_id = ?", [guild_id, person]) or ""
    )


async def names(db: Session, guild_id: int) -> dict[Person, str]:
    rows = await db.all("SELECT user_id, name FROM names WHERE guild_id = ?", [guild_id])
    return {Person(user_id): name for user_id, name in rows}


async def ensure(db: Session, guild_id: int) -> None:
    await db.run("INSERT OR IGNORE INTO guilds (id) VALUES (?)", [guild_id])


async def mark_present(db: Session, guild_id: int) -> None:
    await ensure(db, guild_id)
    await db.run("UPDATE guilds SET removed = NULL WHERE id = ?", [guild_id])


async def mark_removed(db: Session, guild_id: int, now: float) -> None:
    await ensure(db, guild_id)
    await db.run("UPDATE guilds SET removed = ? WHERE id = ? AND removed IS NULL", [now, guild_id])


async def mark_membership(db: Session, present: Collection[int], now: float) -> None:
    """Catches up with the servers that were joined or left while the bot was down."""
    recorded = {row[0] for row in await db.all("SELECT id FROM guilds WHERE removed IS NULL")}
    for guild_id in set(present) - recorded:
        await mark_present(db, guild_id)
    for guild_id in recorded.difference(present):
        await mark_removed(db, guild_id, now)


async def removed_before(db: Session, moment: float) -> list[int]:
    return [row[0] for row in await db.all("SELECT id FROM guilds WHERE removed <= ?", [moment])]


async def with_own_commands(db: Session) -> int | None:
    """The server in which the commands were last registered, unless that was done globally."""
    guild_id: int | None = await db.value("SELECT synced_guild FROM process")
    return guild_id


async def set_with_own_commands(db: Session, guild_id: int | None) -> None:
    await db.run("UPDATE process SET synced_guild = ?", [guild_id])
