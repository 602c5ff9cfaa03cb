"""`/guess`, and the presses that only its game has."""

from discord import app_commands

from bot.core import forms, permissions
from bot.core.call import Answer, Call
from bot.core.cards import action
from bot.core.client import Interaction
from bot.core.translator import choices, local
from bot.guessing import model
from bot.matches.commands.playing import play_move, present
from bot.matches.commands.showing import held, show
from bot.matches.model.match import check_mover
from bot.matches.service.playing import commit_match, create_match
from solver.core.text import _
from solver.interactive.protocols import PROTOCOLS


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
    await Call(interaction, Answer.PUBLIC).run(start, role, protocol)


async def start(call: Call, role: str, protocol: str) -> None:
    permissions.check_member(call)
    await present(
        call, await create_match(call.app, model.new(call.place, call.user, role, protocol), call.user)
    )


async def ask(call: Call, match_id: int, version: int) -> None:
    async with held(call, match_id) as match:
        check_mover(match, call.user, version)
        judge = model.state(match)
        label = _("Your line (left: {low} to {high})", low=judge.left[0], high=judge.left[-1])
        example = judge.protocol.query("x") + ("" if judge.protocol.ends_on_hit else "   /   ! x")
        field = forms.text_field(call, "line", label, example)
        await forms.show(call, _("Guess the number"), action("line", match_id, version), field)


async def line(call: Call, match_id: int, version: int) -> None:
    await play_move(call, match_id, version, forms.text(call, "line"))


async def undo(call: Call, match_id: int, version: int) -> None:
    async with held(call, match_id) as match:
        await show(call, await commit_match(call.app, model.undo(match, call.user, version)))
