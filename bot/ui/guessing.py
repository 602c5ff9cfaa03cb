"""Commands and presses that only the guessing game has."""

from bot.domain import guessing
from bot.domain import match as rules
from bot.render.card import action
from bot.services import matches
from bot.ui import board, channels, forms, playing
from bot.ui.call import Call
from bot.ui.presses import press
from solver.text import _


@press("guess")
async def start(call: Call, role: str, protocol: str) -> None:
    channels.check_member(call)
    await playing.present(call, await matches.start_guessing(call.app, call.place, call.user, role, protocol))


@press("ask", form=True)
async def ask(call: Call, match_id: int, version: int) -> None:
    async with board.held(call, match_id) as match:
        rules.check_mover(match, call.user, version)
        judge = guessing.state(match)
        label = _("Your line (left: {low} to {high})", low=judge.left[0], high=judge.left[-1])
        example = judge.protocol.query("x") + ("" if judge.protocol.ends_on_hit else "   /   ! x")
        field = forms.text_field(call, "line", label, example)
        await forms.show(call, _("Guess the number"), action("line", match_id, version), field)


@press("line")
async def line(call: Call, match_id: int, version: int) -> None:
    await playing.move(call, match_id, version, forms.text(call, "line"))


@press("undo")
async def undo(call: Call, match_id: int, version: int) -> None:
    async with board.held(call, match_id) as match:
        await board.show(call, await matches.undo_reply(call.app, match, call.user, version))
