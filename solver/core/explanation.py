"""Explanations as data. Renderers match on these steps, never on the game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import reduce
from itertools import groupby, islice
from operator import xor

from solver.core.text import Text, _

TableRow = tuple[str, int]
"""One independent piece of a position: its label, and the Nim heap that it equals."""

MAX_ROWS = 200
_MEX_PIECES = 24
_LEAST_FOLDED = 3
FOLDED = "..."
MEX_RULE = _(
    "Each part acts as a Nim heap of its Grundy value G: the mex, or least missing number, "
    "of the values that it can be moved to."
)
WHAT_G_IS = _("G is the Nim heap that a part plays like.")
HOW_TO_READ = _(
    "Rows are bundled in 1s, 2s, 4s…: binary. The last row, the nim-sum, has a 1 under each odd column."
)


@dataclass(frozen=True)
class Sentence:
    text: Text


@dataclass(frozen=True)
class Legend:
    """How to read what stands before it."""

    text: Text


class Worth(Enum):
    """What a table's values are, as the heading of their column."""

    STICKS = "n"
    GRUNDY = "G"


@dataclass(frozen=True)
class XorTable:
    """Parts in binary above their nim-sum. Its highest odd column is the deciding one."""

    rows: tuple[TableRow, ...]
    worth: Worth = Worth.STICKS
    sizes: tuple[str, ...] = ()
    """What each part is, where its label does not say."""
    size_heading: str = "n"
    marked: frozenset[int] = frozenset()
    """The rows that a move changes."""

    @property
    def total(self) -> int:
        return reduce(xor, (value for _label, value in self.rows), 0)

    @property
    def bits(self) -> int:
        return max([1, *(value.bit_length() for _label, value in self.rows)])

    def folded(self) -> "XorTable":
        """With one row for all the parts that are worth 0 and do not move, where there are several."""
        kept = [at for at, (_label, value) in enumerate(self.rows) if value or at in self.marked]
        if len(self.rows) - len(kept) < _LEAST_FOLDED:
            return self
        return replace(
            self,
            rows=(*(self.rows[at] for at in kept), (FOLDED, 0)),
            sizes=(*(self.sizes[at] for at in kept), "") if self.sizes else (),
            marked=frozenset(row for row, at in enumerate(kept) if at in self.marked),
        )

    def marking(self, *parts: int) -> "XorTable":
        return replace(self, marked=frozenset(min(part, MAX_ROWS - 1) for part in parts))


@dataclass(frozen=True)
class Change:
    """The tables on either side of a move."""

    before: XorTable
    after: XorTable


@dataclass(frozen=True)
class Working:
    """Lines of arithmetic, free of words."""

    lines: tuple[str, ...]


@dataclass(frozen=True)
class Grid:
    """Values in aligned columns. The first cell of a row is its heading."""

    rows: tuple[tuple[str, ...], ...]


Cell = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Matrix:
    """Values by row and column, each with its heading. Like a picture, it holds no words."""

    corner: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    """Each begins with its heading."""
    marked: frozenset[Cell] = frozenset()
    """The cells that the words are about, by row and column from 0."""
    sources: frozenset[Cell] = frozenset()
    """Those that the marked ones were worked out from."""

    def as_grid(self) -> Grid:
        def shown(at: Cell, value: str) -> str:
            return f"[{value}]" if at in self.marked else f"({value})" if at in self.sources else value

        rows = (
            (f"{heading}|", *(shown((row, column), value) for column, value in enumerate(values)))
            for row, (heading, *values) in enumerate(self.rows)
        )
        return Grid(((f"{self.corner.replace('⊗', '*')}|", *self.columns), *rows))


@dataclass(frozen=True)
class ValueMap:
    """The Grundy value of every square, by x and then y, with 0,0 at the bottom left."""

    values: tuple[tuple[int, ...], ...]
    pieces: tuple[tuple[str, tuple[int, int]], ...] = ()

    def as_grid(self) -> Grid:
        side = range(len(self.values))
        rows = [(f"{y}|", *(str(self.values[x][y]) for x in side)) for y in reversed(side)]
        return Grid((*rows, ("", *"-" * len(side)), ("", *map(str, side))))


@dataclass(frozen=True)
class Recommendation:
    move: str
    description: Text
    wins: bool = True


@dataclass(frozen=True, kw_only=True)
class MoveRow:
    move: str
    gain: int
    worth: int
    """For the player who makes the move: 1, 0 or -1, or the gain less the opponent's lead."""
    moves_left: int | None
    """With this one. None where best play never ends."""
    is_marked: bool = False


@dataclass(frozen=True)
class MoveTable:
    """The moves of a position with what each comes to, the best first."""

    rows: tuple[MoveRow, ...]
    has_scores: bool
    left_out: int = 0


@dataclass(frozen=True)
class BestPlay:
    """The moves of both sides in turn."""

    moves: tuple[str, ...]
    reaches_the_end: bool


Table = XorTable | Change | MoveTable | Grid | Matrix | ValueMap
Step = Sentence | Legend | Recommendation | BestPlay | Working | Table


@dataclass(frozen=True)
class Reasoning:
    """An explanation in the order that it gives things away."""

    table: tuple[Step, ...]
    """The method and its working, which do not name a move."""
    conclusion: tuple[Step, ...]


def table_rows(count: int, label: Callable[[int], str], values: Iterable[int]) -> tuple[TableRow, ...]:
    """The rows of `count` parts. Rows past `MAX_ROWS` are summed into one that names their range."""
    rest = iter(values)
    listed = count if count <= MAX_ROWS else MAX_ROWS - 1
    rows = [(label(index), value) for index, value in enumerate(islice(rest, listed))]
    if listed < count:
        rows.append((f"{label(listed)}…{label(count - 1)}", reduce(xor, rest, 0)))
    return tuple(rows)


def value_grid(values: Sequence[int], first: int = 0) -> Grid:
    """Grundy values under their heap sizes. `values` begins at 0, and the grid at `first`."""
    return Grid((("n", *map(str, range(first, len(values)))), ("G", *map(str, values[first:]))))


def mex_line(name: str, options: Iterable[int]) -> str:
    """
    >>> mex_line("G(9)", [0, 1, 2, 3, 5, 1])
    'G(9) = mex{0…3, 5} = 4'
    """
    values, pieces = sorted(set(options)), []
    for _gap, numbered in groupby(enumerate(values), lambda pair: pair[1] - pair[0]):
        run = [str(value) for _index, value in numbered]
        pieces += run if len(run) < 4 else [f"{run[0]}…{run[-1]}"]
    if len(pieces) > _MEX_PIECES:
        pieces = [*pieces[: _MEX_PIECES - 2], "…", pieces[-1]]
    least_missing = next((at for at, value in enumerate(values) if at != value), len(values))
    return f"{name} = mex{{{', '.join(pieces)}}} = {least_missing}"
