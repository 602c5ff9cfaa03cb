"""The daily puzzle of a server. Direct messages share one."""

from dataclasses import dataclass, replace

from bot.boards.starts import puzzle_start
from bot.domain import attempts, puzzles
from bot.domain.attempts import Attempt
from bot.domain.match import Refusal
from bot.domain.puzzles import Puzzle
from bot.services.app import App
from bot.store import guilds
from bot.store import puzzles as stored
from solver.text import _

_PRACTICE_LEVEL = 2


@dataclass(frozen=True)
class Answered:
    attempt: Attempt
    counted: bool
    """False if it is the user's earlier answer that is shown, or the day is over."""
    streak: int


async def today(app: App, guild_id: int) -> Puzzle:
    async with app.db.read() as db:
        latest, zone = await stored.latest(db, guild_id), (await guilds.settings(db, guild_id)).timezone
    if latest and app.now() < latest.ends:
        return latest
    day = max(puzzles.local_day(app.now(), zone), latest.day + 1 if latest else 0)
    game = puzzles.game_of(day)
    position = await app.workers.think(game, puzzle_start, game, puzzles.level_of(day), app.seed())
    made = Puzzle(guild_id, day, game, position, puzzles.end_of(day, zone))
    async with app.db.transaction() as db:
        rival = await stored.latest(db, guild_id)
        return rival if rival and rival.day >= day else replace(made, id=await stored.insert(db, made))


async def load(app: App, puzzle_id: int, guild_id: int) -> Puzzle:
    async with app.db.read() as db:
        puzzle = await stored.get(db, puzzle_id, guild_id)
    if puzzle is None:
        raise Refusal(_("That puzzle is no longer on record. /puzzle shows today's."))
    return puzzle


async def counts(app: App, puzzle: Puzzle) -> tuple[int, int]:
    async with app.db.read() as db:
        return await stored.counts(db, puzzle.id)


async def first_move(app: App, puzzle: Puzzle, user: int) -> str | None:
    async with app.db.read() as db:
        return await stored.first_move(db, puzzle.id, user)


async def judge(app: App, game: str, position: str, move: str) -> Attempt:
    return await app.workers.think(game, attempts.judge, game, position, move)


async def answer(app: App, puzzle: Puzzle, user: int, name: str, move: str) -> Answered:
    attempt, counted = await judge(app, puzzle.game, puzzle.position, move), False
    async with app.db.transaction() as db:
        if app.now() < puzzle.ends:
            season = await guilds.season(db, puzzle.guild_id)
            counted = await stored.record(db, puzzle.id, user, attempt.move, attempt.right, season)
        if counted and puzzle.guild_id:
            await guilds.note_name(db, puzzle.guild_id, user, name)
        first = await stored.first_move(db, puzzle.id, user)
        streak = puzzles.streak(await stored.solved_days(db, puzzle.guild_id, user), puzzle.day)
    if first and first != attempt.move:
        attempt = await judge(app, puzzle.game, puzzle.position, first)
    return Answered(attempt, counted, streak)


async def practice(app: App, game: str, seed: int) -> str:
    return await app.workers.think(game, puzzle_start, game, _PRACTICE_LEVEL, seed)
