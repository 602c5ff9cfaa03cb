"""A rule's whole search as a WebAssembly module: a depth-first walk that fills a dense table.

The walk evaluates the position on top of its stack. If a move leads to an empty cell, that position is pushed, and the
evaluation is put off. Each try may push eight times as many as the last, and more after a costly one, so a position is
tried only a few times. Each try gets back the fuel of the last. So a position costs just what it can reach, in
whatever order that is met.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from itertools import chain
from typing import Any, NamedTuple

from solver.compiled.axes import MOST_AXES, Axes, Cut
from solver.compiled.cells import FIRST_VALUE, ON_THE_PATH, STAMP_BYTES, STAMPS, Cells
from solver.compiled.data import MOST_BYTES, Image, Span, width_of_an_item
from solver.compiled.expressions import Emitter, Names, Value, as_number
from solver.compiled.function import FAIL, Function, Unsupported, const, either, get, load, op, store
from solver.compiled.numbers import Num, number
from solver.core.budget import tried
from solver.core.notation import MAX_NUMBER
from solver.language import syntax
from solver.language.checker import ENDINGS
from solver.language.compiler import Data, Program
from solver.language.moves import guards_before, listed_parts
from solver.language.syntax import Apply, Clause, Effect, For, If, Move, Name, Node
from solver.solving.walk import Unplayable

LONGEST_SIDE = 1 << 22
MOST_STARTS = 1 << 14
"""For one run of the walk."""
DATA = STAMPS + STAMP_BYTES
_STEPS_FOR_A_CONSTANT = 1_000_000
_FUEL_TO_VISIT = 150
_TRIES_BITS, _FUEL_BITS_DROPPED = 4, 10
_MOST_FUEL_HELD = (1 << 32 - _TRIES_BITS) - 1


class Register(IntEnum):
    """The first numbers in memory, by which the walk is told what to do and says how it went."""

    FUEL = 0
    STAMP = 1
    TABLE = 2
    FLOOR = 3
    TOP = 4
    CEILING = 5
    """These three are of the stack. A frame is an i32 for each axis, and one that counts its tries in the low bits,
    and has above them the fuel that the last one took."""
    SIDES = 6
    FURTHEST = SIDES + MOST_AXES
    """For each axis, the largest number met. It is past the box if that is why the walk failed."""
    WHOLES = FURTHEST + MOST_AXES
    """For each name that is sliced, the address of its whole's origin."""


class Source(NamedTuple):
    text: str
    data: bytes
    """It goes at `DATA`."""


class Loaded(NamedTuple):
    """What a machine has at `DATA`."""

    content: bytes
    wholes: Sequence[int]
    """The addresses of their origins."""


def source(program: Program, axes: Axes, data: Data, cells: Cells) -> Source:
    """It may raise `Unsupported`."""
    return _Walk(program, axes, data, cells).source()


def _read(register: int) -> str:
    return load("load", const(8 * register))


def _write(register: int, value: str) -> str:
    return store("store", const(8 * register), value)


class _Try(NamedTuple):
    """The code of how many came before it, of the fuel at its beginning, and of how many it may push."""

    earlier: str
    fuel: str
    pushes: str


