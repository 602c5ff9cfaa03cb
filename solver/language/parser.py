"""Reads a rule, and checks everything about it that does not depend on a position.

>>> print(parse("`N → N − K×K  for k in 1…isqrt(n)`"))
n -> n-k*k for k in 1..isqrt(n)
"""

import re
from collections.abc import Collection
from functools import cache, reduce
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from solver.core import notation
from solver.core.text import AboutARule, Code, NotationError, Text, TooLarge, _, plural, quoted
from solver.language import arithmetic, spelling
from solver.language.syntax import Apply, Compare, Expression, Loop, Move, Rule

MAX_LENGTH, MAX_NAMES, MAX_LOOPS = 400, 4, 4
MAX_BRACKETS, MAX_DEPTH = 12, 40
MAX_BITS = 512
"""No step of a rule's arithmetic can give a larger number."""
_MAX_TYPED = 2000
_NAME_BITS, _SHIFT_BITS = notation.MAX_NUMBER.bit_length(), 64

# Numbers, conditions and tuples share one grammar, since each may open with a bracket. `_Checker` parts them.
_GRAMMAR = r"""
start: names "->" move (";" move)* ";"?
names: NAME ("," NAME)* | "(" NAME ("," NAME)* ")"
move: (any | split) (loop | guard)*
split: "[" (any ("," any)*)? "]"
loop: "for" NAME "in" (span | members | call)
guard: "if" any
span: any ".." any
members: "{" any ("," any)* "}"

!?any: all | any "or" all -> binary
!?all: denial | all "and" denial -> binary
!?denial: chain | "not" denial -> unary
!?chain: bitor (("<" | "<=" | ">" | ">=" | "==" | "!=") bitor)*
!?bitor: bitxor | bitor "|" bitxor -> binary
!?bitxor: bitand | bitxor "^" bitand -> binary
!?bitand: shift | bitand "&" shift -> binary
!?shift: sum | shift ("<<" | ">>") sum -> binary
!?sum: product | sum ("+" | "-") product -> binary
!?product: signed | product ("*" | "/" | "%") signed -> binary
!?signed: power | "-" signed -> unary
!?power: atom | atom "**" signed -> binary
?atom: NUMBER | NAME | call | "(" any ")" | "(" any ("," any)+ ")" -> tuple
call: NAME "(" any ("," any)* ")"

NAME: /[a-z_][a-z0-9_]*/
NUMBER: /[0-9]+(e[0-9]{1,2})?/
%ignore " "
"""

_ARGUMENTS = {"min": 2, "max": 2, "gcd": 2, "abs": 1, "isqrt": 1, "popcount": 1, "prime": 1}
"""Those that take two also take more."""

_Node = Tree[Any] | Token


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", propagate_positions=True)


def _too_long() -> TooLarge:
    limit = _("A rule may have at most {limit} characters, not counting spaces.", limit=MAX_LENGTH)
    return TooLarge(AboutARule(*limit))


def _too_deep() -> TooLarge:
    limits = _(
        "A rule may nest {brackets} brackets, {operations} operations, and {loops} loops in a move.",
        brackets=MAX_BRACKETS,
        operations=MAX_DEPTH,
        loops=MAX_LOOPS,
    )
    return TooLarge(AboutARule(*limits))


def parse(typed: str) -> Rule:
    if len(typed) > _MAX_TYPED:
        raise _too_long()
    text = spelling.tidied(typed)
    try:
        return _read(text)
    except NotationError:
        if (forgiven := spelling.forgiven(text)) == text:
            raise
    return _read(forgiven)


def _read(text: str) -> Rule:
    if max(accumulate((sign in "([{") - (sign in ")]}") for sign in text), default=0) > MAX_BRACKETS:
        raise _too_deep()
    try:
        tree = _parser().parse(text)
    except UnexpectedToken as error:
        place = len(text) if error.token.type == "$END" else error.token.start_pos or 0
        raise _fault(text, place, _habit(text, place) or _expected(error.accepts or error.expected)) from None
    except UnexpectedCharacters as error:
        place = error.pos_in_stream or 0
        sign = quoted(text[place])
        stray = _("expected a number, a name or an operator, and {sign} is none of those", sign=sign)
        raise _fault(text, place, stray) from None
    rule = _Checker(text).rule(tree)
    if len(str(rule).replace(" ", "").replace("==", "=")) > MAX_LENGTH:
        raise _too_long()
    return rule


