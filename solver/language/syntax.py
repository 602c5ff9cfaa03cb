"""A description as a tree. The parser builds it, and the checker fills in the kind of each expression."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from solver.language.value_kinds import UNKNOWN, ValueKind


@dataclass(eq=False)
class Node:
    place: int = field(default=0, kw_only=True)
    """Where it begins in the text."""
    kind: ValueKind = field(default=UNKNOWN, kw_only=True)


@dataclass(eq=False)
class Literal(Node):
    value: int | str


@dataclass(eq=False)
class Name(Node):
    name: str


@dataclass(eq=False)
class Apply(Node):
    """An operator, a function or a pair of brackets, with what it applies to."""

    operator: str
    operands: list[Node]


TUPLE, LIST, SET, INDEX, SLICE, RANGE, CHOICE = "()", "[]", "{}", "[i]", "[:]", "..", "if"
OMITTED = "omitted"
"""The operator of an end of a slice that is left out."""


@dataclass(eq=False)
class Compare(Node):
    operators: list[str]
    operands: list[Node]


@dataclass(eq=False)
class For:
    names: list[Name]
    values: Node


@dataclass(eq=False)
class If:
    condition: Node


Clause = For | If


@dataclass(eq=False)
class Comprehension(Node):
    element: Node
    clauses: list[Clause]
    brackets: str = LIST
    """Empty where it needs none, as in sum(x for x in p)."""


class Effect(Enum):
    """What a move's result is. The checker tells, since that depends on the kind of a part."""

    PART = auto()
    SPLIT = auto()
    """A list of parts."""
    ENDING = auto()
    """It is `win`, `lose` or `draw`."""


@dataclass(eq=False)
class Move:
    result: Node
    clauses: list[Clause]
    gain: Node | None = None
    label: Node | None = None
    effect: Effect = Effect.PART


@dataclass(eq=False)
class Rule:
    names: list[Name]
    """Each has a kind already if it was marked, as in p[] or word s."""
    moves: list[Move]


@dataclass(eq=False)
class Numbers:
    low: Node | None = None
    high: Node | None = None
    order: str = ""
    """It is `distinct`, `rising`, `sorted` or nothing."""


@dataclass(eq=False)
class Letters:
    alphabet: str | None = None
    shortest: Node | None = None
    longest: Node | None = None


@dataclass(eq=False)
class Edges:
    shape: str
    """It is `tree`, `graph`, `digraph` or `dag`."""
    vertices: Node
    count: Node | None = None
    """A tree needs none."""


@dataclass(eq=False)
class Item:
    names: list[Name]
    """Several are the columns of some lines."""
    sizes: list[Node | None]
    """None stands for a list that begins with its own length."""
    domain: Numbers | Letters | Edges
    row: list["Item"] = field(default_factory=list, repr=False)
    """Where the columns of some lines differ in their domains, each is an item, and this lists them all."""

    @property
    def columns(self) -> list[Name]:
        """The names that share its lines."""
        return [one.names[0] for one in self.row] or self.names


@dataclass(eq=False)
class Read:
    items: list[Item]

    @property
    def blocks(self) -> list[Item]:
        """The items, with the first column of a row standing for all."""
        return [item for item in self.items if item.row[:1] in ([], [item])]


@dataclass(eq=False)
class Let:
    name: Name
    value: Node


@dataclass(eq=False)
class Where:
    promise: Node


@dataclass(eq=False)
class Counted:
    name: Name
    numbers: Numbers


@dataclass(eq=False)
class Until:
    """Cases that run to a closing line, or with no numbers to the end."""

    numbers: list[int]


@dataclass(eq=False)
class Start:
    keyword: str
    """It is `start` or `parts`."""
    value: Node


@dataclass(eq=False)
class Print:
    items: list[Node]
    clauses: list[Clause]


@dataclass(eq=False)
class Description:
    rule: Rule
    cases: Counted | Until | None = None
    steps: list[Read | Let | Where] = field(default_factory=list)
    start: Start | None = None
    stuck: str | None = None
    """It is `wins` or `draws`."""
    loops_draw: bool = False
    say: list[str] = field(default_factory=list)
    prints: list[Print] = field(default_factory=list)

    @property
    def reads(self) -> list[Read]:
        return [step for step in self.steps if isinstance(step, Read)]


def of_clauses(clauses: list[Clause]) -> list[Node]:
    return [clause.values if isinstance(clause, For) else clause.condition for clause in clauses]


def of_move(move: Move) -> list[Node]:
    return [move.result, *of_clauses(move.clauses), *filter(None, [move.gain, move.label])]


def inside(*nodes: Node) -> Iterator[Node]:
    """Each of them, and all their parts."""
    for node in nodes:
        yield node
        if isinstance(node, Apply | Compare):
            yield from inside(*node.operands)
        elif isinstance(node, Comprehension):
            yield from inside(node.element, *of_clauses(node.clauses))


def names_in(*nodes: Node) -> set[str]:
    return {node.name for node in inside(*nodes) if isinstance(node, Name)}
