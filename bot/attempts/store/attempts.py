"""Attempts as rows. One with no answer yet is open."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.attempts.model.attempt import IN_MIND_SECONDS, Attempt
from bot.attempts.model.marking import Marked
from bot.attempts.model.tasks import Task
from bot.core.database import Parameters, Row, Session
from bot.core.players import Person, Place

TABLE = "position_attempts"
_AS_THEY_ARE = ("setter", "series", "step", "guild_id", "mistake_id", "message_id", "shown_at", "seconds")
_OPEN = "answer IS NULL"


class AnswerRecord(NamedTuple):
    game: str
    setter: str
    level: int | None
    is_right: bool
    at: float


def from_rows(rows: Iterable[Row]) -> list[Attempt]:
    return [
        Attempt(
            id=row["id"],
            person=Person(row["user_id"]),
            task=Task(row["game"], row["position"], row["level"]),
            marked=None if row["answer"] is None else Marked(row["answer"], bool(row["is_right"])),
            **{name: row[name] for name in _AS_THEY_ARE},
        )
        for row in rows
    ]


async def _where(db: Session, condition: str, parameters: Parameters) -> list[Attempt]:
    return from_rows(await db.all(f"SELECT * FROM {TABLE} WHERE {condition}", parameters))


async def find(db: Session, attempt_id: int) -> Attempt | None:
    return next(iter(await _where(db, "id = ?", [attempt_id])), None)


async def open_of(db: Session, person: Person) -> list[Attempt]:
    return await _where(db, f"user_id = ? AND {_OPEN}", [person])


async def open_in_channel(db: Session, channel_id: int, person: Person) -> list[Attempt]:
    """The lowest card first."""
    condition = f"user_id = ? AND {_OPEN} AND channel_id = ? ORDER BY message_id DESC"
    return await _where(db, condition, [person, channel_id])


async def of_series(db: Session, setter: str, series: int) -> list[Attempt]:
    return from_rows(await rows_of_series(db, setter, series))


async def rows_of_series(db: Session, setter: str, series: int) -> list[Row]:
    """For a series of a whole class, too many to turn into attempts on the event loop."""
    return await db.all(
        f"SELECT * FROM {TABLE} WHERE setter = ? AND series = ? ORDER BY id", [setter, series]
    )


async def own_in_series(db: Session, setter: str, series: int, person: Person) -> list[Attempt]:
    return await _where(db, "setter = ? AND series = ? AND user_id = ? ORDER BY id", [setter, series, person])


async def latest_positions(db: Session, person: Person, game: str, count: int) -> list[str]:
    rows = await db.all(
        f"SELECT game, position FROM {TABLE} WHERE user_id = ? ORDER BY answered_at DESC LIMIT ?",
        [person, count],
    )
    return [position for of_game, position in rows if of_game == game]


async def answered_since(db: Session, person: Person, since: float, most: int) -> list[AnswerRecord]:
    """The latest `most`, in the order that they were given."""
    rows = await db.all(
        f"""SELECT game, setter, iif(mistake_id IS NULL, level, NULL), is_right, answered_at FROM {TABLE}
            WHERE user_id = ? AND answered_at >= ? ORDER BY answered_at DESC, id DESC LIMIT ?""",
        [person, since, most],
    )
    return [AnswerRecord(*row) for row in reversed(rows)]


async def accuracy_by_game(db: Session, person: Person) -> dict[str, tuple[int, int]]:
    """Right answers and all answers, with the game last played first."""
    rows = await db.all(
        f"""SELECT game, sum(is_right), count(*) FROM {TABLE} WHERE user_id = ? AND answered_at IS NOT NULL
            GROUP BY game ORDER BY max(answered_at) DESC""",
        [person],
    )
    return {game: (right, tried) for game, right, tried in rows}


async def insert(db: Session, attempt: Attempt, channel_id: int) -> Attempt:
    row = {name: getattr(attempt, name) for name in _AS_THEY_ARE}
    row |= {"user_id": attempt.person, "channel_id": channel_id, **vars(attempt.task)}
    row["no_win_is_below"] = False  # nothing reads it, but the released table has no default
    return replace(attempt, id=await db.insert(TABLE, row))


async def put_out_of_mind(db: Session, person: Person, channel_id: int, but: int = 0) -> None:
    """They have been shown something else since, so a move that they type may be meant for that."""
    await db.run(
        f"UPDATE {TABLE} SET shown_at = NULL WHERE user_id = ? AND {_OPEN} AND channel_id = ? AND id <> ?",
        [person, channel_id, but],
    )


async def note_shown(db: Session, attempt: Attempt, place: Place, message_id: int, now: float) -> None:
    await put_out_of_mind(db, attempt.person, place.channel_id, but=attempt.id)
    await db.run(
        f"""UPDATE {TABLE} SET channel_id = :channel, message_id = :message,
                   shown_at = iif(shown_at > :now - {IN_MIND_SECONDS}, shown_at, :now)
            WHERE id = :id AND {_OPEN}""",
        {"channel": place.channel_id, "message": message_id, "now": now, "id": attempt.id},
    )


async def set_guild(db: Session, attempt_id: int, guild_id: int | None) -> None:
    await db.run(f"UPDATE {TABLE} SET guild_id = ? WHERE id = ?", [guild_id, attempt_id])


async def answer(db: Session, attempt_id: int, marked: Marked, seconds: float, now: float) -> bool:
    """False unless it was open."""
    return bool(
        await db.run(
            f"""UPDATE {TABLE} SET answer = ?, is_right = ?, seconds = ?, answered_at = ?,
                       channel_id = NULL, message_id = NULL WHERE id = ? AND {_OPEN}""",
            [*marked, seconds, now, attempt_id],
        )
    )


async def drop(db: Session, attempt_id: int) -> None:
    await db.run(f"DELETE FROM {TABLE} WHERE id = ?", [attempt_id])


async def drop_open(db: Session, setter: str, series: int) -> None:
    await db.run(f"DELETE FROM {TABLE} WHERE setter = ? AND series = ? AND +{_OPEN}", [setter, series])
