"""What follows from a night game's change: results, the second game, forfeits, the round's end.

All of it happens in the transaction that stores the change, so standings never lag behind a move.
"""

from dataclasses import replace

from bot.domain import match as rules
from bot.domain import night as schedule
from bot.domain.match import TEAM, Ending, Match, Refusal
from bot.domain.night import MISSED_SHOWN, Closing, Kind, Night, Phase, Presence
from bot.domain.swiss import results_of
from bot.store import matches, nights, results
from bot.store.database import Session
from solver.text import _


async def night_of(db: Session, night_id: int, channel_id: int | None = None) -> Night:
    night = await nights.get(db, night_id)
    if night is None or channel_id not in (None, night.place.channel_id):
        raise Refusal(_("That game night is no longer on record."))
    return night


async def store(db: Session, match: Match, now: float, *, redraw: bool = True) -> Match:
    """Stores a change to an open match, with everything that follows from it."""
    match = await matches.update(db, match, redraw=redraw)
    if match.night is None:
        return match
    night = await night_of(db, match.night.id)
    if TEAM not in match.players:
        await _follow(db, night, match)
    if night.phase is Phase.ROUND and not await matches.open_in_night(db, night.id):
        await _end_round(db, night, now)
    return await matches.get(db, match.id) or match


async def _follow(db: Session, night: Night, match: Match) -> None:
    if not match.finished:
        await forfeit_if_gone(db, night, match)
        return
    first = await matches.get(db, match.rematch_of) if match.rematch_of else None
    if match.is_no_show and match.mover:
        await nights.set_presence(db, night.id, match.mover, Presence.ABSENT)
        if first and first.is_no_show and not first.moves and not match.moves:
            # Neither player came, so neither gets the other's forfeit.
            for game in (first, match):
                await void_finished(db, night, game)
            return
    await results.add(db, night.id, results_of(match))
    if first is None:
        await forfeit_if_gone(db, night, await matches.insert(db, rules.second_game(match), redraw=True))


async def forfeit_if_gone(db: Session, night: Night, match: Match) -> None:
    """A no-show loses once it is their turn, so that their opponent still has to turn up."""
    presence = {entrant.user: entrant.presence for entrant in await nights.entrants(db, night)}
    states = [presence.get(player or 0) for player in match.players]
    gone = [seat for seat, state in enumerate(states) if state is not Presence.IN]
    if gone and (states[gone[0]] is not Presence.ABSENT or match.turn in gone):
        ended = (
            rules.finish(match, Ending.FORFEIT, 1 - gone[0])
            if len(gone) == 1
            else rules.finish(match, Ending.VOID)
        )
        await _follow(db, night, await matches.update(db, ended, redraw=True))


async def settle_roster(db: Session, night: Night, now: float) -> None:
    """Forfeits the games of those who have gone."""
    if night.phase is not Phase.ROUND:
        return
    for match in await matches.open_in_night(db, night.id):
        if TEAM not in match.players:
            await forfeit_if_gone(db, night, match)
    if not await matches.open_in_night(db, night.id):
        await _end_round(db, night, now)


async def void_finished(db: Session, night: Night, match: Match) -> None:
    await matches.update(db, rules.finish(match, Ending.VOID), redraw=True)
    await results.drop(db, night.id, match.id)


async def _end_round(db: Session, night: Night, now: float) -> None:
    if night.round >= (night.rounds or 0):
        await close(db, night, Closing.PLAYED)
    else:
        await nights.save(db, schedule.enter(night, Phase.BREAK, now))
        await nights.announce(db, night, Kind.STANDINGS)


async def close(db: Session, night: Night, why: Closing) -> None:
    """Games still open end without a result."""
    for match in await matches.open_in_night(db, night.id):
        await matches.update(db, rules.finish(match, Ending.STOPPED), redraw=True)
    await nights.save(db, replace(night, phase=Phase.DONE, closing=why, paused=False, deadline=None))
    await nights.drop_notices(db, night.id)
    if night.round:
        await nights.announce(db, night, Kind.RECAP)
        await nights.announce(db, night, Kind.MISSED, MISSED_SHOWN)
