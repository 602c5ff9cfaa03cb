"""`/practice`."""

from discord import app_commands

from bot.analysis.commands import GameOption
from bot.analysis.service import game_meant
from bot.attempts import commands as attempting
from bot.attempts.model.attempt import Attempt
from bot.core import texts
from bot.core.call import Call
from bot.core.cards import countdown
from bot.core.client import Interaction
from bot.core.translator import local
from bot.practice import service
from bot.practice.model import ONE_GAME
from bot.practice.service import Taken
from solver.core.text import _
from solver.games.levels import LEVELS


@app_commands.command(description=local(_("Endless private positions at your level")))
@app_commands.describe(game=local(_("Which game (default: those whose lessons you have done)")))
async def practice(interaction: Interaction, game: GameOption | None = None) -> None:
    await Call(interaction).run(_begin, game)


async def practise(call: Call, handle: str) -> None:
    await _begin(call, await texts.recall(call.app, handle))


async def _begin(call: Call, typed: str | None) -> None:
    game = await game_meant(call.app, call.place.guild_id, typed) if typed else None
    async with call.heavy(), attempting.one_at_a_time(call):
        attempt = await service.next_attempt(call.app, call.user, call.place, game)
        await attempting.show_next_task(call, attempt, _heading(call, attempt))


def _heading(call: Call, attempt: Attempt) -> str:
    if attempt.mistake_id:
        return "-# " + call.say(_("🔁 Practice · you once missed this one"))
    return "-# " + call.say(_("🎯 Practice · level {level} of {n}", level=attempt.task.level, n=len(LEVELS)))


async def show(call: Call, attempt: Attempt, tapped: str) -> None:
    await attempting.show_task(call, attempt, tapped, _heading(call, attempt))


def _note(call: Call, taken: Taken) -> str:
    attempt, notes = taken.attempt, []
    if taken.returns_at:
        notes.append(_("This one comes back {when}.", when=countdown(taken.returns_at)))
    elif attempt.mistake_id:
        notes.append(_("You have put that mistake right."))
    elif attempt.marked and not attempt.marked.is_right:
        notes.append(_("This one comes back tomorrow."))
    if taken.level > taken.old_level:
        notes.append(_("⬆️ Up to level {level}!", level=taken.level))
    elif taken.level < taken.old_level:
        notes.append(_("Back to level {level}.", level=taken.level))
    return " ".join(map(call.say, notes))


async def answer(call: Call, attempt: Attempt, text: str) -> None:
    taken = await service.answer(call.app, attempt, text)
    await attempting.show_verdict(call, taken.attempt, _note(call, taken))
    await _following(call, attempt)  # so that /board and /move find it


async def _following(call: Call, attempt: Attempt) -> Attempt:
    game = attempt.task.game if attempt.setter == ONE_GAME else None
    return await service.next_attempt(call.app, call.user, call.place, game)


async def go_on(call: Call, attempt: Attempt) -> None:
    async with call.heavy(), attempting.one_at_a_time(call):
        await show(call, await _following(call, attempt), "")
