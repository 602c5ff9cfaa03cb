"""Private cards that explain a match's position: hints and reasons."""

from collections.abc import Sequence

from bot.analysis.cards import analysis_picture
from bot.core.cards import Accent, Block, Button, Card, Row, action, bold, lines, steps_blocks, title
from bot.core.language import Voice
from bot.matches.cards.match import move_line
from bot.matches.model.match import Match
from solver.analysis import Analysis
from solver.explanation import Step
from solver.text import _

LAST_HINT = 3


def hint_card(say: Voice, match: Match, analysis: Analysis, step: int) -> Card:
    """Each step gives away a little more: the verdict, then the table, then the move."""
    verdict = _("You can win from here.") if analysis.winning else _("Against best play, you lose from here.")
    blocks: list[Block] = [lines(title(say(_("Hint")), analysis.position), bold(say(verdict)))]
    accent = Accent.GOOD if analysis.winning else Accent.BAD
    if not match.against_bot:
        return Card(
            [*blocks, say(_("Between two people, the tables stay hidden until the match ends."))], accent
        )
    if step == 2:
        # Without the conclusion, which names the move in all but notation.
        blocks += steps_blocks(
            say, analysis.reasons[:-1] if _spells_out(match, analysis) else analysis.reasons
        )
    if step >= LAST_HINT:
        blocks += [*steps_blocks(say, analysis.steps), *analysis_picture(say, analysis)]
        if not analysis.winning:
            blocks.append(say(_("No move wins. Make a small one, and give your opponent room to go wrong.")))
        return Card(blocks, accent)
    more = _("Show the table") if step == 1 else _("Show the move")
    return Card(
        [*blocks, Row([Button(say(more), action("hint", match.id, match.version, step + 1), "primary")])],
        accent,
    )


def _spells_out(match: Match, analysis: Analysis) -> bool:
    return analysis.winning and match.board.ruleset.theory.exception(match.board.positions[-1]) is None


def explanation_card(
    say: Voice, match: Match, ply: int | None, analysis: Analysis, reason: Sequence[Step]
) -> Card:
    heading = lines(
        title(say(match.board.ruleset.name), analysis.position), f"-# {say(match.board.ruleset.rules)}"
    )
    if ply is None:
        return Card([heading, bold(say(analysis.verdict)), *steps_blocks(say, analysis.reasons)])
    before = say(_("Before move {n}: {verdict}", n=ply + 1, verdict=analysis.verdict))
    played = lines(move_line(say, match, ply), *map(str, steps_blocks(say, reason[-1:])))
    return Card([heading, bold(before), *steps_blocks(say, analysis.reasons, room=2800), played])
