"""A checked rule as Python source: one loop over its moves, written out once for each thing that a search asks."""

from collections.abc import Callable, Collection, Sequence

from solver.language import checker, pieces, syntax
from solver.language.checker import ENDINGS
from solver.language.moves import guards_before, listed_parts
from solver.language.syntax import Apply, Clause, Description, Effect, For, If, Move, Name, Node
from solver.language.translation import NODES_IN_A_STEP, Names, Translator, memory, nodes, nodes_before_a_loop
from solver.language.value_kinds import Number, depth

_FREE_PARTS, _NODES_TO_KEEP_A_PART = 4, 100
"""A wider option pays for its memory, which a list of options has to keep."""
_FAULTS = "(ArithmeticError, IndexError)"


class RuleTranslator:
    def __init__(
        self, description: Description, translator: Translator, data: Names, flat: Collection[str]
    ) -> None:
        self._description = description
        self._part_kind = checker.part_kind(description)
        self._names = description.rule.names
        self._translator = translator
        self._data = data
        self._flat = flat

    def functions(self) -> list[str]:
        """Lines that define those of `compiler.Functions`, and return them."""

        def function(head: str, before: list[str], act: _Act, after: list[str]) -> list[str]:
            return [
                f"def {head}:",
                *indented([*before, *guarded(self._body(act), "fault(part, error)"), *after]),
            ]

        return [
            *function("moves(part, turn, meter)", [], _yield_move, []),
            *function("evaluate(part, meter, known, turn=0)", ["seen = 0"], _note_value, _EVALUATED),
            *function("values(part, meter, known, turn=0)", ["found = set()"], _add_value, ["return found"]),
            *function("minimax(state, meter, known, stuck)", self._before_weighing(), _weigh, _WEIGHED),
            "return moves, evaluate, values, minimax",
        ]

    def _before_weighing(self) -> list[str]:
        next_turn = "1 - turn" if checker.has_sides(self._description) else "0"
        return ["part, turn = state", f"next_turn = {next_turn}", "best, length = NO_MOVE, 0"]

    def _body(self, act: "_Act") -> list[str]:
        own = {name.name: self._translator.new_name() for name in self._names}
        names = {"turn": "turn", **self._data, **own}
        moves = self._description.rule.moves
        steps = " + ".join(self._weight(move, move.clauses) for move in moves)
        copying = ["copy = steps_to_copy(items_in(part))"] if self._flat else []
        lines = [f"{', '.join(own.values())} = part", *copying, f"meter.spend({steps})"]
        for move in moves:
            lines += self._clauses(move, move.clauses, names, act)
        return lines

    def _weight(self, move: Move, clauses: Sequence[Clause]) -> str:
        """The code for the steps that these clauses of a move take, before any further loop."""
        innermost = nodes(move.gain) + nodes(move.label)
        copies = 0
        for at, part in enumerate(listed_parts(move) or ()):
            numbers = _items(part) if len(self._names) > 1 else [part]
            copies += sum(pieces.copies_in(one, self._flat) for one in numbers)
            innermost += sum(2 + nodes(number) for number in numbers)
            innermost += NODES_IN_A_STEP * sum(memory(one) for one in numbers if depth(one.kind))
            if at >= _FREE_PARTS:
                innermost += _NODES_TO_KEEP_A_PART + 4 * len(numbers)
        if listed_parts(move) is None:
            innermost += nodes(move.result)
        steps = 1 + nodes_before_a_loop(clauses, innermost) // NODES_IN_A_STEP
        is_innermost = not any(isinstance(clause, For) for clause in clauses)
        return f"{steps} + {copies} * copy" if copies and is_innermost else str(steps)

    def _clauses(self, move: Move, clauses: Sequence[Clause], names: Names, act: "_Act") -> list[str]:
        translator = self._translator
        tests = []
        for at, clause in enumerate(clauses, 1):
            if isinstance(clause, If):
                tests.append(translator.test(clause.condition, names))
                continue
            tests += (translator.test(guard, names) for guard in guards_before(clause, clauses[at:]))
            loop, inner = translator.loop(clause, names, self._weight(move, clauses[at:]))
            return _under(tests, [f"{loop}:", *indented(self._clauses(move, clauses[at:], inner, act))])
        return _under(tests, self._result(move, names, act))

    def _result(self, move: Move, names: Names, act: "_Act") -> list[str]:
        translator = self._translator
        tests: list[str] = []
        leaves: list[str] | str | int
        if move.effect is Effect.ENDING:
            assert isinstance(move.result, Name)
            leaves = ENDINGS[move.result.name]
            plain_label = translator.value(syntax.Literal(move.result.name), names)
        elif (listed := listed_parts(move)) is not None:
            leaves = [self._part(part, names, tests) for part in listed]
            plain_label = leaves[0] if move.effect is Effect.PART else _tuple_of(leaves)
        else:
            leaves = plain_label = translator.new_name()
            tests.append(f"(({leaves} := {translator.scanned(move.result, names)}) or True)")
            inner: list[str] = []
            self._checked("item", inner)
            tests.append(f"all({' and '.join(inner) or 'True'} for item in each(meter, 2, {leaves}))")
        gain = translator.value(move.gain, names) if move.gain else "0"
        label = translator.scanned(move.label, names) if move.label else plain_label
        return _under(tests, act(leaves, gain, label))

    def _part(self, part: Node, names: Names, tests: list[str]) -> str:
        """Adds the tests that work it out, and that none of its plain numbers is negative."""
        translator = self._translator
        is_spelled_out = len(self._names) > 1 and _items(part) != [part]
        kept = []
        for at, item in enumerate(_items(part) if is_spelled_out else [part]):
            kept.append(ours := translator.new_name())
            is_of_pieces = pieces.copies_in(item, self._flat)
            code = (
                pieces.translated(item, lambda node: translator.value(node, names))
                if is_of_pieces
                else translator.scanned(item, names)
            )
            assignment = f"({ours} := {code})"
            is_a_number = (is_spelled_out or len(self._names) == 1) and isinstance(
                self._names[at].kind, Number
            )
            tests.append(f"{assignment} >= 0" if is_a_number else f"{assignment} is not None")
        if is_spelled_out:
            return f"({', '.join(kept)})"
        if len(self._names) > 1:
            self._checked(kept[0], tests)
        return kept[0]

    def _checked(self, part: str, tests: list[str]) -> None:
        """The same tests, for a part that is whole already."""
        if len(self._names) == 1:
            tests += [f"{part} >= 0"] if isinstance(self._part_kind, Number) else []
            return
        tests.append(f"exactly({len(self._names)}, {part})")
        tests += (
            f"{part}[{at}] >= 0" for at, name in enumerate(self._names) if isinstance(name.kind, Number)
        )


