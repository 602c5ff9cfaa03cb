"""What a running description calls on lists and words. Lists are tuples here.

Whatever is built pays a step for each eight bytes that it takes, before it is built if it could be large. So the budget
of steps bounds memory as well as time.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import chain, combinations
from operator import xor as exclusive_or
from typing import Any, TypeVar

from solver.core.budget import Meter
from solver.core.notation import MAX_NUMBER
from solver.core.text import _
from solver.impartial import nimbers
from solver.language.arithmetic import LOOP_STEPS, Undefined, too_large

S = TypeVar("S", str, tuple[Any, ...])

LIST_STEPS, NUMBER_STEPS = 7, 4
"""For the memory of an empty list, and of a new number."""
_ITEMS_SCANNED_IN_A_STEP = 4
_VERY_LONG = 100_000


def built(meter: Meter, value: S) -> S:
    meter.spend(LIST_STEPS + (len(value) >> 1 if isinstance(value, str) else len(value)))
    return value


def scanned(meter: Meter, value: Any, depth: int) -> Any:
    """Pays for looking through it, as comparing and remembering do. A list may hold one long list many times over."""
    if depth == 1:
        meter.spend(1 + len(value) // _ITEMS_SCANNED_IN_A_STEP)
        return value
    meter.spend(1 + 2 * len(value))
    for item in value:
        if not isinstance(item, int):
            scanned(meter, item, depth - 1)
    return value


def each(meter: Meter, weight: int, values: Sequence[Any]) -> Sequence[Any]:
    """A loop is paid for before it begins."""
    meter.spend(LOOP_STEPS + weight * len(values))
    return values


def stepped(meter: Meter, weight: int, *ends: int) -> Sequence[int]:
    """Python's `range`."""
    if ends[2:] == (0,):
        raise Undefined(_("has a range whose step is 0"))
    if max(map(abs, ends)) > MAX_NUMBER + 1:
        raise too_large()
    return each(meter, weight, range(*ends))


def added(meter: Meter, left: S, right: S) -> S:
    _pay_to_grow(meter, len(left) + len(right))
    return left + right


def _pay_to_grow(meter: Meter, length: int) -> None:
    """A very long list pays double, which leaves room for a slice of it: that is paid for only once it is made."""
    meter.spend(LIST_STEPS + length + max(0, length - _VERY_LONG))


def repeated(meter: Meter, value: S, times: int) -> S:
    _pay_to_grow(meter, len(value) * max(0, times))
    return value * max(0, times) if value else value


def exactly(count: int, values: Sequence[Any]) -> Sequence[Any]:
    if len(values) != count:
        raise Undefined(_("gives {found} values to {n} names", found=len(values), n=count))
    return values


def extreme(choose: Any, values: Iterable[Any]) -> Any:
    found = choose(values, default=None)
    if found is None:
        raise Undefined(_("takes min or max of an empty list"))
    return found


def xor(values: Iterable[int]) -> int:
    return reduce(exclusive_or, values, 0)


def mex(values: Iterable[int]) -> int:
    return nimbers.mex(set(values))


def in_order(meter: Meter, values: Iterable[Any]) -> tuple[Any, ...]:
    listed = list(values)
    meter.spend(LIST_STEPS + len(listed) * (1 + len(listed).bit_length() // 3))
    return tuple(sorted(listed))


def distinct(meter: Meter, values: Sequence[Any]) -> tuple[Any, ...]:
    """A set is its members in order."""
    meter.spend(NUMBER_STEPS * len(values))
    return in_order(meter, set(values))


def zipped(meter: Meter, *columns: Sequence[Any]) -> tuple[Any, ...]:
    meter.spend((LIST_STEPS + NUMBER_STEPS + len(columns)) * (1 + min(map(len, columns))))
    return tuple(zip(*columns, strict=False))


def join(meter: Meter, separator: str, values: Sequence[Any]) -> str:
    meter.spend(len(values) * (2 * LIST_STEPS + len(separator)))
    words = [value if isinstance(value, str) else str(+value) for value in values]
    meter.spend(LIST_STEPS + sum(map(len, words)))
    return separator.join(words)


def put(meter: Meter, values: S, *changes: Any) -> S:
    items = list(values)
    for place, item in zip(changes[::2], changes[1::2], strict=True):
        items[place] = item
    return built(meter, "".join(items) if isinstance(values, str) else tuple(items))


def cut(meter: Meter, values: S, *places: int) -> S:
    """Without the items at those places."""
    for place in sorted({range(len(values))[place] for place in places}, reverse=True):
        values = built(meter, values[:place] + values[place + 1 :])
    return values


def index(values: Any, wanted: Any) -> int:
    if wanted not in values:
        raise Undefined(_("asks index for something that is not there"))
    return int(values.index(wanted))


def subsets(meter: Meter, values: Sequence[Any]) -> tuple[Any, ...]:
    """Those that are not empty, the smallest first."""
    meter.spend((1 << min(len(values), 60)) * (LIST_STEPS + 1 + len(values) // 2))
    return tuple(chain.from_iterable(combinations(values, size) for size in range(1, len(values) + 1)))


def reach(
    meter: Meter, graph: Sequence[Sequence[int]], start: int, allowed: Sequence[int]
) -> tuple[int, ...]:
    """The start is among them, unless it is not allowed; then nothing is."""
    meter.spend(len(allowed))
    unseen = set(allowed)
    found = [start] if start in unseen else []
    unseen.discard(start)
    for vertex in found:
        for neighbour in each(meter, 1, graph[vertex]):
            if neighbour in unseen:
                unseen.remove(neighbour)
                found.append(neighbour)
    return in_order(meter, found)


def as_number(value: str | int) -> int:
    if isinstance(value, int):
        return value
    digits = value.removeprefix("-")
    if not (digits.isascii() and digits.isdigit()):
        raise Undefined(_("takes int of a word that is no number"))
    if len(digits.lstrip("0")) > 19 or len(digits) > 999 or abs(int(value)) > MAX_NUMBER:
        raise too_large()
    return int(value)


def code_of(letter: str) -> int:
    if len(letter) != 1:
        raise Undefined(_("takes ord of a word that is not one letter"))
    return ord(letter)


def letter_of(code: int) -> str:
    if not 32 < code < 127:
        raise Undefined(_("takes chr of a number outside 33..126"))
    return chr(code)
