"""Private cards that explain a position: analyses, hints and reasons."""

from collections.abc import Sequence

from bot.boards.pictures import position_picture
from bot.boards.starts import is_playable
from bot.domain.match import Match
from bot.render.card import Accent, Block, Button, Card, File, Row, action, bold, lines, steps_blocks, title
from bot.render.language import Voice, code
from bot.render.matches import move_line
from solver import games
from solver.analysis import Analysis
from solver.explanation import Step
from solver.text import Code, _

_MAX_NOTATION = 900
_MAX_ID = 100
LAST_HINT = 3


def notation_blocks(position: str) -> list[Block]:
    return [code(position)] if len(position) <= _MAX_NOTATION else [File("position.txt", position.encode())]


def analysis_picture(say: Voice, analysis: Analysis, *, with_move: bool = True) -> Sequence[Block]:
    return position_picture(
        say, games.get(analysis.game), analysis.position, analysis.move if with_move else None
    )


def play_button(say: Voice, game: str, position: str, *, from_a_match: bool = False) -> list[Button]:
    """Starts a match from the position, where a match can hold it."""
    start = action("replay" if from_a_match else "play", game, position)
    if len(start) > _MAX_ID or not (from_a_match or is_playable(game, position)):
        return []
    return [Button(say(_("Play this position")), start, "primary")]


def analysis_card(say: Voice, analysis: Analysis) -> Card:
    leaves = analysis.after is not None and len(analysis.after) <= 200
    blocks = [
        lines(f"### {say(games.get(analysis.game).name)}", bold(say(analysis.verdict))),
        *notation_blocks(analysis.position),
        *analysis_picture(say, analysis),
        *steps_blocks(say, analysis.steps, room=2600),
        say(_("It leaves {position}.", position=Code(analysis.after))) if leaves else "",
        Row(play_button(say, analysis.game, analysis.position)),
    ]
    return Card(blocks, Accent.GOOD if analysis.winning else Accent.BAD)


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
    return analysis.winning and match.ruleset.theory.exception(match.positions[-1]) is None


def explanation_card(
    say: Voice, match: Match, ply: int | None, analysis: Analysis, reason: Sequence[Step]
) -> Card:
    heading = lines(title(say(match.ruleset.name), analysis.position), f"-# {say(match.ruleset.rules)}")
    if ply is None:
        return Card([heading, bold(say(analysis.verdict)), *steps_blocks(say, analysis.reasons)])
    before = say(_("Before move {n}: {verdict}", n=ply + 1, verdict=analysis.verdict))
    played = lines(move_line(say, match, ply), *map(str, steps_blocks(say, reason[-1:])))
    return Card([heading, bold(before), *steps_blocks(say, analysis.reasons, room=2800), played])
