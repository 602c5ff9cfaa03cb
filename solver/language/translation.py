"""A checked expression as Python source.

No text of the user's enters it: their names become `v0`, `d0` and so on, and their words are looked up in a table. The
code can reach nothing but `LIBRARY`. A loop pays beforehand for all the steps of its body, which `nodes` counts.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import count

from solver.language import arithmetic, sequences, syntax
from solver.language.kind_checker import QUESTIONS, TRUTHS
from solver.language.sequences import LIST_STEPS, NUMBER_STEPS
from solver.language.syntax import Apply, Clause, Compare, Comprehension, For, If, Literal, Name, Node
from solver.language.value_kinds import List, Number, Unknown, ValueKind, Word, depth, item_of, joined

_BUILT_IN = (min, max, abs, len, sum, any, all, set, tuple, bool, str, range, ArithmeticError, IndexError)
_ARITHMETIC = ("span", "members", "divisors", "prime", "shift", "natural", "power")
_SEQUENCES = """built added scanned each stepped repeated exactly extreme xor mex in_order distinct zipped join put cut
    index subsets reach as_number code_of letter_of"""
LIBRARY: dict[str, object] = {
    "__builtins__": {one.__name__: one for one in _BUILT_IN},
    "gcd": math.gcd,
    "isqrt": math.isqrt,
    "popcount": int.bit_count,
    **{name: getattr(arithmetic, name) for name in _ARITHMETIC},
    **{name: getattr(sequences, name) for name in _SEQUENCES.split()},
}

NODES_IN_A_STEP = 8
_NODES_IN_A_CALL = {
    **dict.fromkeys(("gcd", "int", "str"), 40),
    **dict.fromkeys(("**", *QUESTIONS), 24),
    "isqrt": 16,
    "prime": 12,
    **dict.fromkeys(("min", "max", "popcount", "<<", ">>", "sum", "any", "all", "ord", "chr", "len"), 8),
}
_FORMS = {
    "/": "({0} // {1})",
    "<<": "({0} << shift({1}))",
    ">>": "({0} >> shift({1}))",
    "**": "power({0}, {1})",
    syntax.CHOICE: "({0} if {1} else {2})",
    syntax.INDEX: "{0}[{1}]",
    syntax.OMITTED: "",
    "abs": "abs({0})",
    "len": "len({0})",
    "isqrt": "isqrt(natural({0}))",
    "popcount": "popcount(natural({0}))",
    "prime": "(+prime(meter, {0}))",
    "str": "built(meter, str(+{0}))",
    "int": "as_number({0})",
    "ord": "code_of({0})",
    "chr": "letter_of({0})",
    "reversed": "built(meter, {0}[::-1])",
    "list": "built(meter, tuple({0}))",
    "subsets": "subsets(meter, {0})",
    "reach": "reach(meter, {0}, {1}, {2})",
}
_SCANNING_FORMS = {
    "sorted": "in_order(meter, {0})",
    "set": "distinct(meter, {0})",
    "count": "{0}.count({1})",
    "index": "index({0}, {1})",
    "mex": "mex({0})",
}
"""Those that look through all of their arguments."""

Names = Mapping[str, str]
"""From the user's names to ours."""


def nodes(node: Node | None) -> int:
    """A measure of the time that it takes, apart from its loops and its lists, which pay for themselves."""
    if isinstance(node, Apply | Compare):
        own = _NODES_IN_A_CALL.get(node.operator, 1) if isinstance(node, Apply) else 1
        return own * max(1, len(node.operands) - 1) + sum(map(nodes, node.operands))
    if isinstance(node, Comprehension):
        return 4 * NODES_IN_A_STEP + nodes_before_a_loop(node.clauses, 0)
    return int(node is not None)


def nodes_before_a_loop(clauses: Sequence[Clause], innermost: int) -> int:
    """Those of some clauses, as far as the next loop begins. `innermost` are those that follow the last clause."""
    total = 0
    for clause in clauses:
        if isinstance(clause, For):
            return total + nodes(clause.values)
        total += nodes(clause.condition)
    return total + innermost


