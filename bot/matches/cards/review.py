"""A finished match, a move a page."""

from collections.abc import Sequence

from bot.analysis.cards import why_button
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
    headline,
    lines,
    player_name,
    small,
    title,
)
from bot.core.heights import first_that_fits
from bot.core.language import Voice
from bot.matches.cards.match import SEAT_MARKS, move_line
from bot.matches.model.match import Match
from bot.matches.model.play import BoardPlay, Mark
from solver.core.explanation import Step, Table
from solver.core.rules import Payoff
from solver.core.text import Text, _, plural
from solver.explaining.analysis import Analysis


def _verdict(board: BoardPlay, ply: int) -> tuple[Text, Accent]:
    best, kept = board.worths[ply]
    if board.marks[ply] is Mark.LOST:
        return _("➖ Played in a lost position: no move could win."), Accent.OVER
    if board.has_scores:
        if kept == best:
            return _("✅ No move is worth more."), Accent.GOOD
        return plural("❌ This gives up {n} point.", "❌ This gives up {n} points.", best - kept), Accent.BAD
    if kept == best:
        return (_("✅ This keeps the win.") if best else _("✅ This holds the draw.")), Accent.GOOD
    if not best:
        return _("❌ This throws the draw away."), Accent.BAD
    return (_("❌ This throws the win away.") if kept else _("❌ This turns a win into a draw.")), Accent.BAD


def review_card(say: Voice, match: Match, ply: int, analysis: Analysis, reason: Sequence[Step]) -> Card:
    """A mistake is shown on the position before it, with a better move. Any other move is shown played."""
    board, is_a_mistake = match.board, match.board.marks[ply] is Mark.THREW
    verdict, accent = _verdict(board, ply)
    numbers = {"n": ply + 1, "total": len(board.moves)}
    shown, when = ply + 1, _("After move {n} of {total}", **numbers)
    scene, better = Scene(board.positions[shown], board.past[:shown]), ""
    if is_a_mistake and analysis.better:
        shown, when = ply, _("Before move {n} of {total}", **numbers)
        move = board.ruleset.notation.read_move(board.positions[ply], analysis.better)
        scene = Scene(board.positions[ply], board.past[:ply], [move])
        better = "🟩 " + say(
            _("Better: {what}.", what=board.ruleset.notation.describe(board.positions[ply], move))
        )
    top: list[Block] = [
        lines(headline(say(verdict)), title(say(when), board.written(shown))),
        pictures.picture(say, board.ruleset, scene),
        move_line(say, match, ply),
        *steps_blocks(say, [step for step in reason if not isinstance(step, Table)]),
        better,
    ]
    tables = steps_blocks(say, [step for step in reason if isinstance(step, Table)], room=2000)
    chart: list[Block] = [small(say(_("Who was ahead after each move:"))), _chart(say, match, ply)]
    accuracy = [small(_accuracy(say, match, seat)) for seat in (0, 1)]
    retry = Button(say(_("Try again from here")), action("retry", match.id, ply), "primary")
    why = why_button(say, analysis.game, analysis.position)
    controls = [Row(_steps(say, match, ply)), Row([why, retry] if is_a_mistake else [why])]
    middles: list[list[Block]] = [[*tables, *chart, *accuracy], [*tables, *chart], tables, chart, []]
    if ply == 0:  # the first page sums the match up
        middles[1:] = [[*chart, *accuracy], [*accuracy]]
    return Card(first_that_fits([*top, *middle, *controls] for middle in middles), accent)


def _accuracy(say: Voice, match: Match, seat: int) -> str:
    found, chances = match.board.accuracy(seat)
    player = f"{SEAT_MARKS[seat]} {player_name(say, match.players[seat])}"
    if not chances:
        return say(_("{player} never had a winning move.", player=player))
    percent = round(100 * found / chances)
    if match.board.ruleset.rules.payoff is not Payoff.WIN_OR_LOSS:
        best = _(
            "{player} found {found} of {n} best moves ({percent}%).",
            player=player,
            found=found,
            n=chances,
            percent=percent,
        )
        return say(best)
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
    """Who was ahead after each move, and by how much: the first player above the line, the second below."""
    board, marks = match.board, match.board.marks
    leads = [board.lead_after(ply) for ply in range(len(board.moves))]
    tallest = max(1, *map(abs, leads))
    step = min(76.0, (WIDTH - 32) / len(leads))
    left = (WIDTH - step * len(leads)) / 2
    canvas = Canvas(156)
    canvas.box(left + step * current - 1, 6, step + 2, 144, palette.RAISED, 8)
    canvas.box(16, 61, WIDTH - 32, 2, palette.FAINT, 0)
    for ply, lead in enumerate(leads):
        x = left + step * ply
        height = max(10, 44 * abs(lead) / tallest)
        top = 60 - height if lead > 0 else 64 if lead else 57
        colour = palette.SEATS[lead < 0] if lead else palette.MUTED
        canvas.box(x + step * 0.08, top, max(1, step * 0.84), height, colour, min(5, step / 3))
        if marks[ply] is Mark.THREW:
            canvas.disc(x + step / 2, top + height / 2, min(15, step / 2), palette.RED)
            canvas.text(x + step / 2, top + height / 2, "!", 24)
        if step > 26 or ply == current:
            canvas.text(x + step / 2, 130, ply + 1, 24, palette.INK if ply == current else palette.MUTED)
    if board.has_scores:
        alt = _(
            "The first player's lead with best play, after each move: {leads}",
            leads=" ".join(map(str, leads)),
        )
    else:
        alt = _(
            "Who was winning after each move, 1 for the first player and 2 for the second: {leaders}",
            leaders=" ".join("1" if lead > 0 else "2" if lead else "=" for lead in leads),
        )
    return Picture(canvas.png(), say.plain(alt))
