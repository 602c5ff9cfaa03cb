"""Commands and presses of a match."""

from itertools import islice

import discord

from bot.domain import match as rules
from bot.domain.match import BOT, GUESS, TEAM, Level, Match, Refusal, Status
from bot.render import matches as cards
from bot.render import teaching as lessons
from bot.render.card import mention
from bot.render.language import Voice
from bot.render.review import review_card
from bot.services import matches, teaching
from bot.services.app import App
from bot.services.matches import Request
from bot.ui import board, channels, voting
from bot.ui.call import Call
from bot.ui.presses import press
from solver.text import Text, _

User = discord.User | discord.Member


async def play(
    call: Call,
    game: str,
    position: str | None,
    opponent: User | None,
    level: str,
    first: str,
    clock: int | None,
    open_seat: bool,
) -> None:
    if opponent and open_seat:
        raise Refusal(_("Either name an opponent or leave the seat open, not both."))
    rival = None if open_seat else BOT
    if opponent and opponent != call.bot.user:
        if opponent.bot:
            raise Refusal(
                _("Other bots cannot play. Challenge a person, or leave out the opponent to play against me.")
            )
        rival = opponent.id
    await start(call, Request(game, position, rival, Level(level), first, clock))


async def start(call: Call, request: Request) -> None:
    channels.check_member(call)
    await present(call, await matches.start(call.app, call.place, call.user, request))


async def present(call: Call, match: Match) -> None:
    """Posts a new match, pings whoever is challenged, and points out a match left open."""
    async with call.bot.traffic.lock("match", match.id):
        match = await board.post(call, match)
    invited, guild_id = match.opponent_of(call.user), call.place.guild_id
    if invited and guild_id and await matches.claim_ping(call.app, guild_id, invited):
        challenge = _("{host} challenges {player}.", host=mention(call.user), player=mention(invited))
        await call.ping(Voice(match.place.language)(challenge), invited)
    for other in await matches.open_for(call.app, call.place.channel_id, call.user):
        if other.id != match.id and other.status is Status.PLAYING and not other.night:
            await call.private(cards.other_open_card(call.say, other))
            return


@press("play")
async def play_position(call: Call, game: str, position: str) -> None:
    await start(call, Request(game, position))


@press("replay")
async def replay_position(call: Call, game: str, position: str) -> None:
    await start(call, Request(game, position, from_a_match=True))


@press("accept")
async def accept(call: Call, match_id: int, version: int) -> None:
    async with board.held(call, match_id) as match:
        await board.show(call, await matches.accept(call.app, match, call.user, version))


@press("decline")
async def decline(call: Call, match_id: int, version: int) -> None:
    async with board.held(call, match_id) as match:
        await board.show(call, await matches.decline(call.app, match, call.user, version))


@press("pick")
async def pick(call: Call, match_id: int, version: int, tapped: str) -> None:
    async with board.held(call, match_id) as match:
        rules.check_mover(match, call.user, version)
        await board.show(call, match, tapped)


@press("move")
async def move(call: Call, match_id: int, version: int, text: str) -> None:
    async with board.held(call, match_id) as match:
        await board.show(call, await matches.move(call.app, match, call.user, version, text))


async def typed_move(call: Call, text: str) -> None:
    current = await matches.current(call.app, call.place.channel_id, call.user)
    if TEAM in current.players:
        await voting.vote(call, current.id, len(current.moves), text)
        return
    async with board.held(call, current.id) as match:
        played = await matches.move(call.app, match, call.user, current.version, text)
        await board.show(call, played)
        await call.private(cards.played_card(call.say, played, len(match.moves)))


