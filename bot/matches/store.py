"""Matches as rows."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import starmap
from typing import Any

from bot.core.database import Parameters, Row, Session, player_from
from bot.core.deadlines import Due
from bot.core.players import BOT, CHANNEL, Person, Place, Player
from bot.matches.model.match import (
    Casual,
    Draw,
    Ending,
    Level,
    Match,
    Occasion,
    Organised,
    Result,
    Stale,
    Status,
    Win,
)
from bot.matches.model.play import BoardPlay, Dialogue, Play, Worth
from bot.matches.model.timer import Hidden, Paused, Running, Stopped, Timer, Waiting

TABLE = "matches"
_NEARLY_OUT, _LEAST_AFTER_AN_OUTAGE = 120, 15
_CASUAL = "casual"
_TIMERS = {"waiting": Waiting, "running": Running, "paused": Paused, "hidden": Hidden, "stopped": Stopped}
# A server's chosen language wins over the one that Discord gave when the match began.
_SELECT = """SELECT matches.*, coalesce(guilds.language, matches.language) AS spoken
             FROM matches LEFT JOIN guilds ON guilds.id = guild_id"""
_OPEN = "status IN ('pending', 'playing')"


def _play_from(row: Row) -> Play:
    moves = tuple(json.loads(row["moves"]))
    if row["play"] == "dialogue":
        return Dialogue(row["game"], row["start"], moves)
    return BoardPlay(row["game"], row["start"], moves, tuple(starmap(Worth, json.loads(row["worths"]))))


def _result_from(row: Row) -> Result | None:
    if row["is_drawn"]:
        return Draw()
    return None if row["winner"] is None else Win(row["winner"])


def _occasion_from(row: Row) -> Occasion:
    if row["occasion"] == _CASUAL:
        return Casual(row["host_seat"], row["rematch_of"], bool(row["hinted"]))
    return Organised(row["occasion"], bool(row["sealed"]))


def timer_from(row: Row) -> Timer:
    times = {name: row[name] for name in ("seconds", "deadline") if row[name] is not None}
    timer: Timer = _TIMERS[row["timer"]](**times)
    return timer


def _from_row(row: Row) -> Match:
    return Match(
        id=row["id"],
        play=_play_from(row),
        occasion=_occasion_from(row),
        players=(player_from(row["first"]), player_from(row["second"])),
        place=Place(row["guild_id"], row["channel_id"], row["spoken"]),
        clock=row["clock"],
        timer=timer_from(row),
        thought=(row["first_thought"], row["second_thought"]),
        level=Level(row["level"]),
        seed=row["seed"],
        status=Status(row["status"]),
        ending=row["ending"] and Ending(row["ending"]),
        result=_result_from(row),
        version=row["version"],
        message_id=row["message_id"],
        continued_in=row["continued_in"],
    )


def timer_columns(timer: Timer) -> dict[str, Any]:
    return {"timer": type(timer).__name__.lower(), "seconds": None, "deadline": None, **asdict(timer)}


def _versioned_columns(match: Match) -> dict[str, Any]:
    return {
        "first": match.players[0],
        "second": match.players[1],
        "status": match.status,
        "moves": json.dumps(match.play.moves),
        "marks": "".join(match.play.marks) if isinstance(match.play, BoardPlay) else "",
        "worths": json.dumps(match.play.worths if isinstance(match.play, BoardPlay) else ()),
        "ending": match.ending,
        "winner": match.winner,
        "is_drawn": match.result == Draw(),
        "version": match.version,
        "first_thought": match.thought[0],
        "second_thought": match.thought[1],
        **timer_columns(match.timer),
    }


def _occasion_columns(occasion: Occasion) -> dict[str, Any]:
    if isinstance(occasion, Casual):
        return {"occasion": _CASUAL, **asdict(occasion)}
    return {"occasion": occasion.by, "sealed": occasion.sealed}


async def _where(db: Session, condition: str, parameters: Parameters = ()) -> list[Match]:
    return [_from_row(row) for row in await db.all(f"{_SELECT} WHERE {condition}", parameters)]


async def find_match(db: Session, match_id: int) -> Match | None:
    return next(iter(await _where(db, "matches.id = ?", [match_id])), None)


async def find_matches(db: Session, ids: Sequence[int]) -> list[Match]:
    """In the order of their ids."""
    return await _where(
        db, "matches.id IN (SELECT value FROM json_each(?)) ORDER BY matches.id", [json.dumps(ids)]
    )


async def latest_rematch(db: Session, match_id: int) -> Match | None:
    return next(iter(await _where(db, "rematch_of = ? ORDER BY matches.id DESC LIMIT 1", [match_id])), None)


async def open_in_channel(db: Session, channel_id: int, user: Person) -> list[Match]:
    """The user's own, and those that the whole channel plays."""
    condition = "channel_id = ? AND status <> 'finished' AND (? IN (first, second) OR first = ?)"
    return await _where(db, condition, [channel_id, user, CHANNEL])


async def open_anywhere(db: Session, user: Person) -> list[Match]:
    return await _where(db, f"first = :user AND {_OPEN} OR second = :user AND {_OPEN}", {"user": user})


async def played_by(db: Session, user: Person, skip: int, count: int) -> list[Match]:
    """Finished board games that can be reviewed, the latest first."""
    theirs = " UNION ALL ".join(
        f"""SELECT id FROM matches WHERE {seat} = :user AND status = 'finished'
            AND play = 'board' AND moves <> '[]' AND NOT sealed"""
        for seat in ("first", "second")
    )
    rows = await db.all(
        f"{theirs} ORDER BY id DESC LIMIT :count OFFSET :skip", {"user": user, "skip": skip, "count": count}
    )
    return (await find_matches(db, [row[0] for row in rows]))[::-1]


