"""The names, options and descriptions of `/night` and `/standings`."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.domain.night import MAX_ROUNDS, MIX
from bot.render.nights import GAME_MIX
from bot.ui import nights
from bot.ui.call import Call
from bot.ui.commands import GAMES, Interaction
from bot.ui.nights import LATEST
from bot.ui.translator import choices, local
from solver.text import _

night = app_commands.Group(
    name="night",
    description=local(_("Run a game night")),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)


@night.command(description=local(_("Open a game night in this channel")))
@app_commands.describe(
    game=local(_("Which game (default: Nim)")),
    format=local(_("Everyone for themselves, or all against the bot (default: Swiss)")),
    rounds=local(_("How many rounds (default: to suit the number of players)")),
    clock=local(_("Seconds for each move")),
)
@app_commands.choices(
    game=[*GAMES, *choices({MIX: GAME_MIX})], format=choices({"swiss": _("Swiss"), "team": _("Team")})
)
async def start(
    interaction: Interaction,
    game: str = "nim",
    format: str = "swiss",
    rounds: Range[int, 1, MAX_ROUNDS] | None = None,
    clock: Range[int, 30, 600] | None = None,
) -> None:
    await Call(interaction, public=True).run(nights.start, game, format, rounds, clock)


@night.command(description=local(_("Show the night's card again at the bottom of the channel")))
async def status(interaction: Interaction) -> None:
    await Call(interaction, public=True).run(nights.status)


@night.command(description=local(_("Stop every clock")))
async def pause(interaction: Interaction) -> None:
    await Call(interaction).run(nights.pause, LATEST)


@night.command(description=local(_("Go on after a pause")))
async def resume(interaction: Interaction) -> None:
    await Call(interaction).run(nights.resume, LATEST)


@night.command(description=local(_("Add a minute to every running clock")))
async def extend(interaction: Interaction) -> None:
    await Call(interaction).run(nights.extend, LATEST)


@night.command(description=local(_("Take a player out of the night")))
@app_commands.describe(player=local(_("Which player")))
async def remove(interaction: Interaction, player: discord.User) -> None:
    await Call(interaction).run(nights.remove, player.id)


@night.command(description=local(_("Make a game count for nobody")))
@app_commands.describe(
    player=local(_("This player's latest game")), number=local(_("Or the game's number, from its card"))
)
async def void(
    interaction: Interaction, player: discord.User | None = None, number: int | None = None
) -> None:
    await Call(interaction).run(nights.void, player.id if player else None, number)


@night.command(description=local(_("End the night now, with its recap")))
async def end(interaction: Interaction) -> None:
    await Call(interaction).run(nights.end, LATEST)


@night.command(description=local(_("The latest night's games as a CSV file")))
async def export(interaction: Interaction) -> None:
    await Call(interaction).run(nights.export)


@app_commands.command(description=local(_("This server's season table")))
@app_commands.allowed_contexts(guilds=True, dms=False)
async def standings(interaction: Interaction) -> None:
    await Call(interaction).run(nights.season, 0)


ALL: list[Any] = [night, standings]
