"""Gathering one person's record."""

from bot.attempts.store import attempts, mistakes
from bot.core.application import App
from bot.core.players import Person
from bot.homework.service import open_for
from bot.library.service import names_of_games
from bot.matches.model.match import Match
from bot.matches.store import played_by
from bot.practice.model import MIXED, ONE_GAME
from bot.practice.store import skill
from bot.progress.model import GAMES_SHOWN, MATCHES_A_PAGE, WEEK_SECONDS, WEEKS, GameRecord, Profile

_ANSWERS_READ, _CLIMB = 20_000, 60


async def profile(app: App, person: Person, guild_id: int | None) -> Profile:
    now, names = app.wall_time(), await names_of_games(app, guild_id) if guild_id else {}
    async with app.db.long_read() as db:
        accuracies = list((await attempts.accuracy_by_game(db, person)).items())[:GAMES_SHOWN]
        levels = {game: (await skill(db, person, game)).level for game, _accuracy in accuracies}
        answers = await attempts.answered_since(db, person, now - WEEKS * WEEK_SECONDS, _ANSWERS_READ)
        due, kept = await mistakes.counts(db, person, now)
    weeks, climbs = [[0, 0] for _week in range(WEEKS)], {game: list[int]() for game in levels}
    for answer in answers:
        weeks[-1 - min(WEEKS - 1, max(0, int((now - answer.at) // WEEK_SECONDS)))][not answer.is_right] += 1
        if answer.level and answer.setter in (ONE_GAME, MIXED) and answer.game in climbs:
            climbs[answer.game].append(answer.level)
    return Profile(
        games=[
            GameRecord(
                game, names.get(game, game), levels[game], *accuracy, [*climbs[game][-_CLIMB:], levels[game]]
            )
            for game, accuracy in accuracies
        ],
        weeks=[(right, wrong) for right, wrong in weeks],
        mistakes_due=due,
        mistakes=kept,
        homework=await open_for(app, guild_id, person) if guild_id else [],
    )


async def past_matches(app: App, person: Person, page: int) -> tuple[list[Match], bool]:
    """One page, and whether there are older ones."""
    async with app.db.read() as db:
        found = await played_by(db, person, page * MATCHES_A_PAGE, MATCHES_A_PAGE + 1)
    return found[:MATCHES_A_PAGE], len(found) > MATCHES_A_PAGE
