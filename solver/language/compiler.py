"""Turns a checked rule into two Python functions, so that a table takes little longer than a plain loop.

Python's syntax tree is built here from ours, node by node. No text of the user's enters it: even their
names become `v0`, `v1` and so on, and the functions can reach nothing but `_LIBRARY`.
"""

import ast
import math
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from solver.core.notation import MAX_NUMBER
from solver.core.text import AboutARule, Code, InputError, _
from solver.impartial.search import PartMoves
from solver.language import arithmetic
from solver.language.doubts import doubts
from solver.language.syntax import Apply, Compare, Expression, Move, Rule, inside
from solver.solving.walk import STEPS_TO_REMEMBER, Unplayable

_SKELETON = """
def options(part, meter):
    try:
        pass
    except ArithmeticError as error:
        raise fault(part, error) from None

def values(part, meter, known):
    found = set()
    try:
        pass
    except ArithmeticError as error:
        raise fault(part, error) from None
    return found
"""
_LIBRARY: dict[str, object] = {
    "__builtins__": {"ArithmeticError": ArithmeticError, "set": set, "min": min, "max": max, "abs": abs},
    "gcd": math.gcd,
    "isqrt": math.isqrt,
    "popcount": int.bit_count,
    **{
        name: getattr(arithmetic, name)
        for name in ("span", "members", "divisors", "prime", "shift", "natural", "power")
    },
}
_OPERATORS: dict[str, Any] = {
    "+": ast.Add,
    "-": ast.Sub,
    "*": ast.Mult,
    "/": ast.FloorDiv,
    "%": ast.Mod,
    "&": ast.BitAnd,
    "|": ast.BitOr,
    "^": ast.BitXor,
    "<<": ast.LShift,
    ">>": ast.RShift,
    "<": ast.Lt,
    "<=": ast.LtE,
    ">": ast.Gt,
    ">=": ast.GtE,
    "==": ast.Eq,
    "!=": ast.NotEq,
}
_LOOPS = {"..": "span", "{}": "members", "divisors": "divisors"}
_NODES_IN_A_STEP = 8
_FREE_PARTS, _NODES_TO_KEEP_A_PART = 4, 100
"""A wider option pays for its memory, which a list of options has to keep."""
_NODES_IN_A_CALL = {
    "gcd": 40,
    "**": 24,
    "isqrt": 16,
    "prime": 12,
    "min": 8,
    "max": 8,
    "popcount": 8,
    "<<": 8,
    ">>": 8,
}

_Emit = Callable[[Sequence[ast.expr]], ast.expr]


def compiled(rule: Rule) -> PartMoves[Any]:
    """A part is a number, or with several names a tuple."""

    def name(part: Any) -> str:
        return str(part) if len(rule.names) == 1 else ",".join(map(str, part))

    def fault(part: Any, error: ArithmeticError) -> InputError:
        what = error.text if isinstance(error, arithmetic.Undefined) else _("divides by zero")
        where = Code(f"{','.join(rule.names)} = {name(part)}")
        undefined = _("At {where} the rule {what}. An if can leave that case out.", where=where, what=what)
        return Unplayable(AboutARule(*undefined))

    def admit(part: Any) -> int:
        if (part if len(rule.names) == 1 else max(part)) > MAX_NUMBER:
            past = _(
                "Play reaches {part}, and a part's numbers go only to 10^18, which is a mask of 59 bits. "
                "Use fewer bits, or stop the growth with an if.",
                part=Code(name(part)[:30]),
            )
            raise InputError(AboutARule(*past))
        return STEPS_TO_REMEMBER * max(2, len(rule.names)) // 2

    module: Any = ast.parse(_SKELETON)
    options, values = module.body
    options.body[0].body = _body(rule, lambda parts: ast.Yield(ast.Tuple(list(parts), ast.Load())))
    values.body[1].body = _body(rule, _add_value)
    functions: dict[str, Any] = {**_LIBRARY, "fault": fault}
    exec(compile(ast.fix_missing_locations(module), "<rule>", "exec"), functions)
    return PartMoves(
        options=functions["options"],
        values=functions["values"],
        name=name,
        admit=admit,
        order=sorted,
        about_cycles=next(iter(doubts(rule)), None),
    )


