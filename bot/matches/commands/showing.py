"""Getting a match's card onto the screen, by whichever way is open, and starting its clock once it is there."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from bot.core import permissions
from bot.core.application import App
from bot.core.call import Call
from bot.core.cards import Card
from bot.core.client import Client
from bot.core.delivery import Delivery, Urgency
from bot.core.errors import Answered, Unreachable
from bot.core.network import NETWORK_ERRORS
from bot.core.players import Person
from bot.core.serving import WorkerError
from bot.matches.cards import notes
from bot.matches.cards.match import casual_frame, match_card, outcome
from bot.matches.model.match import Match, Over, Stale, Status
from bot.matches.model.play import Dialogue
from bot.matches.model.timer import Running, Waiting
from bot.matches.model.turns import explained_ply
from bot.matches.service import visibility
from bot.matches.service.extensions import dialogue_kind, organiser_of
from bot.matches.service.playing import ErasedCards, load_match
from bot.matches.service.teaching import reason_at

_SLOW_TAP_SECONDS = 1.0
_PICKS_KEPT = 1000


class _Picks(dict[tuple[int, int], str]):
    """The taps so far of a move, by match and version, so that a redraw for another reason keeps them."""

    def note(self, match: Match, tapped: str) -> None:
        self[match.id, match.version] = tapped
        if len(self) > _PICKS_KEPT:
            del self[next(iter(self))]


async def card_of(app: App, match: Match, tapped: str = "") -> Card:
    if isinstance(match.play, Dialogue):
        return await app.workers.in_thread(dialogue_kind(app, match).card, visibility.as_shown(app, match))
    if organiser := organiser_of(app, match):
        return await organiser.card(app, visibility.as_shown(app, match), tapped)
    reason = await reason_at(app, match, explained_ply(match))
    return await app.workers.in_thread(
        match_card, visibility.as_shown(app, match), casual_frame(match), reason, tapped
    )


def over_card(call: Call, match: Match) -> Card:
    is_dialogue = isinstance(match.play, Dialogue)
    result = dialogue_kind(call.app, match).outcome(match) if is_dialogue else outcome(call.say, match)
    return notes.over_card(call.say, match, result)


@asynccontextmanager
async def held(call: Call, match_id: int) -> AsyncIterator[Match]:
    """The match as it is stored, with its card to ourselves. An outdated card is brought up to date.

    The lock keeps edits in the order of commits. It is the stored version that keeps a move from being played twice.
    """
    async with call.app.lock("match", match_id):
        try:
            yield await load_match(call.app, match_id, call.place.channel_id)
        except (Stale, Over) as refusal:
            match = await load_match(call.app, match_id)
            if call.pressed_card:
                await show(call, match)
            await call.private(over_card(call, match) if match.finished else call.say(refusal.text))
            raise Answered from refusal
        except WorkerError:
            await visibility.mark_unshown(call.app, await load_match(call.app, match_id))
            raise


async def show(call: Call, match: Match) -> None:
    """Updates the card of a match that is `held`. One that cannot be edited at once is posted afresh."""
    async with AsyncExitStack() as stack:
        if match.continued_in:
            await stack.enter_async_context(call.app.lock("match", match.continued_in))
            match = await visibility.on_card(call.app, match)
        async with _clock_waits_on_failure(call, match):
            card = await card_of(call.app, match)
            if call.pressed_card:
                await _update_pressed(call, match, card)
            elif await _edit_at_once(call, match, card):
                await visibility.mark_edited(call.app, match)
            else:
                # The others are watching the old card, which has to wait for its turn to be retired.
                others = [person for person in match.people if person != call.user and not match.finished]
                await _post(call, match, card, others)
                await permissions.name_missing(call)


async def show_taps(call: Call, match: Match, tapped: str) -> None:
    """The time that a slow answer to a tap takes is not the player's."""
    async with _clock_waits_on_failure(call, match):
        card = await card_of(call.app, match, tapped)
        call.app.memory(_Picks).note(match, tapped)
        if isinstance(match.timer, Running) and call.pressed_card == match.message_id:
            await call.update(card)
        else:
            await _update_pressed(call, match, card)
    if call.seconds_waited > _SLOW_TAP_SECONDS and isinstance(match.timer, Running):
        await visibility.give_back(call.app, match, call.seconds_waited)


