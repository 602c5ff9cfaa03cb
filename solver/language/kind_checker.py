"""Finding the kind of an expression, and pointing at what does not fit."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from solver.core.text import Code, NotationError, Text, _, quoted
from solver.language import syntax
from solver.language.arithmetic import MAX_POWER_BITS, MAX_SHIFT
from solver.language.expressions import MAX_DEPTH, MAX_LOOPS, too_deep
from solver.language.signatures import FUNCTIONS
from solver.language.syntax import Apply, Clause, Compare, Comprehension, For, If, Literal, Name, Node
from solver.language.tokens import Source
from solver.language.value_kinds import (
    CONDITION,
    NUMBER,
    NUMBERS,
    WORD,
    List,
    Number,
    Tuple,
    Unknown,
    ValueKind,
    Word,
    depth,
    in_words,
    item_of,
    joined,
)

MAX_BITS, MAX_NESTING = 512, 5
"""What a number may have within an expression, and how deep lists may lie in lists."""
QUESTIONS = ("wins", "loses", "draws", "lead", "grundy", "best")
TRUTHS = {"true": 1, "false": 0}

Scope = Mapping[str, ValueKind]


class Asking(NamedTuple):
    """What `print` and claims may ask about a game."""

    part: ValueKind
    answers: Mapping[str, ValueKind | Text]
    """The kind of each question's answer, or why this game has none."""
    has_a_start: bool