def _load(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def _call(function: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(_load(function), list(arguments), [])


def _method(owner: str, method: str, argument: ast.expr) -> ast.expr:
    return ast.Call(ast.Attribute(_load(owner), method, ast.Load()), [argument], [])


def _add_value(parts: Sequence[ast.expr]) -> ast.expr:
    values: list[ast.expr] = [ast.Subscript(_load("known"), part, ast.Load()) for part in parts]
    total = reduce(lambda left, right: ast.BinOp(left, ast.BitXor(), right), values or [ast.Constant(0)])
    return _method("found", "add", total)


def _body(rule: Rule, emit: _Emit) -> list[ast.stmt]:
    names: list[ast.expr] = [ast.Name(f"v{index}", ast.Store()) for index in range(len(rule.names))]
    unpack = ast.Assign([names[0] if len(names) == 1 else ast.Tuple(names, ast.Store())], _load("part"))
    pay = ast.Expr(_method("meter", "spend", ast.Constant(sum(_weight(move, 0) for move in rule.moves))))
    return [unpack, pay, *(_move(move, rule.names, emit) for move in rule.moves)]


def _nodes(expression: Expression | None) -> int:
    if isinstance(expression, Apply | Compare):
        own = _NODES_IN_A_CALL.get(expression.operator, 1) if isinstance(expression, Apply) else 1
        return own * max(1, len(expression.operands) - 1) + sum(map(_nodes, expression.operands))
    return int(expression is not None)


def _weight(move: Move, depth: int) -> int:
    """The steps that are taken inside `depth` of its loops, before any further loop."""
    if depth < len(move.loops):
        nodes = _nodes(move.loops[depth].values)
    else:
        nodes = _nodes(move.condition) + sum(2 + _nodes(number) for part in move.leaves for number in part)
        nodes += sum(_NODES_TO_KEEP_A_PART + 4 * len(part) for part in move.leaves[_FREE_PARTS:])
    return 1 + nodes // _NODES_IN_A_STEP


def _move(move: Move, names: Sequence[str], emit: _Emit) -> ast.stmt:
    scope = {name: f"v{index}" for index, name in enumerate([*names, *(loop.name for loop in move.loops)])}
    tests = [] if move.condition is None else [_translate(move.condition, scope)]
    parts: list[ast.expr] = []
    for part in move.leaves:
        numbers = []
        for number in part:
            kept = ast.NamedExpr(ast.Name(f"r{len(tests)}", ast.Store()), _translate(number, scope))
            numbers.append(_load(f"r{len(tests)}"))
            tests.append(ast.Compare(kept, [ast.GtE()], [ast.Constant(0)]))
        parts.append(numbers[0] if len(numbers) == 1 else ast.Tuple(numbers, ast.Load()))
    statement: ast.stmt = ast.Expr(emit(parts))
    if tests:
        statement = ast.If(tests[0] if len(tests) == 1 else ast.BoolOp(ast.And(), tests), [statement], [])
    for depth, loop in reversed(list(enumerate(move.loops, 1))):
        operands = (_translate(operand, scope) for operand in loop.values.operands)
        values = _call(
            _LOOPS[loop.values.operator], _load("meter"), ast.Constant(_weight(move, depth)), *operands
        )
        statement = ast.For(ast.Name(scope[loop.name], ast.Store()), values, [statement], [])
        if _may_fail(loop.values):
            for guard in _guards_before(move, depth):
                statement = ast.If(_translate(guard, scope), [statement], [])
    return statement


def _may_fail(expression: Expression) -> bool:
    for inner in inside(expression):
        match inner:
            case Apply("/" | "%" | "<<" | ">>" | "**", (_left, right)) if not isinstance(right, int):
                return True
            case Apply("isqrt" | "popcount", _operands):
                return True
    return False


def _conjuncts(condition: Expression | None) -> list[Expression]:
    if isinstance(condition, Apply) and condition.operator == "and":
        return [conjunct for operand in condition.operands for conjunct in _conjuncts(operand)]
    return [] if condition is None else [condition]


def _guards_before(move: Move, depth: int) -> list[Expression]:
    """What the `if` can rule out before a loop begins, so that its bounds need not make sense there."""
    later = {loop.name for loop in move.loops[depth - 1 :]}
    return [one for one in _conjuncts(move.condition) if later.isdisjoint(inside(one)) and not _may_fail(one)]


def _translate(expression: Expression, scope: dict[str, str]) -> ast.expr:
    if isinstance(expression, int):
        return ast.Constant(expression)
    if isinstance(expression, str):
        return _load(scope[expression])
    operands = [_translate(operand, scope) for operand in expression.operands]
    if isinstance(expression, Compare):
        return ast.Compare(operands[0], [_OPERATORS[sign]() for sign in expression.operators], operands[1:])
    match expression.operator, operands:
        case (("and" | "or") as word, _both):
            return ast.BoolOp(ast.And() if word == "and" else ast.Or(), operands)
        case (("-" | "not") as word, [operand]):
            return ast.UnaryOp(ast.USub() if word == "-" else ast.Not(), operand)
        case (("<<" | ">>") as sign, [left, right]):
            return ast.BinOp(left, _OPERATORS[sign](), _call("shift", right))
        case sign, [left, right] if sign in _OPERATORS:
            return ast.BinOp(left, _OPERATORS[sign](), right)
        case (("isqrt" | "popcount") as function, [operand]):
            return _call(function, _call("natural", operand))
        case "**", _both:
            return _call("power", *operands)
        case "prime", [operand]:
            return _call("prime", _load("meter"), operand)
    return _call(expression.operator, *operands)
