"""Explanation steps as lines of fixed-width text. Tables hold only ASCII, so no font can break their columns."""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest

from solver.core.explanation import (
    BestPlay,
    Change,
    Grid,
    Legend,
    Matrix,
    MoveRow,
    MoveTable,
    Recommendation,
    Sentence,
    Step,
    ValueMap,
    Working,
    XorTable,
)
from solver.core.text import Code, Text, _

PHONE_WIDTH = 25
"""What a code block shows inside a card on a screen 390 px wide."""
TERMINAL_WIDTH = 72
_TOTAL = "XOR"

Say = Callable[[Text], str]


def render(
    steps: Iterable[Step],
    say: Say = str,
    block: Callable[[str], str] = "\n{}\n".format,
    width: int = TERMINAL_WIDTH,
) -> str:
    """Steps as text; `say` words a sentence and `block` wraps fixed-width lines."""
    pieces: list[str] = []
    in_prose = False
    for step in steps:
        was_prose, in_prose = in_prose, isinstance(step, Sentence | Legend | Recommendation | BestPlay)
        if was_prose and in_prose:
            pieces.append("")
        match step:
            case Sentence(text) | Legend(text):
                pieces.append(say(text))
            case Recommendation(move, description, wins=False):
                pieces.append(say(_("Best move: {move}, {what}.", move=Code(move), what=description)))
            case BestPlay():
                pieces.append(say(_best_play(step)))
            case MoveTable():
                pieces.append(block("\n".join(_move_lines(step, say, width))))
            case Recommendation(move, description):
                pieces.append(say(_("Winning move: {move}, {what}.", move=Code(move), what=description)))
            case XorTable():
                pieces.append(block("\n".join(table_lines(step, width))))
            case Change():
                pieces.append(block("\n".join(_change_lines(step, say, width))))
            case Working(lines):
                pieces.append(block("\n".join(piece for line in lines for piece in wrap(line, width))))
            case Grid():
                pieces.append(block("\n".join(_grid_lines(step, width))))
            case ValueMap() | Matrix():
                pieces.append(block("\n".join(_grid_lines(step.as_grid(), width))))
    return "\n".join(pieces).replace("\n\n\n", "\n\n").strip("\n")


def wrap(line: str, width: int) -> list[str]:
    """Breaks an equation before its operators, and never within a term. ⊕ and ⊗ are wider than a letter.

    >>> wrap("8⊗8 = 4⊗2⊗4⊗2 = 6⊗3 = 13", 25)
    ['8⊗8 = 4⊗2⊗4⊗2 = 6⊗3', ' = 13']
    """
    padded = re.sub("[⊕⊗]", "\\g<0>\1", line)
    if len(padded) <= width:
        return [line]
    glued = padded.replace("= ", "=\0").replace("⊕\1 ", "⊕\1\0")
    pieces = textwrap.wrap(glued, width, subsequent_indent=" ", break_on_hyphens=False)
    return [piece.replace("\0", " ").replace("\1", "") for piece in pieces]


