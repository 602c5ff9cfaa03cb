"""One WebAssembly function, written as text a line at a time.

Every local is an i64, and a condition is the text of an i32. The function is given `$fuel`, and a block `$fail` to
leave by. Each turn of a loop takes a unit of fuel for every line of it.

>>> function = Function()
>>> with function.block() as skip:
...     function.jump_if("(i32.const 1)", skip)
>>> function.lines
['(block $L0', '(br_if $L0 (i32.const 1))', ')']
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

_MOST_LINES = 4000
FAIL = "$fail"


class Unsupported(Exception):
    """The rule needs something that only the Python search has."""


def const(number: int) -> str:
    return f"(i64.const {number})"


def get(local: str) -> str:
    return f"(local.get {local})"


def op(name: str, *operands: str | int) -> str:
    """An instruction on i64s."""
    return f"(i64.{name} {' '.join(const(one) if isinstance(one, int) else one for one in operands)})"


def negated(condition: str) -> str:
    return f"(i32.eqz {condition})"


def either(condition: str, chosen: str, otherwise: str) -> str:
    """Both are worked out."""
    return f"(select {chosen} {otherwise} {condition})"


def load(how: str, address: str, offset: int = 0) -> str:
    return f"(i64.{how} offset={offset} (i32.wrap_i64 {address}))"


def store(how: str, address: str, value: str, offset: int = 0) -> str:
    return f"(i64.{how} offset={offset} (i32.wrap_i64 {address}) {value})"


class Function:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.locals: list[str] = []
        self.cost = 0
        """Of the lines so far, apart from those in loops, which pay for themselves."""
        self._labels = count()

    def say(self, line: str, cost: int = 1) -> None:
        if len(self.lines) > _MOST_LINES:
            raise Unsupported
        self.lines.append(line)
        self.cost += cost

    def local(self, value: str, cost: int = 1) -> str:
        """The name of a new one."""
        self.locals.append(name := f"$v{len(self.locals)}")
        self.set(name, value, cost)
        return name

    def let(self, value: str, cost: int = 1) -> str:
        """Works it out now, and gives the code that recalls it."""
        return get(self.local(value, cost))

    def set(self, local: str, value: str, cost: int = 1) -> None:
        self.say(f"(local.set {local} {value})", cost)

    def add(self, local: str, amount: str | int) -> None:
        self.set(local, op("add", get(local), amount))

    def jump(self, label: str) -> None:
        self.say(f"(br {label})", 0)

    def jump_if(self, condition: str, label: str) -> None:
        self.say(f"(br_if {label} {condition})")

    def fail_if(self, condition: str) -> None:
        self.jump_if(condition, FAIL)

    @contextmanager
    def _within(self, opening: str, closing: str = ")") -> Iterator[None]:
        self.say(opening, 0)
        yield
        self.say(closing, 0)

    @contextmanager
    def block(self) -> Iterator[str]:
        """A jump to its label goes to its end."""
        label = f"$L{next(self._labels)}"
        with self._within(f"(block {label}"):
            yield label

    @contextmanager
    def rarely(self, condition: str) -> Iterator[None]:
        """Lines that run only under the condition. They take no fuel, so something else has to bound them."""
        before = self.cost
        with self._within(f"(if {condition} (then", "))"):
            yield
        self.cost = before + 1

    @contextmanager
    def loop(self, is_over: str) -> Iterator[None]:
        """It tests the condition before each turn."""
        again = f"$L{next(self._labels)}"
        with self.block() as end, self._within(f"(loop {again}"):
            before = self.cost
            self.jump_if(is_over, end)
            yield
            self.burn(self.cost - before)
            self.jump(again)
        self.cost = before + 1

    def burn(self, fuel: int) -> None:
        self.add("$fuel", -fuel)
        self.fail_if(op("lt_s", get("$fuel"), 0))
