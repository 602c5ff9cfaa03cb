"""`/homework`, and keeping its shared card true."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.analysis.service import keep_to_explain
from bot.analysis.verdicts import analysis_in
from bot.attempts import commands as attempting
from bot.attempts.model.attempt import Attempt
from bot.attempts.model.marking import NO_WIN
from bot.attempts.service import reasons
from bot.core import redraws
from bot.core.call import Answer, Call
from bot.core.cards import Card
from bot.core.client import Client, Interaction
from bot.core.delivery import Delivery, Urgency
from bot.core.errors import Refusal, UnknownButton, Unreachable
from bot.core.names import unaccented
from bot.core.suggestions import DOT, Suggested
from bot.core.translator import local
from bot.homework import cards, report_cards, service, store
from bot.homework.model import MAX_DAYS, Homework
from bot.library.commands import SET_OPTION, SetOption
from bot.library.model import key_of
from bot.library.service import set_named
from solver.core.text import _, quoted

_SEARCHED = 200

group = app_commands.Group(
    name="homework",
    description=local(_("Sets of positions with a deadline")),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)


@group.command(description=local(_("Post a set as homework (takes Manage Messages)")))
@app_commands.describe(set=SET_OPTION, days=local(_("Days until it is due")))
async def assign(interaction: Interaction, set: SetOption, days: Range[int, 1, MAX_DAYS]) -> None:
    await Call(interaction, Answer.PUBLIC).run(_assign, set, days)


@group.command(description=local(_("Start your homework, or go on with it")))
async def start(interaction: Interaction) -> None:
    await Call(interaction).run(_start)


async def _suggest_homework(interaction: Interaction, typed: str) -> list[Choice[str]]:
    found = await service.latest(interaction.client.app, interaction.guild_id or 0, _SEARCHED)
    return [
        Choice(name=f"#{one.id}{DOT}{one.name}", value=f"#{one.id}")
        for one in found
        if unaccented(typed.strip()) in unaccented(f"#{one.id} {one.name}")
    ]


@group.command(description=local(_("Who has done what, and the commonest mistakes (takes Manage Messages)")))
@app_commands.describe(homework=local(_("Which homework (default: the latest)")))
async def report(
    interaction: Interaction, homework: Annotated[str, Suggested(_suggest_homework)] | None = None
) -> None:
    await Call(interaction).run(_report, homework)


async def _assign(call: Call, name: str, days: int) -> None:
    guild_id = call.check_coach()
    homework = await service.assign(
        call.app, call.place, guild_id, await set_named(call.app, guild_id, name), days
    )
    message_id = await call.public(cards.homework_card(homework, call.app.wall_time()))
    await service.note_card(call.app, homework, call.place, message_id)
    if homework.message_id:
        call.client.messenger.retire(
            homework.place, homework.message_id, cards.moved_card(call.place, message_id)
        )
        await call.tell(
            _("That set was homework already, so I moved its deadline. The answers so far are kept.")
        )


async def _start(call: Call) -> None:
    pieces = await service.open_for(call.app, call.guild_id(), call.user)
    if not pieces:
        raise Refusal(_("No homework is open in this server. /practice is always open."))
    to_do = [(homework, progress) for homework, progress in pieces if progress.done < len(homework.tasks)]
    if len(to_do) > 1:
        await call.private(cards.choice_card(call.say, to_do))
    else:
        await open_homework(call, (to_do or pieces)[-1][0].id)


async def open_homework(call: Call, homework_id: int) -> None:
    homework, now = await service.load(call.app, homework_id, call.place.guild_id), call.app.wall_time()
    if call.pressed_card and homework.message_id is None:  # a crash has left the card unrecorded
        await service.note_card(call.app, homework, call.place, call.pressed_card)
    if await service.own_attempts(call.app, homework, call.user):
        await begin(call, homework.id)
    else:
        homework.check_open(now)
        await call.page(cards.notice_card(call.say, homework, now))


async def begin(call: Call, homework_id: int) -> None:
    homework = await service.load(call.app, homework_id, call.place.guild_id)
    async with attempting.one_at_a_time(call):
        if attempt := await service.go_on(call.app, homework, call.user, call.display_name, call.place):
            await show(call, attempt, "")
        else:
            own = await service.own_attempts(call.app, homework, call.user)
            await call.page(cards.done_card(call.say, homework, own))


async def show(call: Call, attempt: Attempt, tapped: str) -> None:
    homework = await service.load(call.app, attempt.series, call.place.guild_id)
    homework.check_open(call.app.wall_time())
    await attempting.show_task(call, attempt, tapped, cards.heading(call.say, homework, attempt))


async def answer(call: Call, attempt: Attempt, text: str) -> None:
    homework = await service.load(call.app, attempt.series, call.place.guild_id)
    answered = await service.answer(call.app, homework, attempt, text, call.place, call.arrived_at)
    is_last = answered.step + 1 == len(homework.tasks)
    own = await service.own_attempts(call.app, homework, call.user) if is_last else []
    await attempting.show_verdict(call, answered, call.say(cards.result(homework, own)) if is_last else "")


async def go_on(call: Call, attempt: Attempt) -> None:
    await begin(call, attempt.series)


async def _report(call: Call, typed: str | None) -> None:
    pieces = await service.latest(call.app, call.check_coach(), _SEARCHED)
    exact = [one for one in pieces if typed is None or typed.strip() in (f"#{one.id}", one.name)]
    if found := exact or [one for one in pieces if key_of(typed or "") == key_of(one.name)]:
        await show_report(call, found[0].id, 0)
        return
    if typed:
        raise Refusal(_("This server has no homework {name}.", name=quoted(typed)))
    raise Refusal(
        _("No homework has been set here. Save a set with /library set, then use /homework assign.")
    )


async def show_latest_report(call: Call) -> None:
    await _report(call, None)


async def _for_the_coach(call: Call, homework_id: int) -> Homework:
    return await service.load(call.app, homework_id, call.check_coach())


async def show_report(call: Call, homework_id: int, asked: int) -> None:
    found = await service.report(call.app, await _for_the_coach(call, homework_id))
    await call.page(await call.draw(report_cards.report_card, call.say, found, asked, call.app.wall_time()))


async def show_why(call: Call, homework_id: int, step: int) -> None:
    found = await service.report(call.app, await _for_the_coach(call, homework_id))
    if not 0 <= step < len(found.homework.tasks):
        raise UnknownButton
    outcome = await call.app.workers.in_thread(found.outcome, step)
    why = await reasons(call.app, outcome.task, outcome.mistakes[0].answer if outcome.mistakes else NO_WIN)
    await keep_to_explain(call.app, analysis_in(why))
    await call.private(await call.draw(report_cards.position_card, call.say, found, outcome, why))


async def ask_to_close(call: Call, homework_id: int) -> None:
    homework = await _for_the_coach(call, homework_id)
    homework.check_open(call.app.wall_time())
    await call.private(cards.close_question(call.say, homework))


async def close(call: Call, homework_id: int) -> None:
    await service.close(call.app, (await _for_the_coach(call, homework_id)).id)
    await call.page(Card([call.say(_("The homework is closed."))]))


async def deliveries(client: Client) -> list[Delivery]:
    return [
        Delivery(
            ("homework", one.id),
            one.place.channel_id,
            one.message_id,
            Urgency.TOUCH_UP,
            partial(_redraw, client, one),
        )
        for one in await service.cards_to_redraw(client.app)
    ]


async def _redraw(client: Client, listed: Homework) -> None:
    async with redraws.drawing(client.app.db, store.TABLE, listed.id) as needs_redraw:
        homework = await service.load(client.app, listed.id, listed.place.guild_id)
        if needs_redraw and homework.message_id:
            with suppress(Unreachable):
                card = cards.homework_card(homework, client.app.wall_time())
                await client.messenger.edit(homework.place, homework.message_id, card)