class KindChecker:
    def __init__(self, source: Source, asking: Asking | None = None) -> None:
        self.source = source
        self._asking = asking
        self._depth = 0

    def fault(self, node: Node, why: Text) -> NotationError:
        return self.source.fault(why, node.place)

    def mismatch(self, node: Node, wanted: ValueKind) -> NotationError:
        if in_words(wanted) == in_words(node.kind):
            return self.fault(
                node,
                _(
                    "expected values of the same kinds as before, but one is a word or a list where the other is not"
                ),
            )
        why = _(
            "expected {wanted} here, but this is {found}", wanted=in_words(wanted), found=in_words(node.kind)
        )
        if wanted == WORD and isinstance(node.kind, List):
            why = _("{cause}; join makes a word of letters", cause=why)
        if {wanted, node.kind} & {WORD} and Number in (type(wanted), type(node.kind)):
            why = _(
                "{cause}; a name is a number unless start gives it a word, or it is marked as in word s ->",
                cause=why,
            )
        return self.fault(node, why)

    def kind(self, node: Node, scope: Scope) -> ValueKind:
        self._depth += 1
        if self._depth > MAX_DEPTH + 1:
            raise too_deep()
        node.kind = self._kind(node, scope)
        self._depth -= 1
        if isinstance(node.kind, Number) and node.kind.bits > MAX_BITS:
            raise self.fault(node, _("this could pass 2^{bits}; expected fewer factors", bits=MAX_BITS))
        if depth(node.kind) > MAX_NESTING:
            raise too_deep()
        return node.kind

    def bits(self, node: Node, scope: Scope) -> int:
        """Of what has to be a number."""
        if not isinstance(found := joined(self.kind(node, scope), CONDITION), Number):
            raise self.mismatch(node, NUMBER)
        return found.bits

    def declared(self, scope: Scope, name: Name, kind: ValueKind) -> Scope:
        name.kind = kind
        return {**scope, name.name: kind}

    def clauses(self, clauses: list[Clause], scope: Scope) -> Scope:
        """Gives the scope inside them. An `if` that comes before the loop of one of its names is moved after it."""
        loops = [clause for clause in clauses if isinstance(clause, For)]
        if len(loops) > MAX_LOOPS:
            raise too_deep()
        for early in [clause for clause in clauses if isinstance(clause, If)]:
            unknown = syntax.names_in(early.condition) - set(scope)
            needed = [loop for loop in loops if unknown & {name.name for name in loop.names}]
            if needed and clauses.index(early) < clauses.index(needed[-1]):
                clauses.remove(early)
                clauses.insert(clauses.index(needed[-1]) + 1, early)
        for clause in clauses:
            if isinstance(clause, If):
                self.kind(clause.condition, scope)
            else:
                scope = self._loop(clause, scope)
        return scope

    def _loop(self, loop: For, scope: Scope) -> Scope:
        if isinstance(loop.values, Name) and loop.values.name == "primes" and "primes" not in scope:
            raise self.fault(loop.values, _("expected values such as 2..n; for primes, add if prime(p)"))
        item = item_of(self.kind(loop.values, scope))
        if item is None:
            raise self.fault(loop.values, _("expected values such as 1..n, {{1, 3, 4}} or divisors(n)"))
        if isinstance(item, Number) and isinstance(loop.values, Apply) and loop.values.operator == syntax.SET:
            item = NUMBER  # they are checked as they come
        kinds = [item] if len(loop.names) == 1 else unpacked(item, len(loop.names))
        if kinds is None:
            why = _("expected {n} values for each turn of this loop; zip pairs lists up", n=len(loop.names))
            raise self.fault(loop.values, why)
        for name, kind in zip(loop.names, kinds, strict=True):
            scope = self.declared(scope, name, kind)
        return scope

    def _kind(self, node: Node, scope: Scope) -> ValueKind:
        match node:
            case Literal(value):
                return WORD if isinstance(value, str) else Number(value.bit_length())
            case Name(name):
                return scope.get(name) or self._undeclared(node, scope)
            case Compare():
                return self._comparison(node, scope)
            case Comprehension(element, clauses):
                return List(self.kind(element, self.clauses(clauses, scope)))
        assert isinstance(node, Apply)
        return self._applied(node, scope)

    def _undeclared(self, node: Name, scope: Scope) -> ValueKind:
        name = node.name
        if name in TRUTHS:
            return CONDITION
        if name in QUESTIONS:
            return self._question(node, name, [], scope)
        if name in ("win", "lose", "draw"):
            raise self.fault(node, _("{name} has to be a whole move, as in win if n == 0", name=Code(name)))
        if name == "turn":
            raise self.fault(node, _("turn belongs in a move"))
        known = _(
            "{name} is unknown; expected one of {names}",
            name=quoted(name),
            names=Code(" ".join(one for one in scope if one not in ("turn", "case")) or "–"),
        )
        if re.search(rf"(?i)\bfor {re.escape(name)} in\b", self.source.text):
            known = _("{cause}. Each move needs a for of its own", cause=known)
        raise self.fault(node, known)

    def _question(self, node: Node, name: str, arguments: list[Node], scope: Scope) -> ValueKind:
        asking = self._asking
        if asking is None:
            raise self.fault(node, _("{name} belongs in print or in a claim", name=Code(name)))
        if isinstance(answer := asking.answers[name], Text):
            raise self.fault(node, answer)
        if not (arguments or asking.has_a_start):
            why = _("{name} needs a start: add start or parts, or name a part, as in {name}(5)", name=name)
            raise self.fault(node, why)
        for parts in arguments[:1]:
            kind = self.kind(parts, scope)
            if len(arguments) > 2 or not (joined(kind, asking.part) or joined(kind, List(asking.part))):
                raise self.mismatch(parts, asking.part)
        for turn in arguments[1:]:
            self.bits(turn, scope)
        return answer

    def _comparison(self, node: Compare, scope: Scope) -> ValueKind:
        for operand in node.operands:
            self.kind(operand, scope)
        for sign, left, right in zip(node.operators, node.operands, node.operands[1:], strict=False):
            wanted = item_of(right.kind) if sign.endswith("in") else right.kind
            if wanted is None:
                raise self.mismatch(right, List(left.kind))
            if not joined(left.kind, wanted):
                if isinstance(left, Name) and isinstance(left.kind, Number) and wanted == WORD:
                    raise self.mismatch(left, wanted)
                if wanted == WORD or left.kind == WORD:
                    raise self.fault(node, _('a word is compared with a word, in quotes, as in s[i] == "1"'))
                raise self.mismatch(left, wanted)
        return CONDITION

    def _applied(self, node: Apply, scope: Scope) -> ValueKind:
        operator, operands = node.operator, node.operands
        if operator.isidentifier() and operator not in ("and", "or", "not", syntax.CHOICE, syntax.OMITTED):
            return self._called(node, scope)
        if operator in ("+", "*", syntax.INDEX, syntax.SLICE):
            if not isinstance(self.kind(operands[0], scope), Number | Unknown) or operator not in "+*":
                return self._on_a_sequence(node, scope)
            if not isinstance(self.kind(operands[1], scope), Number | Unknown) and operator == "*":
                node.operands.reverse()
                return self._repeated(node)
            return self._arithmetic(node, [self._bits_of(operand) for operand in operands])
        if operator in ("-", "/", "%", "**", "<<", ">>", "&", "|", "^", syntax.RANGE):
            return self._arithmetic(node, [self.bits(operand, scope) for operand in operands])
        kinds = [self.kind(operand, scope) for operand in operands]
        match operator:
            case syntax.TUPLE:
                return Tuple(tuple(kinds))
            case syntax.LIST | syntax.SET:
                return List(self._alike(operands))
            case syntax.CHOICE:
                return self._alike(operands[::2])
            case "and" | "or":
                return joined(*kinds) or CONDITION
        return CONDITION

    def _bits_of(self, checked: Node) -> int:
        if not isinstance(found := joined(checked.kind, CONDITION), Number):
            raise self.mismatch(checked, NUMBER)
        return found.bits

    def _alike(self, nodes: list[Node]) -> ValueKind:
        found: ValueKind = Unknown()
        for node in nodes:
            if not (both := joined(found, node.kind)):
                raise self.mismatch(node, found)
            found = both
        return found

    def _arithmetic(self, node: Apply, bits: list[int]) -> ValueKind:
        match node.operator, node.operands:
            case syntax.RANGE, _:
                return NUMBERS
            case "*", _:
                return Number(sum(bits))
            case "**", [_, Literal(int() as exponent)]:
                return Number(min(bits[0] * exponent, MAX_POWER_BITS))
            case "**", _:
                return Number(MAX_POWER_BITS)
            case "<<", _:
                return Number(bits[0] + MAX_SHIFT)
        return Number(max(bits) + 1)

    def _on_a_sequence(self, node: Apply, scope: Scope) -> ValueKind:
        whole, *rest = node.operands
        item = item_of(whole.kind)
        if isinstance(whole.kind, Number):
            raise self.fault(whole, _("this is a number; a list is declared as in p[] or read a[n]"))
        if node.operator == "+":
            self.kind(rest[0], scope)
            if isinstance(rest[0].kind, Number) and not isinstance(whole.kind, Word):
                raise self.fault(rest[0], _("expected a list to add to a list, as in p + [x]"))
            return self._changed(whole, self._alike(node.operands))
        for end in rest:
            self.bits(end, scope)
        if node.operator == "*":
            return self._repeated(node)
        match whole.kind, node.operator, rest:
            case Tuple(items), syntax.INDEX, [Literal(int() as index)] if index < len(items):
                return items[index]
        if node.operator == syntax.INDEX and item:
            return item
        return self._changed(whole, whole.kind)

    def _repeated(self, node: Apply) -> ValueKind:
        return self._changed(node.operands[0], node.operands[0].kind)

    def _changed(self, whole: Node, kind: ValueKind) -> ValueKind:
        """A tuple whose length may have changed is a list."""
        if not isinstance(kind, Tuple):
            return kind
        if item := item_of(kind):
            return List(item)
        raise self.fault(whole, _("these values are of different kinds; expected a plain index, as in p[0]"))

    def _called(self, node: Apply, scope: Scope) -> ValueKind:
        name = node.operator
        if name in scope:
            raise self.fault(
                node, _("{name} is a name here, and no function; expected * or [ after it", name=Code(name))
            )
        if name in QUESTIONS:
            return self._question(node, name, node.operands, scope)
        if name not in FUNCTIONS:
            similar = get_close_matches(name, FUNCTIONS, 3, 0.6) or FUNCTIONS
            known = Code(" ".join(similar))
            raise self.fault(
                node, _("{name} is unknown; expected one of {names}", name=quoted(name), names=known)
            )
        function = FUNCTIONS[name]
        if kind := function.gives([self.kind(operand, scope) for operand in node.operands]):
            return kind
        raise self.fault(
            node,
            _(
                "{name} does not take these; it is used as in {example}",
                name=name,
                example=Code(function.example),
            ),
        )


def unpacked(kind: ValueKind, count: int) -> list[ValueKind] | None:
    """What each of several names gets from one value. A list's length is checked as it comes."""
    if isinstance(kind, Tuple):
        return list(kind.items) if len(kind.items) == count else None
    item = item_of(kind)
    return [item] * count if item else None
