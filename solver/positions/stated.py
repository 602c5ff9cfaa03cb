"""Random positions of a game that a user has stated, at a size that suits its moves."""

from functools import lru_cache
from random import Random
from statistics import median

from solver import games
from solver.core import notation
from solver.core.text import InputError, _
from solver.games import ruled
from solver.games.ruleset import AnyRuleset
from solver.games.searched import Parts
from solver.games.subtraction import SetPosition
from solver.impartial import amounts as sets

_SCALES = (9, 14, 24, 50, 100, 250, 1000, 5000, 30_000, 700_000)
_ENOUGH_MOVES, _LONGEST_TRIED, _MOST_PARTS = 5, 30, 100


def usual_amount(amounts: sets.Amounts) -> int:
    return (amounts[0] + sets.up_to(amounts, 4 * amounts[0] + 500)[-1]) // 2 + 1


def heaps(amounts: sets.Amounts, rng: Random, count: int, moves: int) -> SetPosition:
    """Each lasts for up to about that many moves."""
    sizes = range(amounts[0], min(amounts[0] + 3 + moves * usual_amount(amounts), notation.MAX_NUMBER + 1))
    return SetPosition(amounts, tuple(rng.choice(sizes) for _heap in range(count)))


def fewest_pins(ruleset: AnyRuleset) -> int:
    if not any(digits := ruleset.definition):
        raise InputError(_("That code allows no move at all."))
    return max(1, next(amount for amount, digit in enumerate(digits) if digit))


def rows(ruleset: AnyRuleset, rng: Random, count: int, spread: int) -> tuple[int, ...]:
    least = fewest_pins(ruleset)
    return tuple(rng.randint(least, least + spread) for _row in range(count))


def live_parts(ruleset: AnyRuleset, rng: Random, count: int, top: int) -> Parts:
    """Fewer, if those with a move are rare. With several names, some numbers are much smaller than others."""
    names = len(ruled.numbers_of(ruleset.notation.parse_position(ruleset.notation.example)[0]))
    found: list[object] = []
    for _try in range(12 * count):
        numbers = tuple(rng.randint(1, max(2, top >> rng.randrange(names))) for _name in range(names))
        part = numbers[0] if names == 1 else numbers
        if len(found) < count and ruleset.definition.options(part):
            found.append(part)
    return tuple(found)


def random_length(ruleset: AnyRuleset, rng: Random, parts: Parts) -> int:
    theory = ruleset.theory
    for moves in range(_LONGEST_TRIED):
        if theory.is_over(parts) or len(parts) > _MOST_PARTS:
            return moves
        parts = theory.replay(parts, theory.random_move(parts, rng))
        if any(max(ruled.numbers_of(part)) > notation.MAX_NUMBER for part in parts):
            break
    return _LONGEST_TRIED


@lru_cache(maxsize=64)
def scale(rule: str) -> int:
    """The size of number at which a random game is long enough, or else the least at which it is longest."""
    ruleset, rng, lengths = games.get(rule), Random(0), dict[int, float]()
    for top in _SCALES:
        lengths[top] = median(
            random_length(ruleset, rng, live_parts(ruleset, rng, 3, top)) for _game in range(5)
        )
        if lengths[top] > _ENOUGH_MOVES or (top >= 250 and max(lengths.values()) > 0):
            break
    if not max(lengths.values()):
        raise InputError(_("I found no small position in which this rule has a move. Give a position."))
    return max(lengths, key=lengths.__getitem__)
