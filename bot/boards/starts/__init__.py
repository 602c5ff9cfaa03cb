"""The positions that suit a card: what a match can hold, and random ones for matches and puzzles."""

from collections.abc import Callable
from functools import lru_cache
from itertools import count
from random import Random
from typing import Any

from bot.boards.starts import classic, figures, stated, sums
from bot.boards.starts.kind import Starts, past_limits
from solver import games, positions
from solver.core.budget import AllowanceSpent
from solver.core.sampling import draw
from solver.core.text import InputError, _
from solver.games import levels
from solver.games.ruleset import AnyRuleset, P, Ruleset

MAX_WINNING = 3
"""The most winning moves that a puzzle may have."""
_TOP_LEVEL, _TRIES_AT_A_SIZE = 6, 600


def of(ruleset: Ruleset[P, Any]) -> Starts[P]:
    return _of_game(ruleset.key)


_BY_SHAPE: dict[str, Starts[Any] | Callable[[AnyRuleset], Starts[Any]]] = {
    "heaps": classic.HEAPS,
    "corners": classic.CORNERS,
    "subtraction": stated.for_set,
    "stairs": classic.STAIRS,
    "pins": stated.for_code,
    "queens": classic.QUEENS,
    "dominoes": classic.DOMINOES,
    "limited heaps": stated.for_fibonacci,
    **dict.fromkeys(("numbers", "pairs", "tuples"), stated.for_rule),
    **dict.fromkeys(("turtles", "mock-turtles", "ruler"), figures.COINS),
    "bushes": figures.BUSHES,
    "bar": figures.BAR,
    "graph": figures.GRAPH,
    "panels": lambda _ruleset: sums.for_sum(of),
}


@lru_cache(maxsize=64)
def _of_game(key: str) -> Starts[Any]:
    ruleset = games.known(key)
    found = _BY_SHAPE[ruleset.shape]
    return found if isinstance(found, Starts) else found(ruleset)


def checked_start(ruleset: AnyRuleset, text: str) -> str:
    """A user's position in standard notation, unless it is plain without a search that no match can start there."""
    position, starts = ruleset.notation.parse_position(text), of(ruleset)
    if not starts.fits(position):
        raise past_limits(starts.limits)
    if starts.vet is None:
        _check_has_move(ruleset, position)
    return ruleset.notation.format_position(position)


def vet_start(ruleset: Ruleset[P, Any], position: P) -> None:
    """The rest of `checked_start`."""
    if vet := of(ruleset).vet:
        vet(position)
        _check_has_move(ruleset, position)


def _check_has_move(ruleset: Ruleset[P, Any], position: P) -> None:
    if ruleset.theory.is_over(position):
        raise InputError(_("That position has no move to play."))


def is_playable(game: str, position: str) -> bool:
    try:
        checked_start(games.known(game), position)
    except InputError:
        return False
    return True


def random_start(game: str, seed: int | str, first_wins: bool, like: str | None = None) -> str:
    """It keeps whatever `like` says of the game itself, such as the games of a sum."""
    ruleset, rng = games.known(game), Random(seed)
    starts, theory = of(ruleset), ruleset.theory
    model = ruleset.notation.parse_position(like) if like else None
    position = draw(
        lambda: (
            starts.for_match_like(model, rng) if like and starts.for_match_like else starts.for_match(rng)
        ),
        lambda position: (
            starts.fits(position)
            and not theory.is_over(position)
            and theory.is_winning(position) == first_wins
        ),
    )
    vet_start(ruleset, position)
    return ruleset.notation.format_position(position)


def start_at_level(game: str, level: int, seed: int | str) -> str:
    """A won one."""
    ruleset = games.known(game)
    starts = of(ruleset)
    position = levels.at_level(
        ruleset,
        level,
        levels.Outcome.WON,
        Random(seed),
        lambda one: starts.fits(one) and passes_vetting(starts, one),
    )
    return ruleset.notation.format_position(position)


def puzzle_start(game: str, level: int, seed: int | str) -> str:
    """A won position in which few of many moves win: at most one in 6 at level 0, one in 12 at level 6."""
    ruleset, rng = games.known(game), Random(seed)
    starts, theory = of(ruleset), ruleset.theory

    def suits(position: object) -> bool:
        if not starts.fits(position):
            return False
        moves, winning = len(list(theory.moves(position))), len(list(theory.winning_moves(position)))
        return (
            1 <= winning <= MAX_WINNING
            and moves >= max(8, winning * (6 + level))
            and passes_vetting(starts, position)
        )

    # A game with few moves may have no puzzle of this size, so the candidates grow as the tries go on.
    sizes = (min(_TOP_LEVEL, level + tries // _TRIES_AT_A_SIZE) for tries in count())
    return ruleset.notation.format_position(draw(lambda: positions.sized(ruleset, rng, next(sizes)), suits))


def passes_vetting(starts: Starts[P], position: P) -> bool:
    try:
        if starts.vet:
            starts.vet(position)
    except AllowanceSpent:
        raise
    except InputError:
        return False
    return True
