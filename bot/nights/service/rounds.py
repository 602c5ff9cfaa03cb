"""What follows from a change to a night or to one of its games.

All of it happens in the transaction that stores the change, so standings never lag behind a move.
"""

from math import ceil

from bot.attempts.model.tasks import Task
from bot.core.database import Session
from bot.core.errors import Refusal
from bot.core.players import Member, Person, Player
from bot.matches.model.match import Ending, Match, Organised, finish
from bot.matches.model.play import BoardPlay
from bot.matches.model.timer import Paused, Waiting
from bot.matches.service.playing import read_match
from bot.matches.store import hand_over_card, insert_match, set_timer, unseal, update_match
from bot.nights.formats import FORMATS
from bot.nights.formats.format import Award, Finish, GameChange, Plan, RaceRound, SitOut, SwapSides
from bot.nights.model.night import Closing, Night, Phase, Presence
from bot.nights.model.notices import MISSED_SHOWN, OF_THE_MOMENT, PAIRINGS_A_NOTICE, Kind
from bot.nights.model.record import BYE_POINTS, Game, Record, Result
from bot.nights.model.transitions import end_round
from bot.nights.service import race_rounds
from bot.nights.store import nights, notices, results, runs, schedules
from solver.core.text import _

ORGANISER = "night"


def _no_record() -> Refusal:
    return Refusal(_("That game night is no longer on record."))


async def read_night(db: Session, night_id: int, channel_id: int | None = None) -> Night:
    night = await nights.find(db, night_id)
    if night is None or channel_id not in (None, night.place.channel_id):
        raise _no_record()
    return night


async def read_record(db: Session, night: Night) -> Record:
    entrants, games = await nights.entrants(db, night), await nights.games(db, night.id)
    return Record(
        night, entrants, games, await results.of_night(db, night.id), await runs.of_night(db, night.id)
    )


async def read_sitting(db: Session, match_id: int) -> GameChange:
    game = await nights.find_game(db, match_id)
    if game is None:
        raise _no_record()
    earlier = await read_match(db, game.earlier_id) if game.earlier_id else None
    presence = await nights.presence(db, game.night_id, game.match.players)
    return GameChange(await read_night(db, game.night_id), game, earlier, presence)


async def save(db: Session, before: Night, night: Night) -> None:
    """Stores a transition, and queues or redraws the cards that it concerns."""
    await nights.update(db, night)
    if night.schedule:  # which is looked at next, for whatever follows from this
        await schedules.save(db, night.id, night.schedule, 0)
    if night.phase is Phase.DONE and before.phase is not Phase.DONE:
        await notices.drop_unposted(db, night.id)
    shown_since = before.round if before.is_between_rounds else night.round
    await notices.flag(db, night.id, *OF_THE_MOMENT, from_round=shown_since)
    if night.phase is before.phase:
        return
    if before.phase is Phase.ROUND:
        games = await nights.games_of_round(db, night.id, night.round)
        for game in games:
            if not game.match.finished:
                await update_match(db, finish(game.match, Ending.STOPPED))
        await unseal(db, [game.match.id for game in games])
        for run in await runs.open_in(db, night.id):
            await race_rounds.cut_short(db, run)
    if night.phase is Phase.DONE:
        if night.round:
            await notices.announce(db, night, Kind.RECAP)
            for page in range(MISSED_SHOWN):
                await notices.announce(db, night, Kind.MISSED, page)
        elif night.schedule and night.closing in (Closing.CANCELLED, Closing.ENDED):
            await notices.announce(db, night, Kind.CALLED_OFF)
    elif before.phase is Phase.ROUND or night.phase is Phase.SHORT_OF_PLAYERS:
        await notices.announce(db, night, Kind.STANDINGS)


async def set_presence(db: Session, night: Night, member: Member, presence: Presence) -> None:
    await nights.set_presence(db, night.id, member, presence)
    await notices.flag(db, night.id, *OF_THE_MOMENT, from_round=night.round)


async def seat_round(db: Session, night: Night, plan: Plan | RaceRound, tasks: list[Task]) -> None:
    if isinstance(plan, RaceRound):
        await runs.add_ladder(db, night.id, night.round, tasks)
        for racer in (member for member in plan.racers if isinstance(member, Person)):
            await race_rounds.enter(db, night, racer, tasks[0])
        await notices.announce(db, night, Kind.RACE)
        return
    for players, task in zip(plan.seats, tasks, strict=True):
        await _follow(db, await _seat(db, night, players, task.position, None), is_new_turn=True)
    if plan.bye:
        await results.add(db, night.id, [Result(night.round, None, plan.bye, None, points=0)])
    for page in range(ceil(len(plan.seats) / PAIRINGS_A_NOTICE)):
        await notices.announce(db, night, Kind.ROUND, page)


async def _seat(
    db: Session, night: Night, players: tuple[Player, Player], start: str, earlier: Match | None
) -> int:
    draft = Match(
        play=BoardPlay(night.game_of(night.round), start),
        occasion=Organised(ORGANISER),
        players=players,
        place=night.place,
        clock=night.clock,
        timer=Waiting(night.clock),
        seed=night.seed + night.round,
    )
    match = await insert_match(db, draft)
    await nights.add_game(db, Game(match, night.id, night.round, earlier.id if earlier else None))
    if earlier:
        await hand_over_card(db, earlier, match)
    return match.id


async def game_changed(db: Session, match: Match, now: float) -> None:
    night = await _follow(db, match.id, is_new_turn=True)
    await end_round_if_over(db, night, now)


async def player_went(db: Session, game: Game) -> None:
    await _follow(db, game.match.id, is_new_turn=False)


async def _follow(db: Session, match_id: int, *, is_new_turn: bool) -> Night:
    change = await read_sitting(db, match_id)
    night, match, format_ = change.night, change.game.match, FORMATS[change.night.format]
    if match.ending is Ending.VOID:
        await results.drop(db, night.id, match.id)
    elif is_new_turn and not match.finished:
        seconds = format_.time_to_move(change)
        set_timer(db, match.id, Paused(seconds) if night.is_paused else Waiting(seconds))
    for consequence in format_.follow(change):
        match consequence:
            case Award(earned):
                await results.add(db, night.id, earned)
            case SitOut(member):
                await set_presence(db, night, member, Presence.ABSENT)
            case Finish(other_id, ending, result):
                await update_match(db, finish(await read_match(db, other_id), ending, result))
                await _follow(db, other_id, is_new_turn=False)
            case SwapSides():
                swapped = match.players[1], match.players[0]
                await _follow(db, await _seat(db, night, swapped, match.board.start, match), is_new_turn=True)
    return night


async def end_round_if_over(db: Session, night: Night, now: float) -> None:
    if (
        night.phase is not Phase.ROUND
        or await nights.has_open_game(db, night)
        or await runs.any_open_in(db, night.id)
    ):
        return
    if await _had_a_result(db, night.id, night.round):
        await results.award_bye(db, night.id, night.round, BYE_POINTS)
    await save(db, night, end_round(night, now))


async def _had_a_result(db: Session, night_id: int, round_: int) -> bool:
    """A bye stands in for a round's games, so it earns nothing where none was decided."""
    return any(game.match.result for game in await nights.games_of_round(db, night_id, round_))


async def take_back_an_empty_bye(db: Session, night_id: int, round_: int) -> None:
    if not await _had_a_result(db, night_id, round_):
        await results.award_bye(db, night_id, round_, 0)
