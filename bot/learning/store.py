"""Each user's place in each lesson."""

from bot.core.database import Session
from bot.core.players import Person
from bot.learning.model.pages import Bookmark


async def progress(db: Session, user: Person) -> list[Bookmark]:
    rows = await db.all("SELECT topic, step, done FROM lessons WHERE user_id = ? ORDER BY visit DESC", [user])
    return [Bookmark(topic, step, bool(done)) for topic, step, done in rows]


async def save(db: Session, user: Person, reached: Bookmark) -> None:
    await db.run(
        """INSERT INTO lessons VALUES (:user, :topic, :step, :done,
                                       (SELECT coalesce(max(visit), 0) + 1 FROM lessons WHERE user_id = :user))
           ON CONFLICT DO UPDATE SET step = :step, done = max(done, :done), visit = excluded.visit""",
        {"user": user, **vars(reached)},
    )
