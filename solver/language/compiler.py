"""Turns a checked description into Python functions, so that a search takes little longer than a plain loop.

>>> from solver.language.parser import parse
>>> program = Program(parse("let k = 2; n -> n-k as 7; win if n > 9"))
>>> list(program.rule((2,)).moves(10, 0, Meter(99)))
[((8,), 0, 7), (1, 0, 'win')]
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from solver.core.budget import Meter
from solver.core.notation import MAX_NUMBER
from solver.core.text import AboutARule, Code, InputError, Text, _, quoted
from solver.impartial.search import PartMoves, least_missing
from solver.language import arithmetic, checker, pieces, syntax, values
from solver.language.checker import ENDINGS
from solver.language.doubts import doubts
from solver.language.kind_checker import MAX_BITS
from solver.language.spelling import spelled
from solver.language.syntax import Apply, Clause, Description, Effect, For, If, Move, Name, Node, Print
from solver.language.translation import (
    LIBRARY,
    NODES_IN_A_STEP,
    Names,
    Translator,
    memory,
    nodes,
    nodes_before_a_loop,
)
from solver.language.value_kinds import List, Number, Tuple, depth
from solver.solving.minimax import shared_fate
from solver.solving.walk import STEPS_TO_REMEMBER, Unplayable

Data = Sequence[Any]
"""The values of what `read` and `let` declare, in order."""
Leaves = tuple[Any, ...] | int
"""The parts that a move leaves; or if it ends the game, what that pays the player who made it."""
Ask = Callable[[str, Sequence[Any] | None, int], Any]
"""Answers a question about some parts, or about the start, with a side to move."""
Formula = Callable[[Data, Meter, Ask | None, int], Any]
"""Its last argument is the case's number."""

_FREE_PARTS, _NODES_TO_KEEP_A_PART = 4, 100
"""A wider option pays for its memory, which a list of options has to keep."""
_FAULTS = "(ArithmeticError, IndexError)"


class Functions(NamedTuple):
    """A rule, for one case's data. All cost the same steps for a part."""

    moves: Callable[[Any, int, Meter], Iterator[tuple[Leaves, int, Any]]]
    """Given a part and the turn: what each move leaves, its gain and its label."""
    evaluate: Callable[[Any, Meter, dict[Any, int]], Iterator[Any]]
    """Finds a Grundy value for the walk. It leaves out moves that end the game."""
    values: Callable[[Any, Meter, Sequence[int]], set[int]]
    """What a number's options are worth, by a list of the values of all smaller numbers."""
    minimax: Callable[[Any, Meter, dict[Any, Any], int], Iterator[Any]]
    """Finds the fate of a part and a turn, if every move leaves one part. It is told what being stuck pays."""


def _what_failed(error: Exception) -> Text:
    if isinstance(error, arithmetic.Undefined):
        return error.text
    return (
        _("divides by zero")
        if isinstance(error, ZeroDivisionError)
        else _("looks past the end of a list or word")
    )


