"""Private cards that explain a match's position: hints and reasons."""

from collections.abc import Sequence

from bot.analysis.cards import advice_and_reasons, analysis_picture, opener, rules_lines, why_button
from bot.boards.explanations import steps_blocks, steps_units
from bot.core.cards import Accent, Block, Button, Card, Row, action, bold, headline, lines, title
from bot.core.language import Voice
from bot.core.steps import Steps
from bot.matches.cards.match import move_line
from bot.matches.model.match import Match
from solver.core.explanation import Step, Table
from solver.core.text import Code, _
from solver.explaining.analysis import Analysis

TABLE_HINT, LAST_HINT = 2, 3


def hint_card(say: Voice, match: Match, analysis: Analysis, step: int, page: int) -> Card:
    """Each step gives away a little more: the verdict, then the table, then the move."""
    state = match.board.states[-1]
    prospect = {"win": 1, "draw": 0, "loss": -1}[analysis.outcome]
    if analysis.lead is not None:
        prospect = analysis.lead + state.scores[state.mover] - state.scores[1 - state.mover]
    verdict = _("You can win from here.") if prospect > 0 else _("Against best play, you lose from here.")
    if not prospect:
        verdict = _("With best play it is a draw.")
    top = lines(headline(say(verdict)), title(say(_("Hint")), analysis.position))
    accent = Accent.GOOD if prospect > 0 else Accent.BAD if prospect else Accent.OVER
    if not match.against_bot:
        return Card([top, say(_("Between two people, the tables stay hidden until the match ends."))], accent)
    if step >= LAST_HINT:
        advice = steps_blocks(say, advice_and_reasons(analysis.steps)[0])
        if analysis.better is None:
            advice = [say(_("No move wins. Make a small one, and give your opponent room to go wrong."))]
        elif not advice:
            advice = [say(_("{move} holds the draw.", move=Code(analysis.better)))]
        why = why_button(say, analysis.game, analysis.position)
        return Card([top, *analysis_picture(say, analysis), *advice, Row([why])], accent)
    has_table = any(isinstance(one, Table) for one in analysis.reasoning.table)
    more = _("Show the move") if step > 1 else _("Show the table") if has_table else _("Show the method")
    steps = Steps(
        opening=[top],
        reminder=bold(say(verdict)),
        units=steps_units(say, analysis.reasoning.table) if step > 1 else [],
        turn_to=lambda to: action("hint-page", match.id, match.version, to),
        controls=[Row([Button(say(more), action("hint", match.id, match.version, step + 1), "primary")])],
    )
    return Card(steps.page(say, page), accent)


def nothing_to_explain_card(say: Voice, match: Match) -> Card:
    """The analysis would be a hint, and has to be asked for as one."""
    text = _("I explain my moves, and I have made none yet. The player can press Hint for help.")
    return Card([lines(rules_lines(say, match.board.ruleset, match.board.start), say(text))])


def explanation_card(
    say: Voice, match: Match, ply: int | None, analysis: Analysis, reason: Sequence[Step], page: int
) -> Card:
    """`analysis` argues for the move at `ply`, if that was as good as any."""
    advice, reasons = advice_and_reasons(analysis.steps)
    verdict, played = analysis.verdict, list[Block]()
    if ply is not None:
        verdict = _("Before move {n}: {verdict}", n=ply + 1, verdict=analysis.verdict)
        played = [move_line(say, match, ply)]
        if analysis.move != match.board.moves[ply]:
            another = [say(_("Another move was played:"))] if analysis.move else []
            played = [*another, *played, *steps_blocks(say, reason[-1:])]
    steps = Steps(
        opening=[
            lines(headline(say(verdict)), title(say(match.board.ruleset.name), analysis.position)),
            *analysis_picture(say, analysis),
            *steps_blocks(say, advice),
            *played,
        ],
        reminder=bold(say(verdict)),
        units=steps_units(say, reasons),
        turn_to=lambda to: action("explain-page", match.id, -1 if ply is None else ply, to),
        controls=opener(say, analysis, (analysis.game, analysis.position), ()),
    )
    return Card(steps.page(say, page))