def _fault(text: str, place: int, why: Text) -> NotationError:
    before = ("…" if place > 22 else "") + text[max(0, place - 22) : place]
    after = quoted(text[place:])
    fault = _("The rule goes wrong at the ▸ in {place}: {why}.", place=Code(f"{before}▸{after}"), why=why)
    return NotationError(AboutARule(*fault))


def _habit(text: str, place: int) -> Text | None:
    """What was probably meant, where the list of what could stand there would not help."""
    before, after = text[:place].rstrip(), text[place:]
    if "->" not in text:
        return _("expected the part's name and an arrow first, as in n -> n-1")
    if after.startswith("if") and before.endswith(("->", ";")):
        return _("expected the result first and its if after it, as in n/2 if n > 0")
    if after.startswith("else"):
        return _("expected ; and a second move with the opposite if")
    if after.startswith("->"):
        return _("expected the names and the arrow only once, and then moves with ; between them")
    if re.search(r" in(?: [a-z]+)?$", before) and (
        after.startswith(("[", "(")) or not before.endswith(" in")
    ):
        return _("expected values such as 1..n, {{1, 3, 4}} or divisors(n); for primes, add if prime(p)")
    if after.startswith(",") and "->" in before:
        return _(
            "expected ; between moves, round brackets round the numbers of one part, or square ones round a split"
        )
    return None


def _expected(terminals: Collection[str]) -> Text:
    if "NUMBER" in terminals:
        return _("expected a number, a name or a bracket")
    if "NAME" in terminals:
        return _("expected a name, such as n")
    signs = {_parser().get_terminal(name).pattern.value for name in terminals if name != "$END"}
    told = Code(
        " ".join(sign for sign in ("->", "in", "..", ")", "]", "}", ",", "for", "if", ";") if sign in signs)
    )
    if "*" in signs:
        return _("expected an operator, such as + or *, or one of {signs}", signs=told)
    return _("expected one of {signs}", signs=told)


def _bits(expression: Expression) -> int:
    """The most that its value can have."""
    match expression:
        case int():
            return expression.bit_length()
        case Apply("*", operands):
            return sum(map(_bits, operands))
        case Apply("**", (base, int() as exponent)):
            return _bits(base) * exponent
        case Apply("**", _operands):
            return arithmetic.MAX_POWER_BITS
        case Apply("<<", (shifted, _count)):
            return _bits(shifted) + _SHIFT_BITS
        case Apply(_operator, operands):
            return max(map(_bits, operands)) + 1
    return _NAME_BITS


