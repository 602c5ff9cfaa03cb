"""A description's one canonical spelling, which is its key. Reading it again gives the same description."""

import re
from collections.abc import Iterable, Sequence

from solver.language import syntax
from solver.language.syntax import (
    Apply,
    Clause,
    Compare,
    Comprehension,
    Counted,
    Description,
    Edges,
    Effect,
    For,
    Item,
    Let,
    Letters,
    Literal,
    Move,
    Name,
    Node,
    Numbers,
    Read,
    Rule,
    Until,
    Where,
)
from solver.language.value_kinds import List, ValueKind, Word

_LEVELS = [
    "if",
    "or",
    "and",
    "not",
    "compare",
    "..",
    "|",
    "^",
    "&",
    "<< >>",
    "+ -",
    "* / %",
    "negate",
    "**",
    "atom",
]
PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators.split()}
_PLAIN_ANSWER = re.compile(
    r"(?!.*\b(?:read|let|where|start|parts|stuck|loops|print|cases) )[\w#][\w #:.!'-]*", re.I
)


def in_quotes(word: str) -> str:
    return f"'{word}'" if '"' in word else f'"{word}"'


def spelled(node: Node, least: int = 0) -> str:
    """In brackets, if its operator binds less tightly than `least`."""
    text, operator = _spelled(node)
    return f"({text})" if PRECEDENCE[operator] < least else text


def _spelled(node: Node) -> tuple[str, str]:
    """With the operator that binds it."""
    match node:
        case Literal(value):
            return in_quotes(value) if isinstance(value, str) else str(value), "atom"
        case Name(name):
            return name, "atom"
        case Compare(signs, operands):
            first, *rest = (spelled(operand, PRECEDENCE[".."]) for operand in operands)
            return first + "".join(
                f" {sign} {side}" for sign, side in zip(signs, rest, strict=True)
            ), "compare"
        case Comprehension(element, clauses, brackets):
            text = " ".join([spelled(element), *_clauses(clauses)])
            return (f"{brackets[0]}{text}{brackets[1]}", "atom") if brackets else (text, "if")
    assert isinstance(node, Apply)
    return _applied(node.operator, node.operands)


def _applied(operator: str, operands: list[Node]) -> tuple[str, str]:
    level = PRECEDENCE.get(operator, 0)
    match operator, operands:
        case "-", [operand]:
            return "-" + spelled(operand, PRECEDENCE["negate"]), "negate"
        case "not", [operand]:
            return "not " + spelled(operand, level), operator
        case syntax.CHOICE, [chosen, condition, other]:
            return f"{spelled(chosen, 1)} if {spelled(condition, 1)} else {spelled(other)}", operator
        case "**", [base, exponent]:
            return f"{spelled(base, level + 1)}**{spelled(exponent, PRECEDENCE['negate'])}", operator
        case syntax.RANGE, [low, high]:
            return f"{spelled(low, level + 1)}..{spelled(high, level + 1)}", operator
        case _, [left, right] if operator in PRECEDENCE:
            before, after = spelled(left, level), spelled(right, level + 1)
            would_be_a_power = operator == "^" and before[-1].isdigit() and after[0].isdigit()
            sign = operator if level >= PRECEDENCE["+"] else f" {operator} "
            return before + sign + (f"({after})" if would_be_a_power else after), operator
        case syntax.INDEX | syntax.SLICE, [whole, *ends]:
            return f"{spelled(whole, PRECEDENCE['atom'])}[{':'.join(map(spelled, ends))}]", "atom"
        case syntax.OMITTED, _:
            return "", "atom"
        case syntax.TUPLE | syntax.LIST | syntax.SET, _:
            return operator[0] + _listed(operands) + operator[1], "atom"
    arguments = spelled(operands[0]) if len(operands) == 1 else _listed(operands)
    return f"{operator}({arguments})", "atom"


def _listed(nodes: Iterable[Node]) -> str:
    """A comprehension needs brackets among other items."""
    return ", ".join(spelled(node, isinstance(node, Comprehension)) for node in nodes)


