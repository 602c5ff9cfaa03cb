"""Cram: place a domino on two free squares; whoever cannot move loses.

No formula is known, but the board falls into regions that are games of their own, and it is worth
the nim-sum of their Grundy values. A board too large to search is answered where mirroring decides it.

>>> RULESET.nimbers.table(parse_position("..#./##..")).rows
(('A', 1), ('B', 1))
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from solver.core.explanation import MEX_RULE, Grid, Sentence, Step, Working, mex_line
from solver.core.notation import letter
from solver.core.text import Code, IllegalMove, Text, TooLarge, _
from solver.core.writing import Notation
from solver.games import cram_search, kinds
from solver.games.cram_floor import (
    Domino,
    Floor,
    Square,
    dominoes,
    format_move,
    format_position,
    name,
    parse_move,
    parse_position,
)
from solver.games.cram_mirror import is_mirrored, mirroring_move
from solver.games.ruleset import Ruleset
from solver.impartial import sums
from solver.impartial.charts import Chart, by_formula
from solver.impartial.sums import Arrangement, Commentary, Component
from solver.solving.theorem import ByTheorem

MAX_REGION = 25
"""The search's budget: one region of this many squares, or several smaller ones that cost no more."""
_MAX_WORKED, _REGIONS_WORKED, _MAX_MAPPED = 12, 6, 12

_MIRRORED = _(
    "Mirroring decides this board: it looks the same rotated by 180°. "
    "The opponent answers every domino with its image across the centre, and so moves last."
)


def regions_of(board: Floor) -> list[Floor]:
    """Each as the board with everything else covered."""
    return [board._replace(free=region) for region in cram_search.search(board.side).regions(board.free)]


@lru_cache(maxsize=256)
def _value(region: Floor) -> int:
    """Kept apart from the search's memory, which a large region overflows."""
    return cram_search.search(region.side).value(region.free)


def _dominoes_to(region: Floor, value: int) -> Iterator[Domino]:
    search = cram_search.search(region.side)
    search.turn_to(region.free)
    return (domino for domino in dominoes(region) if search.is_worth(region.without(domino).free, value))


def _images(board: Floor) -> list[Floor]:
    """The board under each of the square's eight symmetries."""
    images, squares = [], board.free_squares()
    for _turn in range(4):
        squares = [(column, board.height - 1 - row) for row, column in squares]
        board = Floor(board.width, board.height, 0)
        for cells in (squares, [(row, board.width - 1 - column) for row, column in squares]):
            images.append(board.freeing(cells))
    return images


def _mirrors(region: Floor) -> list[Floor]:
    """Cut out of the board, so that where the region lies does not matter."""
    squares = region.free_squares()
    rows, columns = zip(*squares, strict=True)
    top, left = min(rows), min(columns)
    tight = Floor(max(rows) - top + 1, max(columns) - left + 1, 0)
    return _images(tight.freeing((row - top, column - left) for row, column in squares))


