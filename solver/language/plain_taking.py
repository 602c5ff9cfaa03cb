"""Telling when a rule only takes amounts from a heap, as Nim and subtraction games do. Their theorems then apply.

>>> from solver.language.parser import parse
>>> [amounts is not None for amounts in map(amounts_of, map(parse, ["n -> n-k for k in 1..n", "n -> n/2 if n"]))]
[True, False]
"""

from solver.core.notation import MAX_NUMBER
from solver.language import syntax
from solver.language.spelling import spelled
from solver.language.syntax import Apply, Description, Effect, For, If, Literal, Move, Name, Node
from solver.language.value_kinds import NUMBER, Number

Stretch = tuple[Node, Node]
"""The least and the most that may be taken."""


def amounts_of(description: Description) -> list[Stretch | Node] | None:
    """Each move's amounts, as a stretch or as a list, none of which depends on the heap."""
    rule = description.rule
    if len(rule.names) != 1 or not isinstance(rule.names[0].kind, Number):
        return None
    if len({move.label is None for move in rule.moves}) > 1:
        return None
    found = [_amounts(move, rule.names[0].name) for move in rule.moves]
    return [amounts for amounts in found if amounts] if all(found) else None


def _amounts(move: Move, heap: str) -> Stretch | Node | None:
    loops = [clause for clause in move.clauses if isinstance(clause, For)]
    if (
        move.effect is not Effect.PART
        or move.gain
        or len(loops) > 1
        or any(len(loop.names) > 1 for loop in loops)
    ):
        return None
    found: Stretch | Node
    looped = loops[0].names[0].name if loops else None
    match move.result:
        case Name(name) if name == looped and spelled(loops[0].values) in (f"0..{heap}-1", f"range({heap})"):
            taken, found = f"{heap}-{name}", (_number(1), _number(MAX_NUMBER))
        case Apply("-", [Name(name), Name(amount)]) if name == heap and amount == looped:
            taken, found = amount, _without_the_heap(loops[0].values, heap)
        case Apply("-", [Name(name), amount]) if name == heap and not loops:
            taken, found = spelled(amount), (amount, amount)
        case _:
            return None
    if move.label and spelled(move.label) != taken:
        return None
    needless = {
        f"{heap} >= {taken}",
        f"{taken} <= {heap}",
        f"{heap}-{taken} >= 0",
        f"{heap} > 0",
        f"{heap} >= 1",
        heap,
    }
    if any(spelled(clause.condition) not in needless for clause in move.clauses if isinstance(clause, If)):
        return None
    nodes = found if isinstance(found, tuple) else [found]
    return None if {heap, "turn"} & syntax.names_in(*nodes) else found


def _number(value: int) -> Node:
    return Literal(value, kind=NUMBER)


def _without_the_heap(values: Node, heap: str) -> Stretch | Node:
    """Nobody can take more than there is, so a range need not say so."""
    match values:
        case Apply(syntax.RANGE, [low, high]):
            pass
        case Apply("range", [low, Apply("+", [high, Literal(1)])]):
            pass
        case _:
            return values
    match high:
        case Name(name) if name == heap:
            return low, _number(MAX_NUMBER)
        case Apply("min", [Name(name), other]) if name == heap:
            return low, other
        case Apply("min", [other, Name(name)]) if name == heap:
            return low, other
    return low, high
