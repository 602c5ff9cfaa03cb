"""Staircase Nim: move any number of sticks one stair down; whoever cannot move loses.

A is the floor. Only B, D, F, ... count: a move from any other stair is undone by pushing the same
sticks down once more. So those stairs are a game of Nim.

>>> RULESET.format_move(RULESET.winning_move((0, 2, 1)))
'B 2'
"""

from collections.abc import Iterator
from random import Random

from solver import notation
from solver.explanation import Sentence
from solver.games import nim
from solver.games.nim import Heaps, Take
from solver.nimbers import nim_sum
from solver.notation import letter
from solver.ruleset import Ruleset
from solver.text import IllegalMove, _

_WHY = _(
    "Only every other stair counts: B, D, F and so on. Sticks moved onto one of them can be pushed straight off "
    "again, so those stairs are Nim heaps and the rest do not matter."
)


def play(stairs: Heaps, move: Take) -> Heaps:
    if move.heap == 0:
        raise IllegalMove(_("A is the floor: its sticks cannot move."))
    after = list(nim.play(stairs, move))
    after[move.heap - 1] += move.amount
    return tuple(after)


def winning_moves(stairs: Heaps) -> Iterator[Take]:
    total = nim_sum(stairs[1::2])
    counted = range(1, len(stairs), 2)
    yield from (Take(i, stairs[i] - (stairs[i] ^ total)) for i in counted if stairs[i] ^ total < stairs[i])
    # A stair that has to grow can be filled from the one above.
    for above in range(2, len(stairs), 2):
        lacking = (stairs[above - 1] ^ total) - stairs[above - 1]
        if 0 < lacking <= stairs[above]:
            yield Take(above, lacking)


def size(stairs: Heaps) -> int:
    return sum(height * sticks for height, sticks in enumerate(stairs))


def random_position(rng: Random) -> Heaps:
    while True:
        stairs = (0, *(rng.randint(0, 4) for _stair in range(rng.randint(3, 5))))
        if stairs[-1] and 11 <= size(stairs) <= 18:
            return stairs


def puzzle_position(rng: Random, level: int) -> Heaps:
    return (0, *(rng.randint(1, 6) for _stair in range(4 + level // 2)))


RULESET = Ruleset[Heaps, Take](
    key="staircase",
    name=_("Staircase Nim"),
    rules=_(
        "Move any number of sticks from one stair to the next below. A is the floor. Whoever cannot move loses."
    ),
    example="0 2 1",
    parse_position=lambda text: notation.parts(text, "0 2 1"),
    format_position=notation.spaced,
    parse_move=nim.parse_move,
    format_move=nim.format_move,
    describe=lambda move: _("move {amount} down from {stair}", amount=move.amount, stair=letter(move.heap)),
    moves=lambda stairs: nim.moves((0, *stairs[1:])),
    play=play,
    winning_moves=winning_moves,
    size=size,
    random_position=random_position,
    puzzle_position=puzzle_position,
    shape="stairs",
    fits=lambda stairs: len(stairs) <= 8 and sum(stairs) <= 24,
    match_limits=_("up to 8 stairs with 24 sticks in all"),
    parts=lambda stairs: notation.labelled(stairs)[1::2],
    reduction=lambda _stairs: [Sentence(_WHY)],
)
