"""Tables in fixed-width text for a phone. Words come last in a row, since their letters may be of any width.

>>> print(*aligned([("#", "Pts", "Name"), (1, 2.5, "An"), (10, 0, "Bình")]), sep="\\n")
 # Pts Name
 1 2.5 An
10   0 Bình
"""

from collections.abc import Sequence

from solver.explaining.plain_text import PHONE_WIDTH

Cells = Sequence[object]


def _widths(figures: Sequence[Cells]) -> list[int]:
    return [max(len(str(cell)) for cell in column) for column in zip(*figures, strict=True)]


def room_after(figures: Sequence[Cells]) -> int:
    """The characters that rows of these figures leave for their words."""
    return PHONE_WIDTH - sum(width + 1 for width in _widths(figures))


def aligned(rows: Sequence[Cells]) -> list[str]:
    """The first row has the headings. Words that are too long are cut."""
    figures = [row[:-1] for row in rows]
    widths, room = _widths(figures), max(5, room_after(figures))

    def line(row: Cells) -> str:
        words = str(row[-1]).replace("`", "'")
        short = words if len(words) <= room else words[: room - 1] + "…"
        return " ".join([*(str(cell).rjust(width) for cell, width in zip(row, widths, strict=False)), short])

    return list(map(line, rows))
