"""`/learn`."""

from bot.domain.lessons import resume
from bot.render import lessons as cards
from bot.render.lessons import Page
from bot.services import lessons
from bot.ui.call import Call
from bot.ui.presses import press


async def learn(call: Call, topic: str | None) -> None:
    await show(call, *resume(await lessons.progress(call.app, call.user), topic), call.app.seed() % 10**6, "")


@press("topic")
async def choose(call: Call, topic: str) -> None:
    await learn(call, topic or None)


@press("learn")
async def show(call: Call, topic: str, step: int, seed: int, tapped: str) -> None:
    progress = await lessons.reach(call.app, call.user, topic, step)
    await call.page(await call.draw(cards.page_card, call.say, Page(topic, step, seed), tapped, progress))


@press("learn-answer")
async def answer(call: Call, topic: str, step: int, seed: int, given: str) -> None:
    card, right = await call.app.workers.quick(cards.feedback_card, call.say, Page(topic, step, seed), given)
    if right:
        await lessons.reach(call.app, call.user, topic, step + 1)
    await call.page(card)