def table_lines(table: XorTable, width: int = PHONE_WIDTH, bits: int = 0) -> list[str]:
    """A ^ stands under each odd column, and a < beside each row that a move changes.

    >>> print(*table_lines(XorTable((("A", 3), ("B", 4), ("C", 5))).marking(0)), sep="\\n")
        n | 4 2 1
    A   3 | 0 1 1 <
    B   4 | 1 0 0
    C   5 | 1 0 1
    ------+------
    XOR 2 | 0 1 0
              ^
    """
    bits = max(bits, table.bits)
    if max(map(len, whole := _in_one_block(table, bits))) <= width:
        return list(whole)
    columns, (labels, values) = list(reversed(range(bits))), _labels_and_values(table)
    # Too wide for one block: the decimal values first, then the columns in bands.
    named = [f"{label} ({size})" if size else label for label, size in zip_longest(labels[1:], table.sizes)]
    lines = [
        piece for name, value in zip(named, values, strict=True) for piece in wrap(f"{name} = {value}", width)
    ]
    short = _aligned([label if len(label) <= width // 3 else f"#{row}" for row, label in enumerate(labels)])
    if max(map(len, headed := _headed(table, short, columns))) <= width:
        return [*lines, "", *headed]
    band = (width - len(short[0]) - 1) // 8 * 8
    for low in reversed(range(0, len(columns), band)):
        lines += ["", *_packed(short[1:], values, min(len(columns), low + band), low)]
    return lines


def _labels_and_values(table: XorTable) -> tuple[list[str], list[int]]:
    """The labels begin with the heading's, and both end with the total's."""
    labels = ["", *(label for label, _value in table.rows), _TOTAL]
    return labels, [*(value for _label, value in table.rows), table.total]


@lru_cache(maxsize=4)
def _in_one_block(table: XorTable, bits: int) -> Sequence[str]:
    """A card lays its tables out at two widths."""
    labels, values = _labels_and_values(table)
    sizes = [[table.size_heading, *table.sizes, ""]] if table.sizes else []
    captions = _aligned(labels, *sizes, [table.worth.value, *map(str, values)])
    return _headed(table, captions, list(reversed(range(bits))))


def _aligned(labels: Sequence[str], *numbers: Sequence[str]) -> list[str]:
    left = [label.ljust(max(map(len, labels))) for label in labels]
    right = [[cell.rjust(max(map(len, column))) for cell in column] for column in numbers]
    return [" ".join(cells) for cells in zip(left, *right, strict=True)]


def _headed(table: XorTable, captions: Sequence[str], columns: Sequence[int]) -> list[str]:
    def cells(shown: Callable[[int], object]) -> str:
        return " ".join(str(shown(bit)).rjust(len(str(1 << bit))) for bit in columns)

    heading, total = cells(lambda bit: 1 << bit), table.total
    lines = [f"{captions[0]} | {heading}"]
    for row, (_label, value) in enumerate(table.rows):
        digits = cells(lambda bit, value=value: value >> bit & 1)  # type: ignore[misc]
        lines.append(f"{captions[row + 1]} | {digits}{' <' if row in table.marked else ''}")
    lines += [
        f"{'-' * len(captions[0])}-+-{'-' * len(heading)}",
        f"{captions[-1]} | {cells(lambda bit: total >> bit & 1)}",
    ]
    odd = " " * (len(captions[0]) + 3) + cells(lambda bit: "^" if total >> bit & 1 else "")
    return [*lines, odd.rstrip()] if total else lines


def _packed(labels: Sequence[str], values: Sequence[int], high: int, low: int) -> list[str]:
    count = high - low
    digits = [f"{value >> low & (1 << count) - 1:0{count}b}" for value in values]
    lines = [f"{label} {row}" for label, row in zip(labels, digits, strict=True)]
    margin = " " * (len(labels[0]) + 1)
    odd = (margin + digits[-1].replace("0", " ").replace("1", "^")).rstrip()
    heading = f"2^{high - 1} ... 2^{low}"
    return [heading, *lines[:-1], "-" * len(lines[-1]), lines[-1], *([odd] if odd else [])]


def _change_lines(change: Change, say: Say, width: int) -> list[str]:
    bits = max(change.before.bits, change.after.bits)
    before, after = table_lines(change.before, width, bits), table_lines(change.after, width, bits)
    return [say(_("Before")), *before, "", say(_("After")), *after]


def _grid_lines(grid: Grid, width: int) -> list[str]:
    heading = max(len(row[0]) for row in grid.rows)
    cell = 1 + max(len(value) for row in grid.rows for value in row[1:])
    fitting = max(1, (width - heading) // cell)
    lines: list[str] = []
    for start in range(1, len(grid.rows[0]), fitting):
        if lines:
            lines.append("")
        for row in grid.rows:
            values = "".join(value.rjust(cell) for value in row[start : start + fitting])
            lines.append((row[0].rjust(heading) + values).rstrip())
    return lines


def _best_play(line: BestPlay) -> Text:
    moves = {f"move{index}": Code(move) for index, move in enumerate(line.moves)}
    listed = ", ".join(f"{{{name}}}" for name in moves) + ("" if line.reaches_the_end else ", …")
    return _("Best play, by turns: {moves}", moves=Text(listed, moves))


def outcome_word(worth: int) -> Text:
    return _("wins") if worth > 0 else _("loses") if worth else _("draws")


def move_cells(table: MoveTable, say: Say) -> list[list[str]]:
    """The headings, and then each row."""

    def cells(row: MoveRow) -> list[object]:
        if table.has_scores:
            return [row.gain, row.gain - row.worth, row.worth]
        return [say(outcome_word(row.worth)), (row.worth and row.moves_left) or "-"]

    headings = [_("gain"), _("reply"), _("lead")] if table.has_scores else [_("result"), _("in")]
    return [
        [say(_("move")), *map(say, headings)],
        *([row.move, *map(str, cells(row))] for row in table.rows),
    ]


def _move_lines(table: MoveTable, say: Say, width: int) -> list[str]:
    """Where the moves are too long for a column, each has a line of its own above its figures."""
    moves, *figures = zip(*move_cells(table, say), strict=True)
    marks = ["", *(" <" if row.is_marked else "" for row in table.rows)]
    lines = [line + mark for line, mark in zip(_aligned(moves, *figures), marks, strict=True)]
    if max(map(len, lines)) > width:
        lines = []
        for move, line, mark in zip(moves, _aligned([""] * len(moves), *figures), marks, strict=True):
            lines += [*wrap(move + mark, width), *wrap(line, width)]
    if table.left_out:
        lines.append(say(_("({n} more)", n=table.left_out)))
    return lines
