"""The kinds of value that a description can speak of. They are known before anything runs."""

from dataclasses import dataclass

from solver.core.notation import MAX_NUMBER
from solver.core.text import Text, _

NAME_BITS = MAX_NUMBER.bit_length()
"""What a number has at most, if it is read, looped over or part of a part."""


@dataclass(frozen=True)
class Number:
    bits: int = NAME_BITS
    """The most that it can have, so that no product can grow unnoticed."""


@dataclass(frozen=True)
class Word:
    pass


@dataclass(frozen=True)
class Unknown:
    """An item of a list that is empty."""


@dataclass(frozen=True)
class List:
    item: "ValueKind"


@dataclass(frozen=True)
class Tuple:
    """A fixed number of values, which may be of different kinds. It runs as a list does."""

    items: tuple["ValueKind", ...]


ValueKind = Number | Word | Unknown | List | Tuple
NUMBER, CONDITION, WORD, UNKNOWN = Number(), Number(1), Word(), Unknown()
NUMBERS = List(NUMBER)


def joined(*kinds: ValueKind) -> ValueKind | None:
    """The kind that holds them all, if they can be mixed.

    >>> joined(List(UNKNOWN), Tuple((Number(3), Number(5)))), joined(NUMBER, WORD)
    (List(item=Number(bits=5)), None)
    """
    found: ValueKind | None = UNKNOWN
    for kind in kinds:
        found = found and _join(found, kind)
    return found


def _join(one: ValueKind, other: ValueKind) -> ValueKind | None:
    match one, other:
        case Unknown(), _:
            return other
        case _, Unknown():
            return one
        case Number(bits), Number(more):
            return Number(max(bits, more))
        case Word(), Word():
            return WORD
        case Tuple(items), Tuple(others) if len(items) == len(others):
            pairs = [kind for pair in zip(items, others, strict=True) if (kind := _join(*pair))]
            return Tuple(tuple(pairs)) if len(pairs) == len(items) else None
        case List() | Tuple(), List() | Tuple():
            first, second = item_of(one), item_of(other)
            item = first and second and _join(first, second)
            return item and List(item)
    return None


def item_of(kind: ValueKind) -> ValueKind | None:
    """What a loop over it gives. None for a number, and for a tuple of mixed kinds."""
    match kind:
        case List(item):
            return item
        case Tuple(items):
            return joined(*items)
    return None if isinstance(kind, Number) else kind


def depth(kind: ValueKind) -> int:
    """How many lists or words deep it goes."""
    match kind:
        case List(item):
            return 1 + depth(item)
        case Tuple(items):
            return 1 + max(map(depth, items))
    return int(isinstance(kind, Word))


def stored(kind: ValueKind) -> ValueKind:
    """The same in a part, where every number is checked against the limit."""
    match kind:
        case List(item):
            return List(stored(item))
        case Tuple(items):
            return Tuple(tuple(map(stored, items)))
    return NUMBER if isinstance(kind, Number) else kind


def in_words(kind: ValueKind) -> Text:
    match kind:
        case List(Number() | Unknown()):
            return _("a list of numbers")
        case List(Word()):
            return _("a list of words")
        case List():
            return _("a list of lists")
        case Tuple(items):
            return _("{n} values in round brackets", n=len(items))
    return _("a word") if isinstance(kind, Word) else _("a number")
