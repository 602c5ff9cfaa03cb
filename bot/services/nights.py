"""Opening, joining and steering a game night."""

from dataclasses import replace
from itertools import count
from math import ceil

from bot.boards.starts import random_start
from bot.domain import match as rules
from bot.domain import night as schedule
from bot.domain import swiss
from bot.domain.match import BOT, TEAM, Ending, Fixture, Match, Place, Refusal
from bot.domain.night import Closing, Format, Kind, Night, Phase, Presence
from bot.domain.swiss import BYE_POINTS, Pairing, Result
from bot.services import rounds
from bot.services.app import App
from bot.store import guilds, matches, nights, process, results
from bot.store.database import Session
from solver.text import _


async def load(app: App, night_id: int, channel_id: int | None = None) -> Night:
    async with app.db.read() as db:
        return await rounds.night_of(db, night_id, channel_id)


async def latest(app: App, channel_id: int) -> Night:
    async with app.db.read() as db:
        night = await nights.latest(db, channel_id)
    if night is None:
        raise Refusal(_("This channel has had no game night. Start one with /night start."))
    return night


async def open_lobby(
    app: App, place: Place, host: int, game: str, format_: Format, length: int | None, clock: int | None
) -> Night:
    async with app.db.transaction() as db:
        other = await nights.latest(db, place.channel_id)
        if other and other.phase is not Phase.DONE:
            raise Refusal(
                _("A game night is already open here. /night status shows it, and /night end ends it.")
            )
        night = Night(
            place=place,
            host=host,
            game=game,
            format=format_,
            clock=clock or schedule.CLOCK_SECONDS,
            seed=app.seed(),
            season=await guilds.season(db, place.guild_id or 0),
            rounds=length,
            deadline=app.now() + schedule.IDLE_SECONDS,
        )
        await process.wake(db, app.now())
        return await nights.insert(db, night)


async def admit(db: Session, night: Night, user: int, name: str) -> None:
    schedule.check_join(night, await nights.entrants(db, night), user)
    await guilds.note_name(db, night.place.guild_id or 0, user, name)
    await nights.set_presence(db, night.id, user, Presence.IN)


async def join(app: App, night_id: int, user: int, name: str) -> Night:
    async with app.db.transaction() as db:
        night = await rounds.night_of(db, night_id)
        await admit(db, night, user, name)
        if night.phase is Phase.BREAK and night.silent and len(await nights.players(db, night)) >= 2:
            await nights.save(db, schedule.enter(replace(night, silent=False), Phase.BREAK, app.now()))
    return night


async def withdraw(db: Session, night: Night, user: int, presence: Presence, now: float) -> None:
    await nights.set_presence(db, night.id, user, presence)
    await rounds.settle_roster(db, night, now)
    for match in await matches.open_in_night(db, night.id):
        if TEAM in match.players:
            await results.drop_open_votes(db, match.id, user)
            await matches.set_redraw(db, match)


async def leave(app: App, night_id: int, user: int, *, removed: bool = False) -> None:
    async with app.db.transaction() as db:
        night = await rounds.night_of(db, night_id)
        schedule.check_running(night)
        presence = next((one.presence for one in await nights.entrants(db, night) if one.user == user), None)
        if presence in (None, Presence.REMOVED):
            raise Refusal(
                _("That player is not in this night.") if removed else _("You are not in this night.")
            )
        await withdraw(db, night, user, Presence.REMOVED if removed else Presence.LEFT, app.now())


async def begin(app: App, night_id: int) -> None:
    async with app.db.transaction() as db:
        night = await rounds.night_of(db, night_id)
        await nights.save(db, schedule.begin(night, len(await nights.players(db, night)), app.now()))
    await advance(app, night_id)


async def set_paused(app: App, night_id: int, paused: bool) -> None:
    """A pause takes the clocks away. Each starts afresh when its card is next shown."""
    async with app.db.transaction() as db:
        await nights.save(db, schedule.set_paused(await rounds.night_of(db, night_id), paused, app.now()))
        for match in await matches.open_in_night(db, night_id):
            await matches.update(db, replace(match, deadline=None), redraw=match.message_id is not None)


async def extend(app: App, night_id: int) -> None:
    async with app.db.transaction() as db:
        night = await rounds.night_of(db, night_id)
        schedule.check_begun(night)
        await nights.save(db, replace(night, deadline=(night.deadline or 0) + schedule.EXTENSION_SECONDS))
        await matches.extend(db, night_id, schedule.EXTENSION_SECONDS)


