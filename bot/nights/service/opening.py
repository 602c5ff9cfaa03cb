"""Opening a night, now or by the calendar: the checks, its schedule, and the weeks that follow."""

from dataclasses import replace

from bot.analysis.service import game_meant, run_counted
from bot.attempts.service import generate
from bot.boards.starts import checked_start
from bot.core import guilds, texts
from bot.core.application import App
from bot.core.database import Session
from bot.core.errors import Refusal
from bot.core.guilds import Settings
from bot.core.players import Person, Place
from bot.library.model import SavedSet
from bot.library.service import set_named
from bot.nights.formats import FORMATS
from bot.nights.formats.format import Rounds
from bot.nights.model import schedule, transitions
from bot.nights.model.dealing import try_dealing
from bot.nights.model.night import MAX_ROUNDS, MIX, Closing, Night, Phase, Wishes, present
from bot.nights.model.notices import OF_THE_MOMENT, Kind
from bot.nights.model.schedule import MAX_A_CHANNEL, MAX_EMPTY_WEEKS
from bot.nights.service import rounds
from bot.nights.store import nights, notices, schedules
from solver import games
from solver.core.text import InputError, _, quoted


async def draft(app: App, place: Place, host: Person, wishes: Wishes) -> Night:
    """Everything that can be refused is, before anything is stored."""
    format_, guild_id, now = FORMATS[wishes.format], place.guild_id or 0, app.wall_time()
    chosen = await set_named(app, guild_id, wishes.set_name) if wishes.set_name else None
    length = _rounds_of(chosen, wishes) if chosen else wishes.rounds
    async with app.db.read() as db:
        zone = (await guilds.settings(db, guild_id)).timezone
        when = (
            schedule.read(wishes.day, wishes.time, zone, wishes.is_weekly, length, now)
            if wishes.is_scheduled
            else None
        )
        night = Night(
            place=place,
            host=host,
            game=MIX,
            format=format_.key,
            clock=wishes.clock or format_.default_clock,
            seed=app.seed(),
            season=0,
            rounds=length,
            phase=Phase.SCHEDULED if when else Phase.LOBBY,
            deadline=None if when else app.clock.now() + transitions.IDLE_SECONDS,
            schedule=when,
        )
        await _check_vacant(db, night)
    if chosen:
        return replace(night, set_name=chosen.name, tasks=chosen.tasks)
    return replace(night, game=await _checked_game(app, guild_id, wishes), level=wishes.level)


def _rounds_of(chosen: SavedSet, wishes: Wishes) -> int:
    if FORMATS[wishes.format].rounds is Rounds.OF_LADDERS:
        return 1
    played = chosen.tasks[: wishes.rounds or MAX_ROUNDS]
    for number, task in enumerate(played, 1):
        try:
            checked_start(task.ruleset, task.position)
        except InputError as error:
            raise Refusal(
                _(
                    "Position {n} of that set, {position}, suits only a race or homework. {cause}",
                    n=number,
                    position=quoted(task.position),
                    cause=error.text,
                )
            ) from None
    return len(played)


async def _checked_game(app: App, guild_id: int, wishes: Wishes) -> str:
    """A game of the host's own has to show now that its rounds can be dealt."""
    typed = wishes.game or "nim"
    if typed.strip().lower() == MIX:
        return MIX
    game = await game_meant(app, guild_id, typed)
    if game not in games.RULESETS:
        if FORMATS[wishes.format].rounds is Rounds.OF_MATCHES:
            await run_counted(app, try_dealing, game, wishes.level)
        else:
            await generate(app, game, 1, 0, [])
        await texts.keep(app, game)
    return game


async def _check_vacant(db: Session, night: Night) -> None:
    if night.schedule is None:
        if await nights.holding(db, night.place.channel_id):
            raise Refusal(
                _("A game night is already open here. /night status shows it, and /night end ends it.")
            )
        return
    others = [
        one.schedule
        for one in await nights.still_to_end(db, night.place.channel_id)
        if one.schedule and one.is_to_begin
    ]
    if len(others) >= MAX_A_CHANNEL:
        raise Refusal(
            _("This channel has {n} nights scheduled already. /night cancel makes room.", n=MAX_A_CHANNEL)
        )
    for other in others:
        if clash := other.clash_with(night.schedule):
            raise Refusal(
                _(
                    "The night of {time} would come within an hour of this one. /night cancel cancels it.",
                    time=f"<t:{int(clash)}:f>",
                )
            )


