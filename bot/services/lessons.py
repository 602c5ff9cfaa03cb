"""Progress through the lessons."""

from bot.domain.lessons import LESSONS, Progress
from bot.services.app import App
from bot.store import lessons as stored


async def progress(app: App, user: int) -> list[Progress]:
    async with app.db.read() as db:
        return await stored.progress(db, user)


async def reach(app: App, user: int, topic: str, step: int) -> list[Progress]:
    async with app.db.transaction() as db:
        await stored.save(db, user, Progress(topic, step, step >= len(LESSONS[topic].pages)))
        return await stored.progress(db, user)
