"""A position to solve by taps, and what became of an answer."""

from bot.boards import pictures
from bot.boards.picking import Target, picker
from bot.boards.presenter import Scene
from bot.domain.attempts import Attempt
from bot.render.card import Block, Button, Row, bold, lines, steps_blocks
from bot.render.language import Voice
from solver import games
from solver.text import _


def task_blocks(
    say: Voice, game: str, position: str, tapped: str, ids: Target, *extra: Button
) -> list[Block]:
    ruleset = games.get(game)
    picking = picker(say, ruleset, ruleset.notation.parse_position(position), (), tapped, ids)
    return [picking.picture, picking.prompt, *picking.choices, Row([*picking.back, *extra])]


def attempt_blocks(say: Voice, attempt: Attempt) -> list[Block]:
    """A wrong move is played out on the board, with the reply that beats it."""
    ruleset = games.get(attempt.analysis.game)
    before, move = (
        ruleset.notation.parse_position(attempt.analysis.position),
        ruleset.notation.parse_move(attempt.move),
    )
    after, what = ruleset.theory.play(before, move), ruleset.notation.describe(move)
    verdict = (
        _("✅ Right: {what}.", what=what) if attempt.right else _("❌ That does not win: {what}.", what=what)
    )
    answer, replies = "", []
    if attempt.refutation:
        replies = [ruleset.notation.parse_move(attempt.refutation)]
        answer = say(
            _("Your opponent then wins with this reply: {what}.", what=ruleset.notation.describe(replies[0]))
        )
    picture = pictures.picture(say, ruleset, Scene(after, [(before, move)], replies))
    return [lines(bold(say(verdict)), answer), picture, *steps_blocks(say, attempt.effect, room=1200)]
