"""Reading a night or a season: entrants, standings, the recap and the export."""

from bot.domain import recap, swiss
from bot.domain.match import Match, Refusal
from bot.domain.night import PAIRINGS_A_NOTICE, Entrant, Night, Notice, Presence
from bot.domain.recap import Missed
from bot.domain.swiss import Standing
from bot.services.app import App
from bot.store import guilds, matches, nights, results
from solver.text import _


async def entrants(app: App, night: Night) -> list[Entrant]:
    async with app.db.read() as db:
        return await nights.entrants(db, night)


async def of_night(app: App, night: Night) -> list[Standing]:
    """Everyone who has a result, or is in for the next round."""
    async with app.db.read() as db:
        entered, earned = await nights.entrants(db, night), await results.of_night(db, night.id)
    scored = {result.user for result in earned}
    return swiss.standings(
        {one.user: one.name for one in entered if one.user in scored or one.presence is Presence.IN}, earned
    )


async def pairings(app: App, notice: Notice) -> tuple[list[Match], int | None]:
    """The first games on one page of a round's announcement, and on its last page the bye."""
    async with app.db.read() as db:
        games, earned = (
            await matches.of_night(db, notice.night_id),
            await results.of_night(db, notice.night_id),
        )
    firsts = [
        game for game in games if game.night and game.night.round == notice.round and not game.rematch_of
    ]
    stop = (notice.page + 1) * PAIRINGS_A_NOTICE
    byes = [result.user for result in earned if result.match_id is None and result.round == notice.round]
    return firsts[stop - PAIRINGS_A_NOTICE : stop], byes[0] if byes and stop >= len(firsts) else None


async def missed(app: App, night: Night) -> list[Missed]:
    async with app.db.read() as db:
        games, wrong = await matches.of_night(db, night.id), await results.wrong_votes(db, night.id)
    return await app.workers.quick(recap.most_missed, games, wrong)


async def export(app: App, night: Night) -> bytes:
    async with app.db.read() as db:
        games, earned = await matches.of_night(db, night.id), await results.of_night(db, night.id)
        names = {entrant.user: entrant.name for entrant in await nights.entrants(db, night)}
    return await app.workers.quick(
        recap.to_csv, games, [one for one in earned if one.match_id is None], names
    )


async def season(app: App, guild_id: int) -> tuple[int, list[Standing]]:
    async with app.db.read() as db:
        number = await guilds.season(db, guild_id)
        unranked = await results.of_season(db, guild_id, number)
    return number, await app.workers.quick(swiss.ranked, unranked)


async def new_season(app: App, guild_id: int, current: int) -> None:
    async with app.db.transaction() as db:
        if not await results.next_season(db, guild_id, current):
            raise Refusal(_("That season has already ended."))
