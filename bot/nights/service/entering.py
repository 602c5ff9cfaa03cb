"""Joining and leaving a night."""

from enum import Enum, auto

from bot.analysis.model import Asking, Audience, Reserved
from bot.core import guilds
from bot.core.application import App
from bot.core.database import Session
from bot.core.errors import Refusal
from bot.core.players import CHANNEL, Person
from bot.matches.model.match import Match
from bot.matches.service.playing import FOR_POINTS
from bot.matches.store import flag_card
from bot.nights.formats import FORMATS
from bot.nights.model import transitions
from bot.nights.model.night import Night, Phase, Presence, check_join, check_running, presence_of, present
from bot.nights.model.notices import Kind
from bot.nights.model.record import Game
from bot.nights.service import race_rounds, rounds, voting
from bot.nights.store import nights, notices, results, runs
from solver.core.text import _


class Joined(Enum):
    BEFORE_A_ROUND = auto()
    WITH_A_GAME = auto()
    IN_A_RACE = auto()
    AHEAD = auto()
    FOR_THE_NEXT_ROUND = auto()


async def join(app: App, night_id: int, person: Person, name: str) -> Joined:
    async with app.db.transaction() as db:
        night = await rounds.read_night(db, night_id)
        entrants = await nights.entrants(db, night)
        check_join(night, entrants, person)
        games = [
            game for game in await nights.open_games(db, night) if {person, CHANNEL} & set(game.match.players)
        ]
        run = (
            await race_rounds.enter_late(db, night, person, app.clock.now())
            if night.phase is Phase.ROUND
            else None
        )
        if night.is_in_last_round and not games and not run:
            raise Refusal(_("The last round is under way, so there is no game left to join."))
        await guilds.note_name(db, night.guild_id, person, name)
        await rounds.set_presence(db, night, person, Presence.IN)
        if presence_of(entrants, person) is not Presence.IN:
            for game in games:
                await flag_card(db, game.match.id)
        if len({*present(entrants), person}) >= FORMATS[night.format].least_players:
            await rounds.save(db, night, transitions.players_arrive(night, app.clock.now()))
    if night.phase is not Phase.ROUND:
        return (
            Joined.AHEAD
            if night.schedule and night.schedule.remind_at and night.is_to_begin
            else Joined.BEFORE_A_ROUND
        )
    if run:
        return Joined.IN_A_RACE
    return Joined.WITH_A_GAME if games else Joined.FOR_THE_NEXT_ROUND


async def is_racing(app: App, night: Night, person: Person) -> bool:
    async with app.db.read() as db:
        run = await runs.of_member(db, night.id, night.round, person)
    return run is not None and run.has_started and not run.is_over


async def game_in_hand(app: App, night: Night, person: Person) -> Game | None:
    async with app.db.read() as db:
        return next(
            (game for game in await nights.open_games(db, night) if person in game.match.players), None
        )


async def leave(app: App, night_id: int, person: Person, how: Presence) -> None:
    async with app.db.transaction() as db:
        night = await rounds.read_night(db, night_id)
        check_running(night)
        if presence_of(await nights.entrants(db, night), person) in (None, Presence.REMOVED):
            by_the_host = how is Presence.REMOVED
            raise Refusal(
                _("That player is not in this night.") if by_the_host else _("You are not in this night.")
            )
        await _take_out(db, night, person, how, app.clock.now())


async def void_race(app: App, night_id: int, person: Person) -> None:
    async with app.db.transaction() as db:
        night = await rounds.read_night(db, night_id)
        await _take_out(db, night, person, Presence.REMOVED, app.clock.now())
        await notices.flag(db, night.id, Kind.RECAP)


async def _take_out(db: Session, night: Night, person: Person, how: Presence, now: float) -> None:
    await rounds.set_presence(db, night, person, how)
    if how is Presence.REMOVED:
        await notices.flag(db, night.id, Kind.STANDINGS)
    for game in await nights.open_games(db, night):
        if person in game.match.players:
            await rounds.player_went(db, game)
        elif CHANNEL in game.match.players:
            await results.drop_open_vote(db, game.match.id, person)
            await flag_card(db, game.match.id)
            await voting.close_if_complete(db, night, game.match.id, now)
    if (run := await runs.of_member(db, night.id, night.round, person)) and not run.is_over:
        await race_rounds.cut_short(db, run)
    await rounds.end_round_if_over(db, night, now)


async def withdraw(app: App, db: Session, person: Person) -> None:
    """From every night, as their data is erased."""
    for night in await nights.running_with(db, person):
        if night.host == person:
            await rounds.save(
                db, night, passed_on := transitions.lose_host(night, await nights.entrants(db, night))
            )
            if passed_on.host != person:
                await notices.announce(db, night, Kind.NEW_HOST)
            night = passed_on
        presence = presence_of(await nights.entrants(db, night), person)
        if presence not in (None, Presence.REMOVED):
            await _take_out(db, night, person, Presence.LEFT, app.clock.now())


async def has_a_say(db: Session, match: Match, person: Person) -> bool:
    game = await nights.find_game(db, match.id)
    return (
        game is not None and (await nights.presence(db, game.night_id, [person])).get(person) is Presence.IN
    )


async def stakes(_app: App, db: Session, asking: Asking) -> list[Reserved]:
    """The channel's game for those who vote in it, and in front of the channel every game. Matches add one's own."""
    found = []
    for night in await nights.running_with(db, asking.person):
        for game in await nights.open_games(db, night):
            if CHANNEL in game.match.players and await has_a_say(db, game.match, asking.person):
                found.append(Reserved(game.match.board.game, game.match.board.written(), FOR_POINTS))
    if asking.audience is Audience.CHANNEL and asking.guild_id:
        in_play = _("That position is being played in a game night here. Try again when its round is over.")
        for night in await nights.running_in_guild(db, asking.guild_id):
            for board in (game.match.board for game in await nights.open_games(db, night)):
                found += [Reserved(board.game, board.written(ply), in_play) for ply in (0, -1)]
    return found
