"""Python's arithmetic in 64 bits. Each number carries the range that it is known to lie in, which saves most checks.

No number is ever past 10^18: the function fails instead, as it does wherever Python would raise an error.
"""

from collections.abc import Callable
from math import isqrt
from typing import NamedTuple

from solver.compiled.function import Function, const, either, get, op
from solver.core.notation import MAX_NUMBER

_DIVISION_COST, _ROOT_COST = 16, 40
_LARGEST_SHIFT, _LARGEST_POWER = 60, 64
_COMPARISONS = {"<": "lt_s", "<=": "le_s", ">": "gt_s", ">=": "ge_s", "==": "eq", "!=": "ne"}


class Num(NamedTuple):
    code: str
    """It has no effects, and may be used many times."""
    low: int = -MAX_NUMBER
    high: int = MAX_NUMBER

    @property
    def size(self) -> int:
        return max(-self.low, self.high)


def number(value: int) -> Num:
    return Num(const(value), value, value)


def truth(condition: str) -> Num:
    return Num(f"(i64.extend_i32_u {condition})", 0, 1)


def compared(sign: str, left: Num, right: Num) -> str:
    return op(_COMPARISONS[sign], left.code, right.code)


class Arithmetic:
    def __init__(self, function: Function) -> None:
        self._function = function
        self.binary: dict[str, Callable[[Num, Num], Num]] = {
            "+": self.plus,
            "-": self.minus,
            "*": self.times,
            "/": self._quotient,
            "%": self.remainder,
            "&": self._both,
            "|": lambda a, b: self._bitwise("or", a, b),
            "^": lambda a, b: self._bitwise("xor", a, b),
            "xor": lambda a, b: self._bitwise("xor", a, b),
            "<<": self._shifted_left,
            ">>": self._shifted_right,
            "**": self._power,
            "min": self.least,
            "max": self.most,
            "gcd": self._gcd,
        }
        self.unary: dict[str, Callable[[Num], Num]] = {
            "-": lambda a: self.minus(number(0), a),
            "abs": self._size,
            "isqrt": self.root,
            "popcount": lambda a: self._made(op("popcnt", self.within(a, 0, MAX_NUMBER).code), 0, 60),
            "int": lambda a: a,
        }

    def within(self, value: Num, low: int, high: int) -> Num:
        """The function fails unless it is."""
        if value.low < low or value.high > high:
            self._function.fail_if(op("gt_u", op("sub", value.code, low), high - low))
        return Num(value.code, *(min(max(end, low), high) for end in (value.low, value.high)))

    def _made(self, code: str, low: int, high: int, cost: int = 1) -> Num:
        return self.within(Num(self._function.let(code, cost), low, high), -MAX_NUMBER, MAX_NUMBER)

    def plus(self, a: Num, b: Num) -> Num:
        return self._made(op("add", a.code, b.code), a.low + b.low, a.high + b.high)

    def minus(self, a: Num, b: Num) -> Num:
        return self._made(op("sub", a.code, b.code), a.low - b.high, a.high - b.low)

    def times(self, a: Num, b: Num) -> Num:
        if a.size * b.size > 4 * MAX_NUMBER:
            product = f"(f64.abs (f64.mul (f64.convert_i64_s {a.code}) (f64.convert_i64_s {b.code})))"
            self._function.fail_if(f"(f64.gt {product} (f64.const {4 * MAX_NUMBER}))")
        ends = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
        return self._made(op("mul", a.code, b.code), min(ends), max(ends))

    def _divided(self, how: str, a: Num, b: Num) -> str:
        if b.low <= 0 <= b.high:
            self._function.fail_if(op("eqz", b.code))
        sign = "u" if min(a.low, b.low) >= 0 else "s"
        return self._function.let(
            op(f"{how}_{sign}", a.code, b.code), 2 if b.low == b.high else _DIVISION_COST
        )

    def _rounds_up(self, rest: str, divisor: Num) -> str:
        """Whether WebAssembly's quotient is one more than Python's."""
        return f"(i32.and {op('ne', rest, 0)} {op('lt_s', op('xor', rest, divisor.code), 0)})"

    def _quotient(self, a: Num, b: Num) -> Num:
        cut = self._divided("div", a, b)
        if min(a.low, b.low) >= 0:
            return Num(cut, 0, a.high // max(1, b.low))
        rest = op("sub", a.code, op("mul", cut, b.code))
        return self._made(op("sub", cut, truth(self._rounds_up(rest, b)).code), -a.size, a.size, cost=4)

    def remainder(self, a: Num, b: Num) -> Num:
        rest = self._divided("rem", a, b)
        if min(a.low, b.low) < 0:
            rest = self._function.let(either(self._rounds_up(rest, b), op("add", rest, b.code), rest), 4)
        return Num(rest, min(0, b.low + 1), max(0, b.high - 1))

    def _bitwise(self, how: str, a: Num, b: Num) -> Num:
        top = 1 << max(a.size, b.size).bit_length()
        return self._made(op(how, a.code, b.code), 0 if min(a.low, b.low) >= 0 else -top, top - 1)

    def _both(self, a: Num, b: Num) -> Num:
        masks = [one.high for one in (a, b) if one.low >= 0]
        return self._made(op("and", a.code, b.code), 0, min(masks)) if masks else self._bitwise("and", a, b)

    def _shifted_left(self, a: Num, b: Num) -> Num:
        b = self.within(b, 0, _LARGEST_SHIFT)
        return self.times(a, Num(self._function.let(op("shl", 1, b.code)), 1 << b.low, 1 << b.high))

    def _shifted_right(self, a: Num, b: Num) -> Num:
        b = self.within(b, 0, _LARGEST_SHIFT)
        return self._made(op("shr_s", a.code, b.code), min(0, a.low), max(0, a.high))

    def _power(self, base: Num, exponent: Num) -> Num:
        function = self._function
        left = function.local(self.within(exponent, 0, _LARGEST_POWER).code)
        result = function.local(const(1))
        with function.loop(op("eqz", get(left))):
            function.set(result, self.times(Num(get(result)), base).code)
            function.add(left, -1)
        return Num(get(result), 0 if base.low >= 0 else -MAX_NUMBER)

    def chosen(self, condition: str, a: Num, b: Num) -> Num:
        return self._made(either(condition, a.code, b.code), min(a.low, b.low), max(a.high, b.high))

    def least(self, a: Num, b: Num) -> Num:
        return self._made(either(compared("<", a, b), a.code, b.code), min(a.low, b.low), min(a.high, b.high))

    def most(self, a: Num, b: Num) -> Num:
        return self._made(either(compared(">", a, b), a.code, b.code), max(a.low, b.low), max(a.high, b.high))

    def _size(self, a: Num) -> Num:
        return Num(self.most(a, self.minus(number(0), a)).code, 0, a.size)

    def _gcd(self, a: Num, b: Num) -> Num:
        function = self._function
        larger = function.local(self._size(a).code)
        smaller = function.local(self._size(b).code)
        with function.loop(op("eqz", get(smaller))):
            rest = function.let(op("rem_u", get(larger), get(smaller)), 2 * _DIVISION_COST)
            function.set(larger, get(smaller))
            function.set(smaller, rest)
        return Num(get(larger), 0, max(a.size, b.size))

    def root(self, a: Num) -> Num:
        """A float's root may be one too large."""
        a = self.within(a, 0, MAX_NUMBER)
        guess = self._function.let(
            f"(i64.trunc_sat_f64_s (f64.sqrt (f64.convert_i64_s {a.code})))", _ROOT_COST
        )
        excess = truth(op("gt_s", op("mul", guess, guess), a.code))
        return self._made(op("sub", guess, excess.code), 0, isqrt(a.high))
