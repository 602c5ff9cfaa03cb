"""Verdicts on positions and the reasons for moves, for any ruleset."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, Literal

from solver import games
from solver.core.explanation import Reasoning, Recommendation, Sentence, Step
from solver.core.rules import WIN, M, P, Payoff
from solver.core.text import Code, Text, _
from solver.games import functions
from solver.games.ruleset import AnyRuleset, Ruleset

MOVES_LISTED, MOVES_COUNTED = 100, 20_000
_MOVES_TOLD = 10
_COST_TO_TELL = 1 << 20
"""Past this, each further winning move takes a search of its own, and an explanation names just one."""


@dataclass(frozen=True)
class Analysis:
    """The verdict is found at once. The rest is worked out when it is first asked for."""

    game: str
    position: str
    winning: bool
    """Whether the player to move wins with best play."""
    move: str | None
    """A winning move, or in a game with scores a best one."""
    after: str | None
    _position: Any = field(repr=False, compare=False)
    _move: Any = field(repr=False, compare=False)
    _given: AnyRuleset | None = field(repr=False, compare=False)
    _value: int = field(repr=False)
    _played: str | None = field(default=None, repr=False, compare=False)
    lead: int | None = field(default=None, repr=False)
    """In a game with scores, how far the player to move finishes ahead."""

    @property
    def _ruleset(self) -> AnyRuleset:
        return self._given or games.get(self.game)

    @property
    def _parsed(self) -> Any:
        parse = self._ruleset.notation.parse_position
        return parse(self.position) if self._position is None else self._position

    @property
    def outcome(self) -> Literal["win", "loss", "draw"]:
        return "win" if self.winning else "loss" if self._value else "draw"

    @cached_property
    def verdict(self) -> Text:
        if self.lead:
            ahead = _("The player to move wins by {n}.", n=self.lead)
            return ahead if self.winning else _("The player to move loses by {n}.", n=-self.lead)
        if self._value:
            return _("The player to move wins.") if self.winning else _("The player to move loses.")
        if self._ruleset.solver.moves_left(self._parsed) is None and self._ruleset.rules.can_circle(
            self._parsed
        ):
            return _("It is a draw: with best play the game never ends.")
        return _("With best play it is a draw.")

    @cached_property
    def value(self) -> int | None:
        """The Grundy value, if the game has them. A theorem that gives only the winner gives none but 0."""
        if self._ruleset.nimbers is None or not self._value:
            return None
        return self._ruleset.solver.grundy(self._parsed) if self.winning else 0

    @cached_property
    def best_moves(self) -> list[str]:
        """The first `MOVES_LISTED` of the moves that keep the position's value. If it is lost, all do."""
        moves = islice(self._ruleset.solver.best_moves(self._parsed), MOVES_LISTED)
        return list(map(self._ruleset.notation.format_move, moves))

    @cached_property
    def better(self) -> str | None:
        """The move to recommend: `move`, or else one that holds a draw."""
        if self.move is None and not self._value and self.has_moves:
            return self._played if self._played in self.best_moves else self.best_moves[0]
        return self.move

    @cached_property
    def _wins(self) -> tuple[list[str], int | None]:
        ruleset = self._ruleset
        if not self.winning:
            return [], 0
        moves = ruleset.solver.winning_moves(self._parsed)
        listed = list(map(ruleset.notation.format_move, islice(moves, MOVES_LISTED)))
        if not ruleset.solver.lists_every_win(self._parsed):
            return listed, None
        count = len(listed) + sum(1 for _move in islice(moves, MOVES_COUNTED))
        return listed, count if count <= MOVES_COUNTED else None

    @property
    def winning_moves(self) -> list[str]:
        """The first `MOVES_LISTED`, in notation."""
        return list(self._wins[0])

    @property
    def winning_move_count(self) -> int | None:
        """None where counting would be too slow."""
        return self._wins[1]

    @cached_property
    def has_moves(self) -> bool:
        return not self._ruleset.rules.is_over(self._parsed)

    @cached_property
    def reasoning(self) -> Reasoning:
        if not self.has_moves:
            return Reasoning((Sentence(_ending(self._ruleset, self._value)),), ())
        return self._ruleset.solver.explain(self._parsed, self._move)

    @property
    def reasons(self) -> tuple[Step, ...]:
        """The steps without the move that they lead to."""
        return (*self.reasoning.table, *self.reasoning.conclusion)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        if self.move is None:
            return self.reasons
        words = self._ruleset.notation.describe(self._parsed, self._move)
        advice = Recommendation(self.move, words, self.lead is None)
        if self.lead is not None:
            return (*self.reasons, advice)
        is_quick = self._ruleset.solver.cost(self._parsed) <= _COST_TO_TELL
        return (
            *self.reasons,
            advice,
            Sentence(_choice(*self._wins) if is_quick else _choice([self.move], None)),
        )

    def worked_out(self) -> "Analysis":
        """With its explanation made now, so that nobody who reads it later has to search."""
        vars(self).update(
            steps=self.steps, has_moves=self.has_moves, verdict=self.verdict, better=self.better
        )
        return self

    def __getstate__(self) -> dict[str, object]:
        """It travels explained, and without its parsed position, which can be large."""
        return {**vars(self.worked_out()), "_position": None, "_given": None}


