"""Each user's place in each lesson."""

from bot.domain.lessons import Progress
from bot.store.database import Session


async def progress(db: Session, user: int) -> list[Progress]:
    rows = await db.all("SELECT topic, step, done FROM lessons WHERE user_id = ? ORDER BY visit DESC", [user])
    return [Progress(topic, step, bool(done)) for topic, step, done in rows]


async def save(db: Session, user: int, reached: Progress) -> None:
    await db.run(
        """INSERT INTO lessons VALUES (:user, :topic, :step, :done,
                                       (SELECT coalesce(max(visit), 0) + 1 FROM lessons WHERE user_id = :user))
           ON CONFLICT DO UPDATE SET step = :step, done = max(done, :done), visit = excluded.visit""",
        {"user": user, **vars(reached)},
    )
