"""Explanation steps as lines of fixed-width text, narrow enough for a phone.

Binary comes first on a table's line: its columns then stay aligned whatever width a font
gives to the ⊗ in a label.
"""

import textwrap
from collections.abc import Callable, Iterable
from itertools import zip_longest

from solver.explanation import Change, Grid, Recommendation, Sentence, Step, Working, XorTable
from solver.text import Code, Text, _

WIDTH = 25
"""What a code block shows inside a card on a screen 390 px wide."""
_BAND = 16
_TOTAL = "XOR"

Say = Callable[[Text], str]


def render(steps: Iterable[Step], say: Say = str, block: Callable[[str], str] = "\n{}\n".format) -> str:
    """Steps as text; `say` words a sentence and `block` wraps fixed-width lines."""
    pieces: list[str] = []
    in_prose = False
    for step in steps:
        was_prose, in_prose = in_prose, isinstance(step, Sentence | Recommendation)
        if was_prose and in_prose:
            pieces.append("")
        match step:
            case Sentence(text):
                pieces.append(say(text))
            case Recommendation(move, description):
                pieces.append(say(_("Winning move: {move}, {what}.", move=Code(move), what=description)))
            case XorTable():
                pieces.append(block("\n".join(table_lines(step))))
            case Change():
                pieces.append(block("\n".join(_change_lines(step, say))))
            case Working(lines):
                pieces.append(block("\n".join(piece for line in lines for piece in wrap(line))))
            case Grid():
                pieces.append(block("\n".join(_grid_lines(step))))
    return "\n".join(pieces).replace("\n\n\n", "\n\n").strip("\n")


def wrap(line: str) -> list[str]:
    """Breaks an equation before its operators."""
    glued = line.replace("= ", "=\0").replace("⊕ ", "⊕\0")
    return [piece.replace("\0", " ") for piece in textwrap.wrap(glued, WIDTH, subsequent_indent=" ")]


def _bits(table: XorTable) -> int:
    return max([1, *(value.bit_length() for _label, value in table.rows)])


def table_lines(table: XorTable, bits: int = 0) -> list[str]:
    """
    >>> print(*table_lines(XorTable((("A", 3), ("B", 4), ("C", 5)))), sep="\\n")
    011 A=3
    100 B=4
    101 C=5
    ---
    010 XOR=2
     ^
    """
    bits = max(bits, _bits(table))
    rows = [*table.rows, (_TOTAL, table.total)]
    captions = [f"{label}={value}" for label, value in rows]
    if bits + 1 + max(map(len, captions)) <= WIDTH:
        return _band(rows, captions, bits, 0)
    # Too wide for one block: the decimal values first, then the columns 16 at a time.
    lines = [piece for caption in captions for piece in wrap(caption)]
    labels = [label if len(label) < WIDTH - _BAND else f"#{i}" for i, (label, _v) in enumerate(rows, 1)]
    for low in reversed(range(0, bits, _BAND)):
        high = min(bits, low + _BAND)
        heading = [f"2^{high - 1} … 2^{low}"] if bits > _BAND else []
        lines += ["", *heading, *_band(rows, labels, high, low)]
    return lines


def _band(rows: list[tuple[str, int]], captions: list[str], high: int, low: int) -> list[str]:
    width = high - low
    lines = [
        f"{value >> low & (1 << width) - 1:0{width}b} {caption}"
        for (_label, value), caption in zip(rows, captions, strict=True)
    ]
    lines.insert(-1, "-" * width)
    deciding = rows[-1][1].bit_length()
    if low < deciding <= high:
        lines.append(" " * (high - deciding) + "^")
    return lines


def _change_lines(change: Change, say: Say) -> list[str]:
    bits = max(_bits(change.before), _bits(change.after))
    left = [say(_("Before")), *table_lines(change.before, bits)]
    right = [say(_("After")), *table_lines(change.after, bits)]
    # Pad the shorter table above its rule, so that the two sums share a line.
    extra = len(change.before.rows) - len(change.after.rows)
    column = max(map(len, left)) + 2
    if column + max(map(len, right)) > WIDTH:
        return [*left, "", *right]
    shorter, rows = (right, change.after.rows) if extra > 0 else (left, change.before.rows)
    shorter[1 + len(rows) : 1 + len(rows)] = [""] * abs(extra)
    return [(a.ljust(column) + b).rstrip() for a, b in zip_longest(left, right, fillvalue="")]


def _grid_lines(grid: Grid) -> list[str]:
    heading = max(len(row[0]) for row in grid.rows)
    cell = 1 + max(len(value) for row in grid.rows for value in row[1:])
    fitting = max(1, (WIDTH - heading) // cell)
    lines: list[str] = []
    for start in range(1, len(grid.rows[0]), fitting):
        if lines:
            lines.append("")
        for row in grid.rows:
            values = "".join(value.rjust(cell) for value in row[start : start + fitting])
            lines.append((row[0].rjust(heading) + values).rstrip())
    return lines
