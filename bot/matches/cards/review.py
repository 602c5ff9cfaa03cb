"""A finished match, a move a page."""

from collections.abc import Sequence

from bot.boards import palette, pictures
from bot.boards.canvas import WIDTH, Canvas
from bot.boards.explanations import steps_blocks
from bot.boards.presenter import Scene
from bot.core.cards import (
    Accent,
    Block,
    Button,
    Card,
    Picture,
    Row,
    action,
    bold,
    lines,
    player_name,
    title,
)
from bot.core.language import Voice
from bot.matches.cards.match import how_to_read, move_line
from bot.matches.model.match import Match
from bot.matches.model.play import Mark
from solver.core.explanation import Step
from solver.core.text import _
from solver.explaining.analysis import Analysis

_MARKS = {
    Mark.KEPT: (_("✅ This keeps the win."), Accent.GOOD),
    Mark.THREW: (_("❌ This throws the win away."), Accent.BAD),
    Mark.LOST: (_("➖ Played in a lost position: no move could win."), Accent.OVER),
}


def review_card(say: Voice, match: Match, ply: int, analysis: Analysis, reason: Sequence[Step]) -> Card:
    ruleset, past, mistake = match.board.ruleset, match.board.past, match.board.marks[ply] is Mark.THREW
    verdict, accent = _MARKS[match.board.marks[ply]]
    heading = say(_("Move {n} of {total}", n=ply + 1, total=len(match.board.moves)))
    blocks: list[Block] = [
        lines("### " + say(_("Review")), *(_accuracy(say, match, seat) for seat in (0, 1))),
        _chart(say, match, ply),
        lines(title(heading, analysis.position), move_line(say, match, ply), bold(say(verdict))),
    ]
    scene = Scene(match.board.positions[ply + 1], past[: ply + 1])
    steps = [*reason, *how_to_read(ply, reason)]
    if mistake and analysis.move:
        scene = Scene(match.board.positions[ply], past[:ply], [match.board.read_move(analysis.move)])
        steps += analysis.steps[len(analysis.reasoning.table) :]
    green = "-# " + say(_("Green marks the move that would have won.")) if scene.picked else ""
    blocks += [pictures.picture(say, ruleset, scene), green, *steps_blocks(say, steps, room=2400)]
    retry = (
        [Button(say(_("Try again from here")), action("retry", match.id, ply), "primary")] if mistake else []
    )
    return Card([*blocks, Row(_steps(say, match, ply)), Row(retry)], accent)


def _accuracy(say: Voice, match: Match, seat: int) -> str:
    found, chances = match.board.accuracy(seat)
    player = f"{'🟨🟦'[seat]} {player_name(say, match.players[seat])}"
    if not chances:
        return say(_("{player} never had a winning move.", player=player))
    percent = round(100 * found / chances)
    return say(
        _(
            "{player} found {found} of {n} winning moves ({percent}%).",
            player=player,
            found=found,
            n=chances,
            percent=percent,
        )
    )


def _steps(say: Voice, match: Match, ply: int) -> list[Button]:
    buttons = [
        Button("◀", action("review", match.id, ply - 1), disabled=ply == 0),
        Button("▶", action("review", match.id, ply + 1), disabled=ply + 1 == len(match.board.moves)),
    ]
    later = [index for index, mark in enumerate(match.board.marks) if mark is Mark.THREW and index > ply]
    # The leading 0 keeps this id apart from that of ▶ when both lead to the same move.
    return buttons + [
        Button(say(_("Next mistake")), action("review", match.id, f"0{index}")) for index in later[:1]
    ]


def _chart(say: Voice, match: Match, current: int) -> Picture:
    """Who was winning after each move: the first player above the line, the second below."""
    leaders = [ply % 2 if mark is Mark.KEPT else 1 - ply % 2 for ply, mark in enumerate(match.board.marks)]
    canvas, step = Canvas(156), min(76.0, (WIDTH - 32) / len(leaders))
    left = (WIDTH - step * len(leaders)) / 2
    canvas.box(left + step * current - 1, 6, step + 2, 144, palette.RAISED, 8)
    for ply, leader in enumerate(leaders):
        x, top = left + step * ply, 64 if leader else 16
        canvas.box(
            x + step * 0.08,
            top,
            max(1, step * 0.84),
            44,
            palette.LAST if leader else palette.GOLD,
            min(6, step / 3),
        )
        if match.board.marks[ply] is Mark.THREW:
            canvas.disc(x + step / 2, top + 22, min(15, step / 2), palette.RED)
            canvas.text(x + step / 2, top + 22, "!", 24)
        if step > 26 or ply == current:
            canvas.text(x + step / 2, 130, ply + 1, 24, palette.INK if ply == current else palette.MUTED)
    canvas.box(16, 61, WIDTH - 32, 2, palette.FAINT, 0)
    alt = _(
        "Who was winning after each move, 1 for the first player and 2 for the second: {leaders}",
        leaders=" ".join(str(leader + 1) for leader in leaders),
    )
    return Picture(canvas.png(), say.plain(alt))
