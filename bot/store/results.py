"""Results, votes and the season table."""

from collections.abc import Collection, Iterable

from bot.domain.swiss import Result, Standing
from bot.domain.team import Tally
from bot.store import guilds
from bot.store.database import Session


async def add(db: Session, night_id: int, results: Iterable[Result]) -> None:
    for result in results:
        await db.run("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [night_id, *result])


async def drop(db: Session, night_id: int, match_id: int) -> None:
    await db.run("DELETE FROM results WHERE night_id = ? AND match_id = ?", [night_id, match_id])


async def of_night(db: Session, night_id: int) -> list[Result]:
    return [Result(*row[1:]) for row in await db.all("SELECT * FROM results WHERE night_id = ?", [night_id])]


async def of_season(db: Session, guild_id: int, season: int) -> list[Standing]:
    """Swiss nights and daily puzzles; nothing else counts."""
    rows = await db.all(
        """SELECT earned.user_id, coalesce(name, ''), sum(points), sum(found), sum(chances), sum(solved) FROM (
               SELECT user_id, points, found, chances, 0 AS solved FROM nights JOIN results ON night_id = id
               WHERE guild_id = :guild AND season = :season AND format = 'swiss'
               UNION ALL
               SELECT user_id, 0, 0, 0, 1 FROM puzzles JOIN attempts ON puzzle_id = id
               WHERE guild_id = :guild AND season = :season AND solved
           ) AS earned LEFT JOIN names ON names.user_id = earned.user_id AND guild_id = :guild
           WHERE earned.user_id > 0 GROUP BY earned.user_id""",
        {"guild": guild_id, "season": season},
    )
    return [Standing(*row) for row in rows]


async def next_season(db: Session, guild_id: int, current: int) -> bool:
    """False if `current` is no longer the current season."""
    await guilds.ensure(db, guild_id)
    # A night that is still open counts for the new season.
    await db.run(
        "UPDATE nights SET season = season + 1 WHERE guild_id = ? AND season = ? AND phase <> 'done'",
        [guild_id, current],
    )
    return bool(
        await db.run("UPDATE guilds SET season = season + 1 WHERE id = ? AND season = ?", [guild_id, current])
    )


async def vote(db: Session, match_id: int, ply: int, user: int, move: str) -> None:
    await db.run("INSERT OR REPLACE INTO votes VALUES (?, ?, ?, ?, NULL)", [match_id, ply, user, move])


async def drop_open_votes(db: Session, match_id: int, user: int) -> None:
    await db.run("DELETE FROM votes WHERE match_id = ? AND user_id = ? AND winning IS NULL", [match_id, user])


async def votes(db: Session, match_id: int, ply: int) -> dict[int, str]:
    rows = await db.all("SELECT user_id, move FROM votes WHERE match_id = ? AND ply = ?", [match_id, ply])
    return {row[0]: row[1] for row in rows}


async def close_votes(db: Session, match_id: int, ply: int, winning: Collection[str]) -> None:
    await db.run(
        f"UPDATE votes SET winning = move IN ({', '.join('?' * len(winning))}) WHERE match_id = ? AND ply = ?",
        [*winning, match_id, ply],
    )


async def tally(db: Session, match_id: int, ply: int | None) -> tuple[Tally, ...]:
    rows = await db.all(
        "SELECT move, count(*), winning FROM votes WHERE match_id = ? AND ply = ? GROUP BY move ORDER BY 2 DESC, move",
        [match_id, ply],
    )
    return tuple(Tally(move, count, bool(winning)) for move, count, winning in rows)


async def wrong_votes(db: Session, night_id: int) -> dict[tuple[int, int], int]:
    rows = await db.all(
        """SELECT match_id, ply, count(*) FROM matches JOIN votes ON match_id = id
           WHERE night_id = ? AND NOT winning GROUP BY match_id, ply""",
        [night_id],
    )
    return {(match_id, ply): count for match_id, ply, count in rows}
