"""A description that plainly is of lists of heaps, in a game with a formula, is answered in one pass."""

from collections.abc import Callable
from functools import partial, reduce
from operator import xor

from solver.core.budget import metered
from solver.core.notation import MAX_NUMBER
from solver.games import misere
from solver.games.described_case import CaseGame
from solver.games.described_positions import Game
from solver.impartial import amounts
from solver.judging import heaps_at_once
from solver.judging.described_answers import DEFAULT_WORDS
from solver.language import syntax
from solver.language.reader import Reader
from solver.language.syntax import Counted, Item, Name, Node, Numbers, Start
from solver.solving.walk import TOO_LONG

_STEPS_OF_A_LIMIT = 1000


def answered(game: Game, most_cases: int, reader: Reader) -> str | None:
    description = game.description
    words = description.say or DEFAULT_WORDS
    if description.prints or "#" in "".join(words) or not (limits := _limits(game, most_cases)):
        return None
    wins = _formula(game, limits.sizes[-1])
    # A case that ends inside a line has to be warned of.
    return wins and heaps_at_once.answered(reader, limits, wins, words, reader.all_end_lines)


def _limits(game: Game, most_cases: int) -> heaps_at_once.Limits | None:
    """None unless it has `cases T`, reads a count and that many heaps and nothing else, and plays on those."""
    description, items = game.description, game.layout.items
    match items:
        case [Item([Name(count)], [], Numbers() as counts), Item(_, [Name(size)])] if size == count:
            pass
        case [Item(_, [None])]:
            counts = Numbers()
        case _:
            return None
    match description.cases, description.start, items[-1]:
        case Counted(), Start("parts", Name(parts)), Item([Name(heaps)], _, Numbers(order="") as sizes):
            only_reads = len(description.steps) == len(description.reads)
            ranges = _range(game, counts), _range(game, sizes)
            if parts == heaps and only_reads and ranges[0] and ranges[1]:
                return heaps_at_once.Limits(most_cases, ranges[0], ranges[1])
    return None


def _range(game: Game, numbers: Numbers) -> range | None:
    """None if it depends on what is read."""

    def value(end: Node) -> int:
        with metered(_STEPS_OF_A_LIMIT, TOO_LONG) as meter:
            return int(game.program.formula(end)((), meter, None, 0))

    if numbers.low is None or numbers.high is None:
        return range(1, MAX_NUMBER + 1)
    if syntax.names_in(numbers.low, numbers.high):
        return None
    return range(max(0, value(numbers.low)), min(MAX_NUMBER, value(numbers.high)) + 1)


def _formula(game: Game, largest: int) -> Callable[[list[int]], object] | None:
    taking = None if game.program.data_of_the_rule else CaseGame(game.program, ()).taking
    if not (taking and taking.as_released([largest])) or len(runs := amounts.runs(taking.amounts)) > 1:
        return None
    if game.description.stuck == "wins":
        return misere.is_winning
    least, period = runs[0][0], runs[0][0] + runs[0][-1]
    if least == 1 and period > largest:
        return partial(reduce, xor)
    if least == 1 and period.bit_count() == 1:
        return lambda heaps: reduce(xor, heaps) % period
    return lambda heaps: reduce(xor, [heap % period // least for heap in heaps])