def memory(node: Node) -> int:
    """The steps for what it allocates, unless that pays for itself."""
    if isinstance(node, Apply) and node.operator in (syntax.TUPLE, syntax.LIST):
        return LIST_STEPS + sum(1 + memory(operand) for operand in node.operands)
    if isinstance(node, Apply) and node.operator == syntax.CHOICE:
        return max(map(memory, node.operands))
    is_new = isinstance(node, Apply) and node.operator != syntax.INDEX and isinstance(node.kind, Number)
    return NUMBER_STEPS + node.kind.bits // 64 if is_new and isinstance(node.kind, Number) else 0


class Translator:
    def __init__(self, part: ValueKind) -> None:
        self.words: list[str] = []
        self._part = part
        self._numbers = count()

    def new_name(self) -> str:
        return f"v{next(self._numbers)}"

    def test(self, node: Node, names: Names) -> str:
        """Only its truth matters."""
        match node:
            case Compare():
                return self._comparison(node, names)
            case Apply("not", [operand]):
                return f"(not {self.test(operand, names)})"
            case Apply("and" | "or" as word, [left, right]):
                return f"({self.test(left, names)} {word} {self.test(right, names)})"
        return self.value(node, names)

    def value(self, node: Node, names: Names) -> str:
        match node:
            case Literal(str() as word):
                self.words.append(word)
                return f"words[{len(self.words) - 1}]"
            case Literal(number):
                return f"({number:d})"
            case Name(name):
                return names.get(name) or (
                    str(TRUTHS[name]) if name in TRUTHS else self._question(name, [], names)
                )
            case Compare() | Apply("not", _):
                return f"(+{self.test(node, names)})"
            case Comprehension(brackets=brackets):
                listed = f"tuple([{self.generator(node, names, 1 + memory(node.element))}])"
                if brackets == syntax.SET:
                    return f"distinct(meter, scanned(meter, {listed}, {depth(node.kind)}))"
                return f"scanned(meter, {listed}, 1)"
        assert isinstance(node, Apply)
        return self._applied(node, names)

    def scanned(self, node: Node, names: Names) -> str:
        code = self.value(node, names)
        is_one_letter = isinstance(node.kind, Word) and (
            isinstance(node, Literal)
            or (
                isinstance(node, Apply)
                and isinstance(node.operands[0].kind, Word)
                and node.operator == syntax.INDEX
            )
        )
        return (
            code if is_one_letter or not depth(node.kind) else f"scanned(meter, {code}, {depth(node.kind)})"
        )

    def loop(self, loop: For, names: Names, weight: int | str) -> tuple[str, Names]:
        """Gives `for … in …`, and the names inside it."""
        values = self._looped(loop.values, names, weight)
        own = {name.name: self.new_name() for name in loop.names}
        targets = [own[name.name] for name in loop.names]
        if len(targets) > 1 and isinstance(item_of(loop.values.kind), List | Word):
            values = f"(exactly({len(targets)}, item) for item in {values})"
        return f"for {', '.join(targets)} in {values}", {**names, **own}

    def generator(self, node: Comprehension, names: Names, steps_to_keep: int = 0) -> str:
        clauses = []
        for at, clause in enumerate(node.clauses, 1):
            if isinstance(clause, If):
                clauses.append(f"if {self.test(clause.condition, names)}")
                continue
            innermost = nodes(node.element) + NODES_IN_A_STEP * steps_to_keep
            weight = 1 + nodes_before_a_loop(node.clauses[at:], innermost) // NODES_IN_A_STEP
            is_fresh = (
                steps_to_keep
                and isinstance(clause.values, Apply)
                and clause.values.operator in (syntax.RANGE, "range")
            )
            code, names = self.loop(clause, names, weight + (NUMBER_STEPS if is_fresh else 0))
            clauses.append(code)
        if isinstance(node.clauses[0], If):
            clauses.insert(0, "for once in (0,)")
        return f"{self.value(node.element, names)} {' '.join(clauses)}"

    def _looped(self, values: Node, names: Names, weight: int | str) -> str:
        """What a loop runs through. A range is never listed."""
        if isinstance(values, Apply):
            function = {syntax.RANGE: "span", "range": "stepped", "divisors": "divisors"}.get(values.operator)
            if function:
                return f"{function}(meter, {weight}, {self._listed(values.operands, names)})"
            if values.operator == syntax.SET and isinstance(item_of(values.kind), Number):
                return f"members(meter, {weight}, {self._listed(values.operands, names)})"
        return f"each(meter, {weight}, {self.value(values, names)})"

    def _listed(self, operands: Sequence[Node], names: Names) -> str:
        return "".join(f"{self.value(operand, names)}, " for operand in operands)

    def _comparison(self, node: Compare, names: Names) -> str:
        match node.operators, node.operands:
            case ["in" | "not in" as sign], [number, Apply(syntax.RANGE, [low, high])]:
                chain = " <= ".join(self.value(one, names) for one in (low, number, high))
                return f"({chain})" if sign == "in" else f"(not {chain})"
        first, *rest = (self.scanned(operand, names) for operand in node.operands)
        return (
            f"({first}{''.join(f' {sign} {side}' for sign, side in zip(node.operators, rest, strict=True))})"
        )

    def _applied(self, node: Apply, names: Names) -> str:
        operator, operands = node.operator, node.operands
        if operator in QUESTIONS:
            return self._question(operator, operands, names)
        if operator in (syntax.RANGE, "range", "divisors"):
            return f"tuple({self._looped(node, names, 1 + NUMBER_STEPS)})"
        if operator in ("min", "max", "gcd", "xor", "sum", "any", "all"):
            return self._folded(operator, operands, names)
        if operator in _SCANNING_FORMS:
            return _SCANNING_FORMS[operator].format(*(self.scanned(operand, names) for operand in operands))
        if operator in ("and", "or") and not joined(*(operand.kind for operand in operands)):
            return f"(+bool({self.test(node, names)}))"
        codes = [self.value(operand, names) for operand in operands]
        listed = "".join(f"{code}, " for code in codes)
        is_a_number = isinstance(node.kind, Number | Unknown)
        match operator, codes:
            case _ if operator in _FORMS:
                return _FORMS[operator].format(*codes)
            case syntax.TUPLE | syntax.LIST, _:
                return f"({listed})"
            case syntax.SET, _:
                return f"distinct(meter, scanned(meter, ({listed}), {depth(node.kind)}))"
            case syntax.SLICE, [whole, *ends]:
                step = f":({ends[2]} or 1 // 0)" if ends[2:] and ends[2] else ""
                return f"built(meter, {whole}[{ends[0]}:{ends[1]}{step}])"
            case "-", [operand]:
                return f"(-{operand})"
            case "+", [left, right] if not is_a_number:
                return f"added(meter, {left}, {right})"
            case "*", [whole, times] if not is_a_number:
                return f"repeated(meter, {whole}, {times})"
            case "put" | "cut", _:
                return f"{operator}(meter, {listed})"
            case "zip", _:
                return f"zipped(meter, {listed})"
            case "enumerate", [values]:
                return f"zipped(meter, range({1 << 40}), {values})"
            case "join", [*separator, values]:
                return f"join(meter, {separator[0] if separator else repr('')}, {values})"
        return f"({codes[0]} {operator} {codes[1]})"

    def _folded(self, function: str, operands: Sequence[Node], names: Names) -> str:
        """A function of many values, which are its arguments or the items of its one argument."""
        only = operands[0]
        if len(operands) > 1:
            listed = ", ".join(self.scanned(operand, names) for operand in operands)
            return f"xor(({listed}))" if function == "xor" else f"{function}({listed})"
        if (
            isinstance(only, Comprehension)
            and only.brackets != syntax.SET
            and depth(only.kind) == 1
            and function != "gcd"
        ):
            values = f"({self.generator(only, names)})"
        elif function in ("gcd", "xor"):
            values = f"each(meter, {_NODES_IN_A_CALL['gcd'] // NODES_IN_A_STEP}, {self.value(only, names)})"
        else:
            values = self.scanned(only, names)
        forms = {
            "min": "extreme(min, {})",
            "max": "extreme(max, {})",
            "gcd": "gcd(*{})",
            "any": "(+any({}))",
            "all": "(+all({}))",
        }
        return forms.get(function, function + "({})").format(values)

    def _question(self, question: str, arguments: Sequence[Node], names: Names) -> str:
        """`ask` takes a list of parts, or None for the start."""
        parts, turn = "None", "0"
        for given in arguments[:1]:
            is_nothing = isinstance(given, Apply) and given.operator == syntax.LIST and not given.operands
            is_one_part = joined(given.kind, self._part) and not is_nothing
            parts = f"({self.scanned(given, names)},)" if is_one_part else self.scanned(given, names)
        for given in arguments[1:]:
            turn = self.value(given, names)
        return f"ask({QUESTIONS[QUESTIONS.index(question)]!r}, {parts}, {turn})"
