"""What each function takes and gives. `sequences.py` and `arithmetic.py` have what they do."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from solver.language.value_kinds import (
    CONDITION,
    NAME_BITS,
    NUMBER,
    NUMBERS,
    WORD,
    List,
    Number,
    Tuple,
    Unknown,
    ValueKind,
    Word,
    item_of,
    joined,
)

LENGTH_BITS = 32
"""No list can be longer than its budget of steps."""

Kinds = Sequence[ValueKind]


class Function(NamedTuple):
    example: str
    gives: Callable[[Kinds], ValueKind | None]
    """None if it does not take such arguments."""


def _number(*kinds: ValueKind | None) -> Number | None:
    """The largest of them, if all are numbers."""
    found = None if None in kinds else joined(CONDITION, *filter(None, kinds))
    return found if isinstance(found, Number) else None


def _on_numbers(counts: range, gives: Callable[[int], ValueKind]) -> Callable[[Kinds], ValueKind | None]:
    def kind(kinds: Kinds) -> ValueKind | None:
        number = _number(*kinds)
        return gives(number.bits) if number and len(kinds) in counts else None

    return kind


def _on_items(gives: Callable[[ValueKind], ValueKind | None]) -> Callable[[Kinds], ValueKind | None]:
    """For a function of one list or word."""

    def kind(kinds: Kinds) -> ValueKind | None:
        item = item_of(kinds[0]) if len(kinds) == 1 else None
        return item and gives(item)

    return kind


def _same(kind: ValueKind) -> ValueKind | None:
    """A changed copy of it, whose length may differ."""
    item = item_of(kind)
    return kind if isinstance(kind, Word | Unknown) else item and List(item)


def _extreme(kinds: Kinds) -> ValueKind | None:
    return item_of(kinds[0]) if len(kinds) == 1 else joined(*kinds) if kinds else None


def _of_numbers(extra_bits: int) -> Callable[[Kinds], ValueKind | None]:
    """For a function of one list of numbers, or of several numbers."""

    def kind(kinds: Kinds) -> ValueKind | None:
        number = _number(_extreme(kinds))
        return number and Number(number.bits + extra_bits)

    return kind


def _zip(kinds: Kinds) -> ValueKind | None:
    items = [item for kind in kinds if (item := item_of(kind))]
    return List(Tuple(tuple(items))) if len(items) == len(kinds) > 1 else None


def _join(kinds: Kinds) -> ValueKind | None:
    """Python's "".join(p) arrives with its separator first."""
    is_sound = len(kinds) == 1 or (len(kinds) == 2 and kinds[0] == WORD)
    return WORD if is_sound and isinstance(item_of(kinds[-1]), Word | Number | Unknown) else None


def _put(kinds: Kinds) -> ValueKind | None:
    if len(kinds) < 3 or len(kinds) % 2 == 0 or not _number(*kinds[1::2]) or not (item := item_of(kinds[0])):
        return None
    new_item = joined(item, *kinds[2::2])
    return new_item and (WORD if kinds[0] == WORD else List(new_item))


def _cut(kinds: Kinds) -> ValueKind | None:
    return _same(kinds[0]) if len(kinds) > 1 and _number(*kinds[1:]) else None


def _finding(kinds: Kinds) -> ValueKind | None:
    item = item_of(kinds[0]) if len(kinds) == 2 else None
    return Number(LENGTH_BITS) if item and joined(item, kinds[1]) else None


def _reach(kinds: Kinds) -> ValueKind | None:
    wanted: Kinds = (List(NUMBERS), NUMBER, NUMBERS)
    return (
        joined(NUMBERS, item_of(kinds[0]) or NUMBER)
        if len(kinds) == 3 and all(joined(*pair) for pair in zip(kinds, wanted, strict=True))
        else None
    )


def _from_a_word(kind: ValueKind) -> Callable[[Kinds], ValueKind | None]:
    return lambda kinds: kind if len(kinds) == 1 and joined(kinds[0], WORD) else None


_ONE = range(1, 2)

FUNCTIONS = {
    "min": Function("min(a, b)", _extreme),
    "max": Function("max(a, b)", _extreme),
    "gcd": Function("gcd(a, b)", _of_numbers(0)),
    "abs": Function("abs(n)", _on_numbers(_ONE, Number)),
    "isqrt": Function("isqrt(n)", _on_numbers(_ONE, Number)),
    "popcount": Function("popcount(n)", _on_numbers(_ONE, Number)),
    "prime": Function("prime(n)", _on_numbers(_ONE, lambda _bits: CONDITION)),
    "divisors": Function("divisors(n)", _on_numbers(_ONE, lambda _bits: NUMBERS)),
    "range": Function("range(n)", _on_numbers(range(1, 4), lambda _bits: NUMBERS)),
    "len": Function(
        "len(p)",
        lambda kinds: Number(LENGTH_BITS) if len(kinds) == 1 and not isinstance(kinds[0], Number) else None,
    ),
    "sum": Function("sum(p)", lambda kinds: _of_numbers(LENGTH_BITS)(kinds) if len(kinds) == 1 else None),
    "xor": Function("xor(p)", _of_numbers(1)),
    "mex": Function("mex(p)", _on_items(lambda item: _number(item) and Number(LENGTH_BITS))),
    "any": Function("any(x > 0 for x in p)", _on_items(lambda _item: CONDITION)),
    "all": Function("all(x > 0 for x in p)", _on_items(lambda _item: CONDITION)),
    "sorted": Function("sorted(p)", _on_items(List)),
    "set": Function("set(p)", _on_items(List)),
    "list": Function("list(p)", _on_items(List)),
    "reversed": Function("reversed(p)", lambda kinds: _same(kinds[0]) if len(kinds) == 1 else None),
    "enumerate": Function("enumerate(p)", _on_items(lambda item: List(Tuple((Number(LENGTH_BITS), item))))),
    "zip": Function("zip(p, q)", _zip),
    "join": Function("join(p)", _join),
    "put": Function("put(p, i, x)", _put),
    "cut": Function("cut(p, i)", _cut),
    "count": Function("count(p, x)", _finding),
    "index": Function("index(p, x)", _finding),
    "subsets": Function("subsets(p)", _on_items(lambda item: List(List(item)))),
    "reach": Function("reach(g, v, allowed)", _reach),
    "str": Function("str(n)", _on_numbers(_ONE, lambda _bits: WORD)),
    "int": Function(
        'int("12")', lambda kinds: _on_numbers(_ONE, Number)(kinds) or _from_a_word(Number(NAME_BITS))(kinds)
    ),
    "ord": Function('ord("a")', _from_a_word(Number(21))),
    "chr": Function("chr(97)", _on_numbers(_ONE, lambda _bits: WORD)),
}
