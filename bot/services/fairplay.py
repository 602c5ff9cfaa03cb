"""Declines to solve what the asker is playing for points."""

from bot.domain import fairplay
from bot.domain.fairplay import Key
from bot.services.app import App
from bot.store import matches


async def stakes(app: App, user: int) -> set[Key]:
    async with app.db.read() as db:
        return fairplay.at_stake(await matches.for_points(db, user))


async def check_position(app: App, user: int, game: str, position: str) -> None:
    fairplay.check_position(await stakes(app, user), game, position)
