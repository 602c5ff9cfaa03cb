"""What the formats share whose case is a count and then that many heaps."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import xor
from random import Random

from solver.core.notation import spaced
from solver.core.sampling import draw
from solver.core.text import Text, _, plural
from solver.judging import heaps_at_once
from solver.judging.answers import either
from solver.judging.problem import InGame, Mistake, Problem
from solver.judging.shrinking import fewer, smaller
from solver.language.reader import Reader

Heaps = Sequence[int]
Wins = Callable[[Heaps], object]

CSES_CASES = CSES_HEAPS = 200_000
CSES_SIZE = 10**9


def total(heaps: Heaps) -> int:
    return reduce(xor, heaps, 0)


PLAIN_NIM: tuple[Text, Wins] = (_("the rule of plain Nim, the XOR of all heaps"), total)
PARITY: tuple[Text, Wins] = (_("testing whether the number of sticks is odd"), lambda heaps: sum(heaps) % 2)


def cut(bits: int, wins: Wins) -> tuple[Text, Wins]:
    return _("heaps cut to {n} bits", n=bits), lambda heaps: wins([heap % (1 << bits) for heap in heaps])


def problem(
    *,
    key: str,
    title: str,
    wins: Wins,
    position: Callable[[Heaps], tuple[str, object]],
    mistakes: Sequence[tuple[Text, Wins]],
    words: tuple[str, str] = ("first", "second"),
    sizes: tuple[int, int] = (1, CSES_SIZE),
    max_cases: int = CSES_CASES,
    max_heaps: int | None = None,
    special: Sequence[Heaps] = (),
    megabytes: int = 512,
) -> Problem[Heaps]:
    """Without `max_heaps`, the limit is on all cases together. `special` cases are in every test."""
    least, most = sizes

    def read(reader: Reader) -> Heaps:
        count = reader.number("n", 1, max_heaps or CSES_HEAPS)
        heaps = reader.exactly(count, lambda n: plural("{n} heap", "{n} heaps", n))
        if heaps:
            reader.limit("x", min(heaps) if min(heaps) < least else max(heaps), least, most)
        reader.total += count
        if not max_heaps and reader.total - count <= CSES_HEAPS < reader.total and count <= CSES_HEAPS:
            reader.limit("Σn", reader.total, 1, CSES_HEAPS)
        return heaps

    limits = heaps_at_once.Limits(
        cases=max_cases,
        heaps=range(1, (max_heaps or CSES_HEAPS) + 1),
        sizes=range(least, most + 1),
        all_heaps=None if max_heaps else CSES_HEAPS,
    )

    def in_game(heaps: Heaps) -> InGame:
        return InGame(*position(tuple(heaps) or (0,)))

    def program(rule: Wins) -> Callable[[Heaps], str]:
        return lambda heaps: words[0] if rule(heaps) else words[1]

    def generate(rng: Random) -> list[Heaps]:
        cases = list(special)
        for _name, rule in mistakes:
            cases += [_lost(rng, rule, rng.randint(4, 9), least, most) for _decoy in range(2)]
        edges = [size for bit in range(1, 31) for size in (2**bit - 1, 2**bit) if size <= most]
        for top in [3, 7, rng.choice(edges[4:]), edges[-1], most, most]:
            for count in (rng.randint(2, 4), rng.randint(5, 40)):
                cases.append(lost := _lost(rng, wins, count, least, top))
                # A near miss, by a bit as high as any.
                flipped = lost[1] ^ (edges[-1] >> count % 2 * 9 if top == most else 1)
                cases.append([lost[0], flipped if least <= flipped <= most else most, *lost[2:]])
        room = max_heaps or (CSES_HEAPS - sum(map(len, cases)) - 200)
        cases += [[most], [most, most], _lost(rng, wins, room, least, most)]
        if max_heaps:
            cases += [
                _lost(rng, wins, rng.randint(2, max_heaps), least, most)
                for _case in range(max_cases // 2 - 30)
            ]
        surplus = sum(1 if wins(heaps) else -1 for heaps in cases)
        for _case in range(abs(surplus)):
            rule = wins if surplus > 0 else lambda heaps: not wins(heaps)
            cases.append(_lost(rng, rule, rng.randint(2, 6), least, most))
        rng.shuffle(cases)
        return cases[:max_cases]

    def largest(rng: Random) -> list[Heaps]:
        pool = [
            [rng.randint(least, rng.choice([4, most])) for _heap in range(max_heaps or 1)]
            for _case in range(400)
        ]
        return rng.choices(pool, k=max_cases)

    def simpler(heaps: Heaps) -> Iterator[Heaps]:
        tiny = ([1], [1, 1], [2], [2, 2], [4], [1, 2], [1, 2, 3], [most], [most, most])
        yield from (*tiny, *([heap] for heap in heaps[:4]), *([heap, heap] for heap in heaps[:4]))
        # Merging keeps the nim-sum, and going by pairs keeps each stair's parity.
        for keep in (len(heaps) // 2, len(heaps) - 3, len(heaps) - 2):
            for merged in ([total(heaps[keep:])], [total(heaps[keep::2]), total(heaps[keep + 1 :: 2])]):
                if keep >= 0 and all(least <= heap <= most for heap in merged):
                    yield [*heaps[:keep], *merged]
        yield from fewer(heaps)
        for bit in reversed(range(30)):
            yield [max(least, heap & ~(1 << bit)) for heap in heaps]
        for old in sorted(set(heaps), reverse=True):
            yield from ([new if heap == old else heap for heap in heaps] for new in smaller(old, least))

    return Problem[Heaps](
        key=key,
        title=title,
        framing="counted",
        max_cases=max_cases,
        read=read,
        write=lambda heaps: f"{len(heaps)}\n{spaced(heaps)}",
        answer=program(wins),
        answers=either(*words),
        explain=lambda heaps: in_game(heaps).explained(),
        positions=lambda heaps: [in_game(heaps)],
        generate=generate,
        largest=largest,
        simpler=simpler,
        mistakes=lambda: [Mistake(name, program(rule)) for name, rule in mistakes],
        megabytes=megabytes,
        at_once=lambda reader: heaps_at_once.answered(reader, limits, wins, words),
    )


def _lost(rng: Random, wins: Wins, count: int, least: int, top: int) -> list[int]:
    """Random heaps, with one changed so that `wins` calls them lost."""

    def attempt() -> list[int] | None:
        heaps = [rng.randint(least, top) for _heap in range(count)]
        for index in (0, 1):
            for sum_ in (total(heaps), total(heaps[1::2]), total(heaps[::2]), total(heaps[-2::-2]), 1, 2, 3):
                changed = [*heaps[:index], heaps[index] ^ sum_, *heaps[index + 1 :]]
                if least <= changed[index] <= top and not wins(changed):
                    return changed
        return None

    return draw(attempt)
