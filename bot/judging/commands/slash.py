"""The names, options and descriptions of the judge tools' commands."""

from typing import Annotated

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.analysis.commands import game_in, suggest
from bot.core.call import Answer, Call
from bot.core.client import Interaction
from bot.core.suggestions import Suggested
from bot.core.translator import local
from bot.judging.commands import checking, solving
from bot.judging.model import Choosing
from solver.core.text import _
from solver.games.described import Described
from solver.judging import problems
from solver.judging.by_game import Statement
from solver.judging.testing import Size
from solver.language.presets import LAYOUTS

_TITLES = {key: f"{problems.get(key).title} ({key})" for key in problems.KEYS}
_OPTIONS = {
    "problem": local(_("Which problem (default: WINSTRAT)")),
    "game": local(_("Or any other problem, by its game: a name, a set like 1,3,4, a rule or a description")),
    "layout": local(_("With a game: how the input is laid out (default: cases)")),
    "words": local(_("With a game: the answers for a win and a loss (default: first,second)")),
}
_LAYOUTS = [Choice(name=local(words), value=key) for key, words in LAYOUTS.items()]


async def _suggest_problems(_interaction: Interaction, typed: str) -> list[Choice[str]]:
    return [
        Choice(name=title, value=key)
        for key, title in _TITLES.items()
        if typed.strip().lower() in title.lower()
    ]


async def _suggest_games(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await suggest(
        interaction, typed, lambda ruleset: bool(ruleset.listing) or isinstance(ruleset.kind, Described)
    )


def _problem_in(label: str) -> str:
    return next(
        (key for key, title in _TITLES.items() if title.casefold() == label.strip().casefold()), label
    )


_ProblemOption = Annotated[str, Suggested(_suggest_problems, _problem_in)]
_GameOption = Annotated[str, Suggested(_suggest_games, game_in)]


@app_commands.command(description=local(_("The judge's output for an input, with explanations")))
@app_commands.describe(**_OPTIONS)
@app_commands.describe(input=local(_("The input, pasted")), file=local(_("The input, as a text file")))
@app_commands.choices(layout=_LAYOUTS)
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def solve(
    interaction: Interaction,
    input: str | None = None,
    file: discord.Attachment | None = None,
    problem: _ProblemOption | None = None,
    game: _GameOption | None = None,
    layout: str | None = None,
    words: str | None = None,
) -> None:
    await Call(interaction, Answer.PRIVATE if input or file else Answer.FORM).run(
        solving.solve, input, file, Choosing(problem, game, Statement(layout, words))
    )


@app_commands.context_menu(name=local(_("Solve")))
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def solve_message(interaction: Interaction, message: discord.Message) -> None:
    await Call(interaction).run(solving.solve_message, message)


@app_commands.command(description=local(_("A strong test input, with its expected output")))
@app_commands.describe(**_OPTIONS)
@app_commands.describe(
    seed=local(_("The same seed gives the same test (default: a random one)")),
    range=local(_("With a game: the numbers that the test uses, such as 1..1000 (default: small ones)")),
    largest=local(_("As many cases as the judge allows, to test speed")),
)
@app_commands.choices(layout=_LAYOUTS)
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def tests(
    interaction: Interaction,
    problem: _ProblemOption | None = None,
    seed: int | None = None,
    game: _GameOption | None = None,
    layout: str | None = None,
    words: str | None = None,
    range: str | None = None,
    largest: bool = False,
) -> None:
    choosing = Choosing(problem, game, Statement(layout, words, range))
    await Call(interaction).run(checking.tests, choosing, seed, Size.LARGEST if largest else Size.STRONG)


@app_commands.command(
    description=local(_("Compare your program's output with the right one, and find the bug"))
)
@app_commands.describe(**_OPTIONS)
@app_commands.describe(
    input=local(_("The input, as a text file")),
    output=local(_("Your program's output, as a text file")),
    ignore_case=local(_("Take Yes for YES, as some judges do")),
)
@app_commands.rename(ignore_case="ignore-case")
@app_commands.choices(layout=_LAYOUTS)
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def check(
    interaction: Interaction,
    input: discord.Attachment | None = None,
    output: discord.Attachment | None = None,
    problem: _ProblemOption | None = None,
    game: _GameOption | None = None,
    layout: str | None = None,
    words: str | None = None,
    ignore_case: bool = False,
) -> None:
    await Call(interaction, Answer.PRIVATE if input or output else Answer.FORM).run(
        checking.check, input, output, Choosing(problem, game, Statement(layout, words)), ignore_case
    )
