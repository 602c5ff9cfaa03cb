"""A checked expression as lines of WebAssembly, for one case's data.

What depends on that data alone is worked out by Python, once. No list is ever built: a slice is a span of the data, a
list that is written out stays in locals, and a comprehension is a loop.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, reduce
from typing import Any, NamedTuple

from solver.compiled.data import LENGTH_BITS, MOST_BYTES, Image, Span, width_of_an_item
from solver.compiled.function import Function, Unsupported, const, either, get, load, negated, op
from solver.compiled.numbers import Arithmetic, Num, compared, number, truth
from solver.core.notation import MAX_NUMBER
from solver.language import arithmetic, syntax
from solver.language.syntax import Apply, Clause, Compare, Comprehension, If, Literal, Name, Node
from solver.language.value_kinds import List, Number, Tuple, Word, item_of


class Letter(NamedTuple):
    """A word that is known to have one."""

    code: Num


class Row(NamedTuple):
    """A list whose length is known as it is compiled."""

    items: Sequence["Value"]


Value = Num | Letter | Row | Span
Names = Mapping[str, Value]
"""Those that vary. Any other name is of the data."""

_BEFORE_ANY_ITEM = {"sum": 0, "xor": 0, "gcd": 0, "min": MAX_NUMBER, "max": -MAX_NUMBER}


def as_number(value: Value) -> Num:
    if not isinstance(value, Num):
        raise Unsupported
    return value


class Emitter:
    def __init__(self, function: Function, image: Image, evaluate: Callable[[Node], Any]) -> None:
        """`evaluate` gives the value of an expression of the data."""
        self._function = function
        self._image = image
        self._evaluate = evaluate
        self.arithmetic = Arithmetic(function)

    def number(self, node: Node, names: Names) -> Num:
        return as_number(self.value(node, names))

    def value(self, node: Node, names: Names) -> Value:
        if names.keys().isdisjoint(syntax.names_in(node)):
            return self._constant(node)
        match node:
            case Name(name):
                return names[name]
            case Compare([sign], [left, right]) if sign not in ("in", "not in"):
                holds = self._comparison(sign, self.value(left, names), self.value(right, names))
                return Num(self._function.let(truth(holds).code), 0, 1)
            case Compare() | Apply("not", _):
                return self._choice(node, names, lambda: number(1), lambda: number(0))
            case Apply():
                return self._applied(node, names)
        raise Unsupported

    def _constant(self, node: Node) -> Value:
        value = node.value if isinstance(node, Literal) else self._evaluate(node)
        if isinstance(value, int):
            if abs(value) > MAX_NUMBER:
                raise Unsupported
            return number(int(value))
        if isinstance(node, Literal) and len(value) == 1:
            return Letter(number(ord(value)))
        return self._image.placed(value, node.kind)

    def _applied(self, node: Apply, names: Names) -> Value:
        binary, unary = self.arithmetic.binary, self.arithmetic.unary
        match node.operator, node.operands:
            case syntax.TUPLE | syntax.LIST, items:
                return Row([self.value(item, names) for item in items])
            case syntax.CHOICE, [chosen, test, other] if _is_a_numeral(chosen) and _is_a_numeral(other):
                return self.arithmetic.chosen(
                    _is_true(self.value(test, names)), self.number(chosen, names), self.number(other, names)
                )
            case syntax.CHOICE, [chosen, test, other]:
                return self._choice(
                    test, names, lambda: self.value(chosen, names), lambda: self.value(other, names)
                )
            case "and" | "or" as word, [left, right]:
                return self._short_circuit(word, left, right, names)
            case syntax.INDEX, [whole, place]:
                return self._indexed(self.value(whole, names), self.number(place, names))
            case syntax.SLICE, [whole, first, last]:
                return self._sliced(self.value(whole, names), first, last, names)
            case "len", [values]:
                return self._length(values, names)
            case "any" | "all" as word, [values]:
                return self._quantified(word, values, names)
            case "count", [values, wanted]:
                return self._count(values, self.value(wanted, names), names)
            case "prime", [operand]:
                sieved = self.arithmetic.within(
                    self.number(operand, names), -MAX_NUMBER, arithmetic.SIEVED - 1
                )
                natural = self.arithmetic.most(sieved, number(0))
                return Num(self._function.let(load("load8_u", natural.code, self._sieve)), 0, 1)
            case "ord" | "int" as reading, [operand] if isinstance(operand.kind, Word):
                return self._read(reading, self.value(operand, names))
            case name, [values] if name in _BEFORE_ANY_ITEM:
                return self._folded(name, values, names)
            case name, [operand] if name in unary:
                return unary[name](self.number(operand, names))
            case name, operands if name in binary:
                return reduce(binary[name], [self.number(operand, names) for operand in operands])
        raise Unsupported

    @cached_property
    def _sieve(self) -> int:
        return self._image.added(arithmetic.sieve())

    def _read(self, reading: str, word: Value) -> Num:
        if not isinstance(word, Letter):
            raise Unsupported
        if reading == "ord":
            return word.code
        return self.arithmetic.within(self.arithmetic.minus(word.code, number(ord("0"))), 0, 9)

    def _choice(
        self, test: Node, names: Names, chosen: Callable[[], Value], other: Callable[[], Value]
    ) -> Value:
        """Between numbers, or rows of them."""
        function = self._function
        with function.block() as end:
            with function.block() as otherwise:
                self.require(test, names, otherwise)
                first = chosen()
                firsts = self._numbers_in(first)
                places = [function.local(one.code) for one in firsts]
                function.jump(end)
            seconds = self._numbers_in(other())
            if len(seconds) != len(firsts):
                raise Unsupported
            for place, one in zip(places, seconds, strict=True):
                function.set(place, one.code)
        merged = [
            Num(get(place), min(a.low, b.low), max(a.high, b.high))
            for place, a, b in zip(places, firsts, seconds, strict=True)
        ]
        return merged[0] if isinstance(first, Num) else Row(merged)

    def _numbers_in(self, value: Value) -> list[Num]:
        if isinstance(value, Span) and value.length.low == value.length.high:
            return list(map(as_number, self.unpacked(value, value.length.low)))
        return list(map(as_number, value.items if isinstance(value, Row) else [value]))

    def _short_circuit(self, word: str, left: Node, right: Node, names: Names) -> Num:
        first = self.number(left, names)
        result = self._function.local(first.code)
        with self._function.block() as decided:
            self._function.jump_if(op("eq" if word == "and" else "ne", first.code, 0), decided)
            second = self.number(right, names)
            self._function.set(result, second.code)
        return Num(get(result), min(first.low, second.low), max(first.high, second.high))

    def require(self, condition: Node, names: Names, otherwise: str) -> None:
        """Jumps to the label unless it holds."""
        function = self._function
        match condition:
            case Apply("and", [left, right]):
                self.require(left, names, otherwise)
                self.require(right, names, otherwise)
            case Apply("or", [left, right]):
                with function.block() as holds:
                    self._rule_out(lambda no: self.require(left, names, no), holds)
                    self.require(right, names, otherwise)
            case Apply("not", [operand]):
                self._rule_out(lambda no: self.require(operand, names, no), otherwise)
            case Compare(["in"], [wanted, values]):
                self._require_among(self.value(wanted, names), values, names, otherwise)
            case Compare(["not in"], [wanted, values]):
                item = self.value(wanted, names)
                self._rule_out(lambda no: self._require_among(item, values, names, no), otherwise)
            case Compare(signs, [first, *rest]):
                before = self.value(first, names)
                for sign, operand in zip(signs, rest, strict=True):
                    after = self.value(operand, names)
                    function.jump_if(negated(self._comparison(sign, before, after)), otherwise)
                    before = after
            case _:
                function.jump_if(negated(_is_true(self.value(condition, names))), otherwise)

    def _rule_out(self, require: Callable[[str], None], otherwise: str) -> None:
        with self._function.block() as does_not_hold:
            require(does_not_hold)
            self._function.jump(otherwise)

    def _comparison(self, sign: str, left: Value, right: Value) -> str:
        match left, right:
            case _ if sign in ("in", "not in"):
                raise Unsupported
            case (Num() as a, Num() as b) | (Letter(a), Letter(b)):
                return compared(sign, a, b)
            case (Row(items), other) | (other, Row(items)) if sign in ("==", "!="):
                pairs = zip(items, self.unpacked(other, len(items)), strict=True)
                tests = (self._comparison("==", a, b) for a, b in pairs)
                are_equal = reduce(lambda a, b: f"(i32.and {a} {b})", tests, "(i32.const 1)")
                return are_equal if sign == "==" else negated(are_equal)
        raise Unsupported

    def _require_among(self, wanted: Value, values: Node, names: Names, otherwise: str) -> None:
        function = self._function
        if isinstance(values, Apply) and values.operator == syntax.RANGE:
            for sign, end in zip("<>", values.operands, strict=True):
                function.jump_if(compared(sign, as_number(wanted), self.number(end, names)), otherwise)
            return
        with function.block() as found:
            self.each_member(
                values, names, lambda item: function.jump_if(self._comparison("==", wanted, item), found)
            )
            function.jump(otherwise)

    def _item(self, span: Span, place: Num) -> Value:
        """The place is known to be inside it."""
        function, kind = self._function, item_of(span.kind)
        if isinstance(span.kind, Word):
            return Letter(
                Num(function.let(load("load8_u", op("add", span.start.code, place.code)), 2), 0, 127)
            )
        content = function.let(load("load", op("add", span.start.code, op("shl", place.code, 3))), 2)
        if not isinstance(kind, List | Tuple | Word):
            return Num(content, span.low, span.high)
        start = Num(op("shr_u", content, LENGTH_BITS), 0, 2 * MOST_BYTES)
        length = Num(op("and", content, (1 << LENGTH_BITS) - 1), 0, MOST_BYTES)
        return span._replace(start=start, length=length, kind=kind)

    def _from_the_start(self, place: Num, length: Num) -> Num:
        if place.low >= 0:
            return place
        wrapped = either(op("lt_s", place.code, 0), op("add", place.code, length.code), place.code)
        return Num(self._function.let(wrapped, 2), place.low, max(place.high, length.high))

    def _indexed(self, whole: Value, place: Num) -> Value:
        length = _length_of(whole)
        place = self._from_the_start(place, length)
        self._function.fail_if(op("ge_u", place.code, length.code))
        if isinstance(whole, Span):
            return self._item(whole, place)
        items = self._numbers_in(whole) if isinstance(whole, Row) else []
        if not items:
            raise Unsupported
        code = items[0].code
        for at, item in enumerate(items[1:], 1):
            code = self._function.let(either(op("eq", place.code, at), item.code, code))
        return Num(code, min(item.low for item in items), max(item.high for item in items))

    def _sliced(self, whole: Value, first: Node, last: Node, names: Names) -> Span:
        if not isinstance(whole, Span):
            raise Unsupported
        sums = self.arithmetic

        def end(node: Node, omitted: Num) -> Num:
            if isinstance(node, Apply) and node.operator == syntax.OMITTED:
                return omitted
            place = self._from_the_start(self.number(node, names), whole.length)
            return sums.least(sums.most(place, number(0)), whole.length)

        begin = end(first, number(0))
        length = sums.most(sums.minus(end(last, whole.length), begin), number(0))
        skipped = sums.times(begin, number(width_of_an_item(whole.kind)))
        return whole._replace(start=sums.plus(whole.start, skipped), length=length)

    def unpacked(self, value: Value, count: int) -> Sequence[Value]:
        if isinstance(value, Span):
            self.arithmetic.within(value.length, count, count)
            return [self._item(value, number(at)) for at in range(count)]
        if not isinstance(value, Row) or len(value.items) != count:
            raise Unsupported
        return value.items

    def each(self, values: Node, names: Names, visit: Callable[[Value], None]) -> None:
        """A loop. `visit` writes its body, and may be called more than once."""
        match values:
            case Apply(syntax.RANGE, [low, high]):
                self._count_through(self.number(low, names), self.number(high, names), 1, visit)
            case Apply("range", ends):
                self._step_through([self.number(end, names) for end in ends], visit)
            case Apply("divisors", [operand]):
                self._each_divisor(self.number(operand, names), visit)
            case Comprehension(element, clauses, brackets) if brackets != syntax.SET:
                self.clauses(
                    clauses, names, lambda inner: visit(self.value(element, inner)), self.each_in_a_for
                )
            case _:
                self._each_item(self.value(values, names), visit)

    def each_in_a_for(self, values: Node, names: Names, visit: Callable[[Value], None]) -> None:
        """There a set of numbers keeps its repeats."""
        is_of_numbers = isinstance(item_of(values.kind), Number)
        (self.each_member if is_of_numbers and isinstance(values, Apply) else self.each)(values, names, visit)

    def each_member(self, values: Node, names: Names, visit: Callable[[Value], None]) -> None:
        """For where neither order nor repeats matter, so that a set need not be made."""
        match values:
            case Apply(syntax.SET, members):
                self._each_item(Row([self.value(member, names) for member in members]), visit)
            case Comprehension(element, clauses, syntax.SET):
                self.each(Comprehension(element, clauses), names, visit)
            case _:
                self.each(values, names, visit)

    def _each_item(self, whole: Value, visit: Callable[[Value], None]) -> None:
        if isinstance(whole, Span):
            last = self.arithmetic.minus(whole.length, number(1))
            self._count_through(number(0), last, 1, lambda place: visit(self._item(whole, place)))
        elif isinstance(whole, Row):
            for item in whole.items:
                visit(item)
        else:
            raise Unsupported

    def _count_through(self, first: Num, last: Num, step: int, visit: Callable[[Num], None]) -> None:
        function = self._function
        counter = function.local(first.code)
        least, most = (first, last) if step > 0 else (last, first)
        with function.loop(op("gt_s" if step > 0 else "lt_s", get(counter), last.code)):
            visit(Num(get(counter), least.low, max(least.low, most.high)))
            function.add(counter, step)

    def _step_through(self, ends: list[Num], visit: Callable[[Num], None]) -> None:
        first, stop = ends[:2] if len(ends) > 1 else (number(0), ends[0])
        step = ends[2] if len(ends) > 2 else number(1)
        if step.low != step.high or not step.low:
            raise Unsupported
        last = self.arithmetic.minus(stop, number(1 if step.low > 0 else -1))
        self._count_through(first, last, step.low, visit)

    def _each_divisor(self, whole: Num, visit: Callable[[Num], None]) -> None:
        function, sums = self._function, self.arithmetic
        whole = sums.most(whole, number(0))

        def visit_a_pair(small: Num) -> None:
            with function.block() as done:
                function.jump_if(op("ne", sums.remainder(whole, small).code, 0), done)
                before = function.cost
                visit(small)
                large = sums.binary["/"](whole, small)
                function.jump_if(compared("==", small, large), done)
                visit(large)
                function.burn(function.cost - before)
                function.cost = before  # few numbers divide it, and only those pay

        self._count_through(number(1), sums.root(whole), 1, visit_a_pair)

    def clauses(
        self,
        clauses: Sequence[Clause],
        names: Names,
        innermost: Callable[[Names], None],
        loop: Callable[[Node, Names, Callable[[Value], None]], None],
    ) -> None:
        if not clauses:
            innermost(names)
            return
        clause, later = clauses[0], clauses[1:]
        if isinstance(clause, If):
            with self._function.block() as skip:
                self.require(clause.condition, names, skip)
                self.clauses(later, names, innermost, loop)
            return

        def visit(item: Value) -> None:
            values = self.unpacked(item, len(clause.names)) if len(clause.names) > 1 else [item]
            own = {name.name: value for name, value in zip(clause.names, values, strict=True)}
            self.clauses(later, {**names, **own}, innermost, loop)

        loop(clause.values, names, visit)

    def _folded(self, name: str, values: Node, names: Names) -> Num:
        function = self._function
        combined = self.arithmetic.binary.get(name, self.arithmetic.plus)
        total, is_empty = function.local(const(_BEFORE_ANY_ITEM[name])), function.local(const(1))

        def take(item: Value) -> None:
            function.set(total, combined(Num(get(total)), as_number(item)).code)
            function.set(is_empty, const(0), cost=0)

        self.each(values, names, take)
        if name in ("min", "max"):
            function.fail_if(op("ne", get(is_empty), 0))
        return Num(get(total))

    def _quantified(self, word: str, values: Node, names: Names) -> Num:
        function = self._function
        result = function.local(const(int(word == "any")))
        with function.block() as decided:

            def look_at(item: Value) -> None:
                function.jump_if(_is_true(item) if word == "any" else negated(_is_true(item)), decided)

            self.each(values, names, look_at)
            function.set(result, const(int(word == "all")))
        return Num(get(result), 0, 1)

    def _tally(self, values: Node, names: Names, worth: Callable[[Value], Num]) -> Num:
        total = self._function.local(const(0))
        self.each(values, names, lambda item: self._function.add(total, worth(item).code))
        return Num(get(total), 0)

    def _length(self, values: Node, names: Names) -> Num:
        if isinstance(values, Comprehension) or (isinstance(values, Apply) and values.operator == "divisors"):
            return self._tally(values, names, lambda _item: number(1))
        return _length_of(self.value(values, names))

    def _count(self, values: Node, wanted: Value, names: Names) -> Num:
        return self._tally(values, names, lambda item: truth(self._comparison("==", item, wanted)))


def _is_a_numeral(node: Node) -> bool:
    """It cannot fail, so a choice of two needs no jump, which data at random would make slow."""
    match node:
        case Literal(int()) | Apply("-", [Literal(int())]):
            return True
    return False


def _length_of(value: Value) -> Num:
    if isinstance(value, Num):
        raise Unsupported
    if isinstance(value, Span):
        return value.length
    return number(len(value.items) if isinstance(value, Row) else 1)


def _is_true(value: Value) -> str:
    return op("ne", (value if isinstance(value, Num) else _length_of(value)).code, 0)
