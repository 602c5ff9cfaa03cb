"""What a feature that stores anything says about erasing it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.core.application import App
from bot.core.database import Session
from bot.core.players import Erased, Person


@dataclass(frozen=True, kw_only=True)
class Erasure:
    """Every column named here needs an index that begins with it. Rows that hang from a deleted one go with it."""

    withdraw: Callable[[App, Session, Person], Awaitable[None]] | None = None
    """Takes the person out of whatever is going on. Every feature does this before any row is erased."""
    own: Sequence[str] = ()
    """Tables whose rows are deleted by `user_id`."""
    shared: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Tables whose rows belong to other people too, with the columns in which a nameless number takes over."""
    of_a_guild: Sequence[str] = ()
    """Tables whose rows are deleted by `guild_id`."""


async def erase_person(app: App, db: Session, person: Person) -> None:
    erasures = app.provided(Erasure)
    for erasure in erasures:
        if erasure.withdraw:
            await erasure.withdraw(app, db, person)
    await db.run("UPDATE process SET erased = erased + 1")
    nameless = Erased(await db.value("SELECT erased FROM process"))
    await db.run("DELETE FROM names WHERE user_id = ?", [person])
    for erasure in erasures:
        for table in erasure.own:
            await db.run(f"DELETE FROM {table} WHERE user_id = ?", [person])
        for table, columns in erasure.shared.items():
            for column in columns:
                await db.run(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", [nameless, person])


async def erase_guild(app: App, db: Session, guild_id: int) -> None:
    for table in ["names", *(table for erasure in app.provided(Erasure) for table in erasure.of_a_guild)]:
        await db.run(f"DELETE FROM {table} WHERE guild_id = ?", [guild_id])
    await db.run("DELETE FROM guilds WHERE id = ?", [guild_id])
