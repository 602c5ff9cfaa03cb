"""Cram: place a domino on two free squares; whoever cannot move loses.

No formula is known, but the board falls into regions that are games of their own, and it is worth
the nim-sum of their Grundy values. Squares are named by column letter and row number, from a1 at
the top left.

>>> RULESET.theory.table(parse_position("..#./##..")).rows
(('A', 1), ('B', 1))
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from solver import notation
from solver.explanation import MEX_RULE, Grid, Sentence, Step, Working, mex_line
from solver.games import cram_search, sums
from solver.games.ruleset import Notation, Ruleset
from solver.games.sums import Component, Layout
from solver.notation import letter
from solver.text import IllegalMove, NotationError, TooLarge, _

Square = tuple[int, int]
Domino = tuple[Square, Square]

MAX_SIDE = 12
MAX_REGION = 25
"""The search's budget: one region of this many squares, or several smaller ones that cost no more."""
_MAX_WORKED = 12


class Floor(NamedTuple):
    """A board, with a bit for each square that is still free."""

    height: int
    width: int
    free: int

    @property
    def side(self) -> int:
        """All boards of a match share one size of bitboard, and so one memory of regions."""
        return 5 if max(self.height, self.width) <= 5 else MAX_SIDE

    def bit(self, square: Square) -> int:
        row, column = square
        return (
            1 << row * (self.side + 1) + column if 0 <= row < self.height and 0 <= column < self.width else 0
        )

    def is_free(self, square: Square) -> bool:
        return bool(self.free & self.bit(square))

    def squares(self) -> list[Square]:
        return [(row, column) for row in range(self.height) for column in range(self.width)]

    def free_squares(self) -> list[Square]:
        return list(filter(self.is_free, self.squares()))

    def without(self, domino: Domino) -> "Floor":
        return self._replace(free=self.free ^ self.bit(domino[0]) ^ self.bit(domino[1]))


def name(square: Square) -> str:
    return f"{letter(square[1]).lower()}{square[0] + 1}"


def parse_position(text: str) -> Floor:
    notation.check_length(text)
    bare = text.strip(" \n\t`()[]\"'").replace("…", "...")
    if size := re.fullmatch(r"([0-9]{1,9})\s*[xX×*]\s*([0-9]{1,9})", bare):
        lines = ["." * min(int(size[2]), MAX_SIDE + 1)] * min(int(size[1]), MAX_SIDE + 1)
    else:
        lines = [
            "".join(line.split())
            for line in re.split(r"[/\n]" if re.search(r"[/\n]", bare) else r"\s+", bare)
        ]
    if not lines or not lines[0] or set("".join(lines)) - set(".#") or len(set(map(len, lines))) > 1:
        raise NotationError(
            _("Write a Cram board as 4x5, or as rows of equal length like ..#./.... with # for covered.")
        )
    if max(len(lines), len(lines[0])) > MAX_SIDE:
        raise TooLarge(_("A Cram board may have up to {limit} rows and columns.", limit=MAX_SIDE))
    board = Floor(len(lines), len(lines[0]), 0)
    return board._replace(free=sum(board.bit((r, c)) for r, c in board.squares() if lines[r][c] == "."))


def format_position(board: Floor) -> str:
    if all(map(board.is_free, board.squares())):
        return f"{board.height}x{board.width}"
    rows = ("".join("#."[board.is_free((r, c))] for c in range(board.width)) for r in range(board.height))
    return "/".join(rows)


def parse_move(text: str) -> Domino:
    found = re.fullmatch(
        r"[\s`(\[]*+([a-z]) ?([0-9]{1,2})[\s,-]*+([a-z]) ?([0-9]{1,2})[\s`)\]]*+", text.lower()
    )
    if not found:
        raise notation.not_a_move(text, "a1 b1")
    first, second = sorted((int(found[i + 1]) - 1, ord(found[i]) - ord("a")) for i in (1, 3))
    return first, second


def _dominoes(board: Floor) -> Iterator[Domino]:
    for row, column in board.free_squares():
        for end in ((row, column + 1), (row + 1, column)):
            if board.is_free(end):
                yield (row, column), end


def _regions(board: Floor) -> list[Floor]:
    """Each as the board with everything else covered."""
    return [board._replace(free=region) for region in cram_search.search(board.side).regions(board.free)]


def _dominoes_to(region: Floor, value: int) -> Iterator[Domino]:
    search = cram_search.search(region.side)
    return (domino for domino in _dominoes(region) if search.is_worth(region.without(domino).free, value))


