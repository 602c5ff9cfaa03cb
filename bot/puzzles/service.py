"""The daily puzzle of a server. Direct messages share one."""

from dataclasses import dataclass, replace

from bot.analysis.model import Asking, Audience, Judgement, Reserved
from bot.analysis.service import check_unaided, judge_answer, run_search
from bot.boards.starts import puzzle_start
from bot.core import guilds
from bot.core.application import App
from bot.core.database import Session
from bot.core.errors import Refusal
from bot.core.guilds import Settings
from bot.core.players import Person, Place
from bot.puzzles import model, store
from bot.puzzles.model import CARDS_COUNTING, DIRECT_MESSAGES, Puzzle, Turnout
from solver.core.text import Text, _

_PRACTICE_LEVEL = 2


@dataclass(frozen=True)
class PuzzleAnswer:
    judgement: Judgement
    counted: bool
    """False if it is the user's earlier answer that is shown, or the day is over."""
    streak: int


async def today(app: App, place: Place) -> Puzzle:
    guild_id = place.guild_id or DIRECT_MESSAGES
    async with app.db.read() as db:
        latest, zone = await store.latest(db, guild_id), (await guilds.settings(db, guild_id)).timezone
    if latest and latest.is_running(app.wall_time()):
        return latest
    day = max(model.local_day(app.wall_time(), zone), latest.day + 1 if latest else 0)
    game = model.game_of(day)
    position = await run_search(app, game, None, puzzle_start, game, model.level_of(day), app.seed())
    made = Puzzle(guild_id, day, game, position, model.end_of(day, zone))
    async with app.db.transaction() as db:
        rival = await store.latest(db, guild_id)
        return rival if rival and rival.day >= day else replace(made, id=await store.insert(db, made))


async def load(app: App, puzzle_id: int, place: Place) -> Puzzle:
    async with app.db.read() as db:
        puzzle = await store.get(db, puzzle_id, place.guild_id or DIRECT_MESSAGES)
    if puzzle is None:
        raise Refusal(_("That puzzle is no longer on record. /puzzle shows today's."))
    return puzzle


async def turnout(app: App, puzzle: Puzzle) -> Turnout:
    async with app.db.read() as db:
        return await store.turnout(db, puzzle.id)


async def note_card(
    app: App, puzzle: Puzzle, place: Place, message_id: int, reader: Person, shown: Turnout | None
) -> None:
    """`shown` is the count on the card, if that is known."""
    async with app.db.transaction() as db:
        await store.note_reader(db, puzzle.id, reader)
        if await store.add_card(db, puzzle.id, place, message_id):
            await store.flag_cards(db, puzzle.id, skip=CARDS_COUNTING, count=1)
            if shown != await store.turnout(db, puzzle.id):
                await store.flag_cards(db, puzzle.id)


async def cards_to_redraw(app: App) -> list[tuple[int, int]]:
    async with app.db.read() as db:
        return await store.cards_to_redraw(db)


async def card_state(app: App, message_id: int) -> tuple[Puzzle, Place, Turnout | None]:
    async with app.db.read() as db:
        puzzle, place, newer = await store.card(db, message_id)
        language = (await guilds.settings(db, place.guild_id)).language or place.language
        count = await store.turnout(db, puzzle.id) if newer < CARDS_COUNTING else None
    return puzzle, replace(place, language=language), count


async def first_move(app: App, puzzle: Puzzle, user: Person) -> str | None:
    async with app.db.read() as db:
        return await store.first_move(db, puzzle.id, user)


async def answer(app: App, puzzle: Puzzle, user: Person, name: str, move: str) -> PuzzleAnswer:
    in_time = puzzle.is_running(app.wall_time())  # as it arrives, however long the judging takes
    await check_unaided(app, user)
    judgement, counted = await judge_answer(app, puzzle.game, puzzle.position, move), False
    async with app.db.transaction() as db:
        if in_time:
            season = await guilds.season(db, puzzle.guild_id)
            counted = await store.record(db, puzzle.id, user, judgement.move, judgement.right, season)
        if counted:
            await store.flag_cards(db, puzzle.id)
        if counted and puzzle.guild_id != DIRECT_MESSAGES:
            await guilds.note_name(db, puzzle.guild_id, user, name)
        first = await store.first_move(db, puzzle.id, user)
        streak = model.streak(await store.solved_days(db, puzzle.guild_id, user), puzzle.day)
    if first and first != judgement.move:
        judgement = await judge_answer(app, puzzle.game, puzzle.position, first)
    return PuzzleAnswer(judgement, counted, streak)


async def practice(app: App, game: str, seed: int) -> str:
    return await run_search(app, game, None, puzzle_start, game, _PRACTICE_LEVEL, seed)


async def stakes(app: App, db: Session, asking: Asking) -> list[Reserved]:
    def stake(puzzle: Puzzle, why: Text) -> Reserved:
        return Reserved(puzzle.game, puzzle.position, why)

    unanswered = _("That position is today's puzzle. Answer it first, with /puzzle.")
    found = [
        stake(puzzle, unanswered)
        for puzzle in await store.unanswered(db, asking.person, asking.guild_id, app.wall_time())
    ]
    if asking.audience is Audience.CHANNEL and asking.guild_id:
        spoiler = _(
            "That position is today's puzzle, and this would show its answer to the channel. "
            "Try it in a direct message with me."
        )
        if puzzle := await store.running(db, asking.guild_id, app.wall_time()):
            found.append(stake(puzzle, spoiler))
    return found


async def settings_changed(app: App, db: Session, guild_id: int, chosen: Settings) -> None:
    if puzzle := await store.running(db, guild_id, app.wall_time()):
        await store.set_end(db, puzzle.id, model.moved_end(puzzle, chosen.timezone, app.wall_time()))
        await store.flag_cards(db, puzzle.id)