_Act = Callable[[list[str] | str | int, str, str], list[str]]
"""What to do with a move, given its parts (or a name for them all, or its payoff), its gain and its label."""
_EVALUATED = ["known[part] = least_missing(seen)", "yield from ()"]


def _yield_move(leaves: list[str] | str | int, gain: str, label: str) -> list[str]:
    left = _tuple_of(leaves) if isinstance(leaves, list) else leaves
    return [f"yield {left}, {gain}, {label}"]


def _note_value(leaves: list[str] | str | int, _gain: str, _label: str) -> list[str]:
    if isinstance(leaves, int):
        return ["pass"]
    look_up = ["if (value := known.get(left)) is None:", " yield left", " value = known[left]"]
    if isinstance(leaves, list) and len(leaves) == 1:
        return [f"left = {leaves[0]}", *look_up, "seen |= 1 << value"]
    parts = _tuple_of(leaves) if isinstance(leaves, list) else leaves
    return [
        "total = 0",
        f"for left in {parts}:",
        *indented([*look_up, "total ^= value"]),
        "seen |= 1 << total",
    ]


_WEIGHED = ["known[state] = fate_of(best if length else stuck, length)", "yield from ()"]


def _weigh(leaves: list[str] | str | int, gain: str, _label: str) -> list[str]:
    """As `solving.minimax` does."""
    if not isinstance(leaves, list) or len(leaves) != 1:
        return ["pass"]
    return [
        f"scored = {gain}",
        f"if (fate := known.get(after := ({leaves[0]}, next_turn))) is None:",
        " yield after",
        " fate = known[after]",
        "if (worth := scored - fate[0]) >= best and (worth > best or (fate[1] + 1 < length) == (worth > 0)):",
        " best, length = worth, fate[1] + 1",
    ]


def _add_value(leaves: list[str] | str | int, _gain: str, _label: str) -> list[str]:
    if isinstance(leaves, list):
        return [f"found.add({' ^ '.join(f'known[{part}]' for part in leaves) or 0})"]
    return [f"found.add(xor(known[left] for left in {leaves}))"] if isinstance(leaves, str) else ["pass"]


def _tuple_of(parts: Sequence[str]) -> str:
    return f"({''.join(f'{part}, ' for part in parts)})"


def indented(lines: Sequence[str]) -> list[str]:
    return [f" {line}" for line in lines]


def _under(tests: Sequence[str], lines: list[str]) -> list[str]:
    return [f"if {' and '.join(tests)}:", *indented(lines)] if tests else lines


def guarded(lines: Sequence[str], fault: str) -> list[str]:
    return ["try:", *indented(lines), f"except {_FAULTS} as error:", f" raise {fault} from None"]


def _items(node: Node) -> list[Node]:
    return node.operands if isinstance(node, Apply) and node.operator == syntax.TUPLE else [node]
