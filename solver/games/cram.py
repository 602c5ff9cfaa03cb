"""Cram: place a domino on two free squares; whoever cannot move loses.

No formula is known, but the board falls into regions that are games of their own, and it is worth
the nim-sum of their Grundy values. Squares are named by column letter and row number, from a1 at
the top left.

>>> RULESET.parts(parse_position("..#./##.."))
[('A', 1), ('B', 1)]
"""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from solver import notation, regions
from solver.explanation import MEX_RULE, Grid, Part, Sentence, Step, Working, mex_line
from solver.notation import letter
from solver.ruleset import Ruleset
from solver.text import IllegalMove, NotationError, TooLarge, _

Square = tuple[int, int]
Domino = tuple[Square, Square]

MAX_SIDE = 12
MAX_REGION = 25
"""The search's budget: one region of this many squares, or several smaller ones that cost no more."""
_MAX_WORKED = 12


class Board(NamedTuple):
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


def name(square: Square) -> str:
    return f"{letter(square[1]).lower()}{square[0] + 1}"


def parse_position(text: str) -> Board:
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
    board = Board(len(lines), len(lines[0]), 0)
    return board._replace(free=sum(board.bit((r, c)) for r, c in board.squares() if lines[r][c] == "."))


def format_position(board: Board) -> str:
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


def moves(board: Board) -> Iterator[Domino]:
    for row, column in filter(board.is_free, board.squares()):
        yield from (
            ((row, column), end) for end in ((row, column + 1), (row + 1, column)) if board.is_free(end)
        )


def play(board: Board, move: Domino) -> Board:
    (row, column), end = move
    if end not in ((row, column + 1), (row + 1, column)):
        raise IllegalMove(_("A domino covers two squares that share a side."))
    for square in move:
        if not board.is_free(square):
            raise IllegalMove(_("Square {name} is covered, or off the board.", name=name(square)))
    return board._replace(free=board.free ^ board.bit(move[0]) ^ board.bit(end))


def _search(board: Board) -> regions.Search:
    search = regions.search(board.side)
    if sum(1 << region.bit_count() for region in search.regions(board.free)) > 3 << MAX_REGION - 1:
        raise TooLarge(
            _(
                "That board is too open to solve exactly. The limit is one region of {limit} squares, as in 5x5.",
                limit=MAX_REGION,
            )
        )
    return search


def winning_moves(board: Board) -> Iterator[Domino]:
    search = _search(board)
    total = search.value(board.free)
    if total == 0:
        return
    values = {region: search.value(region) for region in search.regions(board.free)}
    # Regions whose value can fall come first: they are the ones that the explanation names.
    for region in sorted(values, key=lambda region: values[region] ^ total > values[region]):
        inside = moves(board._replace(free=region))
        yield from (move for move in inside if search.is_lost(play(board, move).free))


def parts(board: Board) -> list[Part]:
    search = _search(board)
    return notation.labelled([search.value(region) for region in search.regions(board.free)])


def reduction(board: Board) -> list[Step]:
    search = _search(board)
    found = search.regions(board.free)

    def mark(square: Square) -> str:
        inside = (letter(index) for index, region in enumerate(found) if region & board.bit(square))
        return next(inside, "." if board.is_free(square) else "#")

    rows = [("", *(letter(column).lower() for column in range(board.width)))]
    rows += [(str(r + 1), *(mark((r, c)) for c in range(board.width))) for r in range(board.height)]
    apart = _("No domino can join two regions, so each region is a game of its own.")
    worked = [
        mex_line(f"G({letter(index)})", (search.value(region ^ domino) for domino in search.dominoes(region)))
        for index, region in enumerate(found[:6])
        if region.bit_count() <= _MAX_WORKED
    ]
    steps: list[Step] = [Sentence(apart), Grid(tuple(rows)), Sentence(MEX_RULE)]
    if any(region.bit_count() > _MAX_WORKED for region in found):
        steps.append(
            Sentence(_("A large region has no formula: its value comes from searching every way to play it."))
        )
    return [*steps, Working(tuple(worked))] if worked else steps


def _with_holes(rng: Random, height: int, width: int, holes: int) -> Board:
    board = Board(height, width, 0)
    return board._replace(free=sum(map(board.bit, rng.sample(board.squares(), height * width - holes))))


def random_position(rng: Random) -> Board:
    return _with_holes(rng, *rng.choice([(4, 4, 2), (4, 5, 2), (4, 5, 3), (5, 5, 6)]))


RULESET = Ruleset[Board, Domino](
    key="cram",
    name=_("Cram"),
    rules=_("Place a domino on two free squares, across or down. Whoever cannot move loses."),
    example="3x4",
    parse_position=parse_position,
    format_position=format_position,
    parse_move=parse_move,
    format_move=lambda move: " ".join(map(name, move)),
    describe=lambda move: _("cover {first} and {second}", first=name(move[0]), second=name(move[1])),
    moves=moves,
    play=play,
    winning_moves=winning_moves,
    size=lambda board: sum(1 for _move in moves(board)),
    random_position=random_position,
    puzzle_position=lambda rng, level: _with_holes(
        rng, 3 + (level + 2) // 4, 4 + (level > 3), 2 + level // 2
    ),
    shape="dominoes",
    fits=lambda board: max(board.height, board.width) <= 5,
    match_limits=_("a board up to 5×5"),
    parts=parts,
    reduction=reduction,
    searches=True,
)