REGION = Component[Floor, Domino](
    actions=dominoes,
    result=lambda region, domino: [region.without(domino)],
    value=_value,
    move_theorem=_dominoes_to,
    size=lambda region: sum(1 for _domino in dominoes(region)),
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
    return next(
        (index, region, move) for index, region in enumerate(regions_of(board)) if region.is_free(end)
    )


def _replace(board: Floor, _index: int, region: Floor, left: Sequence[Floor]) -> Floor:
    return board._replace(free=board.free ^ region.free ^ left[0].free)


def _map(board: Floor, regions: Sequence[Floor]) -> Grid:
    def mark(square: Square) -> str:
        inside = (letter(index) for index, region in enumerate(regions) if region.is_free(square))
        return next(inside, "." if board.is_free(square) else "#")

    heading = ("", *(letter(column).lower() for column in range(board.width)))
    return Grid(
        (heading, *((str(r + 1), *(mark((r, c)) for c in range(board.width))) for r in range(board.height)))
    )


def _worked(label: str, region: Floor) -> list[str]:
    """A domino for each value in the mex. Of a large region, the search knows only the values below its own."""
    if region.free.bit_count() <= _MAX_WORKED:
        values = sorted(set(REGION.option_values(region)))
        conclusion = mex_line(f"G({label})", values)
    else:
        values = list(range(REGION.value(region)))
        conclusion = f"G({label}) = {len(values)}"
    return [*(f"{format_move(next(_dominoes_to(region, value)))} → {value}" for value in values), conclusion]


def _mirrored_pair(board: Floor) -> list[Step]:
    first = next(_SUM.rules.moves(board))
    reply = mirroring_move(board.without(first))
    if reply is None:
        return []
    return [
        Sentence(
            _(
                "For example, {first} is answered by {reply}.",
                first=Code(format_move(first)),
                reply=Code(format_move(reply)),
            )
        )
    ]


def _reduction(board: Floor) -> list[Step]:
    if not (regions := regions_of(board)):
        return []
    if len(regions) == 1 and is_mirrored(board):
        return [Sentence(_MIRRORED), *_mirrored_pair(board)]
    steps: list[Step] = [Sentence(_("No domino can join two regions, so each region is a game of its own."))]
    if max(board.height, board.width) <= _MAX_MAPPED:
        steps.append(_map(board, regions))
    workings = [_worked(letter(at), region) for at, region in enumerate(regions[:_REGIONS_WORKED])]
    steps.append(Sentence(MEX_RULE))
    if any(len(lines) > 1 for lines in workings):
        steps.append(Sentence(_("Here is a domino for each value that a region can be left with.")))
    if any(region.free.bit_count() > _MAX_WORKED for region in regions):
        searched = _(
            "In a large region the values come from a search, which finds no domino that leaves its G."
        )
        steps.append(Sentence(searched))
    steps += [Working(tuple(lines)) for lines in workings]
    return [*steps, Sentence(_MIRRORED)] if is_mirrored(board) else steps


def _mirroring(move: Domino) -> Text:
    return _(
        "Mirroring decides this board: after {move}, it looks the same rotated by 180°. "
        "Answer every domino with its image across the centre, and you move last.",
        move=format_move(move),
    )


def _last_step(board: Floor, move: Domino) -> list[Step]:
    region = _locate(board, move)[1]
    leaves = _(
        "The domino {move} leaves that region with the value {value}.",
        move=format_move(move),
        value=REGION.total(other for other in regions_of(board) if other != region),
    )
    return [Sentence(leaves), *([Sentence(_mirroring(move))] if is_mirrored(board.without(move)) else [])]


_ARRANGEMENT = Arrangement[Floor, Domino, Floor, Domino](
    parts=regions_of,
    new_rows=sums.not_there_before,
    move=lambda _index, _region, domino: domino,
    locate=_locate,
    replace=_replace,
    disguise=lambda board, rng: rng.choice(_images(board)),
)
_COMMENTARY = Commentary[Floor, Domino, Floor](
    size=lambda region: region.free.bit_count(), reduction=_reduction, last_step=_last_step
)
_SUM = sums.sum_of(lambda _board: REGION, _ARRANGEMENT, _COMMENTARY)


def _is_searchable(board: Floor) -> bool:
    return _SUM.nimbers.cost(board) <= 3 << MAX_REGION - 1


def _by_mirroring(board: Floor) -> Text:
    """Refuses a board that mirroring cannot answer."""
    if is_mirrored(board):
        return _MIRRORED
    if move := mirroring_move(board):
        return _mirroring(move)
    raise TooLarge(
        _(
            "That board is too open to solve exactly. The limit is one region of {limit} squares, as in 5x5, "
            "unless mirroring decides it, as in 8x8 and 8x7.",
            limit=MAX_REGION,
        )
    )


def _needs_mirroring(board: Floor) -> bool:
    return not _is_searchable(board) and bool(_by_mirroring(board))


def with_holes(rng: Random, height: int, width: int, holes: int) -> Floor:
    board = Floor(height, width, 0)
    return board._replace(free=sum(map(board.bit, rng.sample(board.squares(), height * width - holes))))


def _empty(size: tuple[int, int]) -> Floor:
    return parse_position(f"{size[0]}x{size[1]}")


RULESET = Ruleset[Floor, Domino](
    key="cram",
    name=_("Cram"),
    how_to_play=_("Place a domino on two free squares, across or down. Whoever cannot move loses."),
    kind=kinds.Dominoes(),
    sample=lambda rng, size: with_holes(rng, 3 + (size + 2) // 4, 4 + (size > 3), 2 + size // 2),
    notation=Notation(
        example="3x4",
        parse_position=parse_position,
        format_position=format_position,
        parse_move=parse_move,
        format_move=format_move,
        describe=lambda _position, move: _(
            "cover {first} and {second}", first=name(move[0]), second=name(move[1])
        ),
    ),
    rules=_SUM.rules,
    solver=ByTheorem(
        rules=_SUM.rules,
        otherwise=replace(_SUM.solver, plainest_win=mirroring_move),
        covers=_needs_mirroring,
        wins_by=lambda board: filter(None, [mirroring_move(board)]),
        knows_every_win=is_mirrored,
        words=_by_mirroring,
    ),
    nimbers=replace(_SUM.nimbers, has_table=lambda board: not _needs_mirroring(board)),
    symmetry=_SUM.symmetry,
    chart=Chart(
        names=("m", "n"),
        options=lambda size: REGION.worked_options(_empty(size), format_position) if all(size) else (),
        tabulate=by_formula(lambda size: _value(_empty(size)) if all(size) else 0, names=2, usual=4),
        largest=4,
    ),
)
