"""Rules that can be read, but probably not as they were meant. They keep their meaning, and get a warning.

>>> from solver.language.parser import parse
>>> print(*doubts(parse("n -> n-1 | n-3")))
"n-1 | n-3" is one move, worked out from both sides. For a choice of moves, put ; between them.
"""

from collections.abc import Iterator

from solver.core.text import Code, Text, _
from solver.language.syntax import Apply, Compare, Expression, Move, Rule, inside, spelled

XOR_NOTE = _("Here ^ is XOR, not a power: a square is k**2, and a power of 2 is 2**k.")


def doubts(rule: Rule) -> tuple[Text, ...]:
    found = (doubt for move in rule.moves for doubt in _about(move, rule.names))
    return tuple({doubt.template: doubt for doubt in found}.values())


def _about(move: Move, names: tuple[str, ...]) -> Iterator[Text]:
    numbers = [number for part in move.leaves for number in part]
    conditions = [] if move.condition is None else [move.condition]
    for whole in [*numbers, *conditions, *(loop.values for loop in move.loops)]:
        for expression in inside(whole):
            match expression:
                case Apply("^", operands) if not any(map(_is_a_mask, operands)):
                    yield XOR_NOTE
                case Compare(_signs, [_first, Apply("&" | "|" as sign, _sides), _third, *_more]):
                    yield _(
                        "In {condition}, {sign} joins the two numbers beside it, bit by bit. "
                        "To join conditions, write {word}.",
                        condition=Code(spelled(expression)),
                        sign=Code(sign),
                        word=Code("and" if sign == "&" else "or"),
                    )
    for number in filter(lambda number: _lists_moves(number, names), numbers):
        yield _(
            "{move} is one move, worked out from both sides. For a choice of moves, put ; between them.",
            move=Code(spelled(number)),
        )
    is_plain = not move.loops and all(_is_a_step(number, names) or number in names for number in numbers)
    if is_plain and len(set(move.leaves)) > 1:
        yield _(
            "Square brackets split a part, so that move leaves all of those at once. "
            "For a choice of moves, put ; between them."
        )


def _is_a_mask(expression: Expression) -> bool:
    return isinstance(expression, Apply) and expression.operator in ("<<", ">>", "&", "|", "**")


def _is_a_step(expression: Expression, names: tuple[str, ...]) -> bool:
    """Such as n-1 or n/2, which is a whole move by itself."""
    match expression:
        case Apply("-" | "/", (str() as name, int())):
            return name in names
    return False


def _lists_moves(number: Expression, names: tuple[str, ...]) -> bool:
    match number:
        case Apply("|" | "&", sides):
            return all(_is_a_step(side, names) or _lists_moves(side, names) for side in sides)
        case Apply("-", (Apply("-", (str() as name, Apply("/", (int(), divisor)))), int())):
            return name == divisor  # n-1 / n-3
    return False
