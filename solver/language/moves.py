"""What can be told from how a move is written, for translating it to Python or to WebAssembly."""

from collections.abc import Sequence

from solver.language import syntax
from solver.language.syntax import Apply, Clause, Effect, For, If, Move, Node


def listed_parts(move: Move) -> list[Node] | None:
    """The parts that it leaves, if they are written out."""
    if move.effect is not Effect.SPLIT:
        return [move.result] if move.effect is Effect.PART else []
    is_listed = isinstance(move.result, Apply) and move.result.operator in (syntax.LIST, syntax.TUPLE)
    return move.result.operands if is_listed and isinstance(move.result, Apply) else None


def _may_fail(node: Node) -> bool:
    for inner in syntax.inside(node):
        match inner:
            case Apply("/" | "%" | "<<" | ">>" | "**", [_left, right]) if not isinstance(
                right, syntax.Literal
            ):
                return True
            case Apply("isqrt" | "popcount" | "index" | "int" | syntax.INDEX) | Apply("min" | "max", [_]):
                return True
    return False


def _conjuncts(condition: Node) -> list[Node]:
    if isinstance(condition, Apply) and condition.operator == "and":
        return [conjunct for operand in condition.operands for conjunct in _conjuncts(operand)]
    return [condition]


def guards_before(loop: For, later: Sequence[Clause]) -> list[Node]:
    """What a later `if` can rule out before a loop begins, so that its values need not make sense there."""
    if not _may_fail(loop.values):
        return []
    looped = {name.name for one in (loop, *later) if isinstance(one, For) for name in one.names}
    conjuncts = (one for clause in later if isinstance(clause, If) for one in _conjuncts(clause.condition))
    return [one for one in conjuncts if looped.isdisjoint(syntax.names_in(one)) and not _may_fail(one)]
