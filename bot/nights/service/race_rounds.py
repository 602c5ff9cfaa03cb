"""Beginning and ending the runs of a race, inside someone else's transaction."""

from dataclasses import replace

from bot.attempts.model.attempt import Attempt
from bot.attempts.model.tasks import Task, reordered
from bot.attempts.store import attempts
from bot.core.database import Session
from bot.core.errors import Refusal
from bot.core.players import Erased, Person
from bot.matches.model import timer
from bot.matches.model.timer import Paused, Stopped, Waiting
from bot.nights.model.night import Night
from bot.nights.model.notices import Kind
from bot.nights.model.record import Result
from bot.nights.model.runs import SETTER, Run, called, held, paused
from bot.nights.store import notices, results, runs
from solver.core.text import _


async def set_rung(db: Session, night: Night, run: Run, rung: Task) -> Attempt:
    assert isinstance(run.member, Person)
    task = reordered(rung, f"{night.seed}/{run.id}/{run.step}")
    attempt = Attempt(
        person=run.member, setter=SETTER, series=run.id, step=run.step, task=task, guild_id=night.guild_id
    )
    return await attempts.insert(db, attempt, night.place.channel_id)


async def enter(db: Session, night: Night, person: Person, first: Task) -> Run:
    waiting = Paused(night.clock) if night.is_paused else Waiting(night.clock)
    run = await runs.insert(db, Run(night_id=night.id, round=night.round, member=person, timer=waiting))
    await set_rung(db, night, run, first)
    return run


async def enter_late(db: Session, night: Night, person: Person, now: float) -> Run | None:
    """Their run in this round, if it is a race."""
    run, ladder = (
        await runs.of_member(db, night.id, night.round, person),
        await runs.ladder(db, night.id, night.round),
    )
    if run is None and ladder:
        # Whoever erased their data could otherwise climb the same ladder again as a newcomer.
        if any(
            isinstance(one.member, Erased) and one.round == night.round
            for one in await runs.of_night(db, night.id)
        ):
            raise Refusal(_("This race takes no more latecomers."))
        run = await enter(db, night, person, ladder[0])
        await runs.update(db, run := run if night.is_paused else called(run, now))
    return run


async def finish(db: Session, run: Run) -> None:
    """One that never started leaves no trace, so that its racer may still join."""
    await attempts.drop_open(db, SETTER, run.id)
    await notices.flag(db, run.night_id, Kind.RACE, from_round=run.round)
    if not run.has_started:
        await runs.drop(db, run.id)
        return
    await runs.update(db, replace(run, timer=Stopped()))
    if run.step:
        earned = Result(run.round, None, run.member, None, run.points, run.solved, run.step)
        await results.add(db, run.night_id, [earned])


async def cut_short(db: Session, run: Run) -> None:
    """By something other than the racer's own press."""
    await finish(db, run)
    await runs.flag_card(db, run.id)


async def call_racers(db: Session, night: Night, now: float) -> None:
    for run in await runs.open_in(db, night.id) if not night.is_paused else ():
        await runs.update(db, called(run, now))
        if isinstance(run.timer, Paused):
            await runs.flag_card(db, run.id)


async def pause(db: Session, night: Night, now: float) -> None:
    for run in await runs.open_in(db, night.id):
        await runs.update(db, paused(run, now))
        await runs.flag_card(db, run.id)


async def extend(db: Session, night: Night, seconds: float) -> None:
    for run in await runs.open_in(db, night.id):
        await runs.update(db, replace(run, timer=timer.extended(run.timer, seconds)))


async def hold_all(db: Session, now: float) -> None:
    """After an outage, nobody knows that the bot is back. Each clock waits for its racer's next press."""
    for run in await runs.running(db):
        await runs.update(db, held(run, now, now))
