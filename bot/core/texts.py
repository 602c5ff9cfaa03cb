"""Keeps the texts that buttons name by a handle, for a year after they were last used."""

from collections.abc import Mapping

from bot.core.application import App
from bot.core.cards import HANDLE_MARK, game_handle, position_handle
from bot.core.client import Client
from bot.core.errors import Refusal
from solver.core.text import _

KEPT_SECONDS = 365 * 24 * 3600


async def keep(app: App, game: str, position: str = "") -> None:
    """Before a card with their handles is shown."""
    await _store(app, {game_handle(game): game, position_handle(position): position})


async def keep_each(app: App, *texts: str) -> None:
    """The same, for an id that has to be short, and so names each by `game_handle`."""
    await _store(app, {game_handle(text): text for text in texts})


async def _store(app: App, by_handle: Mapping[str, str]) -> None:
    for handle, text in by_handle.items():
        if handle != text:
            async with app.db.transaction() as db:
                await db.run("INSERT OR REPLACE INTO texts VALUES (?, ?, ?)", [handle, text, app.wall_time()])


async def recall(app: App, handle: str) -> str:
    if not handle.startswith(HANDLE_MARK):
        return handle
    async with app.db.transaction() as db:
        await db.run("UPDATE texts SET used_at = ? WHERE handle = ?", [app.wall_time(), handle])
        text: str | None = await db.value("SELECT (SELECT text FROM texts WHERE handle = ?)", [handle])
    if text is None:
        raise Refusal(_("That card's game is no longer on record. Copy it from the card into the command."))
    return text


async def drop_unused(client: Client) -> None:
    async with client.app.db.transaction() as db:
        await db.run("DELETE FROM texts WHERE used_at < ?", [client.app.wall_time() - KEPT_SECONDS])