class Program:
    def __init__(self, description: Description) -> None:
        self.description = description
        self.part_kind = checker.part_kind(description)
        self._names = description.rule.names
        self._data = {name.name: f"d{at}" for at, name in enumerate(checker.data_names(description))}
        self._translator = Translator(self.part_kind)
        self._formulas: dict[Node, Formula] = {}
        self._flat = {name.name for name in self._names if depth(name.kind) == 1}
        """The part's names that are words, or lists of numbers."""

    def name(self, part: Any) -> str:
        return values.written(part, self.part_kind)

    def admit(self, part: Any) -> int:
        """The steps that it costs to remember a part. Lists of lists were paid for as they were built."""
        if self._largest_in(part) > MAX_NUMBER:
            past = _(
                "Play reaches {part}, and a part's numbers go only to 10^18, which is a mask of 59 bits. "
                "Use fewer bits, or stop the growth with an if.",
                part=Code(self.name(part)[:30]),
            )
            raise InputError(AboutARule(*past))
        return STEPS_TO_REMEMBER * max(2, len(self._names)) // 2 + self.items_in(part)

    @cached_property
    def items_in(self) -> Callable[[Any], int]:
        """Those of a part's words and lists of numbers."""
        places = [at for at, name in enumerate(self._names) if name.name in self._flat]
        if not places:
            return lambda _part: 0
        return len if len(self._names) == 1 else lambda part: sum(len(part[at]) for at in places)

    @cached_property
    def leaves_one_part(self) -> bool:
        return all(move.effect is Effect.PART for move in self.description.rule.moves)

    @cached_property
    def _largest_in(self) -> Callable[[Any], int]:
        if all(isinstance(name.kind, Number) for name in self._names):
            return abs if len(self._names) == 1 else max
        if all(pieces.copies_in(move.result, self._flat) for move in self.description.rule.moves):
            return lambda _part: 0  # play makes no new number
        return values.largest

    @cached_property
    def data_of_the_rule(self) -> list[int]:
        """Which of the data its moves use. Cases that agree in those have one table of values."""
        used = set().union(*map(checker.free_names, self.description.rule.moves))
        hidden = {name.name for name in self._names}
        return [at for at, name in enumerate(self._data) if name in used - hidden]

    def rule(self, data: Data) -> Functions:
        return Functions(*self._binder(data))

    def part_moves(self, data: Data) -> PartMoves[Any]:
        """For a search of Grundy values."""
        moves, evaluate, sweep, _minimax = self.rule(data)
        return PartMoves(
            options=lambda part, meter: (
                left for left, _gain, _label in moves(part, 0, meter) if isinstance(left, tuple)
            ),
            evaluate=evaluate,
            values=sweep if isinstance(self.part_kind, Number) else None,
            name=self.name,
            admit=self.admit,
            order=sorted,
            about_cycles=next(iter(doubts(self.description)), None),
        )

    def formula(self, node: Node) -> Formula:
        if node not in self._formulas:
            self._formulas[node] = self._compiled(node)
        return self._formulas[node]

    def _compiled(self, node: Node) -> Formula:
        code = self._translator.value(node, {"case": "case", **self._data})
        return self._formula([node], [f"meter.spend({1 + nodes(node) // NODES_IN_A_STEP})", f"return {code}"])

    def printer(self, printed: Print) -> Formula:
        """It gives the items of each line."""
        items = Apply(syntax.TUPLE, printed.items, kind=Tuple(tuple(item.kind for item in printed.items)))
        lines = syntax.Comprehension(items, printed.clauses, kind=List(items.kind))
        return self._compiled(lines if printed.clauses else Apply(syntax.LIST, [items]))

    def _formula(self, used: list[Node], body: list[str]) -> Formula:
        def fault(error: Exception) -> InputError:
            where = quoted(spelled(used[0]), 40)
            return Unplayable(
                AboutARule(*_("In {where} the description {what}.", where=where, what=_what_failed(error)))
            )

        lines = [
            "def made(data, meter, ask, case):",
            *_indented([*self._unpacked_data(syntax.names_in(*used)), *_guarded(body, "fault(error)")]),
        ]
        formula: Formula = self._run(lines, fault)
        return formula

    def _unpacked_data(self, used: set[str]) -> list[str]:
        return [f"{ours} = data[{at}]" for at, (name, ours) in enumerate(self._data.items()) if name in used]

    def _run(self, lines: list[str], fault: Callable[..., InputError]) -> Any:
        space: dict[str, Any] = {
            **LIBRARY,
            "words": self._translator.words,
            "fault": fault,
            "least_missing": least_missing,
            "steps_to_copy": pieces.steps_to_copy,
            "items_in": self.items_in,
            "fate_of": shared_fate,
            "NO_MOVE": -(1 << 4 * MAX_BITS),
        }
        exec(compile("\n".join(lines), "<description>", "exec"), space)
        return space["made"]

    @cached_property
    def _binder(self) -> Callable[[Data], Any]:
        def fault(part: Any, error: Exception) -> InputError:
            where = Code(f"{','.join(name.name for name in self._names)} = {quoted(self.name(part), 40)}")
            what = _what_failed(error)
            undefined = _(
                "At {where} the rule {what}. An if can leave that case out.", where=where, what=what
            )
            return Unplayable(AboutARule(*undefined))

        def function(head: str, before: list[str], act: _Act, after: list[str]) -> list[str]:
            return [
                f"def {head}:",
                *_indented([*before, *_guarded(self._body(act), "fault(part, error)"), *after]),
            ]

        used = {name for at, name in enumerate(self._data) if at in self.data_of_the_rule}
        inside = [
            *self._unpacked_data(used),
            *function("moves(part, turn, meter)", [], _yield_move, []),
            *function("evaluate(part, meter, known, turn=0)", ["seen = 0"], _note_value, _EVALUATED),
            *function("values(part, meter, known, turn=0)", ["found = set()"], _add_value, ["return found"]),
            *function("minimax(state, meter, known, stuck)", self._before_weighing(), _weigh, _WEIGHED),
            "return moves, evaluate, values, minimax",
        ]
        binder: Callable[[Data], Any] = self._run(["def made(data):", *_indented(inside)], fault)
        return binder

    def _before_weighing(self) -> list[str]:
        next_turn = "1 - turn" if checker.has_sides(self.description) else "0"
        return ["part, turn = state", f"next_turn = {next_turn}", "best, length = NO_MOVE, 0"]

    def _body(self, act: "_Act") -> list[str]:
        own = {name.name: self._translator.new_name() for name in self._names}
        names = {"turn": "turn", **self._data, **own}
        moves = self.description.rule.moves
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
            return _under(tests, [f"{loop}:", *_indented(self._clauses(move, clauses[at:], inner, act))])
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
            plain_label = (
                leaves[0] if move.effect is Effect.PART else f"({''.join(f'{one}, ' for one in leaves)})"
            )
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
            tests += [f"{part} >= 0"] if isinstance(self.part_kind, Number) else []
            return
        tests.append(f"exactly({len(self._names)}, {part})")
        tests += (
            f"{part}[{at}] >= 0" for at, name in enumerate(self._names) if isinstance(name.kind, Number)
        )


