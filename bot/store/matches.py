"""Matches as rows."""

import json
from dataclasses import replace
from typing import Any

from bot.domain.match import TEAM, Ending, Fixture, Level, Mark, Match, Place, Stale, Status
from bot.store.database import Parameters, Row, Session

# A server's chosen language wins over the one that Discord gave when the match began.
_SELECT = """
    SELECT matches.*, coalesce(guilds.language, matches.language) AS spoken,
           nights.phase = 'round' AND nights.round = matches.round AS sealed, nights.paused
    FROM matches LEFT JOIN guilds ON guilds.id = matches.guild_id LEFT JOIN nights ON nights.id = night_id
"""
_ENTERED = """EXISTS (SELECT 1 FROM entrants
                      WHERE entrants.night_id = matches.night_id AND user_id = :user AND presence = 'in')"""


def _from_row(row: Row) -> Match:
    return Match(
        id=row["id"],
        game=row["game"],
        start=row["start"],
        players=(row["first"], row["second"]),
        host=row["host"],
        place=Place(row["guild_id"], row["channel_id"], row["spoken"]),
        clock=row["clock"],
        level=Level(row["level"]),
        seed=row["seed"],
        rematch_of=row["rematch_of"],
        status=Status(row["status"]),
        moves=tuple(json.loads(row["moves"])),
        marks=tuple(map(Mark, row["marks"])),
        ending=row["ending"] and Ending(row["ending"]),
        winner=row["winner"],
        deadline=row["deadline"],
        version=row["version"],
        hinted=bool(row["hinted"]),
        message_id=row["message_id"],
        night=row["night_id"]
        and Fixture(row["night_id"], row["round"], bool(row["sealed"]), bool(row["paused"])),
    )


def _state(match: Match) -> dict[str, Any]:
    """The columns that change with the version."""
    return {
        "first": match.players[0],
        "second": match.players[1],
        "status": match.status,
        "moves": json.dumps(match.moves),
        "marks": "".join(match.marks),
        "ending": match.ending,
        "winner": match.winner,
        "deadline": match.deadline,
        "version": match.version,
    }


async def _where(db: Session, condition: str, parameters: Parameters = ()) -> list[Match]:
    return [_from_row(row) for row in await db.all(f"{_SELECT} WHERE {condition}", parameters)]


async def get(db: Session, match_id: int) -> Match | None:
    return next(iter(await _where(db, "matches.id = ?", [match_id])), None)


async def rematch_of(db: Session, match_id: int) -> Match | None:
    return next(iter(await _where(db, "rematch_of = ?", [match_id])), None)


async def open_for(db: Session, channel_id: int, user: int) -> list[Match]:
    """A user's open matches in a channel, the current one first: a night's, or else the lowest card in play."""
    return await _where(
        db,
        f"""matches.channel_id = :channel AND status <> 'finished' AND (:user IN (first, second) OR first = :team)
           ORDER BY first IS :team AND NOT {_ENTERED}, night_id IS NULL,
                    status <> 'playing', matches.host <> :user AND status <> 'playing',
                    matches.message_id DESC NULLS FIRST, matches.id DESC""",
        {"channel": channel_id, "user": user, "team": TEAM},
    )


async def of_night(db: Session, night_id: int) -> list[Match]:
    return await _where(db, "night_id = ? ORDER BY matches.id", [night_id])


async def open_in_night(db: Session, night_id: int) -> list[Match]:
    return await _where(db, "night_id = ? AND status <> 'finished'", [night_id])


async def for_points(db: Session, user: int) -> list[Match]:
    return await _where(
        db,
        f"""night_id IS NOT NULL AND status <> 'finished'
            AND (:user IN (first, second) OR first = :team AND {_ENTERED})""",
        {"user": user, "team": TEAM},
    )


async def due(db: Session, now: float) -> list[tuple[int, bool]]:
    """Each id, and whether it is a team's."""
    rows = await db.all(
        "SELECT id, first IS ? FROM matches WHERE deadline <= ? ORDER BY deadline", [TEAM, now]
    )
    return [(row[0], bool(row[1])) for row in rows]


async def to_redraw(db: Session) -> list[int]:
    """Flagged cards, and those of night games whose clock waits to be shown."""
    rows = await db.all(
        """SELECT id FROM matches WHERE redraw <> 0
           UNION SELECT matches.id FROM matches INDEXED BY matches_for_points JOIN nights ON nights.id = night_id
           WHERE night_id IS NOT NULL AND status <> 'finished'
             AND matches.deadline IS NULL AND matches.message_id IS NOT NULL AND NOT paused"""
    )
    return [row[0] for row in rows]


async def insert(db: Session, match: Match, *, redraw: bool = False) -> Match:
    fixed = {
        name: getattr(match, name)
        for name in ("game", "start", "host", "level", "clock", "seed", "rematch_of")
    }
    row = {**fixed, **vars(match.place), **_state(match), "redraw": redraw, "message_id": match.message_id}
    if match.night:
        row |= {"night_id": match.night.id, "round": match.night.round}
    return replace(match, id=await db.insert("matches", row))


async def update(db: Session, match: Match, *, redraw: bool = False) -> Match:
    """Stores a change made to the version that `match` carries, or raises `Stale`."""
    stored = replace(match, version=match.version + 1)
    state = _state(stored)
    changed = await db.run(
        f"""UPDATE matches SET {", ".join(f"{name} = :{name}" for name in state)}, redraw = iif(:redraw, 1, redraw)
            WHERE id = :id AND version = :version - 1""",
        {**state, "id": match.id, "redraw": redraw},
    )
    if not changed:
        raise Stale
    return stored


async def set_message(db: Session, match: Match, message_id: int) -> None:
    await db.run("UPDATE matches SET message_id = ? WHERE id = ?", [message_id, match.id])


async def start_clock(db: Session, match: Match, deadline: float) -> None:
    """For a night game that was shown as `match`, unless it has changed or been paused since."""
    if match.night and not (match.night.paused or match.finished):
        await db.run(
            "UPDATE matches SET deadline = ? WHERE id = ? AND version = ? AND deadline IS NULL",
            [deadline, match.id, match.version],
        )


async def extend(db: Session, night_id: int, seconds: float) -> None:
    await db.run(
        "UPDATE matches SET deadline = deadline + ?, redraw = 1 WHERE night_id = ? AND deadline IS NOT NULL",
        [seconds, night_id],
    )


async def set_hinted(db: Session, match_id: int) -> None:
    await db.run("UPDATE matches SET hinted = 1 WHERE id = ?", [match_id])


async def set_redraw(db: Session, match: Match) -> None:
    await db.run("UPDATE matches SET redraw = 1 WHERE id = ?", [match.id])


async def claim_ping(db: Session, guild_id: int, user: int, now: float, quiet: float) -> bool:
    """Whether `user` may be pinged, having had no ping for `quiet` seconds."""
    await db.run("DELETE FROM pings WHERE at <= ?", [now - quiet])
    return bool(await db.run("INSERT OR IGNORE INTO pings VALUES (?, ?, ?)", [guild_id, user, now]))


async def open_anywhere(db: Session, user: int) -> list[Match]:
    return await _where(db, "status <> 'finished' AND ? IN (first, second)", [user])