async def due(db: Session, now: float) -> list[Due]:
    def awaiting(row: Row) -> Due:
        players: list[Player] = [player_from(row["first"]), player_from(row["second"])]
        # Anyone may take an open seat, or vote for the channel.
        closed = row["status"] == Status.PLAYING and CHANNEL not in players
        return Due(
            row["id"], row["deadline"], row["channel_id"], lambda person: person in players or not closed
        )

    rows = await db.all(
        "SELECT id, deadline, channel_id, first, second, status FROM matches WHERE deadline <= ?", [now]
    )
    return list(map(awaiting, rows))


async def to_redraw(db: Session) -> list[tuple[int, int, int | None, bool]]:
    """Each one's id, channel and message, and whether a player is waiting for it."""
    rows = await db.all("SELECT id, channel_id, message_id, timer = 'waiting' FROM matches WHERE redraw <> 0")
    return [(row[0], row[1], row[2], bool(row[3])) for row in rows]


async def insert_match(db: Session, match: Match) -> Match:
    row = {
        "play": "board" if isinstance(match.play, BoardPlay) else "dialogue",
        "game": match.play.game,
        "start": match.play.start,
        "level": match.level,
        "clock": match.clock,
        "seed": match.seed,
        "redraw": 1,
        **vars(match.place),
        **_occasion_columns(match.occasion),
        **_versioned_columns(match),
    }
    return replace(match, id=await db.insert(TABLE, row))


async def update_match(db: Session, match: Match) -> Match:
    """Stores a change made to the version that `match` carries, or raises `Stale`."""
    stored = replace(match, version=match.version + 1)
    columns = _versioned_columns(stored)
    changed = await db.run(
        f"""UPDATE matches SET {", ".join(f"{name} = :{name}" for name in columns)}, redraw = continued_in IS NULL
            WHERE id = :id AND version = :version - 1""",
        {**columns, "id": match.id},
    )
    if not changed:
        raise Stale
    if match.continued_in:
        await flag_card(db, match.id)
    return stored


def set_timer(db: Session, match_id: int, timer: Timer) -> None:
    """The version stays, so a press that is on its way still counts."""
    db.queue(
        "UPDATE matches SET timer = :timer, seconds = :seconds, deadline = :deadline WHERE id = :id",
        {**timer_columns(timer), "id": match_id},
    )


async def flag_card(db: Session, match_id: int) -> None:
    await db.run(
        "UPDATE matches SET redraw = 1 WHERE id = (SELECT coalesce(continued_in, id) FROM matches WHERE id = ?)",
        [match_id],
    )


async def hold_card(db: Session, match_id: int) -> None:
    """Keeps the card as it is, and so a waiting clock from starting, until `flag_card`."""
    await db.run("UPDATE matches SET redraw = 0 WHERE id = ?", [match_id])


async def flag_countdowns(db: Session) -> None:
    await db.run("UPDATE matches SET redraw = 1 WHERE deadline IS NOT NULL AND timer = 'running'")


async def hold_near_clocks(db: Session, now: float) -> None:
    """A clock that is nearly out waits for its card, with time enough to repeat a move that was refused."""
    await db.run(
        """UPDATE matches SET timer = 'waiting', deadline = NULL, seconds = max(deadline - ?, ?), redraw = 1
           WHERE deadline < ? AND timer = 'running'""",
        [now, _LEAST_AFTER_AN_OUTAGE, now + _NEARLY_OUT],
    )


async def flag_open_in_guild(db: Session, guild_id: int) -> None:
    await db.run(f"UPDATE matches SET redraw = 1 WHERE guild_id = ? AND {_OPEN}", [guild_id])


async def hand_over_card(db: Session, earlier: Match, later: Match) -> None:
    await db.run(
        "UPDATE matches SET message_id = (SELECT message_id FROM matches WHERE id = ?) WHERE id = ?",
        [earlier.id, later.id],
    )
    await db.run("UPDATE matches SET continued_in = ?, redraw = 0 WHERE id = ?", [later.id, earlier.id])


async def set_message(db: Session, match_id: int, message_id: int) -> None:
    await db.run("UPDATE matches SET message_id = ? WHERE id = ?", [message_id, match_id])


async def set_hinted(db: Session, match_id: int) -> None:
    await db.run("UPDATE matches SET hinted = 1 WHERE id = ?", [match_id])


async def unseal(db: Session, ids: Sequence[int]) -> None:
    await db.run(
        "UPDATE matches SET sealed = 0 WHERE id IN (SELECT value FROM json_each(?))", [json.dumps(ids)]
    )


async def delete_against_bot(db: Session, user: Person) -> None:
    for own, other in (("first", "second"), ("second", "first")):
        # The + keeps SQLite from walking the bot's matches rather than the user's.
        await db.run(f"DELETE FROM matches WHERE {own} = ? AND +{other} = ?", [user, BOT])


async def claim_ping(db: Session, guild_id: int, user: Person, now: float, quiet: float) -> bool:
    """Whether `user` may be pinged, having had no ping for `quiet` seconds."""
    await db.run("DELETE FROM pings WHERE at <= ?", [now - quiet])
    return bool(await db.run("INSERT OR IGNORE INTO pings VALUES (?, ?, ?)", [guild_id, user, now]))


async def forget_ping(db: Session, guild_id: int, user: Person) -> None:
    await db.run("DELETE FROM pings WHERE guild_id = ? AND user_id = ?", [guild_id, user])
