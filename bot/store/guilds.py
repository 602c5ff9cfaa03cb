"""A server's settings."""

from bot.domain.settings import Settings
from bot.store.database import Session


async def settings(db: Session, guild_id: int | None) -> Settings:
    row = await db.one("SELECT language, timezone FROM guilds WHERE id = ?", [guild_id])
    return Settings(*row) if row else Settings()


async def save(db: Session, guild_id: int, chosen: Settings) -> None:
    await db.run(
        """INSERT INTO guilds (id, language, timezone) VALUES (:id, :language, :timezone)
           ON CONFLICT (id) DO UPDATE SET language = :language, timezone = :timezone""",
        {"id": guild_id, **vars(chosen)},
    )
    await db.run("UPDATE matches SET redraw = 1 WHERE guild_id = ? AND status <> 'finished'", [guild_id])


async def season(db: Session, guild_id: int) -> int:
    row = await db.one("SELECT season FROM guilds WHERE id = ?", [guild_id])
    return int(row[0]) if row else 1


async def note_name(db: Session, guild_id: int, user: int, name: str) -> None:
    await db.run("INSERT OR REPLACE INTO names VALUES (?, ?, ?)", [guild_id, user, name])


async def ensure(db: Session, guild_id: int) -> None:
    """A server has no row until something about it needs keeping."""
    await db.run("INSERT OR IGNORE INTO guilds (id) VALUES (?)", [guild_id])
