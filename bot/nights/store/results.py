"""Results and votes."""

from collections.abc import Collection, Iterable

from bot.core.database import Session, member_from
from bot.core.players import Member, Person
from bot.nights.model.polls import Tally, Vote
from bot.nights.model.record import Result
from bot.nights.model.standings import Score


async def add(db: Session, night_id: int, results: Iterable[Result]) -> None:
    for result in results:
        await db.run("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [night_id, *result])


async def drop(db: Session, night_id: int, match_id: int) -> None:
    await db.run("DELETE FROM results WHERE night_id = ? AND match_id = ?", [night_id, match_id])


async def award_bye(db: Session, night_id: int, round_: int, points: int) -> None:
    """Unless its holder has been removed."""
    await db.run(
        """UPDATE results SET points = :points WHERE night_id = :night AND round = :round AND match_id IS NULL
           AND +user_id NOT IN (SELECT user_id FROM entrants WHERE night_id = :night AND presence = 'removed')""",
        {"points": points, "night": night_id, "round": round_},
    )


async def of_night(db: Session, night_id: int) -> list[Result]:
    rows = await db.all("SELECT * FROM results WHERE night_id = ? ORDER BY rowid", [night_id])
    return [
        Result(round_, match_id, member_from(user), opponent and member_from(opponent), *score)
        for _night_id, round_, match_id, user, opponent, *score in rows
    ]


async def of_season(
    db: Session, guild_id: int, season: int, formats: Collection[str]
) -> dict[Person, tuple[Score, int]]:
    """With the number of nights played. A race against nobody does not count."""
    rows = await db.all(
        f"""SELECT user_id, count(DISTINCT id), sum(points), sum(found), sum(chances)
            FROM nights CROSS JOIN results ON night_id = id
            WHERE guild_id = ? AND season = ? AND format IN ({", ".join("?" * len(formats))})
              AND (match_id IS NOT NULL OR points OR chances)
              AND EXISTS (
                  SELECT 1 FROM results AS rival WHERE rival.night_id = nights.id AND +rival.user_id <> results.user_id
              )
              AND NOT EXISTS (
                  SELECT 1 FROM entrants WHERE entrants.night_id = nights.id
                     AND entrants.user_id = results.user_id AND presence = 'removed'
              )
            GROUP BY +user_id""",
        [guild_id, season, *formats],
    )
    return {
        member: (Score(*score), played)
        for user, played, *score in rows
        if isinstance(member := member_from(user), Person)
    }


async def vote(db: Session, match_id: int, ply: int, voter: Person, cast: Vote) -> None:
    await db.run(
        """INSERT INTO votes (match_id, ply, user_id, move, walked_in) VALUES (?, ?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET move = excluded.move""",
        [match_id, ply, voter, *cast],
    )


async def drop_open_vote(db: Session, match_id: int, voter: Member) -> None:
    await db.run(
        "DELETE FROM votes WHERE match_id = ? AND user_id = ? AND winning IS NULL", [match_id, voter]
    )


async def votes(db: Session, match_id: int, ply: int) -> dict[Member, Vote]:
    rows = await db.all(
        "SELECT user_id, move, walked_in FROM votes WHERE match_id = ? AND ply = ?", [match_id, ply]
    )
    return {member_from(user): Vote(move, bool(walked_in)) for user, move, walked_in in rows}


async def reopen_poll(db: Session, match_id: int, ply: int) -> bool:
    """False if that has been done before."""
    return bool(await db.run("INSERT OR IGNORE INTO reopened_polls VALUES (?, ?)", [match_id, ply]))


async def is_reopened(db: Session, match_id: int, ply: int) -> bool:
    return bool(await db.one("SELECT 1 FROM reopened_polls WHERE match_id = ? AND ply = ?", [match_id, ply]))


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
        """SELECT match_id, ply, count(*) FROM night_games JOIN votes USING (match_id)
           WHERE night_id = ? AND NOT winning GROUP BY match_id, ply""",
        [night_id],
    )
    return {(match_id, ply): count for match_id, ply, count in rows}
