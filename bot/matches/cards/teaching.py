"""Private cards that explain a match's position: hints and reasons."""

from collections.abc import Sequence

from bot.analysis.cards import analysis_picture, rules_lines
from bot.boards.explanations import steps_blocks
from bot.core.cards import Accent, Block, Button, Card, Row, action, bold, joined, lines, title
from bot.core.language import Voice
from bot.matches.cards.match import move_line
from bot.matches.model.match import Match
from solver.core.explanation import Step
from solver.core.text import _
from solver.explaining.analysis import Analysis

LAST_HINT = 3


def hint_card(say: Voice, match: Match, analysis: Analysis, step: int) -> Card:
    """Each step gives away a little more: the verdict, then the table, then the move."""
    state = match.board.states[-1]
    prospect = {"win": 1, "draw": 0, "loss": -1}[analysis.outcome]
    if analysis.lead is not None:
        prospect = analysis.lead + state.scores[state.mover] - state.scores[1 - state.mover]
    verdict = _("You can win from here.") if prospect > 0 else _("Against best play, you lose from here.")
    if not prospect:
        verdict = _("With best play it is a draw.")
    blocks: list[Block] = [lines(title(say(_("Hint")), analysis.position), bold(say(verdict)))]
    accent = Accent.GOOD if prospect > 0 else Accent.BAD if prospect else Accent.OVER
    if not match.against_bot:
        return Card(
            [*blocks, say(_("Between two people, the tables stay hidden until the match ends."))], accent
        )
    if step == 2:
        blocks += steps_blocks(say, analysis.reasoning.table)
    if step >= LAST_HINT:
        blocks += [*steps_blocks(say, analysis.steps), *analysis_picture(say, analysis)]
        if analysis.better is None:
            blocks.append(say(_("No move wins. Make a small one, and give your opponent room to go wrong.")))
        return Card(blocks, accent)
    more = _("Show the table") if step == 1 else _("Show the move")
    return Card(
        [*blocks, Row([Button(say(more), action("hint", match.id, match.version, step + 1), "primary")])],
        accent,
    )


def nothing_to_explain_card(say: Voice, match: Match) -> Card:
    """The analysis would be a hint, and has to be asked for as one."""
    text = _("I explain my moves, and I have made none yet. The player can press Hint for help.")
    return Card([lines(rules_lines(say, match.board.ruleset, match.board.start), say(text))])


def explanation_card(
    say: Voice, match: Match, ply: int | None, analysis: Analysis, reason: Sequence[Step]
) -> Card:
    """`analysis` argues for the move at `ply`, if that was a winning one."""
    heading = title(say(match.board.ruleset.name), analysis.position)
    verdict, played = analysis.verdict, []
    if ply is not None:
        verdict = _("Before move {n}: {verdict}", n=ply + 1, verdict=analysis.verdict)
        played = [move_line(say, match, ply)]
    missed = ply is not None and analysis.move != match.board.moves[ply]
    blocks = [
        lines(heading, bold(say(verdict))),
        *analysis_picture(say, analysis),
        *steps_blocks(say, analysis.steps, room=2600),
        say(_("Another move was played:")) if missed and analysis.move else "",
        *played,
        *(steps_blocks(say, reason[-1:]) if missed else []),
    ]
    return Card(joined(blocks))
