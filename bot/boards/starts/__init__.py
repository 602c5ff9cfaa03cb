"""The positions that suit a card: what a match can hold, and random ones for matches and puzzles."""

from functools import lru_cache, partial
from itertools import count
from random import Random
from typing import Any

from bot.boards.starts import classic, described, figures, searched, stated, sums
from bot.boards.starts.kind import READING_STEPS, Starts, past_limits
from solver import games
from solver.core.budget import AllowanceSpent, within
from solver.core.rules import P, Payoff, State
from solver.core.sampling import draw
from solver.core.text import InputError, _
from solver.games import kinds, levels
from solver.games.described import Described
from solver.games.kinds import Kind
from solver.games.ruleset import AnyRuleset, Ruleset

MAX_WINNING = 3
"""The most winning moves that a puzzle may have."""
_TOP_LEVEL, _TRIES_AT_A_SIZE = 6, 600
_TRIES_FOR_A_LESSON = 200
"""After so many, a start with draws or scores only has to be fair."""
_PLENTY_OF_MOVES = 8


def of(ruleset: Ruleset[P, Any]) -> Starts[P]:
    return _of_game(ruleset.key)


_BY_KIND: dict[type[Kind], Starts[Any]] = {
    kinds.Heaps: classic.HEAPS,
    kinds.HeapsAtOnce: classic.HEAPS_AT_ONCE,
    kinds.Corners: classic.CORNERS,
    kinds.Stairs: classic.STAIRS,
    kinds.Queens: classic.QUEENS,
    kinds.Dominoes: classic.DOMINOES,
    kinds.Coins: figures.COINS,
    kinds.Bushes: figures.BUSHES,
    kinds.Chocolate: figures.BAR,
    kinds.Arrows: figures.GRAPH,
    kinds.Games: sums.for_sum(of),
}


@lru_cache(maxsize=64)
def _of_game(key: str) -> Starts[Any]:
    ruleset = games.known(key)
    match kind := ruleset.kind:
        case kinds.HeapsOfASet():
            return stated.for_set(kind)
        case kinds.Pins():
            return stated.for_code(ruleset, kind)
        case kinds.LimitedHeaps():
            return stated.for_fibonacci(ruleset, kind)
        case kinds.Parts():
            return stated.for_rule(ruleset, kind)
        case kinds.Row():
            return searched.for_row(ruleset)
        case kinds.Grid():
            return searched.for_grid(ruleset)
        case Described():
            return described.for_description(ruleset, kind.game)
    return _BY_KIND[type(kind)]


def read_quickly(ruleset: Ruleset[P, Any], typed: str) -> P:
    """For the bot's own process. It raises `AllowanceSpent` where only a worker should read the position."""
    return within(READING_STEPS, ruleset.notation.parse_position, typed)


def for_match(ruleset: Ruleset[P, Any], rng: Random) -> P:
    """A start for a short match, won or lost."""
    own = of(ruleset).for_match
    return own(rng) if own else ruleset.sample(rng, 0)


def checked_start(ruleset: AnyRuleset, text: str) -> str:
    """A user's position in standard notation, unless it is plain without a search that no match can start there."""
    position, starts = read_quickly(ruleset, text), of(ruleset)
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
    if ruleset.rules.is_over(position):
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
    if ruleset.usual_start:
        return ruleset.usual_start
    starts = of(ruleset)
    model = ruleset.notation.parse_position(like) if like else None
    tries = count()

    def make() -> Any:
        return (
            starts.for_match_like(model, rng) if like and starts.for_match_like else for_match(ruleset, rng)
        )

    def suits(position: Any) -> bool:
        if not starts.fits(position) or ruleset.rules.is_over(position):
            return False
        value = ruleset.solver.value(position) * (1 if first_wins else -1)
        if next(tries) >= _TRIES_FOR_A_LESSON and ruleset.rules.payoff is not Payoff.WIN_OR_LOSS:
            return value >= 0
        return value > 0 and not (first_wins and _greed_holds(ruleset, position))

    position = draw(make, suits)
    vet_start(ruleset, position)
    return ruleset.notation.format_position(position)


def _greed_holds(ruleset: AnyRuleset, position: Any) -> bool:
    """Whether there are scores, and whoever always takes the most does not lose to best play."""
    rules = ruleset.rules
    if rules.payoff is not Payoff.SCORE:
        return False
    state = State(position)
    while (lead := rules.final_lead(state)) is None:
        moves = ruleset.solver.best_moves(state.position) if state.mover else rules.moves(state.position)
        state = rules.advance(state, max(moves, key=partial(rules.gain, state.position)))
    return lead >= 0


def start_at_level(game: str, level: int, seed: int | str) -> str:
    """A won one."""
    ruleset = games.known(game)
    starts = of(ruleset)
    position = levels.at_level(
        ruleset,
        level,
        levels.Wanted.WON,
        Random(seed),
        lambda one: starts.fits(one) and passes_vetting(starts, one),
    )
    return ruleset.notation.format_position(position)


def puzzle_start(game: str, level: int, seed: int | str) -> str:
    """Few of its moves are right: in most games at most one in 6 at level 0, and one in 12 at level 6."""
    ruleset, rng = games.known(game), Random(seed)
    starts, rules = of(ruleset), ruleset.rules
    odds = starts.puzzle_odds(level)
    # Not always, or the smaller gain would be the answer.
    punishes_greed = rules.payoff is Payoff.SCORE and Random(f"{seed}/greed").random() < 0.5

    def suits(position: object) -> bool:
        if not starts.fits(position):
            return False
        moves = list(rules.moves(position))
        right = list(ruleset.solver.right_moves(position))
        if not 1 <= len(right) <= MAX_WINNING or len(moves) < max(
            len(right) * odds, min(_PLENTY_OF_MOVES, odds**2 // 2)
        ):
            return False
        greediest = max(moves, key=partial(rules.gain, position))
        return not (punishes_greed and greediest in right) and passes_vetting(starts, position)

    # A game with few moves may have no puzzle of this size, so the candidates grow as the tries go on.
    sizes = (min(_TOP_LEVEL, level + tries // _TRIES_AT_A_SIZE) for tries in count())
    return ruleset.notation.format_position(draw(lambda: ruleset.sample(rng, next(sizes)), suits))


def passes_vetting(starts: Starts[P], position: P) -> bool:
    try:
        if starts.vet:
            starts.vet(position)
    except AllowanceSpent:
        raise
    except InputError:
        return False
    return True
