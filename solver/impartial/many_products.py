"""Many 64-bit nim-products at once.

The numbers are cut into eight planes: one long integer for the lowest byte of each, one for the next, and so on. The
halving of `nimbers.py` then works on all of them together, down to bytes, which `bytes.translate` looks up.

>>> products([8, 1 << 63], [8, 2]) == [13, nim_product(1 << 63, 2)]
True
"""

from collections.abc import Sequence
from functools import cache
from operator import xor
from struct import pack, unpack

from solver.impartial.nimbers import nim_product

Planes = list[int]
"""The lowest first."""


def products(firsts: Sequence[int], seconds: Sequence[int]) -> list[int]:
    count = len(firsts)

    def planes_of(numbers: Sequence[int]) -> Planes:
        packed = pack(f"<{count}Q", *numbers)
        return [int.from_bytes(packed[at::8]) for at in range(8)]

    result = bytearray(8 * count)
    for at, plane in enumerate(_product(planes_of(firsts), planes_of(seconds), count)):
        result[at::8] = plane.to_bytes(count)
    return list(unpack(f"<{count}Q", result))


@cache
def _times(factor: int) -> bytes:
    return bytes(nim_product(byte, factor) for byte in range(256))


@cache
def _full_if_set(bit: int) -> bytes:
    return bytes(255 * (byte >> bit & 1) for byte in range(256))


def _sum(a: Planes, b: Planes) -> Planes:
    return list(map(xor, a, b))


def _product(a: Planes, b: Planes, count: int) -> Planes:
    if len(a) == 1:
        first, second, total = a[0].to_bytes(count), b[0].to_bytes(count), 0
        for bit in range(8):
            chosen = int.from_bytes(first.translate(_full_if_set(bit)))
            total ^= chosen & int.from_bytes(second.translate(_times(1 << bit)))
        return [total]
    half = len(a) // 2
    low = _product(a[:half], b[:half], count)
    high = _product(a[half:], b[half:], count)
    middle = _product(_sum(a[:half], a[half:]), _sum(b[:half], b[half:]), count)
    return _sum(low, _times_the_top_bit(high, count)) + _sum(middle, low)


def _times_the_top_bit(a: Planes, count: int) -> Planes:
    if len(a) == 1:
        return [int.from_bytes(a[0].to_bytes(count).translate(_times(128)))]
    half = len(a) // 2
    low = _times_the_top_bit(_times_the_top_bit(a[half:], count), count)
    return low + _times_the_top_bit(_sum(a[:half], a[half:]), count)
