"""The names, options and descriptions of a match's commands."""

from typing import Annotated

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.analysis.commands import GAME_OPTION, GameOption
from bot.analysis.service import game_meant
from bot.core.call import Answer, Call
from bot.core.client import Interaction
from bot.core.errors import Refusal
from bot.core.language import Voice, language_of
from bot.core.players import BOT, OPEN_SEAT, Person, Player
from bot.core.suggestions import DOT, Suggested
from bot.core.translator import choices, local
from bot.matches.cards.match import LEVELS
from bot.matches.commands import playing, typed
from bot.matches.model.match import Level
from bot.matches.service.playing import Request
from solver import games
from solver.core.text import _

_MATCH_OPTIONS = {
    "position": local(_("Where to start, such as 3 4 5 (default: a random position)")),
    "opponent": local(_("Whom to challenge (default: the bot)")),
    "level": local(_("How well the bot plays (default: perfect)")),
    "first": local(_("Who moves first (default: you)")),
    "clock": local(_("Seconds for each move")),
    "open": local(_("Leave the other seat open for anyone")),
}
_MATCH_CHOICES = {
    "level": choices({level.value: name for level, name in LEVELS.items()}),
    "first": choices({"me": _("me"), "opponent": _("opponent"), "random": _("random")}),
}


@app_commands.command(description=local(_("Start a match of any game")))
@app_commands.describe(game=GAME_OPTION)
@app_commands.describe(**_MATCH_OPTIONS)
@app_commands.choices(**_MATCH_CHOICES)
async def play(
    interaction: Interaction,
    game: GameOption,
    position: str | None = None,
    opponent: discord.User | None = None,
    level: str = "perfect",
    first: str = "me",
    clock: Range[int, 30, 86400] | None = None,
    open: bool = False,
) -> None:
    await Call(interaction, Answer.PUBLIC).run(_play, game, position, opponent, level, first, clock, open)


@app_commands.command(description=local(_("Start a match of Nim")))
@app_commands.describe(**_MATCH_OPTIONS)
@app_commands.choices(**_MATCH_CHOICES)
async def nim(
    interaction: Interaction,
    position: str | None = None,
    opponent: discord.User | None = None,
    level: str = "perfect",
    first: str = "me",
    clock: Range[int, 30, 86400] | None = None,
    open: bool = False,
) -> None:
    await Call(interaction, Answer.PUBLIC).run(_play, "nim", position, opponent, level, first, clock, open)


async def _suggest_moves(interaction: Interaction, begun: str) -> list[Choice[str]]:
    say = Voice(language_of(interaction.locale.value))
    found = await typed.suggest_moves(
        interaction.client.app, interaction.channel_id or 0, Person(interaction.user.id), begun
    )
    return [Choice(name=f"{text}{DOT}{say.plain(words)}", value=text) for text, words in found]


@app_commands.command(description=local(_("Type a move in your match, race, practice or homework")))
@app_commands.describe(move=local(_("Your move, such as A 2")))
async def move(interaction: Interaction, move: Annotated[str, Suggested(_suggest_moves)]) -> None:
    await Call(interaction).run(typed.typed_move, move)


@app_commands.command(description=local(_("Show what you are playing again at the bottom of the channel")))
async def board(interaction: Interaction) -> None:
    await Call(interaction, Answer.PUBLIC).run(typed.repost)


@app_commands.command(description=local(_("End your current match")))
@app_commands.describe(player=local(_("Whose match to end (takes Manage Messages)")))
async def end(interaction: Interaction, player: discord.User | None = None) -> None:
    await Call(interaction).run(playing.end_match_of, Person((player or interaction.user).id))


async def _play(
    call: Call,
    game: str,
    position: str | None,
    named: discord.User | None,
    level: str,
    first: str,
    clock: int | None,
    open_seat: bool,
) -> None:
    if named and open_seat:
        raise Refusal(_("Either name an opponent or leave the seat open, not both."))
    opponent: Player = OPEN_SEAT if open_seat else BOT
    if named and named != call.client.user:
        if named.bot:
            raise Refusal(
                _("Other bots cannot play. Challenge a person, or leave out the opponent to play against me.")
            )
        opponent = Person(named.id)
    seat = call.app.rng.randrange(2) if first == "random" else int(first == "opponent")
    game = await game_meant(call.app, call.place.guild_id, game)
    if position:
        await call.app.workers.in_thread(games.known(game).notation.check_plain, position)
    await playing.start(call, Request(game, position, opponent, Level(level), seat, clock))