async def post(call: Call, match: Match) -> None:
    """A fresh card at the bottom of the channel. The old one becomes a link to it."""
    call.app.memory(_Picks).note(match, "")
    await _post(call, match, await card_of(call.app, match), _unaware(match))


def _unaware(match: Match) -> list[Person]:
    """The players of an organised match learn of it from its first card."""
    return match.people if match.is_organised and match.message_id is None else []


@asynccontextmanager
async def _clock_waits_on_failure(call: Call, match: Match) -> AsyncIterator[None]:
    try:
        yield
    except NETWORK_ERRORS:
        await visibility.mark_unshown(call.app, match)
        raise


async def _update_pressed(call: Call, match: Match, card: Card) -> None:
    await call.update(card)
    if call.pressed_card and match.message_id is None:
        await visibility.mark_posted(call.app, match, call.pressed_card)
    elif call.pressed_card == match.message_id or await _edit_at_once(call, match, card):
        await visibility.mark_edited(call.app, match)


async def _edit_at_once(call: Call, match: Match, card: Card) -> bool:
    messenger = call.client.messenger
    if match.message_id and messenger.can_edit_at_once(match.place, match.message_id):
        with suppress(Unreachable):
            return await messenger.edit(match.place, match.message_id, card)
    return False


async def _post(call: Call, match: Match, card: Card, pings: Sequence[Person]) -> None:
    await _record_post(call.client, match, await call.public(replace(card, pings=pings)))


async def _record_post(client: Client, match: Match, message_id: int) -> None:
    if old := await visibility.mark_posted(client.app, match, message_id):
        client.messenger.retire(match.place, old, notes.moved_card(match.place, message_id))


async def retire_erased_cards(client: Client) -> list[Delivery]:
    erased = client.app.memory(ErasedCards)
    while erased:
        message_id, place = erased.popitem()
        client.messenger.retire(place, message_id, notes.erased_card(place))
    return []


async def deliveries(client: Client) -> list[Delivery]:
    return [
        Delivery(
            ("match", match_id),
            channel_id,
            message_id,
            Urgency.TURN if is_awaited else Urgency.TOUCH_UP,
            partial(_deliver, client, match_id),
        )
        for match_id, channel_id, message_id, is_awaited in await visibility.cards_to_redraw(client.app)
        if not client.app.lock("match", match_id).locked()  # whoever holds it shows it
    ]


async def _deliver(client: Client, match_id: int) -> None:
    """It takes no lock, since a press must never wait for the channel's limit."""
    app, messenger = client.app, client.messenger
    if app.lock("match", match_id).locked() or not (match := await visibility.begin_drawing(app, match_id)):
        return
    card = await card_of(app, match, app.memory(_Picks).get((match.id, match.version), ""))
    must_be_seen = not match.finished and (match.is_organised or isinstance(match.timer, Waiting))
    try:
        if match.message_id and await messenger.edit(match.place, match.message_id, card):
            await visibility.mark_edited(app, match)
        elif must_be_seen:
            nonce = f"m{match.id}.{(match.message_id or match.seed) % 10**6}"
            pinged = match.people if match.status is Status.PLAYING else []
            await _record_post(
                client, match, await messenger.send(match.place, replace(card, pings=pinged), nonce)
            )
        else:
            await visibility.give_up_showing(app, match)
    except Unreachable:
        if match.is_organised and not match.finished:
            raise  # its organiser hears of it, and it is tried again
        await visibility.give_up_showing(app, match)
