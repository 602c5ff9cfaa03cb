"""Judging an answer to "find the winning move", and recognising a position that must not be solved yet."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.boards.starts import read_quickly
from bot.core.cards import MENU_LENGTH
from bot.core.errors import Refusal, UnknownButton
from bot.core.players import Person
from solver import games
from solver.core.budget import AllowanceSpent
from solver.core.explanation import MoveTable, Step
from solver.core.rules import M, P, Payoff
from solver.core.text import Text, _
from solver.explaining.analysis import Analysis, explain, explain_move, explain_position
from solver.games import mixed
from solver.games.ruleset import AnyRuleset, Ruleset


@dataclass(frozen=True)
class Judgement:
    analysis: Analysis
    """Of the position that was set."""
    move: str
    right: bool
    effect: tuple[Step, ...]
    refutation: str | None
    """The reply that beats a wrong move, unless that move lost at once."""


def is_right(ruleset: Ruleset[P, M], position: P, move: M) -> bool:
    """Whether it gives up nothing, where there is something to give up. An illegal move is refused."""
    ruleset.rules.play(position, move)
    return not (ruleset.solver.is_hopeless(position) or ruleset.solver.given_up(position, move))


def judge_move(game: str, position: str, text: str) -> Judgement:
    ruleset = games.known(game)
    before = ruleset.notation.parse_position(position)
    move = ruleset.notation.read_move(before, text)
    right = is_right(ruleset, before, move)
    has_a_winner = ruleset.rules.payoff is not Payoff.SCORE
    reply = ruleset.solver.winning_move(ruleset.rules.replay(before, move)) if has_a_winner else None
    return Judgement(
        explain(game, position, text),
        ruleset.notation.format_move(move),
        right,
        explain_move(game, position, text),
        None if reply is None else ruleset.notation.format_move(reply),
    )


Path = tuple[int, ...]
"""From a position, the rows of tables of moves that were opened in turn; or in a sum, the game."""


def openings(analysis: Analysis) -> list[str]:
    """What can be opened: moves in notation, or a sum's games by number."""
    if analysis.game == mixed.KEY:
        terms = games.known(mixed.KEY).notation.parse_position(analysis.position)
        return [str(number) for number in range(1, 1 + min(len(terms), MENU_LENGTH))]
    return [row.move for step in analysis.steps if isinstance(step, MoveTable) for row in step.rows]


class Trail(NamedTuple):
    """How a position was come to, from the one that was asked about."""

    game: str
    position: str
    path: Path = ()
    moves: tuple[str, ...] = ()


def opened(game: str, position: str, path: Path) -> tuple[Analysis, Trail]:
    analysis, moves = explain(game, position), []
    root = analysis.game, analysis.position
    for index in path:
        choices, ruleset = openings(analysis), games.known(analysis.game)
        if not 0 <= index < len(choices):
            raise UnknownButton
        before = ruleset.notation.parse_position(analysis.position)
        if analysis.game == mixed.KEY:
            analysis = explain_position(before[index].ruleset, before[index].position)
            continue
        moves.append(choices[index])
        after = ruleset.rules.replay(before, ruleset.notation.read_move(before, moves[-1]))
        analysis = explain_position(ruleset, after)
    return analysis, Trail(*root, path, tuple(moves))


class Audience(Enum):
    ASKER = auto()
    CHANNEL = auto()


@dataclass(frozen=True)
class Asking:
    """Who wants a position solved, where, and who would see the answer."""

    person: Person
    guild_id: int | None
    audience: Audience = Audience.ASKER


@dataclass(frozen=True)
class Reserved:
    """A position that someone has to solve unaided."""

    game: str
    position: str
    why: Text


class ReservedPositions:
    """Recognises them in any disguise. It stops only casual cheating."""

    def __init__(self, stakes: Iterable[Reserved]) -> None:
        self._positions: dict[Hashable, dict[Hashable, Text]] = {}
        """By family, and then by identity."""
        self._families: dict[Hashable, Text] = {}
        for stake in stakes:
            ruleset = games.known(stake.game)
            position = ruleset.notation.parse_position(stake.position)
            for game, part in games.games_in(ruleset, position):
                self._families.setdefault(game.family_of(part), stake.why)
            of_family = self._positions.setdefault(ruleset.family_of(position), {})
            of_family.setdefault(ruleset.symmetry.identity(position), stake.why)

    def __bool__(self) -> bool:
        return bool(self._positions)

    def check(self, asked: AnyRuleset, asked_position: object) -> None:
        if why := self.against(asked, asked_position):
            raise Refusal(why)

    def check_written(self, game: str, position: str) -> None:
        ruleset = games.known(game)
        with suppress(AllowanceSpent):  # whatever is reserved can be read quickly
            self.check(ruleset, read_quickly(ruleset, position))

    def against(self, asked: AnyRuleset, asked_position: object) -> Text | None:
        """A sum's table gives away each of its games."""
        for ruleset, position in [
            *games.games_in(asked, asked_position),
            *games.regrouped(asked, asked_position),
        ]:
            of_family = self._positions.get(ruleset.family_of(position))
            if of_family and (why := of_family.get(ruleset.symmetry.identity(position))):
                return why
        return None

    def check_claims(self, ruleset: AnyRuleset) -> None:
        """A claim can ask about any position of its game."""
        if why := self._families.get(ruleset.family_of(None)):
            raise Refusal(_("A claim could give away a position of that game. {why}", why=why))

    def check_table(self, ruleset: AnyRuleset) -> None:
        """A game's table of values solves all its positions. Nim's says nothing that the rules do not."""
        if ruleset.key != "nim" and (why := self._families.get(ruleset.family_of(None))):
            raise Refusal(_("This table would give away a position of that game. {why}", why=why))
