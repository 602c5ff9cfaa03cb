"""Choosing the next position, and following the answers."""

from dataclasses import replace
from typing import NamedTuple

from bot.analysis.model import Asking
from bot.analysis.service import check_fair, reserved_for
from bot.attempts import service as attempting
from bot.attempts.model.attempt import Attempt
from bot.attempts.model.tasks import Task, disguised
from bot.attempts.store import attempts, mistakes
from bot.core.application import App
from bot.core.players import Person, Place
from bot.learning.model.lessons import games_learnt
from bot.learning.store import progress
from bot.practice import store
from bot.practice.model import MIXED, ONE_GAME

_NOT_REPEATED, _TRIES = 10, 8


class Taken(NamedTuple):
    attempt: Attempt
    old_level: int
    level: int
    returns_at: float | None
    """For a mistake that has been made again."""


async def next_attempt(app: App, person: Person, place: Place, game: str | None) -> Attempt:
    """A mistake that is due comes first. An open position stays, so that asking again is no way to skip it."""
    setter, stakes = ONE_GAME if game else MIXED, await reserved_for(app, Asking(person, place.guild_id))

    def is_free(task: Task) -> bool:
        """Its table must not solve the person's homework or race."""
        return not (stakes and stakes.against(task.ruleset, task.parsed))

    async with app.db.read() as db:
        earlier = [one for one in await attempts.open_of(db, person) if one.setter in (ONE_GAME, MIXED)]
        due = next(
            (one for one in await mistakes.due(db, person, game, app.wall_time()) if is_free(one[1])), None
        )
        chosen = game or app.rng.choice(games_learnt(await progress(db, person)) or ["nim"])
        level = (await store.skill(db, person, chosen)).level
        used = await attempts.latest_positions(db, person, chosen, _NOT_REPEATED)
    for attempt in (one for one in earlier if is_free(one.task)):
        if attempt.setter == setter and game in (None, attempt.task.game) and (attempt.mistake_id or not due):
            async with app.db.transaction() as db:
                await attempts.set_guild(db, attempt.id, place.guild_id)
            return attempt
    if due:
        mistake_id, task = due[0], await app.workers.in_thread(disguised, due[1], app.seed())
    else:
        for _try in range(_TRIES):
            mistake_id, task = None, await attempting.generate(app, chosen, level, app.seed(), used)
            if is_free(task):
                break
    async with app.db.transaction() as db:
        for attempt in earlier:
            await attempts.drop(db, attempt.id)
        draft = Attempt(
            person=person, setter=setter, task=task, guild_id=place.guild_id, mistake_id=mistake_id
        )
        return await attempts.insert(db, draft, place.channel_id)


async def answer(app: App, attempt: Attempt, text: str) -> Taken:
    """A mistake that returns has no level, and so moves none."""
    now, game = app.wall_time(), attempt.task.game
    await check_fair(app, Asking(attempt.person, attempt.guild_id), game, attempt.task.position)
    marked, seconds = await attempting.mark(app, attempt.task, text), attempting.seconds_taken(attempt, now)
    async with app.db.transaction() as db:
        answered = await attempting.record(db, replace(attempt, guild_id=None), marked, seconds, now)
        await attempts.set_guild(db, attempt.id, None)
        old = skill = await store.skill(db, attempt.person, game)
        if attempt.mistake_id is None:
            await store.save(db, attempt.person, game, skill := old.after(marked.is_right))
        returns_at = await mistakes.due_date(db, attempt.mistake_id) if attempt.mistake_id else None
    return Taken(answered, old.level, skill.level, returns_at)
