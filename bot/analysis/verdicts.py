"""What became of an answer, on one screen: the verdict, the move to play in green, and one reason."""

from bot.analysis.cards import analysis_picture
from bot.analysis.model import Judgement
from bot.boards.explanations import steps_blocks
from bot.core.cards import Block, headline, lines, title
from bot.core.heights import fits
from bot.core.language import Voice
from solver import games
from solver.core.explanation import Recommendation, Sentence
from solver.core.text import Code, Text, _
from solver.explaining.analysis import Analysis

Reasons = Judgement | Analysis
"""For a move, or for saying that no move wins."""
_BELOW = 150
"""The room that a card keeps for its own notes and buttons."""


def analysis_in(reasons: Reasons) -> Analysis:
    return reasons if isinstance(reasons, Analysis) else reasons.analysis


def is_right(reasons: Reasons) -> bool:
    return not reasons.better if isinstance(reasons, Analysis) else reasons.right


def _verdict(reasons: Reasons) -> Text:
    analysis = analysis_in(reasons)
    if isinstance(reasons, Analysis):
        if reasons.winning:
            return _("❌ There is a winning move.")
        return (
            _("❌ There is a move that holds the draw.")
            if reasons.better
            else _("✅ Right: no move wins here.")
        )
    move = Code(reasons.move)
    if reasons.right:
        return _("✅ Right: {what}.", what=move)
    if not analysis.better:
        return _("❌ No move wins here, not even {move}.", move=move)
    if analysis.lead is None and analysis.winning:
        return _("❌ That does not win: {what}.", what=move)
    return _("❌ Your move, {what}, is not the best.", what=move)


def why_it_fails(say: Voice, reasons: Reasons) -> str:
    """Of a wrong answer, in a line or two."""
    if isinstance(reasons, Analysis):
        if not reasons.winning:
            return say(_("{move} holds the draw.", move=Code(reasons.better)))
        return say(_("There is a winning move: {move}.", move=Code(reasons.move)))
    effect = [say(step.text) for step in reasons.effect if isinstance(step, Sentence)]
    reply = _("After this move, the opponent wins with {move}.", move=Code(reasons.refutation))
    return " ".join([*effect, *([say(reply)] if reasons.refutation else [])])


def verdict_blocks(say: Voice, reasons: Reasons) -> list[Block]:
    analysis = analysis_in(reasons)
    name = say(games.known(analysis.game).name)
    top = [
        lines(headline(say(_verdict(reasons))), title(name, analysis.position)),
        *analysis_picture(say, analysis),
    ]
    if not is_right(reasons):
        advice = [step for step in analysis.steps if isinstance(step, Recommendation)]
        if isinstance(reasons, Analysis):
            return [*top, *(steps_blocks(say, advice) or [why_it_fails(say, reasons)])]
        return [*top, why_it_fails(say, reasons), *(f"🟩 {words}" for words in steps_blocks(say, advice))]
    steps = reasons.effect if isinstance(reasons, Judgement) else analysis.reasons[-3:]
    with_table = [*top, *steps_blocks(say, steps, room=1200)]
    words = [step for step in steps if isinstance(step, Sentence)][-1:]
    return with_table if fits(with_table, _BELOW) else [*top, *steps_blocks(say, words)]
