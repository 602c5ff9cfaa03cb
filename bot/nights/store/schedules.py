"""The schedules of nights. Their deadlines follow the calendar."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.core.database import Session
from bot.core.deadlines import Due
from bot.nights.model.schedule import Schedule

TABLE = "schedules"
_AS_THEY_ARE = ("zone", "empty_weeks", "rounds", "remind_at", "waits_until")


async def find(db: Session, night_id: int) -> Schedule | None:
    row = await db.one("SELECT * FROM schedules WHERE night_id = ?", [night_id])
    if row is None:
        return None
    fields = {name: row[name] for name in _AS_THEY_ARE}
    stored = datetime.fromisoformat(row["local_time"])
    local_time = stored.replace(tzinfo=None, fold=int(stored.tzinfo is not None))
    return Schedule(local_time=local_time, is_weekly=bool(row["is_weekly"]), **fields)


def _written(schedule: Schedule) -> str:
    """The second passing of an hour that comes twice is marked by its offset."""
    local_time = schedule.local_time
    return (local_time.replace(tzinfo=ZoneInfo(schedule.zone)) if local_time.fold else local_time).isoformat()


async def save(db: Session, night_id: int, schedule: Schedule, next_look: float | None) -> None:
    await db.run(
        """INSERT OR REPLACE INTO schedules VALUES (:night, :local_time, :zone, :is_weekly, :empty_weeks, :rounds,
                                                    :remind_at, :waits_until, :deadline)""",
        {
            **vars(schedule),
            "local_time": _written(schedule),
            "night": night_id,
            "deadline": next_look,
        },
    )


async def is_due(db: Session, night_id: int, now: float) -> bool:
    return bool(
        await db.one("SELECT 1 FROM schedules WHERE night_id = ? AND +deadline <= ?", [night_id, now])
    )


async def due(db: Session, now: float) -> list[Due]:
    rows = await db.all(
        """SELECT night_id, schedules.deadline, channel_id FROM schedules CROSS JOIN nights ON id = night_id
           WHERE schedules.deadline <= ?""",
        [now],
    )
    return [Due(*row) for row in rows]
