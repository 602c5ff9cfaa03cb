"""`/puzzle`. The shared card's id travels with an answer, so that its count can be updated."""

from bot.boards.picking import target
from bot.domain.puzzles import Puzzle
from bot.render import puzzles as cards
from bot.render.card import Card
from bot.render.language import Voice
from bot.services import puzzles, settings
from bot.ui import channels
from bot.ui.call import Call
from bot.ui.presses import press
from solver.text import _


async def _shared_card(call: Call, daily: Puzzle) -> Card:
    say = Voice(await settings.shared_language(call.app, call.place))
    return await call.draw(cards.puzzle_card, say, daily, *await puzzles.counts(call.app, daily))


async def puzzle(call: Call) -> None:
    await call.public(await _shared_card(call, await puzzles.today(call.app, call.place.guild_id or 0)))


@press("puzzle")
async def begin(call: Call, puzzle_id: int) -> None:
    message = call.interaction.message
    await pick(call, puzzle_id, message.id if message else 0, "")


@press("puzzle-pick")
async def pick(call: Call, puzzle_id: int, card_id: int, tapped: str) -> None:
    daily = await puzzles.load(call.app, puzzle_id, call.place.guild_id or 0)
    if earlier := await puzzles.first_move(call.app, daily, call.user):
        await answer(call, puzzle_id, card_id, earlier)
        return
    task = _("Find a winning move. Your first answer counts.")
    if call.app.now() >= daily.ends:
        task = _("This puzzle's day is over, so this is only practice. /puzzle shows today's.")
    ids = target("puzzle-pick", "puzzle-answer", puzzle_id, card_id)
    await call.page(await call.draw(cards.task_card, call.say, daily.game, daily.position, tapped, ids, task))


@press("puzzle-answer")
async def answer(call: Call, puzzle_id: int, card_id: int, move: str) -> None:
    daily = await puzzles.load(call.app, puzzle_id, call.place.guild_id or 0)
    answered = await puzzles.answer(call.app, daily, call.user, call.interaction.user.display_name, move)
    await call.page(
        await call.draw(cards.answer_card, call.say, answered.attempt, answered.counted, answered.streak)
    )
    if answered.counted:
        async with call.bot.traffic.lock("puzzle", card_id):
            await channels.edit(call.bot, call.place, card_id, await _shared_card(call, daily))


@press("practice")
async def practice(call: Call, game: str, seed: int, tapped: str) -> None:
    """A puzzle that counts for nothing, for whoever has a night's bye."""
    position, ids = (
        await puzzles.practice(call.app, game, seed),
        target("practice", "practice-answer", game, seed),
    )
    await call.page(
        await call.draw(cards.task_card, call.say, game, position, tapped, ids, _("Find a winning move."))
    )


@press("practice-answer")
async def practice_answer(call: Call, game: str, seed: int, move: str) -> None:
    attempt = await puzzles.judge(call.app, game, await puzzles.practice(call.app, game, seed), move)
    await call.page(await call.draw(cards.answer_card, call.say, attempt))
