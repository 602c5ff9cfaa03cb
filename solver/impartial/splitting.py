"""Grundy values of games in which a move splits a heap, by the sparse-space method.

Looking at every split of every heap takes quadratic time. But in many games some mask of bits has an odd parity in
the values of nearly all heaps, the common ones. Two common heaps together then always give an even parity. So the odd
options all come from the few rare heaps, and can be listed; and the even ones are so plentiful that the first few
splits show all that matter. Sometimes the heap's own parity has to be counted in.

The mask decides only the speed: a value is taken when no split that is still unseen could give it.
While values fit a byte, a stretch of splits is a single XOR of two large integers.

>>> heaps = SplitValues(takes=[0], unequal=True)
>>> [heaps.add([]) for _heap in range(11)]
[0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0]
"""

from collections import Counter
from collections.abc import Callable, Iterable, MutableSequence, Sequence
from operator import itemgetter, xor
from typing import NamedTuple

from solver.impartial.nimbers import mex

_EVERY_BYTE = bytes(range(256))
_FIRST_STRETCH, _FIRST_MASK_AT = 256, 1024
_SPARSE, _WORTH_LISTING = 16, 100
"""One heap in so many is rare. Listing one costs about as much as a hundred heaps add to a whole XOR."""
_STEPS_A_HEAP, _RARE_A_STEP, _SPLITS_A_STEP, _LARGE_SPLITS_A_STEP = 16, 4, 100, 10


class _Mask(NamedTuple):
    bits: int
    heap_bits: int
    """1 if the heap's own parity counts."""

    def parity(self, heap: int, value: int) -> int:
        return ((value & self.bits).bit_count() ^ heap & self.heap_bits) & 1


def _sparsest(values: Sequence[int], takes: Sequence[int]) -> tuple[_Mask, int]:
    """The mask with the fewest rare heaps, and their number."""
    tally = [(odd, value, count) for odd in (0, 1) for value, count in Counter(values[odd::2]).items()]
    heap_bits = (0, 1) if len({taken % 2 for taken in takes}) == 1 else (0,)
    masks = [_Mask(bits, of_heap) for bits in range(1 << max(values).bit_length()) for of_heap in heap_bits]
    counts = {
        mask: sum(count for odd, value, count in tally if not mask.parity(odd - takes[0], value))
        for mask in masks
    }
    return min(counts.items(), key=itemgetter(1))


class SplitValues:
    """A move takes one of `takes` from a heap and splits the rest in two, which may have to be `unequal`."""

    def __init__(self, takes: Sequence[int], *, unequal: bool = False) -> None:
        self.values: MutableSequence[int] = bytearray()
        self.steps = 0
        """The work so far."""
        self.is_sparse = False
        """Then it can go far."""
        self._takes, self._unequal = takes, unequal
        self._next_mask_at = _FIRST_MASK_AT
        self._mask: _Mask | None = None
        self._rare: dict[int, None] = {}
        self._rare_values = 0
        self._partners: dict[int, Callable[[Sequence[int]], Iterable[int]]] = {}
        self._large_options: dict[int, set[int]] = {}

    def add(self, other_options: Sequence[int]) -> int:
        """The next heap's value, given those of its options that are no split."""
        heap, values = len(self.values), self.values
        self.steps += _STEPS_A_HEAP
        if isinstance(values, bytearray) and (missing := self._missing(values, other_options)):
            values.append(value := missing[0])
            if heap == self._next_mask_at and self._takes:
                self._choose_mask()
            elif self._mask and not self._mask.parity(heap - self._takes[0], value):
                self._set_rare([*self._rare, heap])
            return value
        if isinstance(values, bytearray):
            self.values = list(values)
        self.values.append(self._large_value(other_options))
        return self.values[-1]

    def _choose_mask(self) -> None:
        self._next_mask_at *= 2
        mask, count = _sparsest(self.values, self._takes)
        self.is_sparse = count * _SPARSE < len(self.values)
        self._mask = mask if count * _WORTH_LISTING < len(self.values) else None
        if self._mask:
            rare = (
                heap
                for heap, value in enumerate(self.values)
                if not mask.parity(heap - self._takes[0], value)
            )
            # Any heap may be listed too. With two at least, `itemgetter` gives a tuple.
            self._set_rare([1, 2, *filter(None, rare)])

    def _set_rare(self, heaps: Sequence[int]) -> None:
        self._rare = dict.fromkeys(heaps)
        self._rare_values = int.from_bytes(bytes(map(self.values.__getitem__, self._rare)))
        self._partners = {taken: itemgetter(*(-taken - heap for heap in self._rare)) for taken in self._takes}
        self.steps += len(heaps)

    def _missing(self, values: bytearray, other_options: Sequence[int]) -> bytes:
        """Its first byte is the mex. It is empty if that is past 255."""
        heap, mask, rare = len(values), self._mask, self._rare
        missing, unseen = _EVERY_BYTE.translate(None, bytes(other_options)), []
        for taken in self._takes:
            rest = heap - taken
            if mask and next(reversed(rare)) < rest and not (self._unequal and rest / 2 in rare):
                options = self._rare_values ^ int.from_bytes(bytes(self._partners[taken](values)))
                missing = missing.translate(None, options.to_bytes(len(rare)))
                self.steps += len(rare) // _RARE_A_STEP
                unseen.append(rest)
            else:
                missing = missing.translate(None, self._stretch(values, rest, 1, rest))
        start, stop = 1, _FIRST_STRETCH
        while mask and missing and 2 * start <= heap:
            for rest in unseen:
                if not mask.parity(rest, missing[0]):
                    break
            else:
                break  # no two common heaps can give it
            for rest in unseen:
                missing = missing.translate(None, self._stretch(values, rest, start, stop))
            start, stop = stop, 3 * stop
        return missing

    def _stretch(self, values: bytearray, rest: int, start: int, stop: int) -> bytes:
        """The values of the splits of `rest` whose smaller heap is from `start` and below `stop`."""
        stop = min(stop, (rest - self._unequal) // 2 + 1)
        if stop <= start:
            return b""
        self.steps += 6 + (stop - start) // _SPLITS_A_STEP
        smaller, larger = values[start:stop], values[rest - stop + 1 : rest - start + 1]
        return (int.from_bytes(smaller) ^ int.from_bytes(larger, "little")).to_bytes(stop - start)

    def _large_value(self, other_options: Sequence[int]) -> int:
        values, heap = self.values, len(self.values)
        for rest in (heap - taken for taken in self._takes if heap - taken not in self._large_options):
            half = max(0, rest - self._unequal) // 2
            self._large_options[rest] = set(
                map(xor, values[1 : half + 1], reversed(values[rest - half : rest]))
            )
            self.steps += half // _LARGE_SPLITS_A_STEP
        self._large_options.pop(heap - max(self._takes, default=0) - 1, None)
        return mex(set(other_options).union(*(self._large_options[heap - taken] for taken in self._takes)))
