"""Lists and words that are put together from pieces of the part, as in p[:i] + p[i+1:].

Such a one is at most a few times as long as the part, so a move can pay for it beforehand with its other steps, and
build it at Python's own speed. It pays only for the time: whatever keeps it pays for its memory.
"""

from collections.abc import Callable, Collection

from solver.language import syntax
from solver.language.syntax import Apply, Name, Node

_LONG = 4096
_ITEMS_COPIED_IN_A_STEP = 8


def steps_to_copy(length: int) -> int:
    """A long one pays for its memory too, since a few copies of it could fill that."""
    return length // _ITEMS_COPIED_IN_A_STEP if length < _LONG else length


def copies_in(node: Node, own: Collection[str]) -> int:
    """How many times over it may hold those names' items; or 0, if it is not made of them alone."""
    match node:
        case Name(name):
            return int(name in own)
        case Apply(syntax.SLICE, [whole, _first, _last]) if isinstance(whole, Name):
            return copies_in(whole, own)
        case Apply("+", [left, right]) if all(copies := [copies_in(left, own), copies_in(right, own)]):
            return sum(copies)
    return 0


def translated(node: Node, value: Callable[[Node], str]) -> str:
    match node:
        case Apply(syntax.SLICE, [whole, first, last]):
            return f"{value(whole)}[{value(first)}:{value(last)}]"
        case Apply("+", [left, right]):
            return f"({translated(left, value)} + {translated(right, value)})"
    return value(node)
