"""Judging an answer to "find the winning move", and recognising a position that must not be solved yet."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from enum import Enum, auto

from bot.core.errors import Refusal
from bot.core.players import Person
from solver import games
from solver.core.explanation import Step
from solver.core.text import Text, _
from solver.explaining.analysis import Analysis, explain, explain_move
from solver.games.ruleset import AnyRuleset


@dataclass(frozen=True)
class Judgement:
    analysis: Analysis
    """Of the position that was set."""
    move: str
    right: bool
    effect: tuple[Step, ...]
    refutation: str | None
    """The reply that beats a wrong move, unless that move lost at once."""


def judge_move(game: str, position: str, text: str) -> Judgement:
    """Any winning move is right."""
    ruleset = games.known(game)
    before = ruleset.notation.parse_position(position)
    after = ruleset.theory.play(before, move := ruleset.notation.read_move(before, text))
    reply = ruleset.theory.winning_move(after)
    return Judgement(
        explain(game, position, text),
        ruleset.notation.format_move(move),
        ruleset.theory.is_lost(after),
        explain_move(game, position, text),
        None if reply is None else ruleset.notation.format_move(reply),
    )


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
class Stake:
    """A position that someone has to solve unaided."""

    game: str
    position: str
    why: Text


class Stakes:
    """Recognises them in any disguise. It stops only casual cheating."""

    def __init__(self, stakes: Iterable[Stake]) -> None:
        self._by_shape: dict[str, dict[Hashable, Text]] = {}
        self._families: dict[Hashable, Text] = {}
        for stake in stakes:
            ruleset = games.known(stake.game)
            position = ruleset.notation.parse_position(stake.position)
            for each in games.games_in(ruleset, position):
                self._families.setdefault(games.family(*each), stake.why)
            self._by_shape.setdefault(ruleset.shape, {}).setdefault(
                ruleset.theory.identity(position), stake.why
            )

    def __bool__(self) -> bool:
        return bool(self._by_shape)

    def concern(self, ruleset: AnyRuleset) -> bool:
        return ruleset.shape in self._by_shape

    def check(self, asked: AnyRuleset, asked_position: object) -> None:
        if why := self.against(asked, asked_position):
            raise Refusal(why)

    def check_written(self, game: str, position: str) -> None:
        ruleset = games.known(game)
        self.check(ruleset, ruleset.notation.parse_position(position))

    def against(self, asked: AnyRuleset, asked_position: object) -> Text | None:
        """A sum's table gives away each of its games."""
        for ruleset, position in [
            *games.games_in(asked, asked_position),
            *games.regrouped(asked, asked_position),
        ]:
            if self.concern(ruleset) and (
                why := self._by_shape[ruleset.shape].get(ruleset.theory.identity(position))
            ):
                return why
        return None

    def check_table(self, ruleset: AnyRuleset) -> None:
        """A game's table of values solves all its positions. Nim's says nothing that the rules do not."""
        if ruleset.key != "nim" and (why := self._families.get(games.family(ruleset))):
            raise Refusal(_("This table would give away a position of that game. {why}", why=why))