def analyze(game: str | functions.Function, position: str | Sequence[Hashable]) -> Analysis:
    if not isinstance(game, str):
        return analyze_position(functions.ruleset(game), functions.checked_parts(position))
    ruleset = games.get(game)
    text = position if isinstance(position, str) else " ".join(map(_written, position))
    return analyze_position(ruleset, ruleset.notation.read_position(text))


def _written(part: Hashable) -> str:
    return ",".join(map(str, part)) if isinstance(part, tuple | list) else str(part)


def analyze_position(ruleset: Ruleset[P, M], position: P, played: M | None = None) -> Analysis:
    """If `played` is as good as any, that is the move that it argues for."""
    rules, solver, notation = ruleset.rules, ruleset.solver, ruleset.notation
    has_scores = rules.payoff is Payoff.SCORE
    move = next(solver.best_moves(position) if has_scores else solver.winning_moves(position), None)
    value = solver.value(position) if has_scores or move is None else WIN
    if played is not None:
        rules.play(position, played)
        if move is not None and solver.worth(position, played) == value:
            move = played
    return Analysis(
        game=ruleset.key,
        position=notation.format_position(position),
        winning=value > 0,
        move=None if move is None else notation.format_move(move),
        after=None if move is None else notation.format_position(rules.replay(position, move)),
        lead=value if has_scores else None,
        _position=position,
        _move=move,
        _given=ruleset,
        _value=value,
        _played=None if played is None else notation.format_move(played),
    )


def explain(game: str, position: str, played: str | None = None) -> Analysis:
    """An analysis with no work left in it. If `played` wins, that is the move that it argues for."""
    ruleset = games.get(game)
    parsed = ruleset.notation.parse_position(position)
    return explain_position(
        ruleset, parsed, None if played is None else ruleset.notation.read_move(parsed, played)
    )


def explain_position(ruleset: Ruleset[P, M], position: P, played: M | None = None) -> Analysis:
    return analyze_position(ruleset, position, played).worked_out()


def _ending(ruleset: AnyRuleset, payoff: int) -> Text:
    if payoff < 0:
        return _("No move is left, so the player to move has lost.")
    if payoff > 0 and ruleset.key == "misere":
        return _("No move is left: the other player took the last stick and lost.")
    return _("The game is over, and the player to move has won.") if payoff else _("No move is left.")


def _choice(listed: list[str], count: int | None) -> Text:
    if count == 1:
        return _("It is the only winning move.")
    told = {f"move{index}": Code(move) for index, move in enumerate(listed[:_MOVES_TOLD])}
    moves = Text(", ".join(f"{{{name}}}" for name in told), told)
    if count is None:
        return _("The winning moves were not counted. Among them: {moves}.", moves=moves)
    if count > _MOVES_TOLD:
        return _("There are {n} winning moves. The first: {moves}.", n=count, moves=moves)
    return _("There are {n} winning moves: {moves}.", n=count, moves=moves)


def explain_move(game: str, position: str, move: str) -> tuple[Step, ...]:
    """What a move did, in short."""
    ruleset = games.get(game)
    before = ruleset.notation.parse_position(position)
    played = ruleset.notation.read_move(before, move)
    ruleset.rules.play(before, played)
    return tuple(ruleset.solver.explain_move(before, played))
