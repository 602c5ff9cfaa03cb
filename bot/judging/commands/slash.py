"""The names, options and descriptions of the judge tools' commands."""

import discord
from discord import app_commands

from bot.core.call import Answer, Call
from bot.core.client import Interaction
from bot.core.translator import choices, local
from bot.judging.commands import checking, solving
from solver import problems
from solver.text import _

PROBLEMS = choices({key: f"{problems.get(key).title} ({key})" for key in problems.KEYS})
_PROBLEM = local(_("Which problem (default: WINSTRAT)"))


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
    await Call(interaction, Answer.PRIVATE if input or file else Answer.FORM).run(
        solving.solve, input, file, problem
    )


@app_commands.context_menu(name=local(_("Solve")))
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def solve_message(interaction: Interaction, message: discord.Message) -> None:
    await Call(interaction).run(solving.solve_message, message)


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
    await Call(interaction, Answer.PRIVATE if input or output else Answer.FORM).run(
        checking.check, input, output, problem
    )
