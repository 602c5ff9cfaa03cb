"""Backward analysis, for games whose play can circle. Endless play is a draw.

It starts from the positions with no move. A position is won once a move leads to a lost one, and lost once all its
moves lead to won ones. The round in which that shows is the length of best play, and whatever is left is drawn.

>>> fates({1: [2], 2: [1, 3], 3: [], 4: [4, 2]}, lambda _stuck: -1)
{3: Fate(value=-1, moves_left=0), 2: Fate(value=1, moves_left=1), 1: Fate(value=-1, moves_left=2), \
4: Fate(value=0, moves_left=None)}
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from solver.core.budget import Meter
from solver.core.rules import DRAW, LOSS, WIN
from solver.solving.minimax import Fate, Tree, shared_fate
from solver.solving.tables import Search
from solver.solving.walk import STEPS_TO_REMEMBER, Budget, T, Walker

ENDLESS = Fate(DRAW, None)
_STEPS_AN_ARROW = 3
"""Each is kept twice, once in each direction."""


def fates(
    leads_to: Mapping[T, Sequence[T]], when_stuck: Callable[[T], int], known: Mapping[T, Fate] | None = None
) -> dict[T, Fate]:
    """A move leads to a position that is either in the mapping, or known already."""
    sources = defaultdict[T, list[T]](list)
    for position, targets in leads_to.items():
        for target in targets:
            sources[target].append(position)
    undecided_moves = {position: len(targets) for position, targets in leads_to.items()}
    found = {one: shared_fate(when_stuck(one), 0) for one, count in undecided_moves.items() if not count}
    if known:
        found |= {one: known[one] for one in sources if one not in leads_to}
    rounds = defaultdict[int, list[T]](list)
    for position, fate in found.items():
        if fate.value != DRAW:
            rounds[fate.moves_left or 0].append(position)
    to_come = sorted(rounds, reverse=True)
    while to_come:
        round_ = to_come.pop()
        for position in rounds.pop(round_):
            is_lost = found[position].value == LOSS
            for source in sources[position]:
                undecided_moves[source] -= 1
                if source not in found and (is_lost or not undecided_moves[source]):
                    found[source] = shared_fate(WIN if is_lost else LOSS, round_ + 1)
                    if round_ + 1 not in rounds:
                        to_come.append(round_ + 1)
                    rounds[round_ + 1].append(source)
    for position in leads_to:
        found.setdefault(position, ENDLESS)
    return found


def search(tree: Tree[T], budget: Budget) -> Search[T, Fate]:
    def solve(starts: Iterable[T], known: dict[T, Fate], meter: Meter, _depth: int) -> None:
        positions = [start for start in dict.fromkeys(starts) if start not in known]
        numbers = {position: number for number, position in enumerate(positions)}
        leads_to: dict[T, list[T]] = {}

        def list_moves(position: T, meter: Meter, listed: dict[T, list[T]]) -> Iterator[T]:
            """It waits for nothing, so the walk meets no cycle: new positions join the end of its starts."""
            targets = listed[position] = []
            for after, _gain in tree.options(position, meter):
                meter.spend(_STEPS_AN_ARROW)
                if after in known:
                    targets.append(after)
                    continue
                if after not in numbers:
                    meter.spend(STEPS_TO_REMEMBER + tree.admit(after))
                    numbers[after] = len(positions)
                    positions.append(after)
                targets.append(positions[numbers[after]])  # one copy of each
            return iter(())

        Walker(evaluate=list_moves, name=tree.name, admit=lambda _paid: 0).explore(
            positions, leads_to, meter, 1
        )
        known.update(fates(leads_to, tree.when_stuck, known))

    return Search(solve, budget)
