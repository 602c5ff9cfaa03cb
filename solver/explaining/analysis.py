"""Verdicts on positions and the reasons for moves, for any ruleset."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, Literal

from solver import games
from solver.core.explanation import (
    HOW_TO_READ,
    Change,
    Legend,
    Recommendation,
    Sentence,
    Step,
    Worth,
    XorTable,
)
from solver.core.text import Code, Text, _
from solver.games import functions
from solver.games.ruleset import AnyRuleset, M, MovedPart, P, Ruleset

MOVES_LISTED, MOVES_COUNTED = 100, 20_000
_MOVES_TOLD = 10
_COST_TO_TELL = 1 << 20
"""Past this, each further winning move takes a search of its own, and an explanation names just one."""


@dataclass(frozen=True)
class Reasoning:
    """An explanation in the order that it gives things away."""

    table: tuple[Step, ...]
    """How the position becomes a table, and the table."""
    conclusion: tuple[Step, ...]


@dataclass(frozen=True)
class Analysis:
    """The verdict is found at once. The rest is worked out when it is first asked for."""

    game: str
    position: str
    winning: bool
    """Whether the player to move wins with best play."""
    move: str | None
    after: str | None
    _position: Any = field(repr=False, compare=False)
    _move: Any = field(repr=False, compare=False)
    _given: AnyRuleset | None = field(repr=False, compare=False)
    _drawn: bool = field(default=False, repr=False)

    @property
    def _ruleset(self) -> AnyRuleset:
        return self._given or games.get(self.game)

    @property
    def _parsed(self) -> Any:
        parse = self._ruleset.notation.parse_position
        return parse(self.position) if self._position is None else self._position

    @property
    def outcome(self) -> Literal["win", "loss", "draw"]:
        return "win" if self.winning else "draw" if self._drawn else "loss"

    @property
    def verdict(self) -> Text:
        if self._drawn:
            return _("It is a draw: with best play the game never ends.")
        return _("The player to move wins.") if self.winning else _("The player to move loses.")

    @cached_property
    def value(self) -> int | None:
        """The Grundy value. Misère games have none, and a theorem that gives only the winner gives none but 0."""
        theory = self._ruleset.theory
        if not theory.last_move_wins or self._drawn:
            return None
        if not self.winning:
            return 0
        table = theory.table(self._parsed)
        return table.total if table else None

    @cached_property
    def _wins(self) -> tuple[list[str], int | None]:
        ruleset = self._ruleset
        if self.move is None:
            return [], 0
        moves = ruleset.theory.winning_moves(self._parsed)
        listed = list(map(ruleset.notation.format_move, islice(moves, MOVES_LISTED)))
        if not ruleset.theory.lists_every_win(self._parsed):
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
        return not self._ruleset.theory.is_over(self._parsed)

    @cached_property
    def reasoning(self) -> Reasoning:
        return _reasoning(self._ruleset, self._parsed, self._move)

    @property
    def reasons(self) -> tuple[Step, ...]:
        """The steps without the move that they lead to."""
        return (*self.reasoning.table, *self.reasoning.conclusion)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        if self.move is None:
            return self.reasons
        advice = Recommendation(self.move, self._ruleset.notation.describe(self._move))
        is_quick = self._ruleset.theory.cost(self._parsed) <= _COST_TO_TELL
        return (
            *self.reasons,
            advice,
            Sentence(_choice(*self._wins) if is_quick else _choice([self.move], None)),
        )

    def worked_out(self) -> "Analysis":
        """With its explanation made now, so that nobody who reads it later has to search."""
        vars(self).update(steps=self.steps, has_moves=self.has_moves)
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


def analyze_position(ruleset: Ruleset[P, M], position: P) -> Analysis:
    return _analysis(ruleset, position, ruleset.theory.winning_move(position))


def explain(game: str, position: str, played: str | None = None) -> Analysis:
    """An analysis with no work left in it. If `played` wins, that is the move that it argues for."""
    ruleset = games.get(game)
    parsed = ruleset.notation.parse_position(position)
    return explain_position(
        ruleset, parsed, None if played is None else ruleset.notation.read_move(parsed, played)
    )


def explain_position(ruleset: Ruleset[P, M], position: P, played: M | None = None) -> Analysis:
    theory = ruleset.theory
    wins = played is not None and theory.is_lost(theory.play(position, played))
    analysis = _analysis(ruleset, position, played if wins else theory.winning_move(position))
    return analysis.worked_out()


def _analysis(ruleset: Ruleset[P, M], position: P, move: M | None) -> Analysis:
    notation, theory = ruleset.notation, ruleset.theory
    written = notation.format_position(position)
    if move is None:
        won = not theory.last_move_wins and theory.is_over(position)
        return Analysis(
            ruleset.key, written, won, None, None, position, None, ruleset, theory.is_drawn(position)
        )
    after = notation.format_position(theory.play(position, move))
    return Analysis(ruleset.key, written, True, notation.format_move(move), after, position, move, ruleset)


def _reasoning(ruleset: AnyRuleset, position: object, move: object) -> Reasoning:
    theory = ruleset.theory
    if theory.is_over(position):
        ending = _("No move is left, so the player to move has lost.")
        if not theory.last_move_wins:
            ending = _("No move is left: the other player took the last stick and lost.")
        return Reasoning((Sentence(ending),), ())
    table, exception = theory.table(position), theory.exception(position)
    reduction = theory.reduction(position)
    last_step = () if move is None else theory.last_step(position, move)
    shown: tuple[Step, ...] = (*reduction, table, Legend(HOW_TO_READ)) if table else tuple(reduction)
    if exception or table is None:
        assert exception, "a ruleset with no table must give its exception"
        return Reasoning((*shown, Sentence(exception)), tuple(last_step))
    if move is None:
        even = _("The nim-sum is 0: every column is even. Any move makes one odd, and the opponent mends it.")
        return Reasoning((*shown, Sentence(even)), ())
    return Reasoning(shown, (Sentence(_aim(theory.moved_part(position, move), table.total)), *last_step))


def _aim(part: MovedPart, total: int) -> Text:
    target, column = part.value ^ total, 1 << total.bit_length() - 1
    change = _(
        "turning its {value} into {value} ⊕ {total} = {target} makes every column even",
        value=part.value,
        total=total,
        target=target,
    )
    if target < part.value:
        return _(
            "The nim-sum is {total}, not 0. The highest odd column is {column}, and {label} has a 1 there: {change}.",
            total=total,
            column=column,
            label=part.label,
            change=change,
        )
    return _(
        "The nim-sum is {total}, not 0. A move can raise a value too, and {label} has such a move: {change}.",
        total=total,
        label=part.label,
        change=change,
    )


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
    """What a move did: the tables before and after it, and what they mean."""
    ruleset = games.get(game)
    theory, before = ruleset.theory, ruleset.notation.parse_position(position)
    played = ruleset.notation.read_move(before, move)
    after = theory.play(before, played)
    old, new = theory.table(before), theory.table(after)
    exception = theory.exception(before) or theory.exception(after)
    if not (old and new):
        return (Sentence(exception),) if exception else ()
    part = theory.moved_part(before, played)
    change = Change(old.marking(part.row, *part.cancels), new.marking(*part.becomes))
    return change, Sentence(exception or _effect(part, old, new))


def _effect(part: MovedPart, old: XorTable, new: XorTable) -> Text:
    before, after = old.total, new.total
    label, value, target = part.label, part.value, part.value ^ before ^ after
    if after == 0 and old.worth is Worth.STICKS:
        return _(
            "{label} goes from {value} to {target}, so every column is even: nim-sum 0.",
            label=label,
            value=value,
            target=target,
        )
    if after == 0 and len(part.becomes) > 1 and not part.cancels:
        pieces = [new.rows[row] for row in part.becomes if row < len(new.rows)]
        return _(
            "{label}, worth {value}, becomes {labels}, worth {values} = {target}. Every column is even: nim-sum 0.",
            label=label,
            value=value,
            labels=" + ".join(name for name, _value in pieces),
            values=" ⊕ ".join(str(worth) for _name, worth in pieces),
            target=target,
        )
    if after == 0 and part.cancels:
        return _(
            "Moving at {label} changes the marked rows, so every column is even: nim-sum 0.", label=label
        )
    if after == 0:
        return _(
            "G of {label} goes from {value} to {target}, so every column is even: nim-sum 0.",
            label=label,
            value=value,
            target=target,
        )
    if before == 0:
        return _("The nim-sum was 0, so no move could win. Now it is {total}.", total=after)
    return _(
        "The nim-sum went from {before} to {after}. A winning move leaves 0.", before=before, after=after
    )
