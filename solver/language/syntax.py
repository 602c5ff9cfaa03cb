"""A checked rule as a tree, and its one canonical spelling."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Apply:
    """An operator or a function. `-` with one operand negates."""

    operator: str
    operands: tuple["Expression", ...]


@dataclass(frozen=True)
class Compare:
    """A chain, such as 0 < a <= b."""

    operators: tuple[str, ...]
    operands: tuple["Expression", ...]


Expression = int | str | Apply | Compare
"""A string is a name."""


@dataclass(frozen=True)
class Loop:
    name: str
    values: Apply
    """Its operator is `..`, `{}` or `divisors`."""


@dataclass(frozen=True)
class Move:
    leaves: tuple[tuple[Expression, ...], ...]
    """Parts, each of as many numbers as the rule has names."""
    loops: tuple[Loop, ...]
    condition: Expression | None


@dataclass(frozen=True)
class Rule:
    names: tuple[str, ...]
    moves: tuple[Move, ...]

    def __str__(self) -> str:
        return f"{','.join(self.names)} -> {'; '.join(map(_move, self.moves))}"


_LEVELS = ["or", "and", "not", "compare", "|", "^", "&", "<< >>", "+ -", "* / %", "negate", "**"]
_PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators.split()}


def spelled(expression: Expression, least: int = 0) -> str:
    """In brackets, if its operator binds less tightly than `least`."""
    match expression:
        case Compare(operators, operands):
            level = _PRECEDENCE["compare"]
            first, *rest = (spelled(operand, level + 1) for operand in operands)
            text = first + "".join(f" {sign} {side}" for sign, side in zip(operators, rest, strict=True))
        case Apply("-" | "not" as operator, (operand,)):
            level = _PRECEDENCE["negate" if operator == "-" else "not"]
            text = ("-" if operator == "-" else "not ") + spelled(operand, level)
        case Apply("**", (base, exponent)):
            level = _PRECEDENCE["**"]
            text = f"{spelled(base, level + 1)}**{spelled(exponent, level)}"
        case Apply(operator, (left, right)) if operator in _PRECEDENCE:
            level = _PRECEDENCE[operator]
            sign = operator if level >= _PRECEDENCE["+"] else f" {operator} "
            before, after = spelled(left, level), spelled(right, level + 1)
            would_be_a_power = operator == "^" and before[-1].isdigit() and after[0].isdigit()
            text = before + sign + (f"({after})" if would_be_a_power else after)
        case Apply("..", (low, high)):
            return f"{spelled(low)}..{spelled(high)}"
        case Apply("{}", members):
            return "{" + _listed(members) + "}"
        case Apply(function, arguments):
            return f"{function}({_listed(arguments)})"
        case _:
            return str(expression)
    return f"({text})" if level < least else text


def _listed(expressions: tuple[Expression, ...]) -> str:
    return ", ".join(map(spelled, expressions))


def _move(move: Move) -> str:
    parts = [_listed(part) if len(part) == 1 else f"({_listed(part)})" for part in move.leaves]
    words = [parts[0] if len(parts) == 1 else f"[{', '.join(parts)}]"]
    words += [f"for {loop.name} in {spelled(loop.values)}" for loop in move.loops]
    return " ".join(words if move.condition is None else [*words, f"if {spelled(move.condition)}"])


def inside(expression: Expression) -> Iterator[Expression]:
    """It, and all its parts."""
    yield expression
    if isinstance(expression, Apply | Compare):
        for operand in expression.operands:
            yield from inside(operand)
