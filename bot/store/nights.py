"""Game nights, their entrants and the notices still to be posted."""

from dataclasses import replace
from typing import Any

from bot.domain.match import Place
from bot.domain.night import Closing, Entrant, Format, Kind, Night, Notice, Phase, Presence, playing
from bot.store.database import Parameters, Session

_CHANGING = ("rounds", "round", "phase", "paused", "silent", "voters", "closing", "deadline")
_FIXED = ("host", "game", "format", "clock", "seed", "season")


async def _one(db: Session, condition: str, parameters: Parameters) -> Night | None:
    row = await db.one(
        f"""SELECT nights.*, coalesce(guilds.language, nights.language) AS spoken
            FROM nights LEFT JOIN guilds ON guilds.id = guild_id WHERE {condition}""",
        parameters,
    )
    if row is None:
        return None
    fields: dict[str, Any] = {name: row[name] for name in ("id", "message_id", *_FIXED, *_CHANGING)}
    fields |= {"format": Format(row["format"]), "phase": Phase(row["phase"]), "paused": bool(row["paused"])}
    fields |= {"silent": bool(row["silent"]), "closing": row["closing"] and Closing(row["closing"])}
    return Night(place=Place(row["guild_id"], row["channel_id"], row["spoken"]), **fields)


async def get(db: Session, night_id: int) -> Night | None:
    return await _one(db, "nights.id = ?", [night_id])


async def latest(db: Session, channel_id: int) -> Night | None:
    return await _one(db, "channel_id = ? ORDER BY nights.id DESC LIMIT 1", [channel_id])


async def insert(db: Session, night: Night) -> Night:
    row = {name: getattr(night, name) for name in (*_FIXED, *_CHANGING)}
    return replace(night, id=await db.insert("nights", row | vars(night.place)))


async def save(db: Session, night: Night) -> None:
    """For a night that was read in this same transaction."""
    changes = ", ".join(f"{name} = :{name}" for name in _CHANGING)
    await db.run(f"UPDATE nights SET {changes}, redraw = 1 WHERE id = :id", vars(night))


async def set_message(db: Session, night_id: int, message_id: int) -> None:
    """It is redrawn too, in case someone joined before its place was known."""
    await db.run("UPDATE nights SET message_id = ?, redraw = 1 WHERE id = ?", [message_id, night_id])


async def due(db: Session, now: float) -> list[int]:
    return [row[0] for row in await db.all("SELECT id FROM nights WHERE deadline <= ?", [now])]


async def behind(db: Session) -> list[int]:
    return [
        row[0]
        for row in await db.all("SELECT id FROM nights WHERE redraw <> 0 UNION SELECT night_id FROM notices")
    ]


async def entrants(db: Session, night: Night) -> list[Entrant]:
    rows = await db.all(
        """SELECT entrants.user_id, coalesce(name, ''), presence FROM entrants
           LEFT JOIN names ON names.user_id = entrants.user_id AND guild_id = ?
           WHERE night_id = ? ORDER BY entrants.rowid""",
        [night.place.guild_id, night.id],
    )
    return [Entrant(user, name, Presence(presence)) for user, name, presence in rows]


async def players(db: Session, night: Night) -> list[int]:
    """Those who are in."""
    return playing(await entrants(db, night))


async def set_presence(db: Session, night_id: int, user: int, presence: Presence) -> None:
    await db.run(
        "INSERT INTO entrants VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET presence = excluded.presence",
        [night_id, user, presence],
    )
    await db.run("UPDATE nights SET redraw = 1 WHERE id = ?", [night_id])


async def announce(db: Session, night: Night, kind: Kind, pages: int = 1) -> None:
    for page in range(pages):
        await db.insert("notices", {"night_id": night.id, "kind": kind, "round": night.round, "page": page})


async def next_notice(db: Session, night_id: int) -> Notice | None:
    row = await db.one("SELECT * FROM notices WHERE night_id = ? ORDER BY id LIMIT 1", [night_id])
    return Notice(row["id"], night_id, Kind(row["kind"]), row["round"], row["page"]) if row else None


async def drop_notices(db: Session, night_id: int, through: int | None = None) -> None:
    await db.run("DELETE FROM notices WHERE night_id = ? AND id <= coalesce(?, id)", [night_id, through])
