"""Setting homework, doing it, and reading how it went."""

from dataclasses import replace

from bot.analysis.model import Asking, Reserved
from bot.analysis.service import check_unaided
from bot.attempts import service as attempting
from bot.attempts.model.attempt import Attempt
from bot.attempts.store import attempts
from bot.core import guilds
from bot.core.application import App
from bot.core.database import Session
from bot.core.errors import Refusal
from bot.core.guilds import Settings
from bot.core.players import Person, Place
from bot.homework import store
from bot.homework.model import MAX_OPEN, REOPENED_DAYS, SETTER, Homework, Progress, Report
from bot.library.model import SavedSet, key_of
from bot.library.service import names_of_games
from solver.core.text import Code, _

_LAST_ANSWERS_SECONDS = 60


async def _read(db: Session, homework_id: int, guild_id: int | None) -> Homework:
    homework = await store.find(db, homework_id)
    if homework is None or homework.place.guild_id != guild_id:
        raise Refusal(_("That homework is not on record in this server."))
    return homework


async def load(app: App, homework_id: int, guild_id: int | None) -> Homework:
    async with app.db.read() as db:
        return await _read(db, homework_id, guild_id)


async def latest(app: App, guild_id: int, count: int) -> list[Homework]:
    async with app.db.read() as db:
        return await store.latest_in(db, guild_id, count)


async def assign(app: App, place: Place, guild_id: int, chosen: SavedSet, days: int) -> Homework:
    """A set that is open, or has only just closed, gets the new deadline and keeps its answers."""
    now = app.wall_time()
    ends = now + days * 86400
    async with app.db.transaction() as db:
        recent = await store.open_in(db, guild_id, now - REOPENED_DAYS * 86400)
        namesake = next((one for one in reversed(recent) if key_of(one.name) == key_of(chosen.name)), None)
        if namesake and namesake.is_open(now) and namesake.tasks != chosen.tasks:
            raise Refusal(
                _(
                    "{name} is still open with its earlier positions. "
                    "Close it in /homework report, or use another name.",
                    name=Code(namesake.name),
                )
            )
        if sum(one.is_open(now) and one != namesake for one in recent) >= MAX_OPEN:
            raise Refusal(
                _("{n} pieces of homework are open already. /homework report can close one.", n=MAX_OPEN)
            )
        if namesake and namesake.tasks == chosen.tasks:
            await store.set_end(db, namesake.id, ends)
            return replace(namesake, ends=ends)
        homework = await store.insert(
            db, Homework(place=place, name=chosen.name, tasks=chosen.tasks, ends=ends)
        )
        return await _read(db, homework.id, guild_id)


async def note_card(app: App, homework: Homework, place: Place, message_id: int) -> None:
    async with app.db.transaction() as db:
        await store.set_message(db, homework.id, place, message_id)


async def close(app: App, homework_id: int) -> None:
    async with app.db.transaction() as db:
        homework = await store.find(db, homework_id)
        if homework and homework.is_open(app.wall_time()):
            await store.set_end(db, homework.id, app.wall_time())
        await _close(db, homework_id, app.wall_time())


async def time_is_up(app: App, homework_id: int) -> None:
    async with app.db.transaction() as db:
        await _close(db, homework_id, app.clock.now())


async def _close(db: Session, homework_id: int, now: float) -> None:
    """The open positions are dropped a little later, since an answer that came in time may still be on its way."""
    homework = await store.find(db, homework_id)
    if homework is None or homework.is_open(now):
        return
    if now < homework.ends + _LAST_ANSWERS_SECONDS:
        await store.mark_closed(db, homework_id, look_again=homework.ends + _LAST_ANSWERS_SECONDS)
    else:
        await store.mark_closed(db, homework_id, look_again=None)
        await attempts.drop_open(db, SETTER, homework_id)


async def own_attempts(app: App, homework: Homework, person: Person) -> list[Attempt]:
    async with app.db.read() as db:
        return await attempts.own_in_series(db, SETTER, homework.id, person)


async def open_for(app: App, guild_id: int, person: Person) -> list[tuple[Homework, Progress]]:
    async with app.db.read() as db:
        return [
            (homework, Progress.of(await attempts.own_in_series(db, SETTER, homework.id, person)))
            for homework in await store.open_in(db, guild_id, app.wall_time())
        ]


async def go_on(app: App, homework: Homework, person: Person, name: str, place: Place) -> Attempt | None:
    """Their open position, set now if need be. None once all are answered."""
    async with app.db.transaction() as db:
        own = await attempts.own_in_series(db, SETTER, homework.id, person)
        if (step := Progress.of(own).done) == len(homework.tasks):
            return None
        (await _read(db, homework.id, place.guild_id)).check_open(app.wall_time())
        if step < len(own):
            return own[-1]
        await guilds.note_name(db, place.guild_id or 0, person, name)
        return await attempts.insert(db, _attempt_at(homework, step, person), place.channel_id)


def _attempt_at(homework: Homework, step: int, person: Person) -> Attempt:
    task, guild_id = homework.tasks[step], homework.place.guild_id
    return Attempt(person=person, setter=SETTER, series=homework.id, step=step, task=task, guild_id=guild_id)


async def answer(
    app: App, homework: Homework, attempt: Attempt, text: str, place: Place, arrived: float
) -> Attempt:
    """Gives it answered, and sets the next one. It counts if it arrived in time, however long it has waited."""
    homework.check_open(arrived)
    await check_unaided(app, attempt.person)
    marked, step = await attempting.mark(app, attempt.task, text), attempt.step + 1
    async with app.db.transaction() as db:
        seconds = attempting.seconds_taken(attempt, arrived)
        answered = await attempting.record(db, attempt, marked, seconds, arrived)
        homework = await _read(db, homework.id, place.guild_id)
        if step < len(homework.tasks) and homework.is_open(app.wall_time()):
            await attempts.insert(db, _attempt_at(homework, step, attempt.person), place.channel_id)
    return answered


async def report(app: App, homework: Homework) -> Report:
    async with app.db.long_read() as db:
        rows = await attempts.rows_of_series(db, SETTER, homework.id)
        names = await guilds.names(db, homework.place.guild_id or 0)
    saved_names = await names_of_games(app, homework.place.guild_id or 0)
    return Report(homework, await app.workers.in_thread(attempts.from_rows, rows), names, saved_names)


async def cards_to_redraw(app: App) -> list[Homework]:
    async with app.db.read() as db:
        return await store.to_redraw(db)


async def stakes(app: App, db: Session, asking: Asking) -> list[Reserved]:
    """Once someone has started, all that they have yet to answer."""
    why, found = _("That position is in your homework. Ask again when you have answered it."), []
    for attempt in await attempts.open_of(db, asking.person):
        homework = await store.find(db, attempt.series) if attempt.setter == SETTER else None
        if homework and homework.is_open(app.wall_time()):
            found += [Reserved(task.game, task.position, why) for task in homework.tasks[attempt.step :]]
    return found


async def settings_changed(_app: App, db: Session, guild_id: int, _chosen: Settings) -> None:
    await store.flag_open(db, guild_id)
