"""Coin-turning games: turn some coins of a row, the rightmost of them from heads to tails.

Each head is a game of its own, since two on one coin would cancel, as equal parts do. A head at n is worth
n in Turning Turtles, the n-th number with an odd count of 1-bits in Mock Turtles, and the largest power
of 2 that divides n in Ruler.

>>> TURTLES.solver.winning_move("THTTH"), [MOCK.value(coin) for coin in range(1, 7)]
((5, 2), [1, 2, 4, 7, 8, 11])
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations
from random import Random

from solver.core import notation
from solver.core.explanation import Sentence, Step, Working, value_grid
from solver.core.text import Code, IllegalMove, NotationError, Text, _, quoted
from solver.core.writing import Notation
from solver.games import kinds
from solver.games.ruleset import Ruleset
from solver.impartial import sums
from solver.impartial.charts import Chart, by_formula
from solver.impartial.sums import Arrangement, Commentary, Component

Coins = str
Turn = tuple[int, ...]
"""The head, and then coins to its left from right to left. In Ruler, the head and the far end of the run."""

_EXAMPLE = "THTTH"
_SIDES = str.maketrans("ht10", "HTHT", " \n\r\t,`()[]\"'\u200b\ufeff")
_COINS_SHOWN, _COINS_WORKED = 16, 6


def parse_position(text: str) -> Coins:
    notation.check_length(text, 3 * notation.MAX_PIECES)
    coins = text.translate(_SIDES)
    if stray := re.search("[^HT]", coins):
        raise NotationError(
            _(
                "{sign} is neither H nor T. Write the coins like {example}.",
                sign=quoted(stray[0]),
                example=Code(_EXAMPLE),
            )
        )
    if not coins:
        raise notation.empty(_EXAMPLE)
    notation.check_pieces(len(coins))
    return coins


def heads(coins: Coins) -> list[int]:
    return [coin for coin, side in enumerate(coins, 1) if side == "H"]


def _parse_turn(text: str) -> Turn:
    coins = notation.numbers(re.sub(r"[-–+…]|\.\.", " ", text), "5 2")
    if not coins:
        raise notation.not_a_move(text, "5 2")
    return tuple(sorted(set(coins), reverse=True))


def _turn_others(coin: int, most: int) -> Iterator[Turn]:
    earlier = range(coin - 1, 0, -1)
    if coin:
        yield (coin,)
        yield from ((coin, other) for other in earlier)
        yield from ((coin, *others) for others in (combinations(earlier, 2) if most > 1 else ()))


def _turtles_to(coin: int, value: int) -> list[Turn]:
    return [(coin, value) if value else (coin,)] if value < coin else []


def _odious(coin: int) -> int:
    return 2 * (coin - 1) + 1 - (coin - 1).bit_count() % 2 if coin else 0


def _mock_to(coin: int, value: int) -> Iterator[Turn]:
    """Counted from 0, a coin is its value halved. So two coins are worth `value` when they differ by its half."""
    half = value >> 1
    if not value:
        yield (coin,)
    elif value.bit_count() % 2:
        yield from [(coin, half + 1)] if half + 1 < coin else []
    else:
        top = 1 << half.bit_length() - 1
        blocks = (range(start, min(start + top, coin - 1)) for start in range(top, coin - 1, 2 * top))
        yield from ((coin, right + 1, (right ^ half) + 1) for right in chain.from_iterable(blocks))


def _ruler_to(coin: int, value: int) -> list[Turn]:
    """The first m coins are worth m ⊕ m/2 together, a Gray code, which is undone here."""
    code, kept = value ^ (coin - 1) ^ (coin - 1) >> 1, 0
    while code:
        kept, code = kept ^ code, code >> 1
    return [(coin, kept + 1) if kept + 1 < coin else (coin,)] if kept < coin else []


def run_of(turn: Turn) -> range:
    return range(turn[0], turn[-1] - 1, -1)


TURTLE = Component[int, Turn](
    actions=lambda coin: _turn_others(coin, 1),
    result=lambda _coin, turn: turn[1:],
    value=lambda coin: coin,
    move_theorem=_turtles_to,
    size=lambda coin: coin,
)
MOCK = replace(TURTLE, actions=lambda coin: _turn_others(coin, 2), value=_odious, move_theorem=_mock_to)
RUN = replace(
    TURTLE,
    result=lambda _coin, turn: run_of(turn)[1:],
    value=lambda coin: coin & -coin,
    move_theorem=_ruler_to,
)


def _replace(coins: Coins, _index: int, head: int, others: Sequence[int]) -> Coins:
    sides = bytearray(coins, "ascii")
    for coin in (head, *others):
        sides[coin - 1] ^= ord("H") ^ ord("T")
    return sides.decode()


def _describe(_coins: Coins, turn: Turn) -> Text:
    if len(turn) == 1:
        return _("turn coin {coin}", coin=turn[0])
    return _("turn coins {coins} and {last}", coins=", ".join(map(str, turn[:-1])), last=turn[-1])


def _describe_run(coins: Coins, turn: Turn) -> Text:
    return (
        _describe(coins, turn)
        if len(turn) == 1
        else _("turn coins {first} to {last}", first=turn[1], last=turn[0])
    )


_LISTED = Notation[Coins, Turn](
    example=_EXAMPLE,
    parse_position=parse_position,
    format_position=str,
    parse_move=_parse_turn,
    format_move=notation.spaced,
    describe=_describe,
)


def random_coins(rng: Random, length: int, heads: int) -> str:
    shown = {length, *rng.sample(range(1, length), heads - 1)}
    return "".join("H" if coin in shown else "T" for coin in range(1, length + 1))


def _sample(rng: Random, size: int) -> Coins:
    return random_coins(rng, rng.randint(6, 7) + 3 * size // 2, 3 + size // 2)


def _ruleset(
    *,
    key: str,
    name: Text,
    rules: Text,
    theorem: Text,
    head: Component[int, Turn],
    most: int,
    written: Notation[Coins, Turn],
) -> Ruleset[Coins, Turn]:
    """`most` is how many numbers a move may have."""

    def locate(coins: Coins, turn: Turn) -> tuple[int, int, Turn]:
        if turn[-1] < 1 or turn[0] > len(coins):
            raise IllegalMove(_("The coins run from 1 to {n}.", n=len(coins)))
        if len(turn) > most:
            raise IllegalMove(_("That move is not allowed. {rules}", rules=rules))
        if coins[turn[0] - 1] != "H":
            raise IllegalMove(_("The rightmost coin that you turn, {coin}, has to be a head.", coin=turn[0]))
        return coins.count("H", 0, turn[0] - 1), turn[0], turn

    def reduction(coins: Coins) -> list[Step]:
        shown = value_grid(list(map(head.value, range(min(len(coins), _COINS_SHOWN) + 1))), first=1)
        each = _("Each head is a game of its own. {theorem}", theorem=theorem)
        return [Sentence(each), *([] if head is TURTLE else [shown])]

    def last_step(_coins: Coins, turn: Turn) -> list[Step]:
        others = head.result(turn[0], turn)
        if not others:
            return [Sentence(_("Turning it alone leaves 0."))]
        if len(others) <= _COINS_WORKED:
            line = sums.value_line([(coin, head.value(coin)) for coin in others])
        else:
            line = f"G({others[0]}) ⊕ … ⊕ G({others[-1]}) = {head.total(others)}"
        why = _(
            "The other coins turned are worth just that. One that was a head already cancels, since x ⊕ x = 0."
        )
        return [Sentence(why), Working((line,))]

    arrangement = Arrangement[Coins, Turn, int, Turn](
        parts=heads,
        move=lambda _index, _coin, turn: turn,
        locate=locate,
        replace=_replace,
        disguise=lambda coins, _rng: coins,
        label=lambda _index, coin: f"#{coin}",
        new_rows=sums.not_there_before,
    )
    game = sums.sum_of(lambda _coins: head, arrangement, Commentary(reduction=reduction, last_step=last_step))
    return Ruleset(
        key=key,
        name=name,
        how_to_play=rules,
        kind=kinds.Coins(None if head is RUN else most),
        sample=_sample,
        notation=written,
        rules=game.rules,
        solver=game.solver,
        nimbers=game.nimbers,
        symmetry=game.symmetry,
        chart=Chart(
            names=("n",), options=head.worked_options, tabulate=by_formula(head.value), theorem=theorem
        ),
    )


TURTLES = _ruleset(
    key="turtles",
    name=_("Turning Turtles"),
    rules=_(
        "Turn a head (H) to tails (T), and if you like one coin to its left, either way. Whoever cannot move loses."
    ),
    theorem=_("A head at n is worth n."),
    head=TURTLE,
    most=2,
    written=_LISTED,
)
MOCK_TURTLES = _ruleset(
    key="mock-turtles",
    name=_("Mock Turtles"),
    rules=_(
        "Turn a head (H) to tails (T), and up to two coins to its left, either way. Whoever cannot move loses."
    ),
    theorem=_("A head at n is worth the n-th number with an odd count of 1-bits."),
    head=MOCK,
    most=3,
    written=_LISTED,
)
RULER = _ruleset(
    key="ruler",
    name=_("Ruler"),
    rules=_(
        "Turn over a run of neighbouring coins whose rightmost is a head (H). Whoever cannot move loses."
    ),
    theorem=_("A head at n is worth the largest power of 2 that divides n."),
    head=RUN,
    most=2,
    written=replace(
        _LISTED,
        format_move=lambda turn: "-".join(map(str, reversed(turn))),
        describe=_describe_run,
        # A run may also be typed coin by coin.
        resolve=lambda _coins, turn: (turn[0], turn[-1]) if len(turn) == len(run_of(turn)) > 2 else turn,
    ),
)
