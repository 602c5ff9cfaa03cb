"""The card that asks for a move, and the one that says what became of the answer."""

from collections.abc import Sequence

from bot.analysis.cards import rules_lines, why_button
from bot.analysis.verdicts import Reasons, analysis_in, is_right, verdict_blocks
from bot.attempts.model.attempt import Attempt
from bot.attempts.model.marking import NO_WIN, NO_WINNING_MOVE
from bot.attempts.model.tasks import Task
from bot.boards.picking import picker, target
from bot.boards.pictures import position_picture
from bot.core.cards import (
    Accent,
    Block,
    Button,
    Card,
    Row,
    action,
    headline,
    joined,
    lines,
    small,
    title,
)
from bot.core.heights import fits
from bot.core.language import Voice
from solver.core.rules import Payoff
from solver.core.text import _

QUESTIONS = {
    Payoff.WIN_OR_LOSS: (_("Find a winning move, if there is one."), NO_WINNING_MOVE),
    Payoff.WITH_DRAWS: (_("Find a best move: a win, or else a draw."), _("Every move loses")),
    Payoff.SCORE: (_("Find the move that ends furthest ahead."), None),
}
"""Each with the answer for a position that is lost."""


def game_name(say: Voice, task: Task, saved: str | None) -> str:
    """A saved name has only letters, digits, spaces, - and _, of which the last is markup."""
    return saved.replace("_", "\\_") if saved else say(task.ruleset.name)


def task_card(say: Voice, attempt: Attempt, tapped: str, heading: str, name: str | None = None) -> Card:
    """`heading` has no code span, so that the card's first is the position. `name` is a saved rule's."""
    task, ids = attempt.task, target("try", "try-answer", attempt.id)
    question, hopeless = QUESTIONS[task.ruleset.rules.payoff]
    top = lines(headline(say(question)), heading, title(game_name(say, task, name), task.position))
    no_win = [Button(say(hopeless), ids.play(NO_WIN))] if hopeless else []
    body: list[Block]
    if task.goes_by_taps:
        picking = picker(say, task.ruleset, task.parsed, (), tapped, ids)
        body = [picking.picture, picking.prompt, *picking.choices, Row([*no_win, *picking.back])]
    else:
        typing = Button(say(_("Type a move")), action("try-typing", attempt.id), "primary")
        body = [*position_picture(say, task.ruleset, task.position), Row([typing]), Row(no_win)]
    with_rules = joined([top, rules_lines(say, task.ruleset, task.position), *body])
    return Card([top, *body] if tapped and not fits(with_rules) else with_rules)


def verdict_card(say: Voice, reasons: Reasons, note: str = "", buttons: Sequence[Button] = ()) -> Card:
    """`keep_to_explain` has to be called for its position."""
    analysis = analysis_in(reasons)
    last_row = Row([*buttons, why_button(say, analysis.game, analysis.position)])
    blocks = [*verdict_blocks(say, reasons), small(note), last_row]
    return Card(joined(blocks), Accent.GOOD if is_right(reasons) else Accent.BAD)
