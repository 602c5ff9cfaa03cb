"""Reading an expression, at Python's precedence.

The parser is written by hand because a description may declare any keyword as a name, and then it is one.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from solver.core.notation import MAX_NUMBER
from solver.core.text import AboutARule, Code, NotationError, TooLarge, _, quoted
from solver.language import syntax
from solver.language.spelling import PRECEDENCE
from solver.language.syntax import Apply, Clause, Compare, Comprehension, For, If, Literal, Name, Node
from solver.language.tokens import Sort, Source

T = TypeVar("T")

MAX_BRACKETS, MAX_DEPTH, MAX_LOOPS = 12, 40, 4
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=", "in")
_BINARY = {sign for sign in PRECEDENCE if not sign.isalpha()} - {"**"} | {"and", "or", "mod"}
_NEVER_A_VALUE = ("for", "if", "else", "in", "and", "or")
_PROPERTIES = ("even", "odd", "prime")


def too_deep() -> TooLarge:
    limits = _(
        "A rule may nest {brackets} brackets, {operations} operations, and {loops} loops in a move.",
        brackets=MAX_BRACKETS,
        operations=MAX_DEPTH,
        loops=MAX_LOOPS,
    )
    return TooLarge(AboutARule(*limits))


class Expressions:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.declared: set[str] = set()
        """The names so far, which hide keywords and functions."""
        self._brackets = 0
        self._depth = 0
        self._not_choices: set[int] = set()
        """The places of each `if` that has turned out to have no `else`."""

    def expression(self) -> Node:
        """An `if` that has no `else` is left for the caller."""
        source = self.source
        chosen = self.condition()
        mark = source.at, source.last
        if source.at in self._not_choices or not source.skips("if"):
            return chosen
        condition = self.condition()
        if source.skips("else"):
            with self._deeper():
                return Apply(syntax.CHOICE, [chosen, condition, self.expression()], place=chosen.place)
        source.at, source.last = mark
        self._not_choices.add(source.at)
        return chosen

    def condition(self) -> Node:
        return self._binary(PRECEDENCE["or"])

    def value(self) -> Node:
        """A range, or anything that binds more tightly."""
        return self._binary(PRECEDENCE[".."])

    def name(self) -> Name:
        if self.source.peek().sort is not Sort.NAME:
            raise self.source.fault(_("expected a name, such as n"))
        token = self.source.take()
        return Name(token.text, place=token.place)

    def several(self, read: Callable[[], T]) -> list[T]:
        """With commas between them."""
        found = [read()]
        while self.source.sees(",") and not self.source.sees("if", "for", ")", "]", "}", ahead=1):
            self.source.take()
            found.append(read())
        self.source.skips(",")
        return found

    def clause(self) -> Clause | None:
        source = self.source
        if source.skips("if"):
            return If(self.condition())
        if not source.skips("for"):
            return None
        is_bracketed = source.skips("(")
        names = self.several(self.name)
        if is_bracketed:
            source.expect(")")
        source.expect("in")
        values = self.value()
        if source.sees(",") and source.peek(1).sort is Sort.NUMBER and isinstance(values, Literal):
            raise source.fault(_("expected braces round the values, as in {{1, 3, 4}}"), values.place)
        return For(names, values)

    def clauses(self) -> list[Clause]:
        return list(iter(self.clause, None))

    def maybe_looped(self, brackets: str = "") -> Node:
        element = self.expression()
        if not (clauses := self.clauses()):
            return element
        if not any(isinstance(clause, For) for clause in clauses):
            raise self.source.fault(_("expected else, as in a if c else b, or a for"))
        return Comprehension(element, clauses, brackets, place=element.place)

    @contextmanager
    def _deeper(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > 3 * MAX_DEPTH:  # which spares Python's stack; the checker holds the exact limit
            raise too_deep()
        yield
        self._depth -= 1

    def _binary(self, least: int) -> Node:
        source = self.source
        with self._deeper():
            left = self._operand(least)
            for _operation in range(3 * MAX_DEPTH):
                if least <= PRECEDENCE["compare"] and (compared := self._comparison(left)):
                    left = compared
                    continue
                sign = source.peek().text.replace("mod", "%")
                if not source.sees(*_BINARY) or PRECEDENCE[sign] < least:
                    return left
                source.take()
                left = Apply(sign, [left, self._binary(PRECEDENCE[sign] + 1)], place=left.place)
        raise too_deep()

    def _comparison(self, left: Node) -> Node | None:
        source = self.source
        if (
            source.sees("is", *_PROPERTIES)
            and "\n" not in source.peek().gap
            and not source.sees("->", ",", ahead=1)
        ):
            return self._property(left)
        compared = Compare([], [left], place=left.place)
        while source.sees(*_COMPARISONS) or (source.sees("not") and source.sees("in", ahead=1)):
            compared.operators.append(
                "not in" if source.skips("not") and source.take() else source.take().text
            )
            compared.operands.append(self.value())
        return compared if compared.operators else None

    def _property(self, number: Node) -> Node:
        """As in n is even."""
        source = self.source
        source.skips("is")
        is_negated = source.skips("not")
        if not source.skips(*_PROPERTIES):
            raise source.fault(_("expected even, odd or prime; to compare, write =="))
        test = _test(source.last.text, number)
        return Apply("not", [test], place=number.place) if is_negated else test

    def _operand(self, least: int) -> Node:
        source = self.source
        place = source.peek().place
        if "not" not in self.declared and source.skips("not"):
            return Apply("not", [self._binary(max(least, PRECEDENCE["not"]))], place=place)
        if source.skips("-"):
            return Apply("-", [self._binary(PRECEDENCE["negate"])], place=place)
        before = source.last.text
        base = self._postfixed(self._atom())
        if source.skips("**") or (self._is_a_written_power(before, base) and source.take()):
            return Apply("**", [base, self._binary(PRECEDENCE["negate"])], place=place)
        return base

    def _is_a_written_power(self, before: str, base: Node) -> bool:
        """10^9 is one. But nobody raises to 0 or 1 at the end of a longer expression: that flips a bit."""
        source = self.source
        are_literals = source.last.sort is Sort.NUMBER and source.peek(1).sort is Sort.NUMBER
        if not (are_literals and isinstance(base, Literal) and source.sees("^")) or before == "^":
            return False
        return base.value == 10 or before not in tuple("+-*/%&") or source.peek(1).text not in ("0", "1")

    def _postfixed(self, whole: Node) -> Node:
        """After a space, a square bracket may begin the next move."""
        source = self.source
        for _operation in range(MAX_DEPTH):
            if source.sees("[") and (self._brackets or not source.peek().gap):
                whole = self._subscript(whole)
            elif source.sees(".") and source.peek(1).sort is Sort.NAME and source.sees("(", ahead=2):
                source.take()
                whole = Apply(self.name().name, [whole, *self.arguments()], place=whole.place)
            else:
                return whole
        raise too_deep()

    def _subscript(self, whole: Node) -> Node:
        source = self.source
        with self.bracketed("[]"):
            ends = [self._slice_end()]
            while len(ends) < 3 and source.skips(":"):
                ends.append(self._slice_end())
            if source.sees(","):
                raise source.fault(_("expected a pair of brackets for each index, as in g[r][c]"))
            if len(ends) == 1 and isinstance(ends[0], Apply) and ends[0].operator == syntax.OMITTED:
                raise source.fault(_("expected a number, a name or a bracket"))
        return Apply(syntax.INDEX if len(ends) == 1 else syntax.SLICE, [whole, *ends], place=whole.place)

    def _slice_end(self) -> Node:
        return Apply(syntax.OMITTED, []) if self.source.sees(":", "]") else self.expression()

    @contextmanager
    def bracketed(self, pair: str) -> Iterator[None]:
        source = self.source
        source.expect(pair[0])
        self._brackets += 1
        if self._brackets > MAX_BRACKETS:
            raise too_deep()
        yield
        self._brackets -= 1
        if source.sees(";") and any(source.sees(pair[1], ahead=ahead) for ahead in range(1, 8)):
            raise source.fault(
                _("a ; stands between moves, outside any brackets. For a choice, drop the brackets")
            )
        if not source.skips(pair[1]):
            raise self.unexpected(f"{pair[1]} ,")

    def unexpected(self, signs: str) -> NotationError:
        source = self.source
        if source.sees(".") and source.peek(1).sort is Sort.NUMBER:
            return source.fault(
                _("numbers are whole; expected n/2 for a half, or isqrt(n) for a square root")
            )
        return source.fault(_("expected an operator, such as + or *, or one of {signs}", signs=Code(signs)))

    def arguments(self) -> list[Node]:
        with self.bracketed("()"):
            return [] if self.source.sees(")") else self.several(self.maybe_looped)

    def _atom(self) -> Node:
        source = self.source
        token = source.peek()
        if token.sort is Sort.NUMBER:
            return self._number()
        if token.sort is Sort.QUOTED:
            return Literal(source.take().text, place=token.place)
        if source.sees("(", "[", "{"):
            return self._collection({"(": syntax.TUPLE, "[": syntax.LIST, "{": syntax.SET}[token.text])
        if token.sort is Sort.NAME and (token.text in self.declared or token.text not in _NEVER_A_VALUE):
            return self._named()
        if source.sees("if"):
            raise source.fault(_("expected the result first and its if after it, as in n/2 if n > 0"))
        if source.sees('"', "'"):
            raise source.fault(_("this quote is not closed on its line"))
        if token.sort is Sort.SIGN and token.text not in (*PRECEDENCE, *_COMPARISONS, *");]},"):
            stray = _(
                "expected a number, a name or an operator, and {sign} is none of those",
                sign=quoted(token.text),
            )
            raise source.fault(stray)
        raise source.fault(_("expected a number, a name or a bracket"))

    def _number(self) -> Node:
        token = self.source.take()
        digits, _e, zeros = token.text.partition("e")
        if len(digits) > 30 or (number := int(digits) * 10 ** int(zeros or 0)) > MAX_NUMBER:
            raise self.source.fault(_("expected a number up to 10^18"), token.place)
        return Literal(number, place=token.place)

    def _named(self) -> Node:
        source = self.source
        name = self.name()
        is_apart = bool(source.peek().gap) and name.name in self.declared
        if (
            is_apart
            or not source.sees("(")
            or (name.name in ("win", "lose", "draw", "wins") and source.peek().gap)
        ):
            return name
        arguments = self.arguments()
        if name.name in ("even", "odd") and len(arguments) == 1:
            return _test(name.name, arguments[0])
        return Apply(name.name, arguments, place=name.place)

    def _collection(self, brackets: str) -> Node:
        source = self.source
        place = source.peek().place
        with self.bracketed(brackets):
            is_empty = brackets == syntax.LIST and source.sees("]")
            items = [] if is_empty else self.several(self.maybe_looped)
        if len(items) == 1 and isinstance(only := items[0], Comprehension) and not only.brackets:
            only.brackets = syntax.SET if brackets == syntax.SET else syntax.LIST
            only.place = place
            return only
        if len(items) == 1 and (brackets == syntax.TUPLE or _is_a_range(items[0])):
            return items[0]
        return Apply(brackets, items, place=place)


def _is_a_range(node: Node) -> bool:
    return isinstance(node, Apply) and node.operator == syntax.RANGE


def _test(word: str, number: Node) -> Node:
    if word == "prime":
        return Apply(word, [number], place=number.place)
    remainder = Apply("%", [number, Literal(2)], place=number.place)
    return Compare(["=="], [remainder, Literal(int(word == "odd"))], place=number.place)
