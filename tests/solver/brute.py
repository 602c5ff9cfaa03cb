"""Answers straight from the definitions, sharing no code with the solver."""

from functools import cache
from itertools import count


def mex(values):
    values = set(values)
    return next(n for n in count() if n not in values)


@cache
def product(a, b):
    return mex(product(x, b) ^ product(a, y) ^ product(x, y) for x in range(a) for y in range(b))


def minimax(rules):
    """What a position is worth to its mover, by a full search that uses only the rules."""

    @cache
    def value(position):
        worths = [
            rules.gain(position, move) - value(rules.play(position, move)) for move in rules.moves(position)
        ]
        return max(worths) if worths else rules.when_stuck(position)

    return value


def searcher(ruleset):
    value = minimax(ruleset.rules)
    return lambda position: value(position) > 0


def grundy(ruleset):
    @cache
    def value(position):
        return mex(value(ruleset.rules.play(position, move)) for move in ruleset.rules.moves(position))

    return value


def xor(values):
    total = 0
    for value in values:
        total ^= value
    return total


def values_under(options):
    """The Grundy value of a whole position, where `options` gives the positions that it can become."""

    @cache
    def value(position):
        return mex(map(value, options(position)))

    return value
