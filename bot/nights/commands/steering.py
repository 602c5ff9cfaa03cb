"""What the host's commands and presses do. A night's id is None in a command, which means the channel's latest."""

from contextlib import suppress

from bot.core import permissions
from bot.core.call import Call
from bot.core.cards import Card, lines, mention
from bot.core.errors import Refusal, UnknownButton, Unreachable
from bot.core.language import Voice
from bot.core.network import NETWORK_ERRORS
from bot.core.players import Person
from bot.nights.cards.hosting import (
    NO_ACCESS,
    cancel_question,
    end_question,
    host_card,
    removal_question,
    void_question,
    void_race_question,
    which_to_cancel_card,
)
from bot.nights.cards.night import moved_card
from bot.nights.commands.showing import live_card
from bot.nights.formats import FORMATS
from bot.nights.model.night import (
    Closing,
    Night,
    Phase,
    Presence,
    Wishes,
    check_host,
    check_may_void,
    check_running,
    present,
)
from bot.nights.model.notices import Notice
from bot.nights.model.transitions import EXTENSION_SECONDS
from bot.nights.service import entering, hosting, opening, posting, racing, reading
from solver.core.text import _


async def _hosted(call: Call, night_id: int | None) -> Night:
    channel_id = call.place.channel_id
    night = await (
        hosting.latest(call.app, channel_id)
        if night_id is None
        else hosting.load(call.app, night_id, channel_id)
    )
    check_host(night, call.user, call.is_moderator)
    call.stay_in_touch()
    return night


def _check_permissions(call: Call) -> None:
    if missing := permissions.missing(call):
        raise Refusal(missing)


async def start(call: Call, wishes: Wishes) -> None:
    call.guild_id()
    if wishes.set_name or wishes.is_scheduled:
        call.check_coach()
    _check_permissions(call)
    async with call.heavy():
        drafted = await opening.draft(call.app, call.place, call.user, wishes)
    try:
        with suppress(*NETWORK_ERRORS):  # a passing fault proves nothing either way
            await call.client.messenger.prove_access(call.place)
    except Unreachable:
        raise Refusal(NO_ACCESS) from None
    night = await opening.open_night(call.app, drafted, call.display_name)
    call.stay_in_touch()
    await _post_afresh(call, night)
    if wishes.set_name and (wishes.game or wishes.level or wishes.rounds not in (None, night.rounds)):
        await call.tell(_("The set decides the games, their level and the most rounds, so I followed it."))


async def status(call: Call) -> None:
    night = await hosting.latest(call.app, call.place.channel_id)
    await _post_afresh(call, night)
    if not permissions.missing(call) and await posting.is_barred(call.app, night.id):
        await call.tell(NO_ACCESS)
    await permissions.name_missing(call)


async def _post_afresh(call: Call, night: Night) -> None:
    notice = (await posting.live_cards(call.app, night))[-1]
    message_id = await call.public(await live_card(call.app, night, notice))
    await _keep_up(call, night, notice, message_id)


async def _keep_up(call: Call, night: Night, notice: Notice, message_id: int) -> None:
    if old := await posting.move_card(call.app, notice, message_id):
        call.client.messenger.retire(night.place, old, moved_card(night, message_id))


async def begin(call: Call, night_id: int) -> None:
    # A crash can leave a lobby posted but unrecorded. It is taken up even if the press is then refused.
    night = await hosting.load(call.app, night_id, call.place.channel_id)
    lobby = (await posting.live_cards(call.app, night))[0]
    if call.pressed_card and call.pressed_card > (lobby.message_id or 0):
        await _keep_up(call, night, lobby, call.pressed_card)
    await _hosted(call, night_id)
    _check_permissions(call)
    await hosting.begin(call.app, night.id)
    await _show_controls(call, night.id)


async def controls(call: Call, night_id: int) -> None:
    check_running(await _hosted(call, night_id))
    await _show_controls(call, night_id)


async def _show_controls(call: Call, night_id: int) -> None:
    night = await hosting.load(call.app, night_id)
    entrants, _host_name = await reading.roster(call.app, night)
    await call.page(
        host_card(
            call.say, night, call.user in present(entrants), await posting.is_barred(call.app, night.id)
        )
    )
    await permissions.name_missing(call)


async def pause(call: Call, night_id: int | None) -> None:
    night = await _hosted(call, night_id)
    await hosting.pause(call.app, night.id)
    await _show_controls(call, night.id)


async def resume(call: Call, night_id: int | None) -> None:
    night = await _hosted(call, night_id)
    await hosting.resume(call.app, night.id)
    await _show_controls(call, night.id)


async def extend(call: Call, night_id: int | None) -> None:
    night = await hosting.extend(call.app, (await _hosted(call, night_id)).id)
    if night.is_paused:
        await call.tell(_("Every clock will have {n} more seconds when you resume.", n=EXTENSION_SECONDS))
    elif night.is_between_rounds:
        await call.tell(_("The break is {n} seconds longer.", n=EXTENSION_SECONDS))
    else:
        await call.tell(_("Every running clock has {n} more seconds.", n=EXTENSION_SECONDS))


