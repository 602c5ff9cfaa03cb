"""`/learn`."""

from discord import app_commands

from bot.analysis.model import Judgement
from bot.core import texts
from bot.core.call import Call
from bot.core.client import Interaction
from bot.core.translator import choices, local
from bot.learning import cards, service
from bot.learning.model.grading import Page, grade
from bot.learning.model.lessons import LESSONS
from solver.core.text import _


@app_commands.command(description=local(_("Short lessons that you play, from binary to minimax")))
@app_commands.describe(topic=local(_("Which lesson (default: where you left off)")))
@app_commands.choices(topic=choices({key: lesson.title for key, lesson in LESSONS.items()}))
async def learn(interaction: Interaction, topic: str | None = None) -> None:
    await Call(interaction).run(choose, topic or "")


async def choose(call: Call, topic: str) -> None:
    topic, step = await service.open_lesson(call.app, call.user, topic or None)
    await show(call, topic, step, call.app.seed() % 10**6, "")


async def show(call: Call, topic: str, step: int, seed: int, tapped: str) -> None:
    progress = await service.reach(call.app, call.user, topic, max(step, 0))
    await call.page(await call.draw(cards.page_card, call.say, Page(topic, step, seed), tapped, progress))


async def answer(call: Call, topic: str, step: int, seed: int, given: str) -> None:
    page = Page(topic, step, seed)
    graded = await call.app.workers.in_thread(grade, page, given)
    if graded.right:
        await service.reach(call.app, call.user, topic, page.turned(1).step)
    if isinstance(graded, Judgement):
        await texts.keep_each(call.app, graded.analysis.game, graded.analysis.position)
    await call.page(await call.draw(cards.feedback_card, call.say, page, graded))


async def turn_feedback(call: Call, topic: str, step: int, seed: int, option: int, number: int) -> None:
    page = Page(topic, step, seed)
    graded = await call.app.workers.in_thread(grade, page, str(option))
    await call.page(await call.draw(cards.feedback_card, call.say, page, graded, number))
