"""What the commands and presses of a match do."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext

from bot.analysis.service import lane_for
from bot.core import permissions, texts
from bot.core.call import Call
from bot.core.cards import Card, mention
from bot.core.errors import Refusal
from bot.core.language import Voice
from bot.core.players import Person
from bot.core.workers import Lane
from bot.matches.cards import notes
from bot.matches.cards.match import card_link
from bot.matches.commands import showing
from bot.matches.model.match import (
    CHALLENGE_SECONDS,
    Ending,
    Match,
    Status,
    accept,
    check_mover,
    check_open,
    check_player,
    decline,
    finish,
    leave,
    resign,
)
from bot.matches.model.play import Dialogue
from bot.matches.model.timer import Running
from bot.matches.service import playing
from bot.matches.service.extensions import dialogue_kind
from bot.matches.service.playing import Request, Sequel, commit_match
from solver.core.text import _

_STILL_WATCHING_SECONDS = 30


def _turn_if_searching(call: Call, request: Request) -> AbstractAsyncContextManager[None]:
    return nullcontext() if lane_for(request.game, None) is Lane.THREAD else call.heavy()


async def start(call: Call, request: Request) -> None:
    permissions.check_member(call)
    async with _turn_if_searching(call, request):
        match = await playing.start(call.app, call.place, call.user, request)
    await present(call, match)


async def present(call: Call, match: Match) -> None:
    """Posts a new match, pings whoever is challenged, and points out a match left open."""
    async with call.app.lock("match", match.id):
        await showing.post(call, match)
    invited, guild_id = match.opponent_of(call.user), call.place.guild_id
    if isinstance(invited, Person) and guild_id and await playing.claim_ping(call.app, guild_id, invited):
        challenge = _("{host} challenges {player}.", host=mention(call.user), player=mention(invited))
        await call.ping(Voice(match.place.language)(challenge), invited)
    for other in await playing.open_matches(call.app, call.place.channel_id, call.user):
        if other.id != match.id and other.status is Status.PLAYING and not other.is_organised:
            await call.private(notes.other_open_card(call.say, other, _identify(call, other)))
            return


def _identify(call: Call, match: Match) -> str:
    name = (
        dialogue_kind(call.app, match).name if isinstance(match.play, Dialogue) else match.play.ruleset.name
    )
    return notes.identify(call.say, match, name, call.user)


async def play_position(call: Call, game: str, position: str) -> None:
    await start(call, Request(await texts.recall(call.app, game), await texts.recall(call.app, position)))


async def accept_challenge(call: Call, match_id: int, version: int) -> None:
    async with showing.held(call, match_id) as offer:
        match = await commit_match(call.app, accept(offer, call.user, version))
        await showing.show(call, match)
    await playing.welcome_pings(call.app, call.guild_id(), call.user)
    await _call_back_the_host(call, offer, match)


async def _call_back_the_host(call: Call, offer: Match, match: Match) -> None:
    """Someone whose challenge has stood for a while may have looked away, and their clock is running."""
    left = offer.timer.deadline - call.app.clock.now() if isinstance(offer.timer, Running) else 0
    if isinstance(host := match.host, Person) and left < CHALLENGE_SECONDS - _STILL_WATCHING_SECONDS:
        text = _(
            "{host}, {player} has accepted your challenge.", host=mention(host), player=mention(call.user)
        )
        await call.ping(Voice(match.place.language)(text), host)


async def decline_challenge(call: Call, match_id: int, version: int) -> None:
    async with showing.held(call, match_id) as match:
        await showing.show(call, await commit_match(call.app, decline(match, call.user, version)))


async def pick(call: Call, match_id: int, version: int, tapped: str) -> None:
    async with showing.held(call, match_id) as match:
        check_mover(match, call.user, version)
        await showing.show_taps(call, match, tapped)


async def play_move(call: Call, match_id: int, version: int, text: str) -> None:
    async with showing.held(call, match_id) as match:
        await showing.show(
            call, await playing.move(call.app, match, call.user, version, text, call.seconds_waited)
        )


def no_match() -> Refusal:
    return Refusal(
        _("You have no open match in this channel, and no position to solve. Start with /play or /practice.")
    )


async def _own(call: Call, person: Person) -> Match | None:
    """Leaves out what the whole channel plays."""
    found = await playing.open_matches(call.app, call.place.channel_id, person)
    return next((match for match in found if person in match.players), None)


async def rematch(call: Call, match_id: int) -> None:
    await _follow_up(call, match_id, Sequel.SWAPPED_SIDES)


async def try_again(call: Call, match_id: int) -> None:
    await _follow_up(call, match_id, Sequel.SAME_START)


async def new_position(call: Call, match_id: int) -> None:
    await _follow_up(call, match_id, Sequel.NEW_START)


async def _follow_up(call: Call, match_id: int, sequel: Sequel) -> None:
    async with showing.held(call, match_id) as match:
        request = playing.rematch_request(match, call.user, sequel)
        standing = await playing.standing_rematch(call.app, match)
        if standing is None:
            await start(call, request)
            return
    async with showing.held(call, standing.id) as match:
        if match.status is Status.PENDING and match.host != call.user:
            # Both pressed Rematch, so both agree.
            accepted = await commit_match(call.app, accept(match, call.user, None))
            await showing.post(call, accepted)
            await _call_back_the_host(call, match, accepted)
        elif match.message_id is None:
            await showing.post(call, match)
        else:
            await call.tell(_("The rematch is [already here]({link}).", link=card_link(match)))


async def resume(call: Call, match_id: int) -> None:
    async with showing.held(call, match_id) as match:
        check_open(match)
        await showing.post(call, match)
    await permissions.name_missing(call)


async def ask_to_resign(call: Call, match_id: int, _version: int) -> None:
    async with showing.held(call, match_id) as match:
        check_player(match, call.user)
        await call.private(notes.resign_question(call.say, match, _identify(call, match), call.user))


async def ask_to_end(call: Call, match_id: int) -> None:
    async with showing.held(call, match_id) as match:
        check_player(match, call.user)
        await call.page(notes.end_question(call.say, match, _identify(call, match), call.user))


async def resign_confirmed(call: Call, match_id: int) -> None:
    await _end(call, match_id, lambda match: resign(match, call.user))


async def end_confirmed(call: Call, match_id: int) -> None:
    await _end(call, match_id, lambda match: leave(match, call.user))


async def end_match_of(call: Call, person: Person) -> None:
    if person != call.user and not call.is_moderator:
        raise Refusal(_("Ending someone else's match takes the Manage Messages permission."))
    match = await _own(call, person)
    if match and person == call.user:
        await end_confirmed(call, match.id)
    elif match:
        await _end(call, match.id, lambda match: finish(match, Ending.STOPPED))
    elif person == call.user:
        raise no_match()
    else:
        raise Refusal(_("{player} has no open match in this channel.", player=mention(person)))


async def _end(call: Call, match_id: int, ending: Callable[[Match], Match]) -> None:
    async with showing.held(call, match_id) as match:
        check_open(match)
        ended = await commit_match(call.app, ending(match))
        if call.from_private_card:
            await call.update(showing.over_card(call, ended))
        await showing.show(call, ended)
        if not call.from_private_card:
            await call.private(showing.over_card(call, ended))


async def cancel(call: Call) -> None:
    await call.page(Card([call.say(_("Nothing changed."))]))
