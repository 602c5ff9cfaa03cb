"""A position analysed, and a position to solve by taps."""

from collections.abc import Sequence

from bot.analysis.model import Path, Trail, openings
from bot.boards.explanations import steps_blocks, steps_units
from bot.boards.picking import Target, picker, side_to_move
from bot.boards.pictures import position_picture
from bot.boards.starts import is_playable, read_quickly
from bot.core.cards import (
    Accent,
    Block,
    Button,
    Card,
    File,
    Menu,
    Row,
    action,
    bold,
    game_handle,
    lines,
    position_handle,
    title,
)
from bot.core.language import Voice
from bot.core.steps import Steps
from solver import games
from solver.core.explanation import Recommendation, Sentence, Step
from solver.core.rules import Payoff
from solver.core.text import Code, InputError, Text, _
from solver.explaining.analysis import Analysis
from solver.games import mixed
from solver.games.ruleset import AnyRuleset

_MAX_NOTATION, _SHORT_NOTATION = 300, 60
ACCENTS = {"win": Accent.GOOD, "loss": Accent.BAD, "draw": Accent.OVER}


def position_blocks(name: str, position: str) -> list[Block]:
    if len(position) > _MAX_NOTATION:
        return [f"-# {name}", File("position.txt", position.encode())]
    return [title(name, position)]


def analysis_picture(say: Voice, analysis: Analysis, *, with_move: bool = True) -> Sequence[Block]:
    ruleset = games.known(analysis.game)
    if not with_move:
        return position_picture(say, ruleset, analysis.position)
    return position_picture(say, ruleset, analysis.position, analysis.better, analysis.steps)


def play_button(say: Voice, game: str, position: str) -> list[Button]:
    """Starts a match from the position, where a match can hold it."""
    start = action("play", game_handle(game), position_handle(position))
    return [Button(say(_("Play this position")), start, "primary")] if is_playable(game, position) else []


def rules_lines(say: Voice, ruleset: AnyRuleset, position: str) -> str:
    return lines(
        *(f"-# {say(rules)}" for rules in games.rules_in(ruleset, ruleset.notation.parse_position(position)))
    )


def side_line(say: Voice, ruleset: AnyRuleset, position: str) -> str:
    """For a card with no picker, which would say it."""
    try:
        return side_to_move(say, ruleset, read_quickly(ruleset, position)) if ruleset.sides else ""
    except InputError:  # it takes too long to read here
        return ""


def stated_rule(say: Voice, ruleset: AnyRuleset) -> str:
    """A game that has no name is known only by its rule."""
    return f"-# {say(ruleset.how_to_play)}" if ruleset.key not in games.RULESETS else ""


def rules_with_notes(say: Voice, ruleset: AnyRuleset) -> str:
    return lines(f"-# {say(ruleset.how_to_play)}", *(f"⚠️ {say(note)}" for note in ruleset.notes()))


def why_action(game: str, position: str, path: Path = (), page: int = 0) -> str:
    """`texts.keep_each` has to be called for the game and the position."""
    return action("why", game_handle(game), game_handle(position), ".".join(map(str, path)), page)


def why_button(say: Voice, game: str, position: str) -> Button:
    """The same holds for this."""
    return Button(say(_("Why?")), action("analysis", game_handle(game), game_handle(position)))


def advice_and_reasons(steps: Sequence[Step]) -> tuple[list[Step], list[Step]]:
    advice: list[Step] = [step for step in steps if isinstance(step, Recommendation)]
    return advice, [step for step in steps if step not in advice]


def analysis_card(say: Voice, analysis: Analysis, trail: Trail | None = None, page: int = 0) -> Card:
    game, position, path, moves = trail or Trail(analysis.game, analysis.position)
    root = game, position
    ruleset = games.known(analysis.game)
    advice, reasons = advice_and_reasons(analysis.steps)
    if analysis.after is not None and len(analysis.after) <= _SHORT_NOTATION:
        reasons.append(Sentence(_("It leaves {position}.", position=Code(analysis.after))))
    after = "-# " + say(_("After {moves}", moves=Code(", ".join(moves)))) if moves else ""
    heading = lines(f"### {say(analysis.verdict)}", after)
    back = [Button(say(_("Up a level")), why_action(*root, path[:-1]))] if path else []
    play = play_button(say, analysis.game, analysis.position) if analysis.has_moves else []
    steps = Steps(
        opening=[
            heading,
            *position_blocks(say(ruleset.name), analysis.position),
            *analysis_picture(say, analysis),
            side_line(say, ruleset, analysis.position) if analysis.has_moves else "",
            *steps_blocks(say, advice),
            *(f"⚠️ {say(note)}" for note in ruleset.notes()),
        ],
        reminder=lines(bold(say(analysis.verdict)), after, *_in_short(say(ruleset.name), analysis.position)),
        units=[*steps_units(say, reasons), *([[stated]] if (stated := stated_rule(say, ruleset)) else [])],
        turn_to=lambda to: why_action(*root, path, to),
        controls=[*opener(say, analysis, root, path), Row([*back, *play])],
    )
    return Card(steps.page(say, page), ACCENTS[analysis.outcome])


def _in_short(name: str, position: str) -> list[str]:
    return [title(name, position)] if len(position) <= _SHORT_NOTATION else []


def opener(say: Voice, analysis: Analysis, root: tuple[str, str], path: Path) -> list[Block]:
    labels, prompt = openings(analysis), _("See what follows a move")
    if analysis.game == mixed.KEY:
        terms = games.known(mixed.KEY).notation.parse_position(analysis.position)
        labels = [
            f"#{number} {say.plain(term.ruleset.name)}" for number, term in zip(labels, terms, strict=False)
        ]
        prompt = _("See a game's working")
    options = [Button(label, why_action(*root, (*path, index))) for index, label in enumerate(labels)]
    return [Menu(say(prompt), options)] if options else []


def what_to_find(ruleset: AnyRuleset) -> Text:
    """For a position that is known to have a right move."""
    return _("Find a winning move.") if ruleset.rules.payoff is Payoff.WIN_OR_LOSS else _("Find a best move.")


def task_blocks(
    say: Voice, game: str, position: str, tapped: str, ids: Target, *extra: Button
) -> list[Block]:
    ruleset = games.known(game)
    picking = picker(say, ruleset, ruleset.notation.parse_position(position), (), tapped, ids)
    return [picking.picture, picking.prompt, *picking.choices, Row([*picking.back, *extra])]