async def ask_to_end(call: Call, night_id: int) -> None:
    night = await _hosted(call, night_id)
    check_running(night)
    await call.private(end_question(call.say, night))


async def end(call: Call, night_id: int | None) -> None:
    night = await _hosted(call, night_id)
    if night.phase is Phase.SCHEDULED:  # which a second /night end would otherwise take unasked
        await call.page(cancel_question(call.say, night))
        return
    await hosting.end(call.app, night.id, Closing.ENDED)
    weekly = (
        call.say(_("It is on again next week. /night cancel stops it for good.")) if night.is_weekly else ""
    )
    await call.page(Card([lines(call.say(_("The night was ended early.")), weekly)]))


async def choose_to_cancel(call: Call) -> None:
    to_come = await hosting.still_to_end(call.app, call.place.channel_id)
    scheduled = [night for night in to_come if night.can_be_cancelled]
    if not scheduled:
        raise Refusal(_("No night is scheduled in this channel."))
    if len(scheduled) == 1:
        await ask_to_cancel(call, scheduled[0].id)
    else:
        await call.private(which_to_cancel_card(call.say, scheduled))


async def ask_to_cancel(call: Call, night_id: int) -> None:
    night = await _hosted(call, night_id)
    check_running(night)
    if not night.can_be_cancelled:
        raise Refusal(_("The night has already begun."))
    await call.page(cancel_question(call.say, night))


async def cancel(call: Call, night_id: int) -> None:
    night = await opening.cancel(call.app, (await _hosted(call, night_id)).id)
    text = _("This night is cancelled.") if night.phase is Phase.DONE else _("No week will follow this one.")
    await call.page(Card([call.say(text)]))


async def skip_week(call: Call, night_id: int) -> None:
    night = await _hosted(call, night_id)
    check_running(night)
    if not night.is_to_begin:
        raise Refusal(_("The night has already begun."))
    await hosting.end(call.app, night.id, Closing.CANCELLED)
    again = _("It is on again next week. /night cancel stops it for good.")
    await call.page(Card([lines(call.say(_("This night is cancelled.")), call.say(again))]))


async def remove(call: Call, player: Person) -> None:
    night = await _hosted(call, None)
    if night.phase is not Phase.SCHEDULED:
        await remove_from(call, night.id, player.id)
        return
    for night in await hosting.still_to_end(call.app, call.place.channel_id):
        entrants, _host_name = await reading.roster(call.app, night)
        if night.schedule and player in present(entrants):
            await call.private(removal_question(call.say, night, night.schedule, player))
            return
    raise Refusal(
        _(
            "No night is on now, and that player has joined none that is to come. "
            "To take away a result of a night that is over, use /night void."
        )
    )


async def remove_from(call: Call, night_id: int, user_id: int) -> None:
    night, player = await _hosted(call, night_id), Person(user_id)
    await entering.leave(call.app, night.id, player, Presence.REMOVED)
    done = _("{player} is out of this night.", player=mention(player))
    removed = _("{player}, the host has removed you from this night.", player=mention(player))
    if night.schedule and night.phase is Phase.SCHEDULED:
        time = f"<t:{int(night.schedule.starts_at)}:f>"
        done = removed = _("{player} is out of the night of {time}.", player=mention(player), time=time)
    await call.page(Card([call.say(done)]))
    await call.ping(Voice(night.place.language)(removed), player)


async def ask_to_void(call: Call, player: Person | None, number: int | None, night_id: int | None) -> None:
    if (
        player
        and number is None
        and (race := await racing.to_void(call.app, call.place.channel_id, player, night_id))
    ):
        check_may_void(race, call.user, call.is_moderator)
        await call.private(void_race_question(call.say, race, player))
        return
    game = await hosting.game_to_void(call.app, call.place.channel_id, player, number, night_id)
    check_may_void(await hosting.load(call.app, game.night_id), call.user, call.is_moderator)
    await call.private(void_question(call.say, game))


async def void(call: Call, match_id: int) -> None:
    game = await hosting.game_to_void(call.app, call.place.channel_id, None, match_id, None)
    check_may_void(await hosting.load(call.app, game.night_id), call.user, call.is_moderator)
    await hosting.void(call.app, match_id)
    await call.page(Card([call.say(_("Game #{n} is void, and counts for nobody.", n=match_id))]))


async def void_race(call: Call, night_id: int, user_id: int) -> None:
    race = await racing.to_void(call.app, call.place.channel_id, player := Person(user_id), night_id)
    if race is None:
        raise Refusal(_("That player is not in this night."))
    check_may_void(race, call.user, call.is_moderator)
    await entering.void_race(call.app, race.id, player)
    await call.page(Card([call.say(_("{player} is out of this night.", player=mention(player)))]))


async def open_usual(call: Call, format_: str) -> None:
    """As `/night start` does when it is given only a format."""
    if format_ not in FORMATS:
        raise UnknownButton
    await start(call, Wishes(format=format_))