class _Walk:
    def __init__(self, program: Program, axes: Axes, data: Data, cells: Cells) -> None:
        self._program = program
        self._data = data
        self._cells = cells
        self._axes = axes.in_all
        self._frame = 4 * (self._axes + 1)
        self._rule = program.description.rule
        self._image = Image(DATA)
        self._function = function = Function()
        self._emitter = Emitter(function, self._image, self._constant)
        self._table = function.let(_read(Register.TABLE))
        self._sides = [function.let(_read(Register.SIDES + axis)) for axis in range(self._axes)]
        self._cuts = axes.sliced
        self._anchors: dict[int, Num] = {}
        self._wholes = {
            at: Num(function.let(_read(register)), 0, 4 * MOST_BYTES)
            for register, at in enumerate(axes.sliced, Register.WHOLES)
        }

    def _constant(self, node: Node) -> Any:
        formula = self._program.formula(node)
        try:
            found = tried(lambda meter: formula(self._data, meter, None, 0), _STEPS_FOR_A_CONSTANT)
        except Unplayable:
            raise Unsupported from None
        if found is None:
            raise Unsupported
        return found.result

    def source(self) -> Source:
        function = self._function
        function.set("$top", _read(Register.TOP))
        with function.loop(op("eq", get("$top"), _read(Register.FLOOR))):
            before = function.cost
            self._visit()
            function.cost = before - 1  # a visit pays for itself
        names = ["$fuel", "$stamp", "$top", "$room", "$best", *function.locals]
        lines = [
            '(module (memory (export "memory") 1) (func (export "walk") (result i32)',
            *(f"(local {name} i64)" for name in names),
            f"(local.set $fuel {_read(Register.FUEL)}) (local.set $stamp {_read(Register.STAMP)})",
            f"(block {FAIL}",
            *function.lines,
            _write(Register.FUEL, get("$fuel")),
            _write(Register.STAMP, get("$stamp")),
            "(return (i32.const 1)))",
            _write(Register.FUEL, get("$fuel")),
            "(i32.const 0)))",
        ]
        return Source("\n".join(lines), bytes(self._image.bytes))

    def _visit(self) -> None:
        function, cells = self._function, self._cells
        frame = function.let(op("sub", get("$top"), self._frame))
        place = [function.let(load("load32_u", frame, 4 * axis)) for axis in range(self._axes)]
        address = self._address(place)
        with function.block() as visited:
            with function.block() as known:
                function.jump_if(op("ge_u", load(cells.load, address), FIRST_VALUE), known)
                function.say(store(cells.store, address, const(ON_THE_PATH)))
                attempt = self._begin_a_try(frame)
                with function.block() as self._put_off:
                    function.say(store(cells.store, address, self._evaluated(place, attempt.pushes)))
                    function.burn(function.cost + _FUEL_TO_VISIT)
                    function.jump(known)
                self._record_a_try(frame, attempt)
                function.jump(visited)
            function.set("$top", frame)

    def _begin_a_try(self, frame: str) -> _Try:
        function = self._function
        record = function.let(load("load32_u", frame, 4 * self._axes))
        earlier = function.let(op("and", record, (1 << _TRIES_BITS) - 1))
        held = function.let(op("shr_u", record, _TRIES_BITS))
        function.add("$fuel", op("shl", held, _FUEL_BITS_DROPPED))
        pushes = function.let(op("add", op("shl", 1, op("mul", earlier, 3)), held))
        function.set("$room", pushes)
        return _Try(earlier, function.let(get("$fuel")), pushes)

    def _record_a_try(self, frame: str, attempt: _Try) -> None:
        """It keeps its fuel until the next, or a long line of costly tries would never run out."""
        function = self._function
        taken = Num(op("shr_u", op("sub", attempt.fuel, get("$fuel")), _FUEL_BITS_DROPPED), 0)
        held = self._emitter.arithmetic.least(taken, number(_MOST_FUEL_HELD)).code
        function.set("$fuel", op("sub", attempt.fuel, op("shl", held, _FUEL_BITS_DROPPED)))
        record = op("or", op("shl", held, _TRIES_BITS), op("add", attempt.earlier, 1))
        function.say(store("store32", frame, record, 4 * self._axes))

    def _evaluated(self, place: Sequence[str], pushes: str) -> str:
        """The code of its cell."""
        function, cells, moves = self._function, self._cells, self._rule.moves
        numbers = (Num(code, 0, LONGEST_SIDE) for code in place)
        names = {name.name: self._value_at(at, numbers) for at, name in enumerate(self._rule.names)}
        self._place = place
        self._next_turn = []
        if turn := next(numbers, None):
            names["turn"] = Num(turn.code, 0, 1)
            self._next_turn = [op("sub", 1, turn.code)]
        cell = function.local(const(cells.won_at_once))
        with function.block() as evaluated:
            last_win = max((at for at, move in enumerate(moves, 1) if _payoff(move) == 1), default=0)
            for move in moves[:last_win]:
                self._each_option(
                    move, names, lambda move, inner: self._look_for_a_win(move, inner, evaluated)
                )
            cells.begin(function)
            for move in moves:
                self._each_option(move, names, self._note)
            function.jump_if(op("ne", get("$room"), pushes), self._put_off)
            function.set(cell, cells.result(function))
        return get(cell)

    def _value_at(self, at: int, place: Iterator[Num]) -> Value:
        """That of one of the rule's names, which takes its numbers from the place."""
        if at not in self._wholes:
            return next(place)
        sums, kind = self._emitter.arithmetic, self._rule.names[at].kind
        anchor = self._anchors[at] = next(place)
        length = next(place)
        skipped = sums.minus(number(0), sums.plus(anchor, length)) if self._cuts[at] is Cut.FRONT else anchor
        start = sums.plus(self._wholes[at], sums.times(skipped, number(width_of_an_item(kind))))
        return Span(start, length, kind, -MAX_NUMBER, MAX_NUMBER)

    def _place_of(self, at: int, value: Value) -> list[Num]:
        """The other way round."""
        if at not in self._wholes:
            return [as_number(value)]
        assert isinstance(value, Span)
        if self._cuts[at] is not Cut.BOTH:
            return [self._anchors[at], value.length]
        skipped = op(
            "div_u", op("sub", value.start.code, self._wholes[at].code), width_of_an_item(value.kind)
        )
        return [Num(self._function.let(skipped, 2), 0, LONGEST_SIDE), value.length]

    def _each_option(self, move: Move, names: Names, act: Callable[[Move, Names], None]) -> None:
        emitter = self._emitter
        emitter.clauses(
            list(_guarded(move.clauses)), names, lambda inner: act(move, inner), emitter.each_member
        )

    def _look_for_a_win(self, move: Move, names: Names, won: str) -> None:
        """The other moves are worked out only because they may fail."""
        with self._function.block() as no_move:
            self._option(move, names, no_move)
            if _payoff(move) == 1:
                self._function.jump(won)

    def _note(self, move: Move, names: Names) -> None:
        function = self._function
        with function.block() as no_move:
            parts, gain = self._option(move, names, no_move)

            def look_ups(take: Callable[[str], None]) -> None:
                if parts is None:
                    self._emitter.each(move.result, names, lambda part: take(self._cell(self._numbers(part))))
                for part in parts or ():
                    take(self._cell(part))

            if (payoff := _payoff(move)) is None:
                self._cells.note_move(function, look_ups, None if parts is None else len(parts), gain)
            else:
                self._cells.note_ending(function, payoff)

    def _option(self, move: Move, names: Names, no_move: str) -> tuple[list[list[Num]] | None, Num]:
        """What it leaves, unless a loop gives that, and its gain."""
        emitter = self._emitter

        def checked(numbers: Iterator[Num]) -> list[Num]:
            kept = []
            for one in numbers:
                if one.low < 0:
                    self._function.jump_if(op("lt_s", one.code, 0), no_move)
                kept.append(one)
            return kept

        parts: list[list[Num]] | None = None
        if (listed := listed_parts(move)) is None:
            emitter.each(move.result, names, lambda part: _drop(checked(iter(self._numbers(part)))))
        else:
            parts = [checked(self._numbers_in_turn(part, names)) for part in listed]
        gain = emitter.number(move.gain, names) if move.gain else number(0)
        if move.label:
            emitter.value(move.label, names)
        return parts, gain

    def _numbers(self, part: Value) -> list[Num]:
        count = len(self._rule.names)
        values = self._emitter.unpacked(part, count) if count > 1 else [part]
        return [one for at, value in enumerate(values) for one in self._place_of(at, value)]

    def _numbers_in_turn(self, part: Node, names: Names) -> Iterator[Num]:
        """Those after a negative one need make no sense."""
        if isinstance(part, Apply) and part.operator == syntax.TUPLE and len(self._rule.names) > 1:
            values = (self._emitter.value(item, names) for item in part.operands)
            return (one for at, value in enumerate(values) for one in self._place_of(at, value))
        return iter(self._numbers(self._emitter.value(part, names)))

    def _address(self, place: Sequence[str]) -> str:
        index = place[0]
        for side, code in zip(self._sides[1:], place[1:], strict=True):
            index = op("add", op("mul", index, side), code)
        return self._function.let(op("add", self._table, op("mul", index, self._cells.width)), len(place))

    def _cell(self, part: Sequence[Num]) -> str:
        """That of the position after a move. If it is empty, any value will do, since this try is thrown away."""
        function = self._function
        place = [*(one.code for one in part), *self._next_turn]
        for axis, one in enumerate(part):
            if one.code == self._place[axis]:  # the move leaves it as it is
                continue
            with function.rarely(op("ge_s", one.code, self._sides[axis])):
                function.say(_write(Register.FURTHEST + axis, one.code))
                function.jump(FAIL)
        cell = function.local(load(self._cells.load, self._address(place)), 2)
        with function.rarely(op("lt_u", get(cell), FIRST_VALUE)):
            function.fail_if(op("eq", get(cell), ON_THE_PATH))
            self._push(place)
            function.set(cell, const(FIRST_VALUE))
        return get(cell)

    def _push(self, place: Sequence[str]) -> None:
        function, top = self._function, get("$top")
        function.fail_if(op("ge_u", top, _read(Register.CEILING)))
        for at, code in enumerate(chain(place, [const(0)])):
            function.say(store("store32", top, code, 4 * at))
        for axis, code in enumerate(place):
            furthest = _read(Register.FURTHEST + axis)
            function.say(_write(Register.FURTHEST + axis, either(op("gt_s", code, furthest), code, furthest)))
        function.add("$top", self._frame)
        function.add("$room", -1)
        function.jump_if(op("eqz", get("$room")), self._put_off)


def _drop(_value: object) -> None:
    pass


def _payoff(move: Move) -> int | None:
    return (
        ENDINGS[move.result.name] if move.effect is Effect.ENDING and isinstance(move.result, Name) else None
    )


def _guarded(clauses: Sequence[Clause]) -> Iterator[Clause]:
    for at, clause in enumerate(clauses, 1):
        if isinstance(clause, For):
            yield from map(If, guards_before(clause, clauses[at:]))
        yield clause
