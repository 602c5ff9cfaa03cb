"""Daily puzzles and first attempts."""

from bot.domain.puzzles import Puzzle
from bot.store.database import Session


async def get(db: Session, puzzle_id: int, guild_id: int) -> Puzzle | None:
    row = await db.one("SELECT * FROM puzzles WHERE id = ? AND guild_id = ?", [puzzle_id, guild_id])
    return Puzzle(**row) if row else None


async def latest(db: Session, guild_id: int) -> Puzzle | None:
    row = await db.one("SELECT * FROM puzzles WHERE guild_id = ? ORDER BY day DESC LIMIT 1", [guild_id])
    return Puzzle(**row) if row else None


async def running(db: Session, guild_id: int, now: float) -> Puzzle | None:
    puzzle = await latest(db, guild_id)
    return puzzle if puzzle and now < puzzle.ends else None


async def insert(db: Session, puzzle: Puzzle) -> int:
    return await db.insert("puzzles", {**vars(puzzle), "id": None})


async def set_end(db: Session, puzzle_id: int, ends: float) -> None:
    await db.run("UPDATE puzzles SET ends = ? WHERE id = ?", [ends, puzzle_id])


async def record(db: Session, puzzle_id: int, user: int, move: str, solved: bool, season: int) -> bool:
    """False if this was not the user's first attempt."""
    return bool(
        await db.run(
            "INSERT OR IGNORE INTO attempts VALUES (?, ?, ?, ?, ?)", [puzzle_id, user, move, solved, season]
        )
    )


async def first_move(db: Session, puzzle_id: int, user: int) -> str | None:
    row = await db.one("SELECT move FROM attempts WHERE puzzle_id = ? AND user_id = ?", [puzzle_id, user])
    return str(row[0]) if row else None


async def counts(db: Session, puzzle_id: int) -> tuple[int, int]:
    """How many have solved it, and how many have tried."""
    (row,) = await db.all(
        "SELECT coalesce(sum(solved), 0), count(*) FROM attempts WHERE puzzle_id = ?", [puzzle_id]
    )
    return row[0], row[1]


async def solved_days(db: Session, guild_id: int, user: int) -> set[int]:
    rows = await db.all(
        "SELECT day FROM attempts JOIN puzzles ON id = puzzle_id WHERE user_id = ? AND guild_id = ? AND solved",
        [user, guild_id],
    )
    return {row[0] for row in rows}
