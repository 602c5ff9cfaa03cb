"""The geometry of a board of squares with a label for each row and column."""

from collections.abc import Sequence

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas, Point
from bot.boards.palette import Colour

_EDGE, _MARGIN, _GAP = 46, 16, 2
_MAX_HEIGHT, _MAX_SQUARE = 540, 96
_USUAL_HEIGHT, _LEAST_SQUARE = 330, 42


class Squares:
    def __init__(
        self,
        rows: Sequence[object],
        columns: Sequence[object],
        *,
        labels_below: bool = False,
        height: int = _USUAL_HEIGHT,
    ) -> None:
        across, down = (WIDTH - 2 * _EDGE) // len(columns), (_MAX_HEIGHT - _EDGE - _MARGIN) // len(rows)
        compact = max(_LEAST_SQUARE, (height - _EDGE - _MARGIN) // len(rows))
        self.square = min(_MAX_SQUARE, across, down, compact)
        self.canvas = Canvas(_EDGE + _MARGIN + self.square * len(rows))
        self._left = (WIDTH - self.square * len(columns) + _MARGIN) // 2
        self._top = _MARGIN if labels_below else _EDGE
        longest = max(len(str(label)) for label in (*rows, *columns))
        size = min(28, self.square * min(0.62, 1.6 / longest))
        label_line = self._top + self.square * len(rows) + 22 if labels_below else self._top - 22
        for row, label in enumerate(rows):
            self.canvas.text(
                self._left - max(24, 8 + longest * size * 0.3),
                self.centre(row, 0)[1],
                label,
                size,
                palette.MUTED,
            )
        for column, label in enumerate(columns):
            self.canvas.text(self.centre(0, column)[0], label_line, label, size, palette.MUTED)

    def centre(self, row: float, column: float) -> Point:
        return self._left + (column + 0.5) * self.square, self._top + (row + 0.5) * self.square

    def fill(
        self,
        row: int,
        column: int,
        colour: Colour,
        span: tuple[int, int] = (1, 1),
        inset: int = 0,
        stroke: int = 0,
    ) -> None:
        """A square, or a block of `span` rows and columns."""
        pad = _GAP + inset
        x, y = self._left + column * self.square + pad, self._top + row * self.square + pad
        height, width = (count * self.square - 2 * pad for count in span)
        self.canvas.box(x, y, width, height, colour, self.square / 8, stroke)

    def tag(self, row: int, column: int, text: str, colour: Colour, outside: float = 0) -> None:
        """A table's name for a part, in the square's top left corner, or that share of a square beyond it."""
        x, y = self.centre(row - 0.5 - outside, column - 0.5 - outside)
        height = max(20, min(28, self.square * 0.36))
        width = height * (0.45 + 0.45 * len(text))
        self.canvas.box(x + _GAP, y + _GAP, width, height, colour, 6)
        self.canvas.text(x + _GAP + width / 2, y + _GAP + height / 2, text, height * 0.85, palette.BACKGROUND)
