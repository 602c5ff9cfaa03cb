"""Daily puzzles, first attempts, and the cards that show them."""

from bot.core.database import Session
from bot.core.players import Person, Place
from bot.puzzles.model import CARDS_COUNTING, DIRECT_MESSAGES, Puzzle, Turnout

CARDS = "puzzle_cards"


async def get(db: Session, puzzle_id: int, guild_id: int) -> Puzzle | None:
    row = await db.one("SELECT * FROM puzzles WHERE id = ? AND guild_id = ?", [puzzle_id, guild_id])
    return Puzzle(**row) if row else None


async def latest(db: Session, guild_id: int) -> Puzzle | None:
    row = await db.one("SELECT * FROM puzzles WHERE guild_id = ? ORDER BY day DESC LIMIT 1", [guild_id])
    return Puzzle(**row) if row else None


async def running(db: Session, guild_id: int, now: float) -> Puzzle | None:
    puzzle = await latest(db, guild_id)
    return puzzle if puzzle and puzzle.is_running(now) else None


async def insert(db: Session, puzzle: Puzzle) -> int:
    return await db.insert("puzzles", {**vars(puzzle), "id": None})


async def set_end(db: Session, puzzle_id: int, ends: float) -> None:
    await db.run("UPDATE puzzles SET ends = ? WHERE id = ?", [ends, puzzle_id])


async def record(db: Session, puzzle_id: int, user: Person, move: str, solved: bool, season: int) -> bool:
    """False if this was not the user's first attempt."""
    return bool(
        await db.run(
            "INSERT OR IGNORE INTO attempts VALUES (?, ?, ?, ?, ?)", [puzzle_id, user, move, solved, season]
        )
    )


async def first_move(db: Session, puzzle_id: int, user: Person) -> str | None:
    row = await db.one("SELECT move FROM attempts WHERE puzzle_id = ? AND user_id = ?", [puzzle_id, user])
    return str(row[0]) if row else None


async def turnout(db: Session, puzzle_id: int) -> Turnout:
    (row,) = await db.all(
        "SELECT coalesce(sum(solved), 0), count(*) FROM attempts WHERE puzzle_id = ?", [puzzle_id]
    )
    return Turnout(*row)


async def solved_days(db: Session, guild_id: int, user: Person) -> set[int]:
    rows = await db.all(
        "SELECT day FROM attempts JOIN puzzles ON id = puzzle_id WHERE user_id = ? AND guild_id = ? AND solved",
        [user, guild_id],
    )
    return {row[0] for row in rows}


async def solved_in_season(db: Session, guild_id: int, season: int) -> dict[Person, int]:
    rows = await db.all(
        """SELECT user_id, count(*) FROM puzzles JOIN attempts ON puzzle_id = id
           WHERE guild_id = ? AND season = ? AND solved GROUP BY user_id""",
        [guild_id, season],
    )
    return {Person(user_id): count for user_id, count in rows}


async def note_reader(db: Session, puzzle_id: int, user: Person) -> None:
    await db.run("INSERT OR IGNORE INTO puzzle_readers VALUES (?, ?)", [puzzle_id, user])


async def unanswered(db: Session, user: Person, guild_id: int | None, now: float) -> list[Puzzle]:
    """Running puzzles that the user may have seen: here, where they have taken part, and those they have opened."""
    rows = await db.all(
        """SELECT * FROM puzzles WHERE id IN (
               SELECT (SELECT id FROM puzzles WHERE guild_id = known.guild_id ORDER BY day DESC LIMIT 1)
               FROM (SELECT :guild AS guild_id UNION SELECT guild_id FROM names WHERE user_id = :user) AS known
               UNION SELECT puzzle_id FROM puzzle_readers WHERE user_id = :user
           ) AND ends > :now AND NOT EXISTS (SELECT 1 FROM attempts WHERE puzzle_id = id AND user_id = :user)""",
        {"user": user, "guild": guild_id, "now": now},
    )
    return [Puzzle(**row) for row in rows]


async def add_card(db: Session, puzzle_id: int, place: Place, message_id: int) -> bool:
    """False if it was known."""
    row = [message_id, puzzle_id, place.channel_id, place.language]
    return bool(await db.run("INSERT OR IGNORE INTO puzzle_cards VALUES (?, ?, ?, ?, 0)", row))


async def flag_cards(db: Session, puzzle_id: int, skip: int = 0, count: int = CARDS_COUNTING) -> None:
    """From the newest."""
    await db.run(
        """UPDATE puzzle_cards SET redraw = 1
           WHERE id IN (SELECT id FROM puzzle_cards WHERE puzzle_id = ? ORDER BY id DESC LIMIT ? OFFSET ?)""",
        [puzzle_id, count, skip],
    )


async def cards_to_redraw(db: Session) -> list[tuple[int, int]]:
    """Each one's message and channel."""
    return [
        (row[0], row[1]) for row in await db.all("SELECT id, channel_id FROM puzzle_cards WHERE redraw <> 0")
    ]


async def card(db: Session, message_id: int) -> tuple[Puzzle, Place, int]:
    """Its puzzle, its place, and how many newer cards that puzzle has."""
    (row,) = await db.all(
        "SELECT puzzle_id, channel_id, language FROM puzzle_cards WHERE id = ?", [message_id]
    )
    (found,) = await db.all("SELECT * FROM puzzles WHERE id = ?", [row["puzzle_id"]])
    puzzle = Puzzle(**found)
    newer = await db.value(
        "SELECT count(*) FROM puzzle_cards WHERE puzzle_id = ? AND id > ?", [puzzle.id, message_id]
    )
    guild_id = None if puzzle.guild_id == DIRECT_MESSAGES else puzzle.guild_id
    return puzzle, Place(guild_id, row["channel_id"], row["language"]), newer
