"""Answering a whole input of lists of heaps in one pass, which takes a fraction of reading it a case at a time.

>>> limits = Limits(cases=range(1, 9), heaps=range(1, 9), sizes=range(1, 9))
>>> answered([2, 1, 5, 2, 3, 3], limits, sum, ("yes", "no")), answered([1, 1, 9], limits, sum, ("yes", "no"))
('yes\\nyes\\n', None)
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Limits(NamedTuple):
    cases: range
    heaps: range
    """In one case."""
    sizes: range
    all_heaps: int | None = None


def answered(
    numbers: list[int], limits: Limits, wins: Callable[[list[int]], object], words: Sequence[str]
) -> str | None:
    """None unless the numbers are a count and then whole cases, each a count and its heaps, all within the limits."""
    if len(numbers) < 2 or (cases := numbers[0]) not in limits.cases:
        return None
    numbers[0] = numbers[1]  # a count is seldom outside the sizes' range, so all are checked together
    if min(numbers) not in limits.sizes or max(numbers) not in limits.sizes:
        return None
    win, loss = words[:2]
    fewest, most = max(1, limits.heaps.start), limits.heaps.stop - 1
    answers = []
    end = 1
    while end < len(numbers):
        count = numbers[end]
        start = end + 1
        end = start + count
        if not fewest <= count <= most or end > len(numbers):
            return None
        answers.append(win if wins(numbers[start:end]) else loss)
    if len(answers) != cases or len(numbers) - 1 - cases > (limits.all_heaps or len(numbers)):
        return None
    return "\n".join(answers) + "\n"