_Act = Callable[[list[str] | str | int, str, str], list[str]]
"""What to do with a move, given its parts (or a name for them all, or its payoff), its gain and its label."""
_EVALUATED = ["known[part] = least_missing(seen)", "yield from ()"]


def _yield_move(leaves: list[str] | str | int, gain: str, label: str) -> list[str]:
    left = f"({''.join(f'{part}, ' for part in leaves)})" if isinstance(leaves, list) else leaves
    return [f"yield {left}, {gain}, {label}"]


def _note_value(leaves: list[str] | str | int, _gain: str, _label: str) -> list[str]:
    if isinstance(leaves, int):
        return ["pass"]
    look_up = ["if (value := known.get(left)) is None:", " yield left", " value = known[left]"]
    if isinstance(leaves, list) and len(leaves) == 1:
        return [f"left = {leaves[0]}", *look_up, "seen |= 1 << value"]
    parts = f"({''.join(f'{part}, ' for part in leaves)})" if isinstance(leaves, list) else leaves
    return [
        "total = 0",
        f"for left in {parts}:",
        *_indented([*look_up, "total ^= value"]),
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


def _indented(lines: Sequence[str]) -> list[str]:
    return [f" {line}" for line in lines]


def _under(tests: Sequence[str], lines: list[str]) -> list[str]:
    return [f"if {' and '.join(tests)}:", *_indented(lines)] if tests else lines


def _guarded(lines: Sequence[str], fault: str) -> list[str]:
    return ["try:", *_indented(lines), f"except {_FAULTS} as error:", f" raise {fault} from None"]


def _items(node: Node) -> list[Node]:
    return node.operands if isinstance(node, Apply) and node.operator == syntax.TUPLE else [node]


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
