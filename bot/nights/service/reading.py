"""Reading a night or a season: standings, the recap and the export."""

from bot.core import guilds
from bot.core.application import App
from bot.core.errors import Refusal
from bot.core.players import CHANNEL, Person
from bot.nights.formats import FORMATS
from bot.nights.formats.format import GameChange
from bot.nights.model import recap
from bot.nights.model.night import Entrant, Night
from bot.nights.model.polls import Poll
from bot.nights.model.recap import Missed
from bot.nights.model.record import Record
from bot.nights.model.standings import (
    ACCURACY,
    POINTS,
    Column,
    Entry,
    Score,
    Standings,
    brief,
    in_halves,
    ranked,
)
from bot.nights.service import rounds, voting
from bot.nights.store import nights, results, runs
from bot.puzzles.store import solved_in_season
from solver.core.text import _


async def record_of(app: App, night_id: int) -> Record:
    async with app.db.read() as db:
        return await rounds.read_record(db, await rounds.read_night(db, night_id))


async def roster(app: App, night: Night) -> tuple[list[Entrant], str]:
    """The entrants, and the host's name."""
    async with app.db.read() as db:
        name = await guilds.name_of(db, night.guild_id, night.host) if isinstance(night.host, Person) else ""
        return await nights.entrants(db, night), name


async def sitting_of(app: App, match_id: int) -> tuple[GameChange, Poll | None]:
    async with app.db.read() as db:
        change = await rounds.read_sitting(db, match_id)
        match = change.game.match
        return change, await voting.read_poll(db, change.night, match) if CHANNEL in match.players else None


async def standings_of(app: App, record: Record) -> Standings:
    return await app.workers.in_thread(FORMATS[record.night.format].count, record)


async def missed_in(app: App, record: Record) -> list[Missed]:
    async with app.db.read() as db:
        wrong_votes = await results.wrong_votes(db, record.night.id)
        if record.runs:
            return recap.most_missed_rungs(await runs.wrong_answers(db, record.night.id))
    return await app.workers.in_thread(recap.most_missed, record.games, wrong_votes)


async def played_nights(app: App, channel_id: int, number_begins: str = "", limit: int = 25) -> list[Night]:
    async with app.db.read() as db:
        return await nights.played_in(db, channel_id, number_begins, limit)


async def export(app: App, night: Night) -> bytes:
    return await app.workers.in_thread(FORMATS[night.format].to_csv, await record_of(app, night.id))


async def season(app: App, guild_id: int) -> tuple[int, Standings]:
    counted = [key for key, format_ in FORMATS.items() if format_.counts_for_season]
    async with app.db.long_read() as db:
        number = await guilds.season(db, guild_id)
        scores, solved = (
            await results.of_season(db, guild_id, number, counted),
            await solved_in_season(db, guild_id, number),
        )
        names = await guilds.names(db, guild_id)

    def entry(person: Person) -> Entry:
        (score, played), puzzles = scores.get(person, (Score(), 0)), solved.get(person, 0)
        cells = (
            in_halves(score.points),
            brief(score.points / played) if played else "–",
            score.percent.rstrip("%"),
            puzzles,
        )
        return Entry(person, names.get(person, ""), cells, (score.points, score.accuracy, puzzles))

    people = sorted({*scores, *solved}, key=lambda person: person.id)
    rows = await app.workers.in_thread(lambda: ranked(list(map(entry, people))))
    columns = POINTS, Column(_("Avg"), _("points a night")), ACCURACY, Column(_("Pz"), _("puzzles solved"))
    return number, Standings(columns, rows)


async def new_season(app: App, guild_id: int, current: int, moderator: bool) -> None:
    """A night that is still open counts for the new season."""
    if not moderator:
        raise Refusal(_("Starting a new season takes the Manage Messages permission."))
    async with app.db.transaction() as db:
        if not await guilds.next_season(db, guild_id, current):
            raise Refusal(_("That season has already ended."))
        await nights.move_running_to_next_season(db, guild_id, current)