async def suggest_moves(app: App, channel_id: int, user: int, typed: str) -> list[tuple[str, Text]]:
    """Legal moves that begin as typed, each with its words."""
    for match in (await matches.open_for(app, channel_id, user))[:1]:
        if match.status is Status.PLAYING and match.mover in (user, TEAM) and match.game != GUESS:
            ruleset = match.ruleset
            listed = (
                (ruleset.notation.format_move(move), move)
                for move in ruleset.theory.moves(match.positions[-1])
            )
            found = (
                (text, ruleset.notation.describe(move))
                for text, move in listed
                if _bare(text).startswith(_bare(typed))
            )
            return list(islice(found, 25))
    return []


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


@press("resign")
async def resign(call: Call, match_id: int, version: int) -> None:
    async with board.held(call, match_id) as match:
        await board.show(call, await matches.resign(call.app, match, call.user, version))


@press("rematch")
async def rematch(call: Call, match_id: int) -> None:
    async with board.held(call, match_id) as match:
        request = matches.rematch_request(match, call.user)
        existing = await matches.existing_rematch(call.app, match)
        if existing is None:
            await start(call, request)
            return
    async with board.held(call, existing.id) as match:
        if match.status is Status.PENDING and match.host != call.user:
            # Both pressed Rematch, so both agree.
            await board.post(call, await matches.accept(call.app, match, call.user, None))
        elif match.message_id is None:
            await board.post(call, match)
        else:
            await call.tell(_("The rematch is [already here]({link}).", link=cards.card_link(match)))


async def repost(call: Call) -> None:
    await resume(call, (await matches.current(call.app, call.place.channel_id, call.user)).id)


@press("resume")
async def resume(call: Call, match_id: int) -> None:
    async with board.held(call, match_id) as match:
        rules.check_open(match)
        await board.post(call, match)
    await channels.name_missing_permissions(call)


async def end(call: Call, player: User | None) -> None:
    if player is None or player.id == call.user:
        await _end(
            call,
            (await matches.current(call.app, call.place.channel_id, call.user, own=True)).id,
            as_moderator=False,
        )
        return
    if not call.is_moderator:
        raise Refusal(_("Ending someone else's match takes the Manage Messages permission."))
    theirs = [
        one
        for one in await matches.open_for(call.app, call.place.channel_id, player.id)
        if player.id in one.players
    ]
    if not theirs:
        raise Refusal(_("{player} has no open match in this channel.", player=mention(player.id)))
    await _end(call, theirs[0].id, as_moderator=True)


@press("end")
async def end_pressed(call: Call, match_id: int) -> None:
    await _end(call, match_id, as_moderator=False)


async def _end(call: Call, match_id: int, *, as_moderator: bool) -> None:
    async with board.held(call, match_id) as match:
        ended = await matches.end(call.app, match, call.user, as_moderator=as_moderator)
        await board.show(call, ended)
        await call.private(cards.over_card(call.say, ended))


@press("hint")
async def hint(call: Call, match_id: int, version: int, step: int) -> None:
    async with board.held(call, match_id) as match:
        analysis = await teaching.hint(call.app, match, call.user, version)
        await call.page(await call.draw(lessons.hint_card, call.say, match, analysis, step))


@press("explain")
async def explain(call: Call, match_id: int) -> None:
    match = await matches.load(call.app, match_id, call.place.channel_id)
    ply, analysis = await teaching.explain(call.app, match)
    reason = await teaching.reason(call.app, match, ply)
    await call.private(await call.draw(lessons.explanation_card, call.say, match, ply, analysis, reason))


@press("review")
async def review(call: Call, match_id: int, ply: int) -> None:
    match = await matches.load(call.app, match_id, call.place.channel_id)
    teaching.check_reviewable(match, ply)
    analysis, reason = (
        await teaching.analyze_ply(call.app, match, ply),
        await teaching.reason(call.app, match, ply),
    )
    await call.page(await call.draw(review_card, call.say, match, ply, analysis, reason))


@press("retry")
async def retry(call: Call, match_id: int, ply: int) -> None:
    match = await matches.load(call.app, match_id, call.place.channel_id)
    teaching.check_reviewable(match, ply)
    await start(call, Request(match.game, match.notation(ply), from_a_match=True))
