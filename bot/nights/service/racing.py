"""Climbing a ladder: showing a position, taking its answer, and running out of time."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.analysis.model import Asking, Audience, Reserved
from bot.attempts import service as attempting
from bot.attempts.model.attempt import Attempt
from bot.attempts.store import attempts
from bot.core.application import App
from bot.core.database import Session
from bot.core.errors import Refusal
from bot.core.players import Person, Place
from bot.matches.model import timer
from bot.matches.model.timer import Running
from bot.matches.service import interruptions
from bot.nights.model.night import Night, Phase, Presence
from bot.nights.model.notices import Kind
from bot.nights.model.runs import MAX_MISTAKES, SETTER, Run, Start, answered, held, shown
from bot.nights.service import race_rounds, rounds
from bot.nights.store import nights, notices, runs
from solver.core.text import Text, _


class Climb(NamedTuple):
    night: Night
    run: Run
    rungs: int
    attempts: list[Attempt]
    """The last is the open one, unless the run is over."""


async def _read_run(db: Session, run_id: int) -> Run:
    run = await runs.find(db, run_id)
    if run is None:
        raise attempting.gone()
    return run


async def _read_climb(db: Session, run: Run) -> Climb:
    rungs, night = (
        len(await runs.ladder(db, run.night_id, run.round)),
        await rounds.read_night(db, run.night_id),
    )
    return Climb(night, run, rungs, await attempts.of_series(db, SETTER, run.id))


async def load(app: App, run_id: int) -> Climb:
    async with app.db.read() as db:
        return await _read_climb(db, await _read_run(db, run_id))


async def own_climb(app: App, night_id: int, round_: int, person: Person) -> Climb | None:
    async with app.db.read() as db:
        run = await runs.of_member(db, night_id, round_, person)
        return await _read_climb(db, run) if run else None


async def note_shown(
    app: App, attempt: Attempt, place: Place, message_id: int, waited: Callable[[], float]
) -> None:
    """Starts the clock, or gives back what the bot has taken. `place` has the racer's own language."""
    async with app.db.transaction() as db:
        run = await _read_run(db, attempt.series)
        seen = replace(shown(run, waited(), app.clock.now()), start=Start(place.language, message_id))
        await runs.update(db, seen)
        await attempts.note_shown(db, attempt, place, message_id, app.wall_time())
        if not isinstance(seen.timer, Running):
            await runs.flag_card(db, run.id)  # the host has stopped it meanwhile
        if not run.has_started:
            await notices.flag(db, run.night_id, Kind.RACE, from_round=run.round)


async def note_unshown(app: App, run_id: int, waited: Callable[[], float]) -> None:
    async with app.db.transaction() as db:
        now = app.clock.now()
        await runs.update(db, held(await _read_run(db, run_id), now - waited(), now))


async def answer(app: App, attempt: Attempt, text: str, waited: Callable[[], float]) -> Climb:
    """It counts if it arrived in time, however long the bot takes over it."""
    marked = await attempting.mark(app, attempt.task, text)
    async with app.db.transaction() as db:
        run, now = await _read_run(db, attempt.series), app.clock.now()
        night, ladder = (
            await rounds.read_night(db, run.night_id),
            await runs.ladder(db, run.night_id, run.round),
        )
        if run.is_over or night.is_paused:
            return await _read_climb(db, run)
        in_time = not (isinstance(run.timer, Running) and timer.is_up(run.timer, now - waited()))
        if in_time:
            before, run = run, answered(run, marked.is_right, now - waited(), now)
            run = replace(run, start=run.start or Start(night.place.language))
            attempt = await attempting.record(db, attempt, marked, run.spent - before.spent, app.wall_time())
        if in_time and run.missed < MAX_MISTAKES and run.step < len(ladder):
            await runs.update(db, run)
            await race_rounds.set_rung(db, night, run, ladder[run.step])
            await notices.flag(db, night.id, Kind.RACE, from_round=run.round)
        else:
            await race_rounds.finish(db, run)
            await rounds.end_round_if_over(db, night, now)
        return await _read_climb(db, await _read_run(db, run.id))


async def time_is_up(app: App, run_id: int) -> None:
    async with app.db.transaction() as db:
        run, now = await _read_run(db, run_id), app.clock.now()
        if not timer.is_up(run.timer, now):
            return
        night = await rounds.read_night(db, run.night_id)
        await race_rounds.cut_short(db, run)
        if not run.has_started:
            await rounds.set_presence(db, night, run.member, Presence.ABSENT)
        elif isinstance(run.member, Person):
            interruptions.note(app, night.place.channel_id, run.member)
        await rounds.end_round_if_over(db, night, now)


async def own_mistakes(app: App, night: Night, person: Person) -> list[Attempt]:
    """Of the rounds that are over, since others may still be solving them."""
    async with app.db.read() as db:
        own = [run for run in await runs.of_night(db, night.id) if run.member == person]
        over = [run for run in own if night.phase is not Phase.ROUND or run.round < night.round]
        given = [attempt for run in over for attempt in await attempts.of_series(db, SETTER, run.id)]
    if night.phase is Phase.ROUND and not over:
        raise Refusal(_("Others are still racing. The answers open when the race is over."))
    return [attempt for attempt in given if attempt.marked and not attempt.marked.is_right]


async def to_void(app: App, channel_id: int, player: Person, night_id: int | None) -> Night | None:
    """That night, or else the channel's latest, if they raced in it."""
    async with app.db.read() as db:
        found = (
            [await nights.find(db, night_id)] if night_id else await nights.played_in(db, channel_id, "", 1)
        )
        for night in found:
            if night and night.place.channel_id == channel_id:
                raced = any(run.member == player for run in await runs.of_night(db, night.id))
                return night if raced else None
    return None


async def cards_to_redraw(app: App) -> list[tuple[int, int, int | None]]:
    async with app.db.read() as db:
        return await runs.to_redraw(db)


async def bars(db: Session, person: Person) -> Text | None:
    """From their first position to their last."""
    for attempt in await attempts.open_of(db, person):
        if attempt.setter == SETTER and (await _read_run(db, attempt.series)).has_started:
            return _("You are in a race, so I solve nothing for you until yours is over.")
    return None


async def stakes(_app: App, db: Session, asking: Asking) -> list[Reserved]:
    """Their own first position, which another racer may have shown them, and in front of the channel all."""
    why = _("You are racing on that position right now. Ask again when your race is over.")
    found = [
        Reserved(attempt.task.game, attempt.task.position, why)
        for attempt in await attempts.open_of(db, asking.person)
        if attempt.setter == SETTER
    ]
    if asking.audience is Audience.CHANNEL and asking.guild_id:
        in_play = _("That position is being played in a game night here. Try again when its round is over.")
        for night in await nights.running_in_guild(db, asking.guild_id):
            ladder = await runs.ladder(db, night.id, night.round) if night.phase is Phase.ROUND else ()
            found += [Reserved(rung.game, rung.position, in_play) for rung in ladder]
    return found
