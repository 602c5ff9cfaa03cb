"""CSES 2208, Another Game: take one coin from each of any heaps. It is lost exactly when every heap is even."""

from math import prod
from random import Random

from solver.core.explanation import Sentence, Step, Working
from solver.core.notation import spaced
from solver.core.text import _
from solver.judging.formats import heap_lists
from solver.judging.formats.heap_lists import CSES_HEAPS, CSES_SIZE, PARITY, PLAIN_NIM, Heaps
from solver.judging.problem import Explanation, InGame

_HEAPS_SHOWN = 12
_HEAPS_SEARCHED, _POSITIONS_SEARCHED = 5, 700


def wins(heaps: Heaps) -> bool:
    return any(heap % 2 for heap in heaps)


def in_game(heaps: Heaps) -> list[InGame]:
    """Only where search can follow every line of play."""
    is_small = 0 < len(heaps) <= _HEAPS_SEARCHED and prod(heap + 1 for heap in heaps) <= _POSITIONS_SEARCHED
    return [InGame.described("cses-another", (len(heaps), tuple(heaps)))] if is_small else []


def explain(heaps: Heaps) -> Explanation:
    return Explanation(_steps(heaps), next((one.explained().analysis for one in in_game(heaps)), None))


def _steps(heaps: Heaps) -> list[Step]:
    why = _(
        "With every heap even, any move makes some odd, and the opponent takes from those same heaps to make them "
        "even again. So a position is lost exactly when all its heaps are even."
    )
    if not wins(heaps):
        return [Sentence(_("The player to move loses.")), Sentence(why)]
    shown = heaps[:_HEAPS_SHOWN]
    more = " …" if len(heaps) > _HEAPS_SHOWN else ""
    move = _(
        "Here heap {n} is odd. Take a coin from every odd heap:",
        n=next(n for n, heap in enumerate(heaps, 1) if heap % 2),
    )
    lines = (spaced(shown) + more, "→ " + spaced([heap & ~1 for heap in shown]) + more)
    return [Sentence(_("The player to move wins.")), Sentence(why), Sentence(move), Working(lines)]


def generate(rng: Random) -> list[Heaps]:
    def heaps(count: int, top: int, odd: int) -> Heaps:
        sizes = [2 * rng.randint(1, top // 2) for _heap in range(count)]
        for index in rng.sample(range(count), min(odd, count)):
            sizes[index] -= 1
        return sizes

    cases = [heaps(rng.randint(1, 9), rng.choice([4, 20, CSES_SIZE]), odd) for odd in [0, 1, 0, 2] * 12]
    cases += [[1], [2], [CSES_SIZE], [*heaps(CSES_HEAPS - 1000, CSES_SIZE, 0), rng.choice([1, 2])]]
    rng.shuffle(cases)
    return cases


PROBLEM = heap_lists.problem(
    key="cses-another",
    title="CSES Another Game",
    wins=wins,
    position=lambda heaps: ("nim", heaps),
    mistakes=[
        PLAIN_NIM,
        PARITY,
        (_("looking at the first heap alone"), lambda heaps: wins(heaps[:1])),
        (_("asking that every heap be odd"), lambda heaps: all(heap % 2 for heap in heaps)),
    ],
)._replace(explain=explain, positions=in_game, generate=generate)
