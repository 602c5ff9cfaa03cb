"""Steering a game night, and starting its rounds."""

from bot.core.application import App
from bot.core.errors import Refusal
from bot.core.players import Erased, Person
from bot.core.workers import Lane
from bot.matches.model import timer
from bot.matches.model.match import Ending, finish
from bot.matches.service.playing import store_change
from bot.matches.store import flag_card, hold_card, set_timer
from bot.nights.formats import FORMATS
from bot.nights.formats.format import Plan, RaceRound, Rounds
from bot.nights.model import transitions
from bot.nights.model.night import Closing, Night, Phase, Presence, present
from bot.nights.model.notices import KEPT_TRUE, Kind
from bot.nights.model.record import Game, Record
from bot.nights.service import race_rounds, rounds, voting
from bot.nights.service.positions import dealt_for
from bot.nights.store import nights, notices, runs
from solver.core.text import _


async def load(app: App, night_id: int, channel_id: int | None = None) -> Night:
    async with app.db.read() as db:
        return await rounds.read_night(db, night_id, channel_id)


async def latest(app: App, channel_id: int) -> Night:
    async with app.db.read() as db:
        night = await nights.latest(db, channel_id)
    if night is None:
        raise Refusal(_("This channel has had no game night. Start one with /night start."))
    return night


async def still_to_end(app: App, channel_id: int) -> list[Night]:
    async with app.db.read() as db:
        return await nights.still_to_end(db, channel_id)


async def begin(app: App, night_id: int) -> None:
    async with app.db.transaction() as db:
        night = await rounds.read_night(db, night_id)
        players, format_ = len(present(await nights.entrants(db, night))), FORMATS[night.format]
        begun = transitions.begin(
            night, players, format_.least_players, format_.default_rounds(players), app.clock.now()
        )
        await rounds.save(db, night, begun)
    await advance(app, night_id)


async def pause(app: App, night_id: int) -> None:
    async with app.db.transaction() as db:
        night, now = await rounds.read_night(db, night_id), app.clock.now()
        await rounds.save(db, night, transitions.pause(night, now))
        for game in await nights.open_games(db, night):
            afresh = FORMATS[night.format].time_to_move(await rounds.read_sitting(db, game.match.id))
            set_timer(db, game.match.id, timer.paused(game.match.timer, afresh, now))
            await flag_card(db, game.match.id)
        await race_rounds.pause(db, night, now)


async def resume(app: App, night_id: int) -> None:
    """The players are pinged first. Only then are their cards redrawn, which starts the clocks."""
    async with app.db.transaction() as db:
        paused, now = await rounds.read_night(db, night_id), app.clock.now()
        night = transitions.resume(paused, now)
        await rounds.save(db, paused, night)
        games = await nights.open_games(db, night)
        for game in games:
            set_timer(db, game.match.id, timer.resumed(game.match.timer))
            await (hold_card if game.match.message_id else flag_card)(db, game.match.id)
            await voting.close_if_complete(db, night, game.match.id, now)
        await race_rounds.call_racers(db, night, now)
        if games or await runs.any_open_in(db, night.id):
            await notices.announce(db, night, Kind.RESUMED)


async def extend(app: App, night_id: int) -> Night:
    async with app.db.transaction() as db:
        night = await rounds.read_night(db, night_id)
        await rounds.save(db, night, transitions.extend(night, app.clock.now()))
        for game in await nights.open_games(db, night):
            set_timer(db, game.match.id, timer.extended(game.match.timer, transitions.EXTENSION_SECONDS))
            if isinstance(game.match.timer, timer.Running):
                await flag_card(db, game.match.id)
        await race_rounds.extend(db, night, transitions.EXTENSION_SECONDS)
    return night


async def game_to_void(
    app: App, channel_id: int, player: Person | None, number: int | None, night_id: int | None
) -> Game:
    """The game with that number, or else the player's latest, from any night in the channel."""
    async with app.db.read() as db:
        game = None
        if number is not None:
            game = await nights.find_game(db, number)
        elif player:
            game = await nights.latest_game_of(db, channel_id, player, night_id)
    if (
        game is None
        or game.match.place.channel_id != channel_id
        or player not in (None, *game.match.players)
        or night_id not in (None, game.night_id)
    ):
        raise Refusal(
            _(
                "Name a player, or the number on a card, to void a night's game in this channel that still counts."
            )
        )
    if game.match.ending is Ending.VOID:
        raise Refusal(_("Game #{n} is void already.", n=game.match.id))
    return game


async def void(app: App, match_id: int) -> None:
    async with app.db.transaction() as db:
        change = await rounds.read_sitting(db, match_id)
        night, match, late = change.night, change.game.match, change.game.match.mover
        if match.ending is Ending.VOID:
            return
        excused = match.ending is Ending.TIMEOUT and change.presence.get(late) is Presence.ABSENT
        if excused and isinstance(late, Person | Erased) and night.phase is not Phase.DONE:
            await rounds.set_presence(db, night, late, Presence.IN)
        await store_change(app, db, finish(match, Ending.VOID))
        await rounds.take_back_an_empty_bye(db, night.id, change.game.round)
        await notices.flag(db, night.id, *KEPT_TRUE, from_round=change.game.round)
        if night.phase is Phase.DONE and not await notices.of_kind(db, night.id, Kind.RECAP):
            await notices.announce(db, night, Kind.RECAP)  # the first one's place is not known


async def end(app: App, night_id: int, why: Closing) -> None:
    async with app.db.transaction() as db:
        night = await rounds.read_night(db, night_id)
        await rounds.save(db, night, transitions.close(night, why))


async def advance(app: App, night_id: int) -> None:
    """Acts on a night's deadline. Planning takes time, so it is done again if anything has changed meanwhile."""
    async with app.lock("night", night_id):
        while True:
            async with app.db.read() as db:
                record = await rounds.read_record(db, await rounds.read_night(db, night_id))
                if not record.night.is_due(app.clock.now()):
                    return
            plan = await _plan(app, record) if transitions.wants_a_round(record.night) else None
            tasks = await dealt_for(app, record, plan) if plan else []
            async with app.db.transaction() as db:
                night, now = await rounds.read_night(db, night_id), app.clock.now()
                entrants = await nights.entrants(db, night)
                as_planned = (night.phase, night.is_paused, entrants) == (
                    record.night.phase,
                    record.night.is_paused,
                    record.entrants,
                )
                if not (as_planned and night.is_due(now)):
                    continue
                if plan:
                    await rounds.save(db, night, started := transitions.start_round(night, now))
                    await rounds.seat_round(db, started, plan, tasks)
                else:
                    enough = len(present(entrants)) >= FORMATS[night.format].least_players
                    await rounds.save(db, night, transitions.without_a_round(night, enough, now))
                return


async def _plan(app: App, record: Record) -> Plan | RaceRound | None:
    format_ = FORMATS[record.night.format]
    if len(present(record.entrants)) < format_.least_players:
        return None
    return await app.workers.run(
        Lane.PAIRING if format_.rounds is Rounds.OF_MATCHES else Lane.THREAD, format_.plan, record
    )