def _clauses(clauses: Sequence[Clause]) -> list[str]:
    return [
        f"for {', '.join(name.name for name in clause.names)} in {spelled(clause.values, PRECEDENCE['..'])}"
        if isinstance(clause, For)
        else f"if {spelled(clause.condition, 1)}"
        for clause in clauses
    ]


def move_spelled(move: Move) -> str:
    result = move.result
    if move.effect is Effect.SPLIT and isinstance(result, Apply) and result.operator == syntax.LIST:
        is_one_plain_part = len(result.operands) == 1 and not isinstance(result.operands[0].kind, List)
        result = result.operands[0] if is_one_plain_part else result
    words = [spelled(result, 1)]
    if move.gain:
        words.append(f"gain {spelled(move.gain, 1)}")
    if move.label:
        words.append(f"as {spelled(move.label, 1)}")
    return " ".join([*words, *_clauses(move.clauses)])


def _marked(name: str, kind: ValueKind) -> str:
    if isinstance(kind, List):
        return _marked(f"{name}[]", kind.item)
    return f"word {name}" if isinstance(kind, Word) else name


def _head(rule: Rule, needs_marks: bool) -> str:
    return ",".join(_marked(name.name, name.kind) if needs_marks else name.name for name in rule.names)


def _domain(domain: Numbers | Letters | Edges) -> str:
    match domain:
        case Numbers(low, high, order) if low and high:
            return " in " + f"{order} {spelled(Apply(syntax.RANGE, [low, high]))}".lstrip()
        case Letters(alphabet, shortest, longest):
            given = [] if alphabet is None else [in_quotes(alphabet)]
            if shortest and longest:
                given.append(
                    spelled(shortest if shortest is longest else Apply(syntax.RANGE, [shortest, longest]))
                )
            return f" in word({', '.join(given)})" if given else " in word"
        case Edges(shape, vertices, count):
            return f" in {shape}({_listed(filter(None, [vertices, count]))})"
    return ""


def item_spelled(item: Item) -> str:
    names = ", ".join(name.name for name in item.names)
    sizes = "".join(f"[{spelled(size) if size else ''}]" for size in item.sizes)
    if item.row:
        return f"({', '.join(one.names[0].name + _domain(one.domain) for one in item.row)}){sizes}"
    return (names if len(item.names) == 1 else f"({names})") + sizes + _domain(item.domain)


def _step(step: Read | Let | Where) -> str:
    if isinstance(step, Read):
        return "read " + ", ".join(map(item_spelled, step.blocks))
    if isinstance(step, Let):
        return f"let {step.name.name} = {spelled(step.value)}"
    return f"where {spelled(step.promise)}"


def _cases(cases: Counted | Until) -> str:
    if isinstance(cases, Counted):
        return f"cases {cases.name.name}{_domain(cases.numbers)}"
    return f"cases until {' '.join(map(str, cases.numbers))}" if cases.numbers else "cases to end"


def lines_of(description: Description) -> list[str]:
    """A clause each, with the whole rule as one."""
    rule, start = description.rule, description.start
    lines = [_cases(description.cases)] if description.cases else []
    lines += map(_step, description.steps)
    if start:
        lines.append(f"{start.keyword} {spelled(start.value)}")
    lines.append(f"{_head(rule, start is None)} -> {'; '.join(map(move_spelled, rule.moves))}")
    if description.stuck:
        lines.append(f"stuck {description.stuck}")
    if description.loops_draw:
        lines.append("loops draw")
    if description.say:
        answers = (one if _PLAIN_ANSWER.fullmatch(one) else in_quotes(one) for one in description.say)
        lines.append("say " + " | ".join(answers))
    for printed in description.prints:
        lines.append(" ".join(["print", _listed(printed.items), *_clauses(printed.clauses)]))
    return lines


def key_of(description: Description) -> str:
    return "; ".join(lines_of(description))