async def void(app: App, night_id: int, player: int | None, number: int | None) -> Match:
    """The game with that number, or else the player's latest."""
    async with app.db.transaction() as db:
        night = await rounds.night_of(db, night_id)
        games = [game for game in await matches.of_night(db, night_id) if game.ending is not Ending.VOID]
        found = [game for game in games if number in (None, game.id) and player in (None, *game.players)]
        if not found or (player is None and number is None):
            raise Refusal(
                _("Name a player, or the number on a card, to void a game of this night that still counts.")
            )
        if found[-1].finished:
            await rounds.void_finished(db, night, found[-1])
            absent = [one.user for one in await nights.entrants(db, night) if one.presence is Presence.ABSENT]
            if found[-1].is_no_show and (excused := found[-1].mover) in absent:
                await nights.set_presence(db, night_id, excused or 0, Presence.IN)
        else:
            await results.drop(db, night_id, found[-1].id)
            await rounds.store(db, rules.finish(found[-1], Ending.VOID), app.now())
    return found[-1]


async def end(app: App, night_id: int) -> None:
    async with app.db.transaction() as db:
        night = await rounds.night_of(db, night_id)
        schedule.check_running(night)
        await rounds.close(db, night, Closing.ENDED)


async def advance(app: App, night_id: int) -> None:
    """Acts on a night's deadline: after a break the next round begins, and anything else has gone stale."""
    while True:
        async with app.db.read() as db:
            night = await rounds.night_of(db, night_id)
            players = await nights.players(db, night)
        if night.deadline is None or night.deadline > app.now():
            return
        planned = (
            await _plan(app, night, players) if night.phase is Phase.BREAK and not night.paused else None
        )
        async with app.db.transaction() as db:
            # Planning takes time. If the host has acted or the players have changed, it is done again.
            if await rounds.night_of(db, night_id) == night and await nights.players(db, night) == players:
                await _act(db, night, len(players), planned, app.now())
                return


async def _act(
    db: Session, night: Night, players: int, planned: tuple[str, Pairing | None] | None, now: float
) -> None:
    if planned is None:
        await rounds.close(db, night, Closing.IDLE)
    elif planned[1]:
        await _start_round(db, replace(night, voters=players), planned[0], planned[1], now)
    elif players >= 2:
        await rounds.close(db, night, Closing.UNPAIRABLE)
    elif night.silent:
        await rounds.close(db, night, Closing.TOO_FEW)
    else:
        await nights.save(db, replace(night, silent=True, deadline=now + schedule.WAIT_FOR_PLAYERS_SECONDS))
        await nights.announce(db, night, Kind.STANDINGS)


async def _plan(app: App, night: Night, players: list[int]) -> tuple[str, Pairing | None]:
    """The next round's position, which no earlier round had, and its pairing."""
    async with app.db.read() as db:
        played, earned = await matches.of_night(db, night.id), await results.of_night(db, night.id)
    game, used = night.game_of(night.round + 1), {match.start for match in played}
    for attempt in count():
        seed = night.seed + 1000 * night.round + attempt
        if (start := await app.workers.think(game, random_start, game, seed, True)) not in used:
            break
    if night.format is Format.TEAM:
        return start, Pairing([(TEAM, BOT)], None)
    table = swiss.standings(dict.fromkeys(players, ""), earned)
    met = {frozenset(player or 0 for player in match.players) for match in played}
    byes = {result.user for result in earned if result.match_id is None}
    points = {standing.user: standing.points for standing in table}
    return start, await app.workers.apart(
        "pairing", swiss.pair, points, met, byes, f"{night.seed}/{night.round}"
    )


async def _start_round(db: Session, night: Night, start: str, pairing: Pairing, now: float) -> None:
    night = schedule.enter(replace(night, round=night.round + 1, silent=False), Phase.ROUND, now)
    await nights.save(db, night)
    for players in pairing.pairs:
        # No deadline yet: a clock starts when its card is posted.
        match = Match(
            game=night.game_of(night.round),
            start=start,
            players=players,
            host=BOT,
            place=night.place,
            clock=night.clock,
            seed=night.seed + night.round,
            night=Fixture(night.id, night.round),
        )
        await matches.insert(db, match)
    if pairing.bye:
        await results.add(db, night.id, [Result(night.round, None, pairing.bye, None, BYE_POINTS)])
    await nights.announce(db, night, Kind.ROUND, ceil(len(pairing.pairs) / schedule.PAIRINGS_A_NOTICE))
