"""A position analysed, a position to solve by taps, and what became of an answer."""

from collections.abc import Sequence

from bot.analysis.model import Judgement
from bot.boards import pictures
from bot.boards.explanations import joined, steps_blocks
from bot.boards.picking import Target, picker
from bot.boards.pictures import position_picture
from bot.boards.presenter import Scene
from bot.boards.starts import is_playable
from bot.core.cards import (
    Accent,
    Block,
    Button,
    Card,
    File,
    Row,
    action,
    bold,
    game_handle,
    lines,
    position_handle,
)
from bot.core.language import Voice, code
from solver import games
from solver.core.rules import Payoff
from solver.core.text import Code, Text, _
from solver.explaining.analysis import Analysis
from solver.games.ruleset import AnyRuleset

_MAX_NOTATION = 900


def notation_blocks(position: str) -> list[Block]:
    return [code(position)] if len(position) <= _MAX_NOTATION else [File("position.txt", position.encode())]


def analysis_picture(say: Voice, analysis: Analysis, *, with_move: bool = True) -> Sequence[Block]:
    return position_picture(
        say, games.known(analysis.game), analysis.position, analysis.better if with_move else None
    )


def play_button(say: Voice, game: str, position: str) -> list[Button]:
    """Starts a match from the position, where a match can hold it."""
    start = action("play", game_handle(game), position_handle(position))
    return [Button(say(_("Play this position")), start, "primary")] if is_playable(game, position) else []


def rules_lines(say: Voice, ruleset: AnyRuleset, position: str) -> str:
    return lines(
        *(f"-# {say(rules)}" for rules in games.rules_in(ruleset, ruleset.notation.parse_position(position)))
    )


def stated_rule(say: Voice, ruleset: AnyRuleset) -> str:
    """A game that has no name is known only by its rule."""
    return rules_with_notes(say, ruleset) if ruleset.key not in games.RULESETS else ""


def rules_with_notes(say: Voice, ruleset: AnyRuleset) -> str:
    return lines(f"-# {say(ruleset.how_to_play)}", *(f"⚠️ {say(note)}" for note in ruleset.notes()))


def analysis_card(say: Voice, analysis: Analysis) -> Card:
    ruleset = games.known(analysis.game)
    leaves = analysis.after is not None and len(analysis.after) <= 60
    blocks = [
        lines(f"### {say(ruleset.name)}", bold(say(analysis.verdict))),
        *notation_blocks(analysis.position),
        stated_rule(say, ruleset),
        *analysis_picture(say, analysis),
        *steps_blocks(say, analysis.steps, room=2600),
        say(_("It leaves {position}.", position=Code(analysis.after))) if leaves else "",
        Row(play_button(say, analysis.game, analysis.position) if analysis.has_moves else []),
    ]
    return Card(blocks, {"win": Accent.GOOD, "loss": Accent.BAD, "draw": Accent.OVER}[analysis.outcome])


def what_to_find(ruleset: AnyRuleset) -> Text:
    """For a position that is known to have a right move."""
    return _("Find a winning move.") if ruleset.rules.payoff is Payoff.WIN_OR_LOSS else _("Find a best move.")


def wrong_move(analysis: Analysis, what: Text | Code) -> Text:
    if analysis.lead is None and analysis.winning:
        return _("❌ That does not win: {what}.", what=what)
    return _("❌ There is a better move than that: {what}.", what=what)


def task_blocks(
    say: Voice, game: str, position: str, tapped: str, ids: Target, *extra: Button
) -> list[Block]:
    ruleset = games.known(game)
    picking = picker(say, ruleset, ruleset.notation.parse_position(position), (), tapped, ids)
    return [picking.picture, picking.prompt, *picking.choices, Row([*picking.back, *extra])]


def judgement_blocks(say: Voice, judgement: Judgement) -> list[Block]:
    """The move on the board that was set, and its table. A wrong one is then played out and refuted."""
    ruleset, position = games.known(judgement.analysis.game), judgement.analysis.position
    notation = ruleset.notation
    before = notation.parse_position(position)
    move = notation.read_move(before, judgement.move)
    after, what = ruleset.rules.replay(before, move), notation.describe(move)
    verdict = _("✅ Right: {what}.", what=what) if judgement.right else wrong_move(judgement.analysis, what)
    blocks: list[Block] = [
        lines(bold(say(verdict)), code(position)),
        pictures.picture(say, ruleset, Scene(before, picked=[move])),
        *steps_blocks(say, judgement.effect, room=1200),
    ]
    if judgement.refutation:
        reply = notation.read_move(after, judgement.refutation)
        blocks += [
            say(
                _(
                    "**After that move** the board is {position}.",
                    position=Code(notation.format_position(after)),
                )
            ),
            say(_("Your opponent then wins with this reply: {what}.", what=notation.describe(reply))),
            pictures.picture(say, ruleset, Scene(after, [(before, move)], [reply])),
        ]
    return joined(blocks)
