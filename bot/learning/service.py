"""Progress through the lessons."""

from bot.core.application import App
from bot.core.players import Person
from bot.learning import store
from bot.learning.model.lessons import Bookmark, lesson_of


async def progress(app: App, user: Person) -> list[Bookmark]:
    async with app.db.read() as db:
        return await store.progress(db, user)


async def reach(app: App, user: Person, topic: str, step: int) -> list[Bookmark]:
    async with app.db.transaction() as db:
        await store.save(db, user, Bookmark(topic, step, step >= len(lesson_of(topic).pages)))
        return await store.progress(db, user)
