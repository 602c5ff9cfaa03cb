"""Every transition of a game night.

    scheduled → lobby → break → round → break → ... → done
                          ↕
                   short of players

Every phase but the last has a deadline, or a step in its schedule, so nothing waits on one person for ever.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.errors import Refusal
from bot.nights.model.night import Closing, Entrant, Night, Phase, check_begun, check_running, present
from bot.nights.model.schedule import LATE_SECONDS, WAIT_SECONDS
from solver.core.text import _

EXTENSION_SECONDS = 60
IDLE_SECONDS = 6 * 3600
"""How long a lobby, a pause or a round may last before the night is closed."""
_LOOK_AGAIN_SECONDS = 15
_SECONDS = {Phase.BREAK: 30, Phase.SHORT_OF_PLAYERS: 120, Phase.ROUND: IDLE_SECONDS}


def _enter(night: Night, phase: Phase, now: float) -> Night:
    if night.is_paused:
        return replace(night, phase=phase, paused_with=_SECONDS[phase])
    return replace(night, phase=phase, deadline=now + _SECONDS[phase])


def _seconds_left(night: Night, now: float) -> float:
    assert night.deadline is not None
    return night.deadline - now


def begin(night: Night, players: int, least_players: int, default_rounds: int, now: float) -> Night:
    check_running(night)
    if night.phase is not Phase.LOBBY:
        raise Refusal(_("The night has already begun."))
    if players < least_players:
        raise Refusal(
            _("This night needs at least two players. Press Join first.")
            if least_players > 1
            else _("Nobody is in yet. Press Join first.")
        )
    return replace(night, phase=Phase.BREAK, rounds=night.rounds or default_rounds, deadline=now)


def follow_schedule(night: Night, enough_players: bool, channel_is_free: bool, now: float) -> Night:
    """One step, of those that come before its beginning."""
    assert night.schedule
    schedule = night.schedule
    if now > schedule.starts_at + LATE_SECONDS:
        return close(night, Closing.MISSED)
    if night.phase is Phase.SCHEDULED:
        return replace(night, phase=Phase.LOBBY) if channel_is_free and now >= schedule.opens_at else night
    if schedule.remind_at is not None:
        return (
            replace(night, schedule=replace(schedule, remind_at=None)) if now >= schedule.remind_at else night
        )
    if now < schedule.starts_at or enough_players:
        return night
    if schedule.waits_until is None:
        return replace(night, schedule=replace(schedule, waits_until=now + WAIT_SECONDS))
    return close(night, Closing.EMPTY) if now >= schedule.waits_until else night


def next_look(night: Night, now: float) -> float:
    """At its schedule."""
    assert night.schedule
    schedule = night.schedule
    due = schedule.opens_at if night.phase is Phase.SCHEDULED else schedule.remind_at or schedule.starts_at
    return due if due > now else now + _LOOK_AGAIN_SECONDS


def wants_a_round(night: Night) -> bool:
    """At its deadline. Otherwise the deadline means that nothing has happened for hours."""
    return night.is_between_rounds and not night.is_paused


def start_round(night: Night, now: float) -> Night:
    return _enter(replace(night, round=night.round + 1), Phase.ROUND, now)


def without_a_round(night: Night, enough_players: bool, now: float) -> Night:
    """At the deadline, when no round begins."""
    if not wants_a_round(night):
        return close(night, Closing.IDLE)
    if enough_players:
        return close(night, Closing.UNPAIRABLE)
    if night.phase is Phase.SHORT_OF_PLAYERS:
        return close(night, Closing.TOO_FEW)
    return _enter(night, Phase.SHORT_OF_PLAYERS, now)


def players_arrive(night: Night, now: float) -> Night:
    return _enter(night, Phase.BREAK, now) if night.phase is Phase.SHORT_OF_PLAYERS else night


def end_round(night: Night, now: float) -> Night:
    return close(night, Closing.PLAYED) if night.is_in_last_round else _enter(night, Phase.BREAK, now)


def pause(night: Night, now: float) -> Night:
    """The phase will start afresh, or with what it had if that is more."""
    check_begun(night)
    if night.is_paused:
        raise Refusal(_("The night is already paused."))
    return replace(
        night, paused_with=max(_SECONDS[night.phase], _seconds_left(night, now)), deadline=now + IDLE_SECONDS
    )


def resume(night: Night, now: float) -> Night:
    check_begun(night)
    if night.paused_with is None:
        raise Refusal(_("The night is not paused."))
    return replace(night, paused_with=None, deadline=now + night.paused_with)


def extend(night: Night, now: float) -> Night:
    check_begun(night)
    if night.paused_with is not None:
        return replace(night, paused_with=night.paused_with + EXTENSION_SECONDS)
    return replace(night, deadline=now + max(0, _seconds_left(night, now)) + EXTENSION_SECONDS)


def lose_host(night: Night, entrants: Sequence[Entrant]) -> Night:
    """The first entrant takes over. A lobby with none could never begin, unless by its schedule."""
    heir = next((member for member in present(entrants) if member != night.host), None)
    if heir is None:
        return close(night, Closing.ENDED) if night.phase is Phase.LOBBY and not night.schedule else night
    return replace(night, host=heir)


def close(night: Night, why: Closing) -> Night:
    check_running(night)
    return replace(night, phase=Phase.DONE, closing=why, paused_with=None, deadline=None)
