"""`/analyze`."""

from discord import app_commands

from bot.analysis import cards, service
from bot.analysis.model import Asking
from bot.core.call import Call
from bot.core.client import Interaction
from bot.core.translator import choices, local
from solver import games
from solver.text import _

GAME_CHOICES = choices({key: ruleset.name for key, ruleset in games.RULESETS.items()})


@app_commands.command(description=local(_("Who wins a position, by which move, and why")))
@app_commands.describe(game=local(_("Which game")), position=local(_("The position, such as 3 4 5")))
@app_commands.choices(game=GAME_CHOICES)
async def analyze(interaction: Interaction, game: str, position: str) -> None:
    await Call(interaction).run(_analyze, game, position)


async def _analyze(call: Call, game: str, position: str) -> None:
    service.lane_for(game, position)  # what is too large is refused before it waits for a turn
    async with call.heavy():
        analysis = await service.analyze_if_fair(
            call.app, Asking(call.user, call.place.guild_id), game, position
        )
    await call.private(await call.draw(cards.analysis_card, call.say, analysis))
