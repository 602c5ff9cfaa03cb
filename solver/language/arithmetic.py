"""What a running rule calls. Whatever can be large is checked here, and whatever can be slow is paid for."""

import math
from collections.abc import Sequence
from functools import cache

from solver.core.budget import Meter
from solver.core.notation import MAX_NUMBER
from solver.core.text import Text, _

MAX_SHIFT, MAX_POWER_BITS = 64, 256
LOOP_STEPS = 5
"""What it costs to begin a loop."""
SIEVED = 1 << 20
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23)
"""Miller–Rabin with these is exact below 3.8·10^18."""


class Undefined(ArithmeticError):
    """Its text completes "At n = 5 the rule ..."."""

    def __init__(self, text: Text) -> None:
        self.text = text


def too_large() -> Undefined:
    return Undefined(_("reaches a number past 10^18"))


def span(meter: Meter, weight: int, low: int, high: int) -> Sequence[int]:
    """A loop is paid for before it begins, so one that is far too long costs nothing."""
    if high < low:
        meter.spend(LOOP_STEPS)
        return ()
    meter.spend(LOOP_STEPS + weight * (high - low + 1))
    if low < -MAX_NUMBER or high > MAX_NUMBER:
        raise too_large()
    return range(low, high + 1)


def members(meter: Meter, weight: int, *values: int) -> Sequence[int]:
    meter.spend(LOOP_STEPS + weight * len(values))
    if max(map(abs, values)) > MAX_NUMBER:
        raise too_large()
    return values


def divisors(meter: Meter, weight: int, number: int) -> Sequence[int]:
    """A number below 1 has none."""
    if number > MAX_NUMBER:
        raise too_large()
    found, rest, least = [1] if number > 0 else [], number, 2
    while rest > 1:
        factor = least = _least_factor(meter, rest, least)
        multiples = found
        while rest % factor == 0:
            rest //= factor
            multiples = [divisor * factor for divisor in multiples]
            found = found + multiples
            meter.spend(LOOP_STEPS + len(multiples))
    meter.spend(LOOP_STEPS + weight * len(found))
    return found


def _least_factor(meter: Meter, number: int, least: int) -> int:
    if not prime(meter, number):
        for start in range(least, math.isqrt(number) + 1, 1024):
            for factor in range(start, start + 1024):
                if number % factor == 0:
                    meter.spend(factor - start)
                    return factor
            meter.spend(1024)
    return number


@cache
def sieve() -> bytes:
    is_prime = bytearray([0, 0]) + bytes([1]) * (SIEVED - 2)
    for factor in range(2, math.isqrt(SIEVED)):
        if is_prime[factor]:
            is_prime[factor * factor :: factor] = bytes(len(range(factor * factor, SIEVED, factor)))
    return bytes(is_prime)


def prime(meter: Meter, number: int) -> bool:
    if number < SIEVED:
        return number > 1 and sieve()[number] == 1
    if number > MAX_NUMBER:
        raise too_large()
    twos = (number - 1 & 1 - number).bit_length() - 1
    for witness in _WITNESSES:
        meter.spend(3 * number.bit_length())
        power = pow(witness, number - 1 >> twos, number)
        if power != 1:
            for _squaring in range(twos):
                if power == number - 1:
                    break
                power = power * power % number
            else:
                return False
    return True


def shift(count: int) -> int:
    if not 0 <= count <= MAX_SHIFT:
        raise Undefined(_("shifts by a number outside 0..{limit}", limit=MAX_SHIFT))
    return count


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise Undefined(_("raises a number to a negative power"))
    if abs(base) <= 1:
        exponent = exponent and 2 - exponent % 2
    if (base.bit_length() - 1) * exponent > 2 * MAX_POWER_BITS:
        raise too_large()
    result: int = base**exponent
    if result.bit_length() > MAX_POWER_BITS:
        raise too_large()
    return result


def natural(number: int) -> int:
    if number < 0:
        raise Undefined(_("takes isqrt or popcount of a negative number"))
    return number
