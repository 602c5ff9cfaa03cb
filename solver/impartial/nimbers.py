"""Nimber arithmetic: mex, nim-sum, nim-product and inverse.

The numbers below each Fermat power F = 2, 4, 16, 256, 65536, ... form a field under ⊕ and ⊗.
With F ⊗ F = F ⊕ F/2, a product splits into halves the way Karatsuba's does:

    (a1·F ⊕ a0) ⊗ (b1·F ⊕ b0) = ((a1 ⊕ a0) ⊗ (b1 ⊕ b0) ⊕ a0 ⊗ b0)·F ⊕ a0 ⊗ b0 ⊕ a1 ⊗ b1 ⊗ F/2

The recursion ends in logarithm tables, which are built on first use.
"""

from collections.abc import Callable, Iterable
from functools import cache, reduce
from operator import index, xor

from solver.core.text import InputError, _

Product = Callable[[int, int], int]

# The least nimbers whose powers run through the whole field of 8 and of 16 bits.
_GENERATOR_8, _GENERATOR_16 = 18, 258


def mex(values: Iterable[int]) -> int:
    """The least non-negative integer that is missing.

    >>> mex([0, 1, 3])
    2
    """
    present = values if isinstance(values, set) else set(values)
    least = 0
    while least in present:
        least += 1
    return least


def nim_sum(values: Iterable[int]) -> int:
    """Binary addition without carries, of non-negative integers."""
    numbers = list(values)
    if min(numbers, default=0) < 0:
        raise _negative()
    return reduce(xor, numbers, 0)


def nim_product(a: int, b: int) -> int:
    """The nim-product of any two non-negative integers.

    >>> nim_product(8, 8)
    13
    """
    both = a | b
    if both < 0:
        raise _negative()
    if both < 1 << 16:
        return product_16()(a, b)
    if both < 1 << 64:
        return product_64()(a, b)
    width = 1 << (index(both).bit_length() - 1).bit_length()
    return _by_halves(a, b, width // 2, nim_product)


def nim_inverse(a: int) -> int:
    """The nimber whose product with `a` is 1.

    >>> nim_inverse(4)
    15
    """
    if a <= 1:
        if a < 1:
            raise ZeroDivisionError("only positive nimbers have an inverse")
        return 1
    half = 1 << (a.bit_length() - 1).bit_length() - 1
    conjugate = a ^ (a >> half)
    # A nimber times its conjugate lies in the field of half the width.
    return nim_product(conjugate, nim_inverse(nim_product(a, conjugate)))


def _negative() -> InputError:
    return InputError(_("Nimbers cannot be negative."))


def _by_halves(a: int, b: int, half: int, product: Product) -> int:
    mask = (1 << half) - 1
    a1, a0, b1, b0 = a >> half, a & mask, b >> half, b & mask
    low = product(a0, b0)
    return (product(a0 ^ a1, b0 ^ b1) ^ low) << half ^ low ^ product(product(a1, b1), 1 << half - 1)


def _without_tables(a: int, b: int) -> int:
    if a < 2 or b < 2:
        return a * b
    return _by_halves(a, b, 1 << ((a | b).bit_length() - 1).bit_length() - 1, _without_tables)


def _powers(generator: int, bits: int, product: Product) -> list[int]:
    """generator^0, generator^1, ...: multiplying by it is linear, so two small tables do it."""
    low, high = [0], [0]
    for bit in range(bits):
        table, image = low if bit < 8 else high, product(generator, 1 << bit)
        table += [entry ^ image for entry in table]
    powers, power = [], 1
    for _exponent in range((1 << bits) - 1):
        powers.append(power)
        power = low[power & 255] ^ high[power >> 8]
    return powers


def _logarithms(powers: list[int], of_zero: int) -> list[int]:
    logarithms = [of_zero] * (len(powers) + 1)
    for exponent, power in enumerate(powers):
        logarithms[power] = exponent
    return logarithms


@cache
def product_16() -> Product:
    """The product of nimbers below 2^16, unchecked. Its tables have 8 bits, so it starts at once."""
    powers = _powers(_GENERATOR_8, 8, _without_tables)
    # The logarithm of 0 points past the real powers into a run of zeros, which saves a branch.
    log = _logarithms(powers, 3 * 255)
    exp = powers * 3 + [0] * (4 * 255)
    log_128 = log[128]

    def product(a: int, b: int) -> int:
        a1, a0, b1, b0 = a >> 8, a & 255, b >> 8, b & 255
        low = exp[log[a0] + log[b0]]
        return (exp[log[a0 ^ a1] + log[b0 ^ b1]] ^ low) << 8 ^ low ^ exp[log[a1] + log[b1] + log_128]

    return product


@cache
def product_64() -> Product:
    """The product of nimbers below 2^64, unchecked: two levels of halving, unrolled.

    The tables are arrays, a tenth the size of lists, so that they stay in the processor's cache.
    """
    from array import array
    from struct import Struct

    powers = _powers(_GENERATOR_16, 16, product_16())
    order = len(powers)
    log = array("i", _logarithms(powers, 2 * order))

    def scaled(factor: int) -> "array[int]":
        """The table from a sum of two logarithms to their product ⊗ factor."""
        turn = log[factor]
        return array("H", powers[turn:] + powers[:turn]) * 2 + array("H", [0]) * (2 * order + 1)

    half = 1 << 15
    exp, exp_h, exp_hh = scaled(1), scaled(half), scaled(product_16()(half, half))
    pack, unpack = Struct("<2Q").pack, Struct("<8H").unpack

    def product(a: int, b: int) -> int:
        a0, a1, a2, a3, b0, b1, b2, b3 = unpack(pack(a, b))
        # The low halves' product is (low1, low0).
        p = exp[log[a0] + log[b0]]
        low0 = p ^ exp_h[log[a1] + log[b1]]
        low1 = p ^ exp[log[a0 ^ a1] + log[b0 ^ b1]]
        # The high halves' product ⊗ 2^31 is added to it.
        top = log[a3] + log[b3]
        cross = log[a2 ^ a3] + log[b2 ^ b3]
        r0 = low0 ^ exp_hh[cross] ^ exp_hh[log[a2] + log[b2]]
        r1 = low1 ^ exp_h[cross] ^ exp_hh[top]
        # The product of the halves' sums gives the upper 32 bits.
        a0 ^= a2
        a1 ^= a3
        b0 ^= b2
        b1 ^= b3
        p = exp[log[a0] + log[b0]]
        r2 = low0 ^ p ^ exp_h[log[a1] + log[b1]]
        r3 = low1 ^ p ^ exp[log[a0 ^ a1] + log[b0 ^ b1]]
        return from_bytes(join(r0, r1, r2, r3), "little")

    join, from_bytes = Struct("<4H").pack, int.from_bytes
    return product
