"""Fibonacci Nim and Euclid's game: rules whose theorems decide a single part of any size.

Fibonacci Nim (Whinihan): write n as a sum of Fibonacci numbers, no two of them neighbours. The player to
move wins exactly when the smallest may be taken. Euclid's game (Cole and Davie): the player to move wins
exactly when the numbers are equal, or their ratio passes the golden ratio.

>>> zeckendorf(43), EUCLID.solver.is_winning(((34, 12),)), EUCLID.solver.is_winning(((15, 24),))
([34, 8, 1], True, False)
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from random import Random

from solver.core import notation
from solver.core.explanation import Sentence, Step, Working
from solver.core.text import Code, IllegalMove, NotationError, Text, _, quoted
from solver.games import kinds, nim, ruled, searched
from solver.games.ruleset import Ruleset
from solver.games.searched import Become, Parts
from solver.impartial.charts import USUAL_HEAPS, Chart, Effort
from solver.impartial.grundy import Table, unequal_splits_table
from solver.solving.theorem import ByTheorem

Pair = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class _Theorem:
    searched_up_to: int
    options: Callable[[Pair], Iterator[Pair]]
    """Those of the rule, but lazily, so that there may be 10^18."""
    allows: Callable[[Pair, Pair], bool]
    candidates: Callable[[Pair], Iterable[Pair]]
    """A few options, among which are all that win."""
    is_lost: Callable[[Pair], bool]
    words: Text
    working: Callable[[Pair], tuple[str, ...]]


def _with_theorem(ruleset: Ruleset[Parts, Become], theorem: _Theorem) -> Ruleset[Parts, Become]:
    def far_part(parts: Parts) -> int | None:
        """The only part that can move, if it is past the search."""
        live = [index for index, part in enumerate(parts) if all(part)]
        return live[0] if len(live) == 1 and max(parts[live[0]]) > theorem.searched_up_to else None

    def moves(parts: Parts) -> Iterator[Become]:
        return (Become(index, (left,)) for index, part in enumerate(parts) for left in theorem.options(part))

    def play(parts: Parts, move: Become) -> Parts:
        if far_part(parts) is None:
            return ruleset.rules.play(parts, move)
        notation.check_part(move.part, len(parts))
        if len(move.leaves) != 1 or not theorem.allows(parts[move.part], move.leaves[0]):
            raise IllegalMove(_("That move is not allowed. {rules}", rules=ruleset.how_to_play))
        return searched.replaced(parts, move)

    def winning_moves(parts: Parts) -> Iterator[Become]:
        index = far_part(parts) or 0
        part = parts[index]
        allowed = (left for left in dict.fromkeys(theorem.candidates(part)) if theorem.allows(part, left))
        return (Become(index, (left,)) for left in allowed if theorem.is_lost(left))

    def last_step(_parts: Parts, move: Become) -> list[Step]:
        lost = _("It can become {parts}, which is lost:", parts=Code(ruled.spelled(move.leaves)))
        return [Sentence(lost), Working(theorem.working(move.leaves[0]))]

    assert ruleset.chart
    rules = replace(ruleset.rules, moves=moves, play=play)
    solver = ByTheorem(
        rules=rules,
        otherwise=ruleset.solver,
        covers=lambda parts: far_part(parts) is not None,
        wins_by=winning_moves,
        words=lambda _parts: theorem.words,
        working=lambda parts: [Working(theorem.working(parts[far_part(parts) or 0]))],
        last_step=last_step,
    )
    return replace(ruleset, rules=rules, solver=solver, chart=replace(ruleset.chart, theorem=theorem.words))


def zeckendorf(number: int) -> list[int]:
    fibonacci, terms = [1, 2], []
    while fibonacci[-1] < number:
        fibonacci.append(fibonacci[-2] + fibonacci[-1])
    for term in reversed(fibonacci):
        if term <= number:
            terms.append(term)
            number -= term
    return terms


def _after_taking(heap: Pair, amount: int) -> Pair:
    return heap[0] - amount, min(2 * amount, heap[0] - amount)


def _fibonacci_working(heap: Pair) -> tuple[str, ...]:
    sticks, most = heap
    if not (terms := zeckendorf(sticks)):
        return ("n = 0",)
    return (
        f"{sticks} = {' + '.join(map(str, terms))}",
        f"{terms[-1]} {'≤' if terms[-1] <= most else '>'} {most}",
    )


def _parse_fibonacci(text: str) -> Parts:
    """A heap without a limit is at the start of its game, when anything but the whole of it may be taken."""
    notation.check_length(text)
    heaps = []
    for word in (
        ",".join(piece.strip() for piece in re.sub(r"\)\s*,", ") ", text).split(","))
        .replace(";", " ")
        .split()
    ):
        match notation.numbers(word, "43 20,4"):
            case (sticks,):
                heaps.append((sticks, max(0, sticks - 1)))
            case (sticks, most):
                heaps.append((sticks, most))
            case (_first, *_more):
                raise NotationError(
                    _(
                        "{word} is neither a heap, like 43, nor a heap and its limit, like 20,4.",
                        word=quoted(word),
                    )
                )
    if not heaps:
        raise notation.empty("43")
    notation.check_count(len(heaps))
    return tuple(heaps)


def _parse_take(text: str) -> Become:
    """`A 3` takes 3, as in Nim. Until it is resolved, its amount stands for what it leaves."""
    if re.search("[>→]|[0-9][^0-9]+[0-9]", text):
        return _FIBONACCI.notation.parse_move(text)
    heap, amount = nim.parse_move(text)
    return Become(heap, (amount,))


def _resolve_take(heaps: Parts, move: Become) -> Become:
    if not (move.leaves and isinstance(amount := move.leaves[0], int)):
        return move
    notation.check_part(move.part, len(heaps))
    if not 1 <= amount <= min(heaps[move.part]):
        raise IllegalMove(
            _("From {heap} you may take 1 to {n}.", heap=notation.letter(move.part), n=min(heaps[move.part]))
        )
    return Become(move.part, (_after_taking(heaps[move.part], amount),))


def _describe_take(heaps: Parts, move: Become) -> Text:
    amount = heaps[move.part][0] - move.leaves[0][0]
    return _("take {amount} from {heap}", amount=amount, heap=notation.letter(move.part))


def fresh_heaps(rng: Random, count: int, top: int) -> Parts:
    return tuple((size, size - 1) for size in rng.sample(range(4, top), count))


_FIBONACCI = ruled.ruleset(
    "n,most -> (n-k, min(2*k, n-k)) for k in 1..min(n, most)",
    "fibonacci",
    _("Fibonacci Nim"),
    _(
        "Take sticks from one heap, up to its limit, which then becomes twice what you took. "
        "20,4 is 20 sticks with the limit 4. Whoever cannot move loses."
    ),
)
assert isinstance(_FIBONACCI.kind, kinds.Parts)
FIBONACCI = _with_theorem(
    replace(
        _FIBONACCI,
        kind=kinds.LimitedHeaps(2, _FIBONACCI.kind.search),
        sample=lambda rng, size: fresh_heaps(rng, 1 + size // 4, 20 + 4 * size),
        notation=replace(
            _FIBONACCI.notation,
            example="20",
            parse_position=_parse_fibonacci,
            parse_move=_parse_take,
            resolve=_resolve_take,
            describe=_describe_take,
        ),
    ),
    _Theorem(
        searched_up_to=100,
        options=lambda heap: (_after_taking(heap, amount) for amount in range(1, min(heap) + 1)),
        allows=lambda heap, left: (
            1 <= heap[0] - left[0] <= min(heap) and left == _after_taking(heap, heap[0] - left[0])
        ),
        candidates=lambda heap: (
            _after_taking(heap, tail) for tail in accumulate(reversed(zeckendorf(heap[0])))
        ),
        is_lost=lambda heap: not heap[0] or zeckendorf(heap[0])[-1] > heap[1],
        words=_(
            "Write a single heap as a sum of Fibonacci numbers, taking the largest each time. It is won exactly "
            "when the smallest of them is within the limit. So the lost starts are the Fibonacci numbers."
        ),
        working=_fibonacci_working,
    ),
)


def _euclid_options(pair: Pair) -> Iterator[Pair]:
    a, b = pair
    if a and b:
        yield from ((rest, b) for rest in range(a - b, -1, -b))
        yield from ((a, rest) for rest in range(b - a, -1, -a))


def _euclid_allows(pair: Pair, left: Pair) -> bool:
    (a, b), (x, y) = pair, left
    return all(pair) and ((y == b and x < a and (a - x) % b == 0) or (x == a and y < b and (b - y) % a == 0))


def euclid_is_lost(pair: Pair) -> bool:
    low, high = sorted(pair)
    return low == 0 or (low < high and high * high < high * low + low * low)


def _euclid_working(pair: Pair) -> tuple[str, ...]:
    low, high = sorted(pair)
    if low in (0, high):
        return (f"min = {low}", f"max = {high}")
    return (f"{high} / {low} {'<' if euclid_is_lost(pair) else '>'} φ",)


def _euclid_candidates(pair: Pair) -> list[Pair]:
    a, b = pair
    return [(a % b, b), (a % b + b, b), (a, b % a), (a, b % a + a)]


_EUCLID = ruled.ruleset(
    "a,b -> (a-k*b, b) for k in 1..a/max(b, 1) if b > 0; (a, b-k*a) for k in 1..b/max(a, 1) if a > 0",
    "euclid",
    _("Euclid's game"),
    _(
        "In one pair, take a multiple of the smaller number from the larger. "
        "A pair with a 0 is finished. Whoever cannot move loses."
    ),
)
EUCLID = _with_theorem(
    replace(_EUCLID, notation=replace(_EUCLID.notation, example="34,12")),
    _Theorem(
        searched_up_to=1000,
        options=_euclid_options,
        allows=_euclid_allows,
        candidates=_euclid_candidates,
        is_lost=euclid_is_lost,
        words=_(
            "A single pair without a 0 is won exactly when its numbers are equal, or the larger is more than "
            "φ = 1.618… times the smaller."
        ),
        working=_euclid_working,
    ),
)


def _grundys_game() -> Ruleset[Parts, Become]:
    """Nobody has a theorem for it, but its table can be made far more quickly than from its rule."""
    rules = _("Split one heap into two of different sizes. Whoever cannot move loses.")
    plain = ruled.ruleset("n -> [a, n-a] for a in 1..n-1 if a < n-a", "grundy", _("Grundy's game"), rules)

    def tabulate(upto: int | None, effort: Effort) -> Table:
        return unequal_splits_table(USUAL_HEAPS if upto is None else upto, effort.progress)

    def options(heap: int) -> Iterator[list[tuple[object, int]]]:
        values = unequal_splits_table(heap).values
        return (
            [(left, values[left]), (heap - left, values[heap - left])] for left in range(1, (heap + 1) // 2)
        )

    return replace(plain, chart=Chart(names=("n",), tabulate=tabulate, options=options, largest=1_000_000))


GRUNDYS_GAME = _grundys_game()
