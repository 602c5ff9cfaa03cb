"""Setting a position, and taking its answer."""

from dataclasses import replace

from bot.analysis.model import Judgement
from bot.analysis.service import run_counted, run_in_match, run_search
from bot.attempts.model import marking, tasks
from bot.attempts.model.attempt import Attempt
from bot.attempts.model.marking import Marked
from bot.attempts.model.tasks import Task
from bot.attempts.store import attempts, mistakes
from bot.core.application import App
from bot.core.database import Session
from bot.core.errors import Refusal
from bot.core.players import Person, Place
from solver import games
from solver.core.text import _
from solver.explaining.analysis import Analysis


def gone() -> Refusal:
    return Refusal(_("That position is no longer open: its time is up, or another has taken its place."))


async def generate(app: App, game: str, level: int, seed: int | str, used: list[str]) -> Task:
    if game in games.RULESETS:
        return await run_search(app, game, None, tasks.generate, game, level, seed, used)
    return await run_counted(app, tasks.generate, game, level, seed, used)


async def load(app: App, attempt_id: int, person: Person) -> Attempt:
    async with app.db.read() as db:
        attempt = await attempts.find(db, attempt_id)
    if attempt is None or attempt.person != person:
        raise gone()
    return attempt


async def open_in_channel(app: App, channel_id: int, person: Person) -> list[Attempt]:
    async with app.db.read() as db:
        return await attempts.open_in_channel(db, channel_id, person)


async def note_shown(app: App, attempt: Attempt, place: Place, message_id: int) -> None:
    async with app.db.transaction() as db:
        await attempts.note_shown(db, attempt, place, message_id, app.wall_time())


async def mark(app: App, task: Task, text: str) -> Marked:
    return await run_in_match(app, task.game, task.position, marking.mark, task, text)


async def reasons(app: App, task: Task, answer: str) -> Judgement | Analysis:
    return await run_in_match(app, task.game, task.position, marking.reasons, task, answer)


def seconds_taken(attempt: Attempt, arrived: float) -> float:
    """For where no clock runs."""
    return max(0, arrived - attempt.shown_at) if attempt.shown_at else 0


async def record(db: Session, attempt: Attempt, marked: Marked, seconds: float, now: float) -> Attempt:
    """The first answer counts. A wrong one will return in practice."""
    if not await attempts.answer(db, attempt.id, marked, seconds, now):
        raise gone()
    if attempt.mistake_id and marked.is_right:
        await mistakes.put_right(db, attempt.mistake_id)
    elif attempt.mistake_id:
        await mistakes.missed_again(db, attempt.mistake_id, now)
    elif not marked.is_right:
        mistakes.note_mistake(db, attempt.person, attempt.guild_id, attempt.task, now)
    return replace(attempt, marked=marked, seconds=seconds)