class _Checker:
    def __init__(self, text: str) -> None:
        self._text = text
        self._names: list[str] = []

    def _fault(self, node: _Node, why: Text) -> NotationError:
        return _fault(
            self._text, (node.start_pos or 0) if isinstance(node, Token) else node.meta.start_pos, why
        )

    def _declare(self, name: Token) -> None:
        if name in self._names or name in (*_ARGUMENTS, "divisors"):
            raise self._fault(name, _("expected a new name, but {name} is taken", name=quoted(name)))
        self._names.append(str(name))

    def rule(self, tree: Tree[Any]) -> Rule:
        head: Any
        head, *moves = tree.children
        for name in head.children:
            self._declare(name)
        if len(names := tuple(self._names)) > MAX_NAMES:
            raise self._fault(head.children[MAX_NAMES], _("expected at most {n} names", n=MAX_NAMES))
        return Rule(names, tuple(self._move(move, names) for move in moves))

    def _move(self, move: Tree[Any], names: tuple[str, ...]) -> Move:
        self._names = list(names)
        result, *clauses = move.children
        loops = tuple(self._loop(*clause.children) for clause in clauses if clause.data == "loop")
        if len(loops) > MAX_LOOPS:
            raise _too_deep()
        parts = result.children if isinstance(result, Tree) and result.data == "split" else [result]
        leaves = tuple(self._part(part, len(names)) for part in parts)
        guards = [self._condition(clause.children[0], 0) for clause in clauses if clause.data == "guard"]
        return Move(leaves, loops, reduce(lambda a, b: Apply("and", (a, b)), guards) if guards else None)

    def _loop(self, name: Token, values: Tree[Any]) -> Loop:
        operands = values.children
        if values.data == "call":
            function, *operands = operands
            if function == "range" and len(operands) <= 2:
                *low, end = (self._number(operand, 0) for operand in operands)
                self._declare(name)
                high = end - 1 if isinstance(end, int) and end else Apply("-", (end, 1))
                return Loop(str(name), Apply("..", (*(low or [0]), high)))
            if function != "divisors" or len(operands) != 1:
                raise self._fault(values, _("expected values such as 1..n, {{1, 3, 4}} or divisors(n)"))
        operator = {"span": "..", "members": "{}", "call": "divisors"}[values.data]
        source = Apply(operator, tuple(self._number(operand, 0) for operand in operands))
        self._declare(name)
        return Loop(str(name), source)

    def _part(self, part: _Node, count: int) -> tuple[Expression, ...]:
        numbers = part.children if isinstance(part, Tree) and part.data == "tuple" else [part]
        if len(numbers) != count:
            wanted = plural(
                "expected {n} number; a split is written in square brackets, as [a, n-a]",
                "expected {n} numbers in round brackets, one for each name",
                count,
            )
            raise self._fault(part, wanted)
        return tuple(self._number(number, 0) for number in numbers)

    def _number(self, node: _Node, depth: int) -> Expression:
        if depth > MAX_DEPTH:
            raise _too_deep()
        if isinstance(node, Token):
            return self._word(node)
        operator, operands = self._application(node)
        if operator in ("and", "or", "not", "prime", "chain", "tuple"):
            why = _("expected ; between moves") if operator == "or" else _("expected a number here")
            raise self._fault(node, why)
        number = Apply(operator, tuple(self._number(operand, depth + 1) for operand in operands))
        if _bits(number) > MAX_BITS:
            raise self._fault(node, _("this could pass 2^{bits}; expected fewer factors", bits=MAX_BITS))
        return number

    def _word(self, word: Token) -> Expression:
        if word.type == "NUMBER":
            digits, _e, zeros = word.partition("e")
            if (number := int(digits + "0" * int(zeros or 0))) > notation.MAX_NUMBER:
                raise self._fault(word, _("expected a number up to 10^18"))
            return number
        if word not in self._names:
            names = Code(" ".join(self._names))
            raise self._fault(
                word, _("{name} is unknown; expected one of {names}", name=quoted(word), names=names)
            )
        return str(word)

    def _condition(self, node: _Node, depth: int) -> Expression:
        if depth > MAX_DEPTH:
            raise _too_deep()
        operator, operands = self._application(node) if isinstance(node, Tree) else ("", [])
        if operator == "chain":
            sides = tuple(self._number(side, depth + 1) for side in operands[::2])
            return Compare(tuple(map(str, operands[1::2])), sides)
        if operator not in ("and", "or", "not", "prime"):
            raise self._fault(node, _("expected a comparison, such as n%2 == 1"))
        check = self._number if operator == "prime" else self._condition
        return Apply(operator, tuple(check(operand, depth + 1) for operand in operands))

    def _application(self, node: Tree[Any]) -> tuple[str, list[Any]]:
        children = node.children
        if node.data == "binary":
            return str(children[1]), children[::2]
        if node.data not in ("unary", "call"):
            return str(node.data), children
        operator, operands = str(children[0]), children[1:]
        if node.data == "call":
            if operator not in _ARGUMENTS:
                known = Code(" ".join(_ARGUMENTS))
                raise self._fault(
                    node, _("{name} is unknown; expected one of {names}", name=quoted(operator), names=known)
                )
            if min(len(operands), 2) != _ARGUMENTS[operator]:
                wanted = plural(
                    "expected {n} number in the brackets of {name}",
                    "expected {n} or more numbers in the brackets of {name}",
                    _ARGUMENTS[operator],
                    name=operator,
                )
                raise self._fault(node, wanted)
        return operator, operands
