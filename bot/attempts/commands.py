"""The presses of a position's card, handed to the feature that set it."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.analysis.service import keep_to_explain, saved_name
from bot.analysis.verdicts import Reasons, analysis_in
from bot.attempts import cards, service
from bot.attempts.model.attempt import Attempt
from bot.core import forms
from bot.core.application import App
from bot.core.call import Call
from bot.core.cards import Button, Card, action
from solver.core.text import _


@dataclass(frozen=True, kw_only=True)
class Setter:
    """A feature that sets positions. It is called for one press of a person's at a time."""

    key: str
    show: Callable[[Call, Attempt, str], Awaitable[None]]
    """An open attempt, given the taps so far."""
    answer: Callable[[Call, Attempt, str], Awaitable[None]]
    answered_already: Callable[[Call, Attempt], Awaitable[None]]
    go_on: Callable[[Call, Attempt], Awaitable[None]]
    """From the verdict on an attempt to whatever follows it."""
    is_organised: bool = False
    """`/board` and `/move` reach it before anything else."""


def setter_of(app: App, attempt: Attempt) -> Setter:
    return next(setter for setter in app.provided(Setter) if setter.key == attempt.setter)


@asynccontextmanager
async def one_at_a_time(call: Call) -> AsyncIterator[None]:
    lock = call.app.lock("attempts", call.user)
    has_to_queue = lock.locked()
    async with lock:
        if has_to_queue:
            call.count_wait_from_now()
        yield


async def pick(call: Call, attempt_id: int, tapped: str) -> None:
    async with one_at_a_time(call):
        attempt = await service.load(call.app, attempt_id, call.user)
        setter = setter_of(call.app, attempt)
        await (
            setter.answered_already(call, attempt) if attempt.marked else setter.show(call, attempt, tapped)
        )


async def answer(call: Call, attempt_id: int, text: str) -> None:
    async with one_at_a_time(call):
        attempt = await service.load(call.app, attempt_id, call.user)
        setter = setter_of(call.app, attempt)
        await (
            setter.answered_already(call, attempt) if attempt.marked else setter.answer(call, attempt, text)
        )


async def go_on(call: Call, attempt_id: int) -> None:
    attempt = await service.load(call.app, attempt_id, call.user)
    await setter_of(call.app, attempt).go_on(call, attempt)


async def typed_answer(call: Call, attempt: Attempt, text: str) -> None:
    if attempt.is_in_mind(call.app.wall_time()):
        await answer(call, attempt.id, text)
    else:
        await call.tell(_("I did not count that, since you may not have this position in front of you."))
        await pick(call, attempt.id, "")


async def ask_to_type(call: Call, attempt_id: int) -> None:
    await service.load(call.app, attempt_id, call.user)
    field = forms.text_field(call, "move", _("Your move, such as A 2"))
    await forms.show(call, _("Type a move"), action("try-form", attempt_id), field)


async def answer_from_form(call: Call, attempt_id: int) -> None:
    await answer(call, attempt_id, forms.text(call, "move"))


async def show_task(call: Call, attempt: Attempt, tapped: str, heading: str) -> None:
    """In place of the card that was pressed, if that is private."""
    card = await task_card(call, attempt, tapped, heading)
    await service.note_shown(call.app, attempt, call.place, await call.page(card))


async def show_next_task(call: Call, attempt: Attempt, heading: str) -> None:
    """As a message of its own."""
    card = await task_card(call, attempt, "", heading)
    await service.note_shown(call.app, attempt, call.place, await call.private(card))


async def task_card(call: Call, attempt: Attempt, tapped: str, heading: str) -> Card:
    name = await saved_name(call.app, call.place.guild_id, attempt.task.game)
    return await call.draw(cards.task_card, call.say, attempt, tapped, heading, name)


async def verdict_card(call: Call, reasons: Reasons, note: str, buttons: Sequence[Button]) -> Card:
    await keep_to_explain(call.app, analysis_in(reasons))
    return await call.draw(cards.verdict_card, call.say, reasons, note, buttons)


async def show_verdict(call: Call, attempt: Attempt, note: str) -> None:
    assert attempt.marked
    reasons = await service.reasons(call.app, attempt.task, attempt.marked.answer)
    onward = Button(call.say(_("Next")), action("try-next", attempt.id), "primary")
    await call.page(await verdict_card(call, reasons, note, [onward]))


async def show_first_answer(call: Call, attempt: Attempt) -> None:
    await show_verdict(call, attempt, call.say(_("Your first answer counts.")))
