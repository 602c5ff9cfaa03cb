"""Grundy values of Cram boards, as bitboards.

Square (row, column) is bit row · (side + 1) + column; the spare column keeps rows apart. Three
things make the search small:

- A board is the sum of its regions, and a region is remembered under all eight of its mirror
  images, wherever it lies.
- The search asks "is the value n?" rather than "what is it?" (after Lemoine and Viennot), and one
  option of value n settles that.
- Options that are already known are looked at before any new one is opened.
"""

from functools import lru_cache
from operator import itemgetter

_KEPT_BETWEEN_BOARDS, _MAX_REMEMBERED = 40_000, 300_000
"""The slowest 5×5 board takes about half of the second."""
_LARGE = 21
_WORTH = [[value, 0] for value in range(32)]
"""The entries of boards that have fallen apart, once their regions are known."""
_COMMON_VALUES = 4
"""An option with a value below this is soon found. For a rarer one, the region's own smaller values go first."""


class RegionSearch:
    def __init__(self, side: int) -> None:
        self.stride = side + 1
        self._bits = side * self.stride
        # For a region: one list shared by its images, [value or -1, bits of the values ruled out].
        self._known: dict[int, list[int]] = {}
        self._images: dict[int, int] = {}

    def _images_of(self, bit: int) -> int:
        """A square under the eight symmetries, packed side by side."""
        if bit not in self._images:
            last, (row, column) = self.stride - 2, divmod(bit.bit_length() - 1, self.stride)
            flips = [(r, c) for r in (row, last - row) for c in (column, last - column)]
            places = [r * self.stride + c for r, c in flips] + [c * self.stride + r for r, c in flips]
            self._images[bit] = sum(1 << index * self._bits + place for index, place in enumerate(places))
        return self._images[bit]

    def regions(self, free: int) -> list[int]:
        """The connected parts that can hold a domino."""
        stride, found = self.stride, []
        free &= free << 1 | free >> 1 | free << stride | free >> stride
        while free:
            region, grown = 0, free & -free
            while grown != region:
                region = grown
                grown |= (grown >> 1 | grown << stride | grown >> stride) & free
                grown |= (free + grown ^ free) & free  # a carry runs to the end of each row
            found.append(region)
            free ^= region
        return found

    def value(self, free: int) -> int:
        total = 0
        for region in self.regions(free):
            self.turn_to(region)
            total ^= self._region_value(region)
        return total

    def turn_to(self, region: int) -> None:
        """What is known of other boards is of little use for a large new one."""
        is_new = region.bit_count() > _LARGE and region // (region & -region) not in self._known
        self._make_room(_KEPT_BETWEEN_BOARDS if is_new else _MAX_REMEMBERED)
        self._entry(region)

    def is_worth(self, free: int, value: int) -> bool:
        self._make_room(_MAX_REMEMBERED)
        region, others = self._narrow(free)
        return self._has_value(region, value ^ others)

    def _make_room(self, most: int) -> None:
        if len(self._known) > most:
            self._known.clear()

    def _entry(self, region: int) -> list[int]:
        entry = self._known.get(region // (region & -region))
        if entry is None:
            entry, packed, mask = [-1, 0], 0, (1 << self._bits) - 1
            while region:
                bit = region & -region
                packed |= self._images.get(bit) or self._images_of(bit)
                region ^= bit
            while packed:
                image = packed & mask
                self._known[image // (image & -image)] = entry
                packed >>= self._bits
        return entry

    def _region_value(self, region: int) -> int:
        entry, guess = self._known.get(region // (region & -region)) or self._entry(region), 0
        while entry[0] < 0:
            self._has_value(region, guess)
            guess += 1
        return entry[0]

    def _narrow(self, free: int) -> tuple[int, int]:
        """A board's largest region, and what the others are worth."""
        regions, others = self.regions(free), 0
        if len(regions) > 1:
            regions.sort(key=int.bit_count)
            for region in regions[:-1]:
                others ^= self._region_value(region)
        return regions[-1] if regions else 0, others

    def _has_value(self, region: int, value: int) -> bool:
        if not region:
            return value == 0
        entry = self._entry(region)
        if entry[0] >= 0:
            return entry[0] == value
        if entry[1] >> value & 1 or 2 * value > region.bit_count():
            return False
        # The value is n when no option has value n and the region has no smaller value.
        is_less = (self._has_value(region, less) for less in range(value))
        if (value >= _COMMON_VALUES and any(is_less)) or self._has_option(region, value) or any(is_less):
            entry[1] |= 1 << value
            return False
        entry[0] = value
        return True

    def _has_option(self, region: int, value: int) -> bool:
        unseen, unknown, known, stride = [], [], self._known, self.stride
        # Most options have been met before, which takes no flood fill to find.
        for step in (1, stride):
            starts = region & region >> step
            while starts:
                bit = starts & -starts
                starts ^= bit
                rest = region ^ bit ^ bit << step
                rest &= rest << 1 | rest >> 1 | rest << stride | rest >> stride
                entry = known.get(rest // (rest & -rest)) if rest else _WORTH[0]
                if entry is None:
                    unseen.append(rest)
                elif entry[0] == value:
                    return True
                elif entry[0] < 0 and not entry[1] >> value & 1:
                    unknown.append((rest.bit_count(), value, rest))
        for free in unseen:
            rest, others = self._narrow(free)
            wanted = value ^ others
            entry = known.get(rest // (rest & -rest))
            if entry is None or (entry[0] < 0 and not entry[1] >> wanted & 1):
                unknown.append((rest.bit_count(), wanted, rest))
            elif entry[0] >= 0:
                known[free // (free & -free)] = _WORTH[entry[0] ^ others]
                if entry[0] == wanted:
                    return True
        unknown.sort(key=itemgetter(0))
        return any(self._has_value(rest, wanted) for _squares, wanted, rest in unknown)


@lru_cache(maxsize=3)
def search(side: int) -> RegionSearch:
    return RegionSearch(side)
