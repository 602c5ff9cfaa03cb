"""Cram by mirroring. On a board that a half turn leaves unchanged, the second player answers each domino
with its image, and so moves last. That needs no domino to overlap its own image.

>>> from solver.games.cram_floor import format_move, parse_position
>>> is_mirrored(parse_position("8x8")), format_move(mirroring_move(parse_position("8x7")))
(True, 'd4 d5')
"""

from collections.abc import Iterator

from solver.games.cram_floor import Domino, Floor, Square


def _live(board: Floor) -> set[Square]:
    return set(board.coverable().free_squares())


def _turns(board: Floor, live: set[Square]) -> Iterator[dict[Square, Square]]:
    """Each square's image about the middle of the board, and about the middle of what can still be covered."""
    rows, columns = zip(*live, strict=True)
    middles = {(board.height - 1, board.width - 1), (min(rows) + max(rows), min(columns) + max(columns))}
    for down, across in sorted(middles):
        yield {(row, column): (down - row, across - column) for row, column in live}


def _distance(first: Square, second: Square) -> int:
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


def is_mirrored(board: Floor) -> bool:
    live = _live(board)
    return bool(live) and any(
        all(image in live and _distance(square, image) > 1 for square, image in turn.items())
        for turn in _turns(board, live)
    )


def mirroring_move(board: Floor) -> Domino | None:
    """A domino that leaves a mirrored board: the one in the middle, or the image of the last one played."""
    live = _live(board)
    for turn in _turns(board, live) if live else ():
        spoilers = sorted(
            square for square, image in turn.items() if image not in live or _distance(square, image) <= 1
        )
        if len(spoilers) == 2 and _distance(*spoilers) == 1:
            domino = spoilers[0], spoilers[1]
            if is_mirrored(board.without(domino)):
                return domino
    return None
