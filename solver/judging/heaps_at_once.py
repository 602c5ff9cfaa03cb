"""Answering a whole input of lists of heaps in one pass, which takes a fraction of reading it a case at a time.

>>> limits = Limits(cases=8, heaps=range(1, 9), sizes=range(1, 9))
>>> [answered(Reader(text), limits, sum, ("yes", "no")) for text in ("2  1 5  2 3 3", "1  1 9")]
['yes\\nyes\\n', None]
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from solver.language.reader import Reader


class Limits(NamedTuple):
    cases: int
    heaps: range
    """In one case."""
    sizes: range
    all_heaps: int | None = None


def answered(
    reader: Reader,
    limits: Limits,
    wins: Callable[[list[int]], object],
    words: Sequence[str],
    ends_well: Callable[[list[int]], bool] = lambda _ends: True,
) -> str | None:
    """None unless the input is a count and then whole cases, each a count and its heaps within their limits.

    `ends_well` is asked about the number of words up to the end of each case.
    """
    cases = reader.number("T", 1, limits.cases)
    numbers = reader.rest()
    # A count is seldom outside the sizes' range, so all are checked together.
    if not numbers or min(numbers) not in limits.sizes or max(numbers) not in limits.sizes:
        return None
    win, loss = words[:2]
    fewest, most = max(1, limits.heaps.start), limits.heaps.stop - 1
    answers, ends = [], []
    end, total = 0, len(numbers)
    while end < total:
        count = numbers[end]
        start = end + 1
        end = start + count
        if not fewest <= count <= most or end > total:
            return None
        answers.append(win if wins(numbers[start:end]) else loss)
        ends.append(end + 1)
    if len(answers) != cases or not ends_well(ends):
        return None
    if limits.all_heaps and total - cases > limits.all_heaps:
        so_far = ((case, end - 1 - case) for case, end in enumerate(ends, 1))
        reader.case, heaps = next(pair for pair in so_far if pair[1] > limits.all_heaps)
        reader.limit("Σn", heaps, 1, limits.all_heaps)
    return "\n".join(answers) + "\n"