async def open_night(app: App, drafted: Night, host_name: str) -> Night:
    async with app.db.transaction() as db:
        await _check_vacant(db, drafted)
        assert isinstance(drafted.host, Person)
        await guilds.note_name(db, drafted.guild_id, drafted.host, host_name)
        if drafted.schedule:
            is_free = not await nights.holding(db, drafted.place.channel_id)
            drafted = transitions.follow_schedule(drafted, False, is_free, app.wall_time())
        night = await _insert(db, drafted, app.wall_time())
        await notices.expect(db, night, Kind.AGENDA if night.phase is Phase.SCHEDULED else Kind.LOBBY)
        return await rounds.read_night(db, night.id)


async def _insert(db: Session, drafted: Night, now: float) -> Night:
    night = await nights.insert(db, replace(drafted, season=await guilds.season(db, drafted.guild_id)))
    if night.schedule:
        await schedules.save(db, night.id, night.schedule, transitions.next_look(night, now))
    return night


async def follow_schedule(app: App, night_id: int) -> None:
    """Takes every step that is due, as several may be after downtime."""
    async with app.db.transaction() as db:
        night, now = await rounds.read_night(db, night_id), app.clock.now()
        if not await schedules.is_due(db, night_id, now):
            return
        while night.is_to_begin and (stepped := await _step(db, night, now)) != night:
            night = stepped
        assert night.schedule
        await schedules.save(
            db, night.id, night.schedule, transitions.next_look(night, now) if night.is_to_begin else None
        )
        if night.phase is Phase.DONE and night.is_weekly:
            await _schedule_next_week(app, db, night, now)
            await schedules.save(db, night.id, replace(night.schedule, is_weekly=False), None)


async def _step(db: Session, night: Night, now: float) -> Night:
    assert night.schedule
    players, format_ = len(present(await nights.entrants(db, night))), FORMATS[night.format]
    enough, has_come = players >= max(1, format_.least_players), now >= night.schedule.starts_at
    is_free = not await nights.holding(db, night.place.channel_id)
    stepped = transitions.follow_schedule(night, enough, is_free, now)
    if stepped == night and night.phase is Phase.LOBBY and enough and has_come:
        stepped = transitions.begin(
            night, players, format_.least_players, format_.default_rounds(players), now
        )
    if stepped == night:
        return night
    assert stepped.schedule
    await rounds.save(db, night, stepped)
    if (night.phase, stepped.phase) == (Phase.SCHEDULED, Phase.LOBBY):
        await notices.announce(db, night, Kind.LOBBY)
    if night.schedule.remind_at != stepped.schedule.remind_at and not has_come:
        await notices.announce(db, night, Kind.REMINDER)
    return stepped


async def _schedule_next_week(app: App, db: Session, night: Night, now: float) -> None:
    assert night.schedule
    if night.empty_weeks >= MAX_EMPTY_WEEKS:
        await notices.announce(db, night, Kind.LAST_WEEK)
        return
    following = night.schedule.next_week(night.empty_weeks, now)
    following = replace(following, zone=(await guilds.settings(db, night.guild_id)).timezone).still_to_come(
        now
    )
    afresh = replace(
        night,
        seed=app.seed(),
        rounds=following.rounds,
        round=0,
        phase=Phase.SCHEDULED,
        closing=None,
        schedule=following,
    )
    await notices.announce(db, await _insert(db, afresh, now), Kind.AGENDA)


async def cancel(app: App, night_id: int) -> Night:
    async with app.db.transaction() as db:
        night = await rounds.read_night(db, night_id)
        if night.phase is Phase.DONE:
            raise Refusal(_("That night is over. /night cancel shows what is still scheduled."))
        return await cancel_in(db, night)


async def cancel_in(db: Session, night: Night) -> Night:
    """No week follows. A night that has begun is played out."""
    last = replace(night, schedule=night.schedule and replace(night.schedule, is_weekly=False))
    cancelled = transitions.close(last, Closing.CANCELLED) if night.is_to_begin else last
    await rounds.save(db, night, cancelled)
    return cancelled


async def settings_changed(app: App, db: Session, guild_id: int, chosen: Settings) -> None:
    """A night keeps its hour on the new zone's clocks, unless that has passed or its lobby is open."""
    now = app.wall_time()
    for night in await nights.running_in_guild(db, guild_id):
        await notices.flag(db, night.id, *OF_THE_MOMENT, from_round=night.round)
        if night.schedule and night.phase is Phase.SCHEDULED:
            moved = replace(night.schedule, zone=chosen.timezone)
            if moved.starts_at > now or moved.is_weekly:
                await schedules.save(db, night.id, moved.still_to_come(now), now)