def _images(board: Floor) -> list[Floor]:
    """The board under each of the square's eight symmetries."""
    images, squares = [], board.free_squares()
    for _turn in range(4):
        squares = [(column, board.height - 1 - row) for row, column in squares]
        board = Floor(board.width, board.height, 0)
        for cells in (squares, [(row, board.width - 1 - column) for row, column in squares]):
            images.append(board._replace(free=sum(map(board.bit, cells))))
    return images


def _mirrors(region: Floor) -> list[Floor]:
    """Cut out of the board, so that where the region lies does not matter."""
    squares = region.free_squares()
    rows, columns = zip(*squares, strict=True)
    top, left = min(rows), min(columns)
    tight = Floor(max(rows) - top + 1, max(columns) - left + 1, 0)
    return _images(tight._replace(free=sum(tight.bit((row - top, column - left)) for row, column in squares)))


REGION = Component[Floor, Domino](
    actions=_dominoes,
    result=lambda region, domino: [region.without(domino)],
    value_theorem=lambda region: cram_search.search(region.side).value(region.free),
    move_theorem=_dominoes_to,
    size=lambda region: sum(1 for _domino in _dominoes(region)),
    mirrors=_mirrors,
    cost=lambda region: 1 << region.free.bit_count(),
)


def _locate(board: Floor, move: Domino) -> tuple[int, Floor, Domino]:
    (row, column), end = move
    if end not in ((row, column + 1), (row + 1, column)):
        raise IllegalMove(_("A domino covers two squares that share a side."))
    for square in move:
        if not board.is_free(square):
            raise IllegalMove(_("Square {name} is covered, or off the board.", name=name(square)))
    return next((index, region, move) for index, region in enumerate(_regions(board)) if region.is_free(end))


def _replace(board: Floor, _index: int, region: Floor, left: Sequence[Floor]) -> Floor:
    return board._replace(free=board.free ^ region.free ^ left[0].free)


def _reduction(board: Floor) -> list[Step]:
    regions = _regions(board)

    def mark(square: Square) -> str:
        inside = (letter(index) for index, region in enumerate(regions) if region.is_free(square))
        return next(inside, "." if board.is_free(square) else "#")

    rows = [("", *(letter(column).lower() for column in range(board.width)))]
    rows += [(str(r + 1), *(mark((r, c)) for c in range(board.width))) for r in range(board.height)]
    independent = _("No domino can join two regions, so each region is a game of its own.")
    worked = [
        mex_line(f"G({letter(index)})", REGION.option_values(region))
        for index, region in enumerate(regions[:6])
        if region.free.bit_count() <= _MAX_WORKED
    ]
    steps: list[Step] = [Sentence(independent), Grid(tuple(rows)), Sentence(MEX_RULE)]
    if any(region.free.bit_count() > _MAX_WORKED for region in regions):
        steps.append(
            Sentence(_("A large region has no formula: its value comes from searching every way to play it."))
        )
    return [*steps, Working(tuple(worked))] if worked else steps


_LAYOUT = Layout[Floor, Domino, Floor, Domino](
    parts=_regions,
    move=lambda _index, _region, domino: domino,
    locate=_locate,
    replace=_replace,
    disguise=lambda board, rng: rng.choice(_images(board)),
    setting=lambda _board: "dominoes",
)
_SUM = sums.theory(lambda _board: REGION, _LAYOUT, _reduction)


def _within_budget(board: Floor) -> Floor:
    if _SUM.cost(board) > 3 << MAX_REGION - 1:
        raise TooLarge(
            _(
                "That board is too open to solve exactly. The limit is one region of {limit} squares, as in 5x5.",
                limit=MAX_REGION,
            )
        )
    return board


RULESET = Ruleset[Floor, Domino](
    key="cram",
    name=_("Cram"),
    rules=_("Place a domino on two free squares, across or down. Whoever cannot move loses."),
    shape="dominoes",
    notation=Notation(
        example="3x4",
        parse_position=parse_position,
        format_position=format_position,
        parse_move=parse_move,
        format_move=lambda move: " ".join(map(name, move)),
        describe=lambda move: _("cover {first} and {second}", first=name(move[0]), second=name(move[1])),
    ),
    theory=replace(
        _SUM,
        winning_moves=lambda board: _SUM.winning_moves(_within_budget(board)),
        table=lambda board: _SUM.table(_within_budget(board)),
        cost=lambda board: _SUM.cost(_within_budget(board)),
    ),
)
