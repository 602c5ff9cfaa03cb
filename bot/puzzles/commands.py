"""`/puzzle`, and keeping its shared cards true."""

from contextlib import suppress
from functools import partial

from discord import app_commands

from bot.analysis.cards import what_to_find
from bot.analysis.service import judge_answer, keep_to_explain
from bot.boards.picking import target
from bot.core import guilds, redraws, texts
from bot.core.call import Answer, Call
from bot.core.client import Client, Interaction
from bot.core.delivery import Delivery, Urgency
from bot.core.errors import Unreachable
from bot.core.language import Voice
from bot.core.translator import local
from bot.puzzles import cards, service, store
from solver import games
from solver.core.text import _


@app_commands.command(description=local(_("Today's puzzle: find the winning move")))
async def puzzle(interaction: Interaction) -> None:
    await Call(interaction, Answer.PUBLIC).run(post)


async def post(call: Call) -> None:
    daily = await service.today(call.app, call.place)
    say, turnout = (
        Voice(await guilds.shared_language(call.app, call.place)),
        await service.turnout(call.app, daily),
    )
    message_id = await call.public(await call.draw(cards.puzzle_card, say, daily, turnout))
    await service.note_card(call.app, daily, call.place, message_id, call.user, turnout)


async def begin(call: Call, puzzle_id: int) -> None:
    if call.pressed_card:  # which a crash may have left unrecorded
        daily = await service.load(call.app, puzzle_id, call.place)
        await service.note_card(call.app, daily, call.place, call.pressed_card, call.user, None)
    await pick(call, puzzle_id, call.pressed_card or 0, "")


async def pick(call: Call, puzzle_id: int, card_id: int, tapped: str) -> None:
    daily = await service.load(call.app, puzzle_id, call.place)
    if earlier := await service.first_move(call.app, daily, call.user):
        await answer(call, puzzle_id, card_id, earlier)
        return
    task = cards.first_answer_counts(daily.game)
    if not daily.is_running(call.app.wall_time()):
        task = _("This puzzle's day is over, so this is only practice. /puzzle shows today's.")
    ids = target("puzzle-pick", "puzzle-answer", puzzle_id, card_id)
    await call.page(await call.draw(cards.task_card, call.say, daily.game, daily.position, tapped, ids, task))


async def answer(call: Call, puzzle_id: int, card_id: int, move: str) -> None:
    daily = await service.load(call.app, puzzle_id, call.place)
    answered = await service.answer(call.app, daily, call.user, call.display_name, move)
    if card_id:
        await service.note_card(call.app, daily, call.place, card_id, call.user, None)
    notes = cards.daily_notes(call.say, answered.counted, answered.streak)
    # A match is public, and would show the answer to those who have yet to try.
    may_play = call.place.guild_id is None or not daily.is_running(call.app.wall_time())
    await keep_to_explain(call.app, answered.judgement.analysis)
    await call.page(await call.draw(cards.answer_card, call.say, answered.judgement, notes, may_play))


async def practice(call: Call, handle: str, seed: int, tapped: str) -> None:
    """A puzzle that counts for nothing, to pass the time."""
    game = await texts.recall(call.app, handle)
    position = await service.practice(call.app, game, seed)
    ids = target("practice", "practice-answer", handle, seed)
    task = what_to_find(games.known(game))
    await call.page(await call.draw(cards.task_card, call.say, game, position, tapped, ids, task))


async def practice_answer(call: Call, handle: str, seed: int, move: str) -> None:
    game = await texts.recall(call.app, handle)
    judgement = await judge_answer(call.app, game, await service.practice(call.app, game, seed), move)
    await keep_to_explain(call.app, judgement.analysis)
    await call.page(await call.draw(cards.answer_card, call.say, judgement, "", True))


async def deliveries(client: Client) -> list[Delivery]:
    return [
        Delivery(
            ("puzzle", message_id),
            channel_id,
            message_id,
            Urgency.TOUCH_UP,
            partial(_redraw, client, message_id),
        )
        for message_id, channel_id in await service.cards_to_redraw(client.app)
    ]


async def _redraw(client: Client, message_id: int) -> None:
    async with redraws.drawing(client.app.db, store.CARDS, message_id) as needs_redraw:
        if needs_redraw:
            daily, place, turnout = await service.card_state(client.app, message_id)
            card = await client.app.workers.in_thread(
                cards.puzzle_card, Voice(place.language), daily, turnout
            )
            with suppress(Unreachable):
                await client.messenger.edit(place, message_id, card)
