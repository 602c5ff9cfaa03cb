"""What one run of the bot leaves for the next, and the deadlines of every table at once."""

from bot.store.database import Session

_TIMED = ("matches", "nights")


async def check_in(db: Session, now: float) -> float:
    """Records that the bot is up, and returns the seconds since it last did."""
    (row,) = await db.all("SELECT last_seen FROM process")
    await db.run("UPDATE process SET last_seen = ?", [now])
    return 0.0 if row[0] is None else max(0.0, now - float(row[0]))


async def postpone(db: Session, seconds: float, *, redraw: bool) -> None:
    for table in _TIMED:
        await db.run(
            f"UPDATE {table} SET deadline = deadline + ?, redraw = max(redraw, ?) WHERE deadline IS NOT NULL",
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
