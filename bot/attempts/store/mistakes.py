"""Positions that someone got wrong, each with the time at which it returns."""

from bot.attempts.model.attempt import gap_after
from bot.attempts.model.tasks import Task
from bot.core.database import Session
from bot.core.players import Person

TABLE = "mistakes"
MAX_KEPT = 200


def note_mistake(db: Session, person: Person, guild_id: int | None, task: Task, now: float) -> None:
    """One that is on record already keeps its turn. Past the limit, the oldest is forgotten."""
    db.queue(
        """INSERT OR IGNORE INTO mistakes (user_id, guild_id, game, position, times_missed, due)
           VALUES (?, ?, ?, ?, 1, ?)""",
        [person, guild_id, task.game, task.position, now + gap_after(1)],
    )
    db.queue(
        """DELETE FROM mistakes WHERE id IN
           (SELECT id FROM mistakes WHERE user_id = ? ORDER BY +id DESC LIMIT -1 OFFSET ?)""",
        [person, MAX_KEPT],
    )


async def missed_again(db: Session, mistake_id: int, now: float) -> None:
    times = 1 + (await db.value("SELECT times_missed FROM mistakes WHERE id = ?", [mistake_id]) or 0)
    await db.run(
        "UPDATE mistakes SET times_missed = ?, due = ? WHERE id = ?",
        [times, now + gap_after(times), mistake_id],
    )


async def put_right(db: Session, mistake_id: int) -> None:
    await db.run("DELETE FROM mistakes WHERE id = ?", [mistake_id])


async def due_date(db: Session, mistake_id: int) -> float | None:
    when: float | None = await db.value("SELECT due FROM mistakes WHERE id = ?", [mistake_id])
    return when


async def due(db: Session, person: Person, game: str | None, now: float) -> list[tuple[int, Task]]:
    rows = await db.all(
        """SELECT id, game, position FROM mistakes WHERE user_id = ? AND due <= ? AND game = coalesce(?, game)
           ORDER BY due""",
        [person, now, game],
    )
    return [(row[0], Task(row[1], row[2])) for row in rows]


async def counts(db: Session, person: Person, now: float) -> tuple[int, int]:
    """Those that are due, and all."""
    row = await db.one("SELECT total(due <= ?), count(*) FROM mistakes WHERE user_id = ?", [now, person])
    return (int(row[0]), row[1]) if row else (0, 0)
