"""The positions of the next round: a start for each game, or a ladder."""

from bot.analysis.service import run_in_match, run_search
from bot.attempts.model.tasks import Task
from bot.attempts.service import generate
from bot.core.application import App
from bot.core.players import BOT
from bot.nights.formats.format import Plan, RaceRound
from bot.nights.model.dealing import deal, deal_against_the_bot, deal_task
from bot.nights.model.night import Night
from bot.nights.model.record import Record
from bot.nights.model.runs import RUNGS, level_of
from solver.core.text import InputError

_LADDERS_KEPT = 8


async def dealt_for(app: App, record: Record, plan: Plan | RaceRound) -> list[Task]:
    night = record.night
    if isinstance(plan, RaceRound):
        return list(night.tasks) or await _ladder(app, night)
    game, seed, count = night.game_of(night.round + 1), f"{night.seed}/{night.round}", len(plan.seats)
    if night.tasks:
        task, dealer = night.tasks[night.round], deal_against_the_bot if BOT in plan.seats[0] else deal_task
        starts = await run_in_match(app, game, task.position, dealer, task, seed, count)
    else:
        used = {earlier.match.board.start for earlier in record.games if earlier.match.board.game == game}
        starts = await run_search(app, game, None, deal, game, seed, count, used, night.level)
    return [Task(game, start) for start in starts]


class _Ladders(dict[tuple[int, int], list[Task]]):
    """Those being built, by seed and round, so that someone who joins meanwhile does not start one again."""


async def _ladder(app: App, night: Night) -> list[Task]:
    """A job for each rung, so that nobody waits long behind it."""
    building, key = app.memory(_Ladders), (night.seed, night.round)
    ladder = building.setdefault(key, [])
    while len(building) > _LADDERS_KEPT:
        del building[next(iter(building))]
    for rung in range(len(ladder), RUNGS):
        game, level = night.game_of(rung + 1), level_of(rung, night.level or 1)
        used = [task.position for task in ladder if task.game == game]
        try:
            ladder.append(await generate(app, game, level, f"{night.seed}/{night.round}/{rung}", used))
        except InputError:  # a rule may fail at a number that its trial never met
            ladder.append(ladder[-1] if ladder else await generate(app, game, 1, 0, []))
    return ladder
