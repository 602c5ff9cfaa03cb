"""nimbot, the Discord bot. The public API is `create_bot`; every submodule is internal."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.app.client import NimBot

__all__ = ["create_bot"]


def create_bot(database_path: str | PathLike[str]) -> NimBot:
    """An unstarted discord.py client. Its `setup_hook` opens the database, and `close` closes it."""
    # Imported here so that worker processes, which import this package, stay small.
    from bot.app.client import NimBot

    return NimBot(database_path)
