"""Progress through the lessons."""

from bot.core.application import App
from bot.core.players import Person
from bot.learning import store
from bot.learning.model.lessons import lesson_of, resume
from bot.learning.model.pages import Bookmark


async def reach(app: App, user: Person, topic: str, step: int) -> list[Bookmark]:
    """Only ever moves the saved place on, since the step may come from an old card."""
    lesson = lesson_of(topic)
    async with app.db.transaction() as db:
        saved = [mark.step for mark in await store.progress(db, user) if mark.topic == topic]
        furthest = max([step, *saved], key=lesson.place_of)
        if furthest == step:
            await store.save(db, user, Bookmark(topic, step, lesson.is_over_at(step)))
        return await store.progress(db, user)


async def open_lesson(app: App, user: Person, topic: str | None) -> tuple[str, int]:
    """Where the user left off. A lesson that they have finished starts again."""
    async with app.db.transaction() as db:
        topic, step = resume(await store.progress(db, user), topic)
        await store.save(db, user, Bookmark(topic, step, lesson_of(topic).is_over_at(step)))
    return topic, step
