"""Ladders, and the runs up them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.attempts.model.tasks import Task, packed, unpacked
from bot.core.database import Parameters, Session, member_from
from bot.core.deadlines import Due
from bot.core.players import Member
from bot.matches.store import timer_columns, timer_from
from bot.nights.model.runs import SETTER, Run, Start

TABLE = "runs"
_AS_THEY_ARE = (
    "night_id",
    "round",
    "solved",
    "missed",
    "spent",
    "solved_in",
    "carried",
)


def _columns(run: Run) -> dict[str, Any]:
    start = vars(run.start) if run.start else {"language": None, "message_id": None}
    return {name: getattr(run, name) for name in _AS_THEY_ARE} | start | timer_columns(run.timer)


async def _where(db: Session, condition: str, parameters: Parameters = ()) -> list[Run]:
    return [
        Run(
            member=member_from(row["user_id"]),
            timer=timer_from(row),
            start=Start(row["language"], row["message_id"]) if row["language"] else None,
            **{name: row[name] for name in ("id", *_AS_THEY_ARE)},
        )
        for row in await db.all(f"SELECT * FROM runs WHERE {condition}", parameters)
    ]


async def find(db: Session, run_id: int) -> Run | None:
    return next(iter(await _where(db, "id = ?", [run_id])), None)


async def of_member(db: Session, night_id: int, round_: int, member: Member) -> Run | None:
    return next(
        iter(await _where(db, "night_id = ? AND round = ? AND user_id = ?", [night_id, round_, member])), None
    )


async def of_night(db: Session, night_id: int) -> list[Run]:
    return await _where(db, "night_id = ?", [night_id])


async def open_in(db: Session, night_id: int) -> list[Run]:
    return await _where(db, "night_id = ? AND timer <> 'stopped'", [night_id])


async def any_open_in(db: Session, night_id: int) -> bool:
    return bool(
        await db.one("SELECT 1 FROM runs WHERE night_id = ? AND timer <> 'stopped' LIMIT 1", [night_id])
    )


async def running(db: Session) -> list[Run]:
    return await _where(db, "deadline IS NOT NULL AND timer = 'running'")


async def to_redraw(db: Session) -> list[tuple[int, int, int | None]]:
    """Each one's id, channel and message."""
    rows = await db.all(
        "SELECT runs.id, channel_id, message_id FROM runs CROSS JOIN nights ON nights.id = night_id WHERE redraw <> 0"
    )
    return [(row[0], row[1], row[2]) for row in rows]


async def insert(db: Session, run: Run) -> Run:
    return replace(run, id=await db.insert(TABLE, _columns(run) | {"user_id": run.member}))


async def update(db: Session, run: Run) -> None:
    """For a run that was read in this same transaction."""
    columns = _columns(run)
    changes = ", ".join(f"{name} = :{name}" for name in columns if name not in ("night_id", "round"))
    await db.run(f"UPDATE runs SET {changes} WHERE id = :id", columns | {"id": run.id})


async def flag_card(db: Session, run_id: int) -> None:
    await db.run("UPDATE runs SET redraw = 1 WHERE id = ? AND message_id IS NOT NULL", [run_id])


async def drop(db: Session, run_id: int) -> None:
    await db.run("DELETE FROM runs WHERE id = ?", [run_id])


async def due(db: Session, now: float) -> list[Due]:
    rows = await db.all(
        """SELECT runs.id, runs.deadline, channel_id, user_id FROM runs CROSS JOIN nights ON nights.id = night_id
           WHERE runs.deadline <= ?""",
        [now],
    )

    def awaiting(run_id: int, deadline: float, channel_id: int, user: int | str) -> Due:
        return Due(run_id, deadline, channel_id, lambda person: person == member_from(user))

    return [awaiting(*row) for row in rows]


async def add_ladder(db: Session, night_id: int, round_: int, tasks: Sequence[Task]) -> None:
    await db.run("INSERT INTO ladders VALUES (?, ?, ?)", [night_id, round_, packed(tasks)])


async def ladder(db: Session, night_id: int, round_: int) -> tuple[Task, ...]:
    """Empty unless that round is a race."""
    found = await db.value(
        "SELECT positions FROM ladders WHERE night_id = ? AND round = ?", [night_id, round_]
    )
    return unpacked(found or "[]")


async def wrong_answers(db: Session, night_id: int) -> list[tuple[Task, int]]:
    """By rung, from the lowest."""
    rows = await db.all(
        """SELECT round, step, count(*) FROM runs CROSS JOIN position_attempts ON setter = ? AND series = runs.id
           WHERE night_id = ? AND NOT is_right GROUP BY round, step ORDER BY round, step""",
        [SETTER, night_id],
    )
    ladders = {round_: await ladder(db, night_id, round_) for round_ in {row[0] for row in rows}}
    return [(ladders[round_][step], times) for round_, step, times in rows]
