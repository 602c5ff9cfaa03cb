"""What one run of the bot leaves for the next, and the deadlines and redraws of every table at once."""

from typing import Literal

from bot.store.database import Session

Drawn = Literal["matches", "nights"]
_TIMED = ("matches", "nights")


async def check_in(db: Session, now: float) -> float:
    """Records that the bot is up, and returns the seconds since it last did."""
    (row,) = await db.all("SELECT last_seen FROM process")
    await db.run("UPDATE process SET last_seen = ?", [now])
    return 0.0 if row[0] is None else max(0.0, now - float(row[0]))


async def postpone(db: Session, seconds: float, *, redraw: bool) -> None:
    for table in _TIMED:
        await db.run(
            f"UPDATE {table} SET deadline = deadline + ?, redraw = iif(?, 1, redraw) WHERE deadline IS NOT NULL",
            [seconds, redraw],
        )


async def next_deadline(db: Session) -> float | None:
    rows = [await db.all(f"SELECT min(deadline) FROM {table} WHERE deadline IS NOT NULL") for table in _TIMED]
    return min((float(row[0]) for (row,) in rows if row[0] is not None), default=None)


async def synced_guild(db: Session) -> int | None:
    (row,) = await db.all("SELECT synced_guild FROM process")
    return None if row[0] is None else int(row[0])


async def set_synced_guild(db: Session, guild_id: int | None) -> None:
    await db.run("UPDATE process SET synced_guild = ?", [guild_id])


async def doze(db: Session) -> None:
    """With no deadline running there is no downtime to measure, and no need to check in."""
    await db.run("UPDATE process SET last_seen = NULL")


async def wake(db: Session, now: float) -> None:
    """Goes with the first deadline after a doze."""
    await db.run("UPDATE process SET last_seen = ? WHERE last_seen IS NULL", [now])


async def begin_drawing(db: Session, table: Drawn, row_id: int) -> bool:
    """Whether the row's card was behind. The flag stays up, so that a crash now loses no redraw."""
    return bool(await db.run(f"UPDATE {table} SET redraw = 2 WHERE id = ? AND redraw <> 0", [row_id]))


async def end_drawing(db: Session, table: Drawn, row_id: int) -> None:
    """A change made meanwhile has set the flag back to 1, and that stands."""
    await db.run(f"UPDATE {table} SET redraw = 0 WHERE id = ? AND redraw = 2", [row_id])
