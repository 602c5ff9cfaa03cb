"""A racer's presses, and keeping their private card true."""

from dataclasses import replace
from functools import partial

from bot.analysis.model import Asking
from bot.analysis.service import check_fair
from bot.attempts import commands as attempting
from bot.attempts.model.attempt import Attempt
from bot.attempts.service import reasons
from bot.core import redraws
from bot.core.call import Call
from bot.core.cards import action, page_turner
from bot.core.client import Client
from bot.core.delivery import Delivery, Urgency
from bot.core.errors import Refusal
from bot.core.language import Voice
from bot.core.network import NETWORK_ERRORS
from bot.core.players import Person
from bot.matches.model.timer import Running, shown
from bot.matches.service import interruptions
from bot.nights.cards import race
from bot.nights.model.night import Phase
from bot.nights.service import entering, hosting, racing
from bot.nights.service.racing import Climb
from bot.nights.store import runs
from solver.core.text import _


async def start(call: Call, night_id: int, round_: int) -> None:
    """It joins the night too. Pressed again, it brings up the racer's card as it stands."""
    night = await hosting.load(call.app, night_id, call.place.channel_id)
    async with attempting.one_at_a_time(call):
        climb = await racing.own_climb(call.app, night.id, round_, call.user)
        if climb is None and (night.phase, night.round) == (Phase.ROUND, round_):
            await entering.join(call.app, night.id, call.user, call.display_name)
            climb = await racing.own_climb(call.app, night.id, round_, call.user)
        if climb is None:
            raise Refusal(_("This race is over."))
        await _show(call, climb, "")


async def show(call: Call, attempt: Attempt, tapped: str) -> None:
    await _show(call, await racing.load(call.app, attempt.series), tapped)


async def catch_up(call: Call, attempt: Attempt) -> None:
    await show(call, attempt, "")


async def answer(call: Call, attempt: Attempt, text: str) -> None:
    await _show(call, await racing.answer(call.app, attempt, text, lambda: call.seconds_waited), "")


async def _show(call: Call, climb: Climb, tapped: str) -> None:
    night, run, rungs, attempts = climb
    timer = shown(run.timer, call.app.clock.now())
    if not isinstance(timer, Running):
        await call.page(race.standstill_card(call.say, night, run, rungs))
        return
    heading = race.heading(
        call.say, run, attempts[-2] if run.step else None, timer.deadline, call.app.clock.now()
    )
    try:
        message_id = await call.page(await attempting.task_card(call, attempts[-1], tapped, heading))
    except NETWORK_ERRORS:
        await racing.note_unshown(call.app, run.id, lambda: call.seconds_waited)
        raise
    call.keep_reach(message_id)
    place = replace(call.place, language=call.say.language)
    await racing.note_shown(call.app, attempts[-1], place, message_id, lambda: call.seconds_waited)


async def show_mistake(call: Call, night_id: int, asked: int) -> None:
    night = await hosting.load(call.app, night_id, call.place.channel_id)
    mistakes = await racing.own_mistakes(call.app, night, call.user)
    index, turner = page_turner(asked, len(mistakes), 1, lambda to: action("race-mistake", night.id, to))
    if not mistakes or (marked := mistakes[index].marked) is None:
        raise Refusal(_("You made no mistake in this race."))
    task = mistakes[index].task
    await check_fair(call.app, Asking(call.user, call.place.guild_id), task.game, task.position)
    why = await reasons(call.app, task, marked.answer)
    await call.page(await attempting.verdict_card(call, why, "", turner.buttons))


async def deliveries(client: Client) -> list[Delivery]:
    return [
        Delivery(("run", run_id), channel_id, message_id, Urgency.TOUCH_UP, partial(_redraw, client, run_id))
        for run_id, channel_id, message_id in await racing.cards_to_redraw(client.app)
    ]


async def _redraw(client: Client, run_id: int) -> None:
    async with redraws.drawing(client.app.db, runs.TABLE, run_id) as needs_redraw:
        night, run, rungs, _attempts = await racing.load(client.app, run_id)
        if needs_redraw and run.start and run.start.message_id and not isinstance(run.timer, Running):
            if run.is_over and isinstance(run.member, Person):
                interruptions.note(client.app, night.place.channel_id, run.member)
            card = race.standstill_card(Voice(run.start.language), night, run, rungs)
            await client.messenger.edit_private(run.start.message_id, card)
