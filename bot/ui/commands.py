"""Every command's name, options and description. The work is done elsewhere."""

from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.domain.lessons import LESSONS
from bot.domain.settings import zones_like
from bot.render.language import LANGUAGES, Voice, language_of
from bot.render.matches import LEVELS
from bot.ui import checking, general, guessing, judging, learning, playing, puzzles
from bot.ui.call import Call
from bot.ui.translator import choices, local
from solver import games, problems
from solver.interactive.protocols import PROTOCOLS
from solver.text import _

if TYPE_CHECKING:
    from bot.ui.client import NimBot

    Interaction = discord.Interaction[NimBot]
else:
    Interaction = discord.Interaction

GAMES = choices({key: ruleset.name for key, ruleset in games.RULESETS.items()})
PROBLEMS = choices({key: f"{problems.get(key).title} ({key})" for key in problems.KEYS})

_GAME = local(_("Which game"))
_PROBLEM = local(_("Which problem (default: WINSTRAT)"))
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
@app_commands.describe(game=_GAME)
@app_commands.describe(**_MATCH_OPTIONS)
@app_commands.choices(**_MATCH_CHOICES)
@app_commands.choices(game=GAMES)
async def play(
    interaction: Interaction,
    game: str,
    position: str | None = None,
    opponent: discord.User | None = None,
    level: str = "perfect",
    first: str = "me",
    clock: Range[int, 30, 86400] | None = None,
    open: bool = False,
) -> None:
    await Call(interaction, public=True).run(
        playing.play, game, position, opponent, level, first, clock, open
    )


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
    await Call(interaction, public=True).run(
        playing.play, "nim", position, opponent, level, first, clock, open
    )


@app_commands.command(description=local(_("Type a move in your current match")))
@app_commands.describe(move=local(_("Your move, such as A 2")))
async def move(interaction: Interaction, move: str) -> None:
    await Call(interaction).run(playing.typed_move, move)


@move.autocomplete("move")
async def _suggest_moves(interaction: Interaction, typed: str) -> list[Choice[str]]:
    say = Voice(language_of(interaction.locale.value))
    found = await playing.suggest_moves(
        interaction.client.app, interaction.channel_id or 0, interaction.user.id, typed
    )
    return [Choice(name=f"{text} · {say.plain(words)}", value=text) for text, words in found]


@app_commands.command(description=local(_("Show your current match again at the bottom of the channel")))
async def board(interaction: Interaction) -> None:
    await Call(interaction, public=True).run(playing.repost)


@app_commands.command(description=local(_("End your current match")))
@app_commands.describe(player=local(_("Whose match to end (takes Manage Messages)")))
async def end(interaction: Interaction, player: discord.User | None = None) -> None:
    await Call(interaction).run(playing.end, player)


@app_commands.command(description=local(_("Who wins a position, by which move, and why")))
@app_commands.describe(game=_GAME)
@app_commands.describe(position=local(_("The position, such as 3 4 5")))
@app_commands.choices(game=GAMES)
async def analyze(interaction: Interaction, game: str, position: str) -> None:
    await Call(interaction).run(general.analyze, game, position)


@app_commands.command(description=local(_("The judge's output for an input, with explanations")))
@app_commands.describe(problem=_PROBLEM)
@app_commands.describe(input=local(_("The input, pasted")), file=local(_("The input, as a text file")))
@app_commands.choices(problem=PROBLEMS)
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def solve(
    interaction: Interaction,
    input: str | None = None,
    file: discord.Attachment | None = None,
    problem: str = problems.DEFAULT,
) -> None:
    await Call(interaction).run(judging.solve, input, file, problem, form=not (input or file))


@app_commands.context_menu(name=local(_("Solve")))
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def solve_message(interaction: Interaction, message: discord.Message) -> None:
    await Call(interaction).run(judging.solve_message, message)


@app_commands.command(description=local(_("A strong test input, with its expected output")))
@app_commands.describe(
    problem=_PROBLEM, seed=local(_("The same seed gives the same test (default: a random one)"))
)
@app_commands.choices(problem=PROBLEMS)
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def tests(interaction: Interaction, problem: str = problems.DEFAULT, seed: int | None = None) -> None:
    await Call(interaction).run(checking.tests, problem, seed)


@app_commands.command(
    description=local(_("Compare your program's output with the right one, and find the bug"))
)
@app_commands.describe(
    problem=_PROBLEM,
    input=local(_("The input, as a text file")),
    output=local(_("Your program's output, as a text file")),
)
@app_commands.choices(problem=PROBLEMS)
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def check(
    interaction: Interaction,
    input: discord.Attachment | None = None,
    output: discord.Attachment | None = None,
    problem: str = problems.DEFAULT,
) -> None:
    await Call(interaction).run(checking.check, input, output, problem, form=not (input or output))


@app_commands.command(description=local(_("Play the interactive guess-the-number problem")))
@app_commands.describe(
    role=local(_("Find the number, or think of it (default: find it)")),
    protocol=local(_("Which judge's rules (default: classic)")),
)
@app_commands.choices(
    role=choices({"guesser": _("guesser"), "judge": _("judge")}),
    protocol=choices({key: key for key in PROTOCOLS}),
)
async def guess(interaction: Interaction, role: str = "guesser", protocol: str = "classic") -> None:
    await Call(interaction, public=True).run(guessing.start, role, protocol)


@app_commands.command(description=local(_("Short lessons that you play, from binary to WINSTRAT")))
@app_commands.describe(topic=local(_("Which lesson (default: where you left off)")))
@app_commands.choices(topic=choices({key: lesson.title for key, lesson in LESSONS.items()}))
async def learn(interaction: Interaction, topic: str | None = None) -> None:
    await Call(interaction).run(learning.learn, topic)


@app_commands.command(description=local(_("Today's puzzle: find the winning move")))
async def puzzle(interaction: Interaction) -> None:
    await Call(interaction, public=True).run(puzzles.puzzle)


@app_commands.command(description=local(_("See or change this server's language and time zone")))
@app_commands.describe(language=local(_("The language of shared cards")), timezone=local(_("The time zone")))
@app_commands.choices(language=choices({"auto": _("As in Discord"), **LANGUAGES}))
@app_commands.allowed_contexts(guilds=True, dms=False)
async def settings(
    interaction: Interaction, language: str | None = None, timezone: str | None = None
) -> None:
    await Call(interaction).run(general.change_settings, language, timezone)


@settings.autocomplete("timezone")
async def _suggest_zones(interaction: Interaction, typed: str) -> list[Choice[str]]:
    found = await interaction.client.app.workers.quick(zones_like, typed)
    return [Choice(name=name, value=name) for name in found[:25]]


@app_commands.command(description=local(_("Erase everything that I keep about you")))
async def forget(interaction: Interaction) -> None:
    await Call(interaction).run(general.ask_to_forget)


@app_commands.command(name="help", description=local(_("How to begin")))
async def help_(interaction: Interaction) -> None:
    await Call(interaction).run(general.show_help)


ALL: list[Any] = [
    *(play, nim, move, board, end, analyze, guess, learn, puzzle),
    *(solve, solve_message, tests, check, settings, forget, help_),
]
