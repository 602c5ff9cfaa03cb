"""Rules that can be read, but probably not as they were meant. They keep their meaning, and get a warning.

>>> from solver.language.parser import parse
>>> print(*doubts(parse("n -> n-1 | n-3")))
"n-1 | n-3" is one move, worked out from both sides. For a choice of moves, put ; between them.
"""

from collections.abc import Iterator

from solver.core.text import Code, Text, _
from solver.language import syntax
from solver.language.spelling import spelled
from solver.language.syntax import (
    Apply,
    Compare,
    Comprehension,
    Description,
    Effect,
    Literal,
    Move,
    Name,
    Node,
)
from solver.language.value_kinds import CONDITION

XOR_NOTE = _("Here ^ is XOR, not a power: a square is k**2, and a power of 2 is 2**k.")


def doubts(description: Description) -> tuple[Text, ...]:
    rule = description.rule
    names = {name.name for name in rule.names}
    nodes = [node for move in rule.moves for node in syntax.of_move(move)]
    nodes += [description.start.value] if description.start else []
    nodes += (step.value for step in description.steps if isinstance(step, syntax.Let))
    found = [*about(*nodes), *(doubt for move in rule.moves for doubt in _about_a_move(move, names))]
    return tuple({doubt.template: doubt for doubt in found}.values())


def about(*nodes: Node) -> Iterator[Text]:
    for node in syntax.inside(*nodes):
        match node:
            case Apply("^", [left, right]) if _may_be_a_power(left, right):
                yield XOR_NOTE
            case Compare(_, [_, Apply("&" | "|" as sign, sides), *more]) if more or _is_a_condition(sides[1]):
                yield _(
                    "In {condition}, {sign} joins the two numbers beside it, bit by bit. "
                    "To join conditions, write {word}.",
                    condition=Code(spelled(node)),
                    sign=Code(sign),
                    word=Code("and" if sign == "&" else "or"),
                )
            case Apply("/", [Literal(int() as top), Literal(int() as bottom)]) if 0 < top < bottom:
                yield _(
                    "{fraction} is 0, since / rounds down. Write n/2 for a half, and isqrt(n) for a square root.",
                    fraction=Code(spelled(node)),
                )
            case Apply(syntax.RANGE, [Literal(int() as low), Literal(int() as high)]) if low > high:
                yield _("{range} is empty. Put the smaller end first.", range=Code(spelled(node)))
            case Apply(syntax.SET, [Apply("|", [_, Literal()])]):
                yield _("{values} is one number. Put commas between the values.", values=Code(spelled(node)))


def _about_a_move(move: Move, names: set[str]) -> Iterator[Text]:
    result = move.result
    if _lists_moves(result, names):
        yield _(
            "{move} is one move, worked out from both sides. For a choice of moves, put ; between them.",
            move=Code(spelled(result)),
        )
    if move.effect is Effect.SPLIT and _is_a_choice_in_brackets(move, names):
        yield _(
            "Square brackets split a part, so that move leaves all of those at once. "
            "For a choice of moves, drop the brackets, and put ; between the moves."
        )


def _is_a_choice_in_brackets(move: Move, names: set[str]) -> bool:
    match move.result:
        case Comprehension(Apply("-", [Name(name), Name(amount)]), [syntax.For([Name(looped)]), *_]):
            return name in names and amount == looped
        case Apply(syntax.LIST, parts) if not any(isinstance(clause, syntax.For) for clause in move.clauses):
            numbers = (number for part in parts for number in _numbers_of(part))
            is_plain = all(
                _is_a_step(one, names) or (isinstance(one, Name) and one.name in names) for one in numbers
            )
            return is_plain and len(set(map(spelled, parts))) > 1
    return False


def _numbers_of(part: Node) -> list[Node]:
    return part.operands if isinstance(part, Apply) and part.operator == syntax.TUPLE else [part]


def _may_be_a_power(base: Node, exponent: Node) -> bool:
    """Not where either side is a mask or an item of a list, as in m ^ (1<<i) and a[0] ^ a[1]."""
    bitwise = ("<<", ">>", "&", "|", "**", syntax.INDEX)
    return not any(isinstance(side, Apply) and side.operator in bitwise for side in (base, exponent))


def _is_a_condition(node: Node) -> bool:
    return node.kind == CONDITION and not isinstance(node, Literal)


def _is_a_step(node: Node, names: set[str]) -> bool:
    """Such as n-1 or n/2, which is a whole move by itself."""
    match node:
        case Apply("-" | "/", [Name(name), Literal()]):
            return name in names
    return False


def _lists_moves(node: Node, names: set[str]) -> bool:
    match node:
        case Apply("|" | "&", sides):
            return all(_is_a_step(side, names) or _lists_moves(side, names) for side in sides)
        case Apply("-", [Apply("-", [Name(name), Apply("/", [Literal(), Name(divisor)])]), Literal()]):
            return name == divisor  # n-1 / n-3
    return False
