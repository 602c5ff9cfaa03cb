"""The card that asks for a move, and the one that says what became of the answer."""

from collections.abc import Sequence

from bot.analysis.cards import analysis_picture, rules_lines, wrong_move
from bot.analysis.model import Judgement
from bot.attempts.model.attempt import Attempt
from bot.attempts.model.marking import NO_WIN, NO_WINNING_MOVE
from bot.boards.explanations import steps_blocks
from bot.boards.picking import picker, target
from bot.boards.pictures import position_picture
from bot.core.cards import Accent, Block, Button, Card, Row, action, bold, joined, lines, title
from bot.core.language import Voice
from solver import games
from solver.core.explanation import Sentence
from solver.core.rules import Payoff
from solver.core.text import Code, Text, _
from solver.explaining.analysis import Analysis

QUESTIONS = {
    Payoff.WIN_OR_LOSS: (_("Find a winning move, if there is one."), NO_WINNING_MOVE),
    Payoff.WITH_DRAWS: (_("Find a best move: win if you can, or else hold the draw."), _("Every move loses")),
    Payoff.SCORE: (_("Find the move that ends furthest ahead."), None),
}
"""Each with the answer for a position that is lost."""


def task_card(say: Voice, attempt: Attempt, tapped: str, heading: str) -> Card:
    """`heading` has no code span, so that the card's first is the position."""
    task, ids = attempt.task, target("try", "try-answer", attempt.id)
    text = lines(
        heading, title(say(task.ruleset.name), task.position), rules_lines(say, task.ruleset, task.position)
    )
    question, hopeless = QUESTIONS[task.ruleset.rules.payoff]
    no_win = [Button(say(hopeless), ids.play(NO_WIN))] if hopeless else []
    above, below = ([], no_win) if attempt.no_win_is_below else (no_win, [])
    body: list[Block]
    if task.goes_by_taps:
        picking = picker(say, task.ruleset, task.parsed, (), tapped, ids)
        last_row = picking.back or ([] if tapped else below)
        body = [picking.picture, picking.prompt, *picking.choices, Row(last_row)]
    else:
        typing = Button(say(_("Type a move")), action("try-typing", attempt.id), "primary")
        body = [*position_picture(say, task.ruleset, task.position), Row([typing, *below])]
    return Card([lines(text, bold(say(question))), Row(above), *body])


def why_it_fails(say: Voice, reasons: Judgement | Analysis) -> str:
    """Of a wrong answer, in a line or two."""
    if isinstance(reasons, Analysis):
        if not reasons.winning:
            return say(_("{move} holds the draw.", move=Code(reasons.better)))
        return say(_("There is a winning move: {move}.", move=Code(reasons.move)))
    effect = [say(step.text) for step in reasons.effect if isinstance(step, Sentence)]
    reply = _("After this move, the opponent wins with {move}.", move=Code(reasons.refutation))
    return " ".join([*effect, *([say(reply)] if reasons.refutation else [])])


def _verdict(reasons: Judgement | Analysis) -> tuple[bool, Text]:
    if isinstance(reasons, Analysis):
        if reasons.winning:
            return False, _("❌ There is a winning move.")
        if reasons.better:
            return False, _("❌ There is a move that holds the draw.")
        return True, _("✅ Right: no move wins here.")
    if reasons.right:
        return True, _("✅ Right: {what}.", what=Code(reasons.move))
    if reasons.analysis.better:
        return False, wrong_move(reasons.analysis, Code(reasons.move))
    return False, _("❌ No move wins here, not even {move}.", move=Code(reasons.move))


def verdict_card(
    say: Voice, reasons: Judgement | Analysis, note: str = "", buttons: Sequence[Button] = ()
) -> Card:
    """A right move gets its table. Anything else gets the whole solution."""
    analysis, (is_right, verdict) = (
        reasons if isinstance(reasons, Analysis) else reasons.analysis,
        _verdict(reasons),
    )
    blocks: list[Block] = [title(say(games.known(analysis.game).name), analysis.position), bold(say(verdict))]
    if isinstance(reasons, Judgement) and is_right and reasons.effect:
        blocks += steps_blocks(say, reasons.effect, room=2200)
    else:
        if isinstance(reasons, Judgement) and not is_right:
            blocks += [why_it_fails(say, reasons), bold(say(_("The solution")))]
        shown = analysis_picture(say, analysis) if analysis.better else []
        blocks += [*shown, *steps_blocks(say, analysis.steps, room=2200)]
    blocks += [note and f"-# {note}", Row(buttons)]
    return Card(joined(blocks), Accent.GOOD if is_right else Accent.BAD)
