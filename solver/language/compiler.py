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
from solver.language.doubts import doubts
from solver.language.kind_checker import MAX_BITS
from solver.language.rule_translation import RuleTranslator, guarded, indented
from solver.language.spelling import spelled
from solver.language.syntax import Apply, Description, Effect, Node, Print
from solver.language.translation import LIBRARY, NODES_IN_A_STEP, Translator, nodes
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
            *indented([*self._unpacked_data(syntax.names_in(*used)), *guarded(body, "fault(error)")]),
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

        used = {name for at, name in enumerate(self._data) if at in self.data_of_the_rule}
        functions = RuleTranslator(self.description, self._translator, self._data, self._flat).functions()
        inside = [*self._unpacked_data(used), *functions]
        binder: Callable[[Data], Any] = self._run(["def made(data):", *indented(inside)], fault)
        return binder
