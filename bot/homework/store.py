"""Homework as rows."""

from dataclasses import replace

from bot.attempts.model.tasks import packed, unpacked
from bot.core.database import Parameters, Session
from bot.core.deadlines import Due
from bot.core.players import Place
from bot.homework.model import Homework

TABLE = "homework"


async def _where(db: Session, condition: str, parameters: Parameters) -> list[Homework]:
    rows = await db.all(
        f"""SELECT homework.*, coalesce(guilds.language, homework.language) AS spoken
            FROM homework LEFT JOIN guilds ON guilds.id = guild_id WHERE {condition}""",
        parameters,
    )
    return [
        Homework(
            place=Place(row["guild_id"], row["channel_id"], row["spoken"]),
            tasks=unpacked(row["positions"]),
            **{name: row[name] for name in ("id", "name", "ends", "message_id")},
        )
        for row in rows
    ]


async def find(db: Session, homework_id: int) -> Homework | None:
    return next(iter(await _where(db, "homework.id = ?", [homework_id])), None)


async def open_in(db: Session, guild_id: int, now: float) -> list[Homework]:
    """The one that closes first comes first."""
    return await _where(db, "guild_id = ? AND ends > ? ORDER BY ends", [guild_id, now])


async def latest_in(db: Session, guild_id: int, count: int) -> list[Homework]:
    return await _where(db, "guild_id = ? ORDER BY homework.id DESC LIMIT ?", [guild_id, count])


async def insert(db: Session, homework: Homework) -> Homework:
    row = {
        "name": homework.name,
        "positions": packed(homework.tasks),
        "ends": homework.ends,
        "deadline": homework.ends,
    }
    return replace(homework, id=await db.insert(TABLE, row | vars(homework.place)))


async def set_end(db: Session, homework_id: int, ends: float) -> None:
    await db.run("UPDATE homework SET ends = ?1, deadline = ?1 WHERE id = ?2", [ends, homework_id])


async def mark_closed(db: Session, homework_id: int, look_again: float | None) -> None:
    await db.run(
        "UPDATE homework SET deadline = ?, redraw = message_id IS NOT NULL WHERE id = ?",
        [look_again, homework_id],
    )


async def set_message(db: Session, homework_id: int, place: Place, message_id: int) -> None:
    await db.run(
        "UPDATE homework SET channel_id = ?, message_id = ? WHERE id = ?",
        [place.channel_id, message_id, homework_id],
    )


async def flag_open(db: Session, guild_id: int) -> None:
    await db.run(
        "UPDATE homework SET redraw = 1 WHERE guild_id = ? AND +deadline IS NOT NULL AND message_id IS NOT NULL",
        [guild_id],
    )


async def due(db: Session, now: float) -> list[Due]:
    return [
        Due(*row)
        for row in await db.all("SELECT id, deadline, channel_id FROM homework WHERE deadline <= ?", [now])
    ]


async def to_redraw(db: Session) -> list[Homework]:
    return await _where(db, "redraw <> 0", [])
