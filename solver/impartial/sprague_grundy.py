"""The solver for normal impartial games: the player to move wins exactly when the position's Grundy value is not 0."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from solver.core.explanation import HOW_TO_READ, Change, Legend, Reasoning, Sentence, Step, Worth, XorTable
from solver.core.rules import LOSS, WIN, M, P, Rules
from solver.core.text import Text, _
from solver.solving.solver import Solver


class MovedPart(NamedTuple):
    """The row of a table that a move changes."""

    row: int
    label: str
    value: int
    becomes: tuple[int, ...]
    """The rows that are new in the table after the move."""
    cancels: tuple[int, ...] = ()
    """The rows of other parts that vanish, each with an equal part that the move made."""


@dataclass(frozen=True, kw_only=True)
class Nimbers(Generic[P, M]):
    """A position as the Nim heaps that it equals. `sums.py` makes these from what one part can become."""

    table: Callable[[P], XorTable]
    moves_to: Callable[[P, int], Iterator[M]]
    """Every move that leaves a given Grundy value, lazily."""
    moved_part: Callable[[P, M], MovedPart]
    reduction: Callable[[P], Sequence[Step]]
    """How the position becomes those heaps."""
    last_step: Callable[[P, M], Sequence[Step]]
    """Why a winning move gives its part the value that the table asks for, where that is not plain."""
    cost: Callable[[P], int]
    has_table: Callable[[P], bool] = lambda _position: True
    """False where the values are out of reach, or play can circle."""
    lists_every_move: Callable[[P], bool] = lambda _position: True
    """False where running through `moves_to` would take too long."""

    def change(self, before: P, move: M, after: P) -> Change:
        part = self.moved_part(before, move)
        return Change(
            self.table(before).marking(part.row, *part.cancels), self.table(after).marking(*part.becomes)
        )


@dataclass(frozen=True)
class SpragueGrundy(Solver[P, M]):
    rules: Rules[P, M]
    nimbers: Nimbers[P, M]
    plainest_win: Callable[[P], M | None] = lambda _position: None
    """A winning move that a person can check, to come before the others."""

    def value(self, position: P) -> int:
        return LOSS if self.winning_move(position) is None else WIN

    def winning_moves(self, position: P) -> Iterator[M]:
        first = self.plainest_win(position)
        if first is not None:
            yield first
        yield from (move for move in self.nimbers.moves_to(position, 0) if move != first)

    def lists_every_win(self, position: P) -> bool:
        return self.nimbers.lists_every_move(position)

    def cost(self, position: P) -> int:
        return self.nimbers.cost(position)

    def grundy(self, position: P) -> int:
        return self.nimbers.table(position).total

    def explain(self, position: P, move: M | None) -> Reasoning:
        table = self.nimbers.table(position)
        if _is_one_value(table):
            last_step = () if move is None else self.nimbers.last_step(position, move)
            return Reasoning(
                (*self.nimbers.reduction(position), Sentence(_alone(table.total))), tuple(last_step)
            )
        shown = (*self.nimbers.reduction(position), table, Legend(HOW_TO_READ))
        if move is None:
            even = _(
                "The nim-sum is 0: every column is even. Any move makes one odd, and the opponent mends it."
            )
            return Reasoning((*shown, Sentence(even)), ())
        aim = _aim(self.nimbers.moved_part(position, move), table.total)
        return Reasoning(shown, (Sentence(aim), *self.nimbers.last_step(position, move)))

    def explain_move(self, position: P, move: M) -> Sequence[Step]:
        change = self.nimbers.change(position, move, self.rules.replay(position, move))
        if _is_one_value(change.before) and _is_one_value(change.after):
            return (Sentence(_effect_alone(change.before.total, change.after.total)),)
        return change, Sentence(_effect(self.nimbers.moved_part(position, move), change.before, change.after))


def _is_one_value(table: XorTable) -> bool:
    """Then there is nothing to add up, and binary would only be in the way."""
    return table.worth is Worth.GRUNDY and len(table.rows) <= 1


def _alone(value: int) -> Text:
    if value:
        return _("Its Grundy value is {value}, not 0, so some move leaves the value 0.", value=value)
    return _(
        "Its Grundy value is 0, so every move leaves another value, and the opponent brings it back to 0."
    )


def _effect_alone(before: int, after: int) -> Text:
    if not after:
        return _(
            "The Grundy value goes from {before} to 0, which is lost for the player to move.", before=before
        )
    if not before:
        return _("The Grundy value was 0, so no move could win. Now it is {after}.", after=after)
    return _(
        "The Grundy value went from {before} to {after}. A winning move leaves 0.", before=before, after=after
    )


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
        return _("Moving at {label} cancels out the values, so every column is even: nim-sum 0.", label=label)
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
