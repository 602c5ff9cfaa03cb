"""What a cell of the table holds, and the lines that work it out from a position's moves.

A cell is 0 until its position is met, and 1 while the search is below it.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar

from solver.compiled.function import Function, Unsupported, const, either, get, load, op, store
from solver.compiled.numbers import Arithmetic, Num
from solver.impartial.search import HOT
from solver.solving.minimax import Fate

ON_THE_PATH, FIRST_VALUE = 1, 2
STAMPS, STAMP_BYTES = 256, 4 << 16
"""Where each Grundy value has the number of the latest evaluation in which an option was worth it."""

_HOT_CELL = (1 << 16) - 1
_LENGTH_BITS = 20
_LENGTH_MASK = (1 << _LENGTH_BITS) - 1
_MOST_GAINED, _LARGEST_LEAD = (1 << 40) - 1, 7 << 40
_NO_MOVE = -(1 << 63)

LookUps = Callable[[Callable[[str], None]], None]
"""Writes the look-up of each part that a move leaves, and hands on the code of its cell."""


class Cells:
    typecode: ClassVar[Any]
    width: ClassVar[int]
    load: ClassVar[str]
    store: ClassVar[str]

    won_at_once: ClassVar[int]
    """The cell of a position with a `win` move."""

    def begin(self, function: Function) -> None:
        raise NotImplementedError

    def note_ending(self, function: Function, payoff: int) -> None:
        raise NotImplementedError

    def note_move(self, function: Function, look_ups: LookUps, count: int | None, gain: Num) -> None:
        """`count` is how many parts it leaves, if that is always the same."""
        raise NotImplementedError

    def result(self, function: Function) -> str:
        raise NotImplementedError

    def value(self, cell: int) -> Any:
        raise NotImplementedError

    def numbers(self, cells: Sequence[int]) -> Iterator[int]:
        """As a chart shows them."""
        raise NotImplementedError


class GrundyCells(Cells):
    """A value plus 2."""

    typecode, width, load, store = "H", 2, "load16_u", "store16"
    won_at_once = _HOT_CELL

    def begin(self, function: Function) -> None:
        function.add("$stamp", 1)

    def note_ending(self, function: Function, payoff: int) -> None:
        """Such a position has been dealt with."""

    def note_move(self, function: Function, look_ups: LookUps, count: int | None, gain: Num) -> None:
        total = function.local(const(0), cost=0)
        look_ups(lambda cell: function.set(total, op("xor", get(total), op("sub", cell, FIRST_VALUE))))
        self._stamp(function, get(total))

    def _stamp(self, function: Function, value: str) -> None:
        function.say(store("store32", op("shl", value, 2), get("$stamp"), STAMPS))

    def result(self, function: Function) -> str:
        least = function.local(const(0))
        with function.loop(op("ne", load("load32_u", op("shl", get(least), 2), STAMPS), get("$stamp"))):
            function.add(least, 1)
            function.fail_if(op("ge_u", get(least), _HOT_CELL - FIRST_VALUE))
        return op("add", get(least), FIRST_VALUE)

    def value(self, cell: int) -> int:
        return HOT if cell == _HOT_CELL else cell - FIRST_VALUE

    def numbers(self, cells: Sequence[int]) -> Iterator[int]:
        return map((-FIRST_VALUE).__add__, cells)


class GrundyCellsWithWins(GrundyCells):
    """Nobody makes a part that wins at once."""

    def note_move(self, function: Function, look_ups: LookUps, count: int | None, gain: Num) -> None:
        total, is_hot = function.local(const(0), cost=0), function.local(const(0), cost=0)

        def take(cell: str) -> None:
            function.set(total, op("xor", get(total), op("sub", cell, FIRST_VALUE)))
            function.set(is_hot, either(op("eq", cell, _HOT_CELL), const(1), get(is_hot)))

        look_ups(take)
        with function.block() as left_out:
            function.jump_if(op("ne", get(is_hot), 0), left_out)
            self._stamp(function, get(total))

    def numbers(self, cells: Sequence[int]) -> Iterator[int]:
        """Outcomes."""
        return (-1 if cell == FIRST_VALUE else 1 for cell in cells)


def _fate_cell(value: int, moves_left: int) -> int:
    return value << _LENGTH_BITS | moves_left + FIRST_VALUE


class FateCells(Cells):
    """A value, and in the low bits the moves to the end plus 2.

    Moves are compared in the same form, with the low bits inverted where the mover is ahead and wants the quickest.
    """

    typecode, width, load, store = "q", 8, "load", "store"
    won_at_once = _fate_cell(1, 1)

    def __init__(self, when_stuck: int) -> None:
        self._stuck = _fate_cell(when_stuck, 0)

    def begin(self, function: Function) -> None:
        function.set("$best", const(_NO_MOVE))

    def note_ending(self, function: Function, payoff: int) -> None:
        self._note(function, const(_fate_cell(-payoff, 0)), const(0))

    def note_move(self, function: Function, look_ups: LookUps, count: int | None, gain: Num) -> None:
        gained = Arithmetic(function).within(gain, -_MOST_GAINED, _MOST_GAINED).code
        if count == 0:
            self._note(function, const(self._stuck), gained)
        elif count == 1:
            look_ups(lambda cell: self._note(function, cell, gained))
        else:
            raise Unsupported

    def _note(self, function: Function, after: str, gain: str) -> None:
        worth = function.let(op("sub", gain, op("shr_s", after, _LENGTH_BITS)), 2)
        length = op("add", op("and", after, _LENGTH_MASK), 1)
        rank = function.let(self._inverted(op("or", op("shl", worth, _LENGTH_BITS), length), worth), 6)
        function.set("$best", either(op("gt_s", rank, get("$best")), rank, get("$best")), 2)

    def _inverted(self, code: str, worth: str) -> str:
        return op("xor", code, either(op("gt_s", worth, 0), const(_LENGTH_MASK), const(0)))

    def result(self, function: Function) -> str:
        best = get("$best")
        found = self._inverted(best, op("shr_s", best, _LENGTH_BITS))
        cell = function.let(either(op("eq", best, _NO_MOVE), const(self._stuck), found), 6)
        Arithmetic(function).within(Num(op("shr_s", cell, _LENGTH_BITS)), -_LARGEST_LEAD, _LARGEST_LEAD)
        function.fail_if(op("eq", op("and", cell, _LENGTH_MASK), _LENGTH_MASK))
        return cell

    def value(self, cell: int) -> Fate:
        return Fate(cell >> _LENGTH_BITS, (cell & _LENGTH_MASK) - FIRST_VALUE)

    def numbers(self, cells: Sequence[int]) -> Iterator[int]:
        return map(_LENGTH_BITS.__rrshift__, cells)
