"""The one reader of judge input: numbers and words in order, and errors that name line, case and cause.

Text is split a block at a time and nothing is allocated for a declared count, so time and memory
follow the input's real size. Line numbers are worked out only when a message needs one.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate

from solver.core.text import InputError, Text, _, plural, quoted

MAX_DIGITS = 30
_BLOCK = 1 << 16
_GAP = re.compile(r"\s")
_MAX_WARNINGS_OF_A_KIND = 3


def is_plain(text: str) -> bool:
    """Whether text has nothing but digits and ordinary white space."""
    return text.isascii() and not text.encode().translate(None, b"0123456789 \t\n")


class EndOfInput(Exception):
    """Raised by a format's `read` at the line that closes its input."""


class Reader:
    def __init__(self, text: str) -> None:
        self.case = 0
        """The case being read, from 1; 0 outside any."""
        self.taken = 0
        """How many numbers and words have been read: the index of the next."""
        self.total = 0
        """For formats that limit a sum over all cases."""
        self.warnings: list[Text] = []
        self._text = text
        self._offset = 0
        self._words: list[str] = []
        self._numbers: list[int] | None = []
        """The block's words as numbers, if all of them are."""
        self._at = 0
        self._warned: dict[str, int] = {}

    @cached_property
    def line_ends(self) -> list[int]:
        """How many words there are up to the end of each line that has any."""
        return list(accumulate(filter(None, map(len, map(str.split, self._text.split("\n"))))))

    @property
    def has_lost_its_lines(self) -> bool:
        """Also if the cases all stand on one line under their count."""
        return len(self.line_ends) == 1 or (len(self.line_ends) == 2 and self.line_ends[0] == 1)

    def is_inside_a_line(self) -> bool:
        ends = self.line_ends
        return not self.has_lost_its_lines and ends[bisect_left(ends, self.taken)] != self.taken

    def all_end_lines(self, counts: Sequence[int]) -> bool:
        """Whether a line ends after so many words, for each count. Everything must have been read, as numbers."""
        gaps = b" " + self._text.strip().encode().translate(None, b"0123456789") + b"\n"
        is_one_gap_a_word = len(gaps) == self.taken + 1
        if is_one_gap_a_word and set(map(gaps.__getitem__, counts)) <= {ord("\n")}:
            return True
        return self.has_lost_its_lines or set(self.line_ends).issuperset(counts)

    def lines_left(self) -> int:
        return len(self.line_ends) - bisect_left(self.line_ends, self.taken) - 1

    def take(self, count: int, least: int = 0) -> list[int]:
        """The next `count` numbers, or fewer where the input ends. They may have a sign if `least` is negative."""
        if self._numbers is not None and self._at + count <= len(self._numbers):
            self._at += count
            self.taken += count
            return self._numbers[self._at - count : self._at]
        numbers: list[int] = []
        while len(numbers) < count and not self.at_end():
            start, self._at = self._at, min(len(self._words), self._at + count - len(numbers))
            if self._numbers is None:
                for index, word in enumerate(self._words[start : self._at], self.taken):
                    digits = word[1:] if least < 0 and word[0] in "+-−" else word
                    if not _is_number(digits):
                        raise self.error(index, _fault(digits or word))
                    numbers.append(-int(digits) if word[0] in "-−" else int(digits))
            else:
                numbers += self._numbers[start : self._at]
            self.taken += self._at - start
        return numbers

    def rest(self) -> list[int]:
        return self.take(len(self._text))

    def exactly(self, count: int, things: Callable[[int], Text], size: int = 1, least: int = 0) -> list[int]:
        """`count` things of `size` numbers each; `things` words their count for the refusal."""
        numbers = self.take(count * size, least)
        if len(numbers) < count * size:
            raise self._ends_early(things(count), len(numbers) // size)
        return numbers

    def number(self, name: str, low: int, high: int) -> int:
        """One number that the statement calls `name` and keeps from `low` to `high`."""
        (value,) = self.exactly(1, lambda _count: _("a number {name}", name=name), least=low)
        self.limit(name, value, low, high)
        return value

    def word(self, pattern: str, form: Text) -> str:
        """One word as it stands, which must fit the regular expression that `form` says in words."""
        word = self.any_word(form)
        if not re.fullmatch(pattern, word):
            raise self.error(
                self.taken - 1, _("expected {form}, found {word}.", form=form, word=quoted(word))
            )
        return word

    def skips(self, numbers: Sequence[int]) -> bool:
        """Takes these numbers, if they are what comes next."""
        if self.at_end():
            return False
        ahead = self._words[self._at : self._at + len(numbers)]
        ahead += self._text[self._offset : self._offset + 400].split()[: len(numbers) - len(ahead)]
        return ahead == list(map(str, numbers)) and bool(self.take(len(numbers), least=-1))

    def at_end(self) -> bool:
        return self._at == len(self._words) and not self._refill()

    def skip_rest(self) -> int:
        start = self.taken
        while self.take(_BLOCK, least=-1):
            pass
        return self.taken - start

    def limit(self, name: str, value: int, low: int, high: int) -> None:
        if not low <= value <= high:
            beyond = _(
                "{name} = {value} is beyond the statement's limits ({low} to {high}).",
                name=name,
                value=value,
                low=low,
                high=high,
            )
            self.warn(name, _("Case {case}: {cause}", case=self.case, cause=beyond) if self.case else beyond)

    def promise(self, is_kept: bool, promise: Text) -> None:
        if not is_kept:
            broken = _(
                "the statement promises that {promise}, and this input does not keep to it.", promise=promise
            )
            self.warn(promise.template, _("Case {case}: {cause}", case=self.case, cause=broken))

    def warn(self, kind: str, text: Text, index: int | None = None) -> None:
        """Keeps the first few warnings of a kind, and counts the rest."""
        self._warned[kind] = self._warned.get(kind, 0) + 1
        if self._warned[kind] <= _MAX_WARNINGS_OF_A_KIND:
            self.warnings.append(text if index is None else self._located(index, text))

    def all_warnings(self) -> list[Text]:
        more = sum(max(0, count - _MAX_WARNINGS_OF_A_KIND) for count in self._warned.values())
        rest = plural("{n} more warning like these.", "{n} more warnings like these.", more)
        return [*self.warnings, rest] if more else self.warnings

    def error(self, index: int, cause: Text) -> InputError:
        return InputError(self._located(index, cause))

    def line(self, index: int) -> int:
        """The line of the number with this index."""
        start = 0
        while start < len(self._text):
            end = self._block_end(start)
            words = len(self._text[start:end].split())
            if words and index < words:
                rest = self._text[start:end].split(None, max(index, 0))[-1]
                return self._text.count("\n", 0, end - len(rest)) + 1
            index, start = index - words, end
        return 1

    def _located(self, index: int, cause: Text) -> Text:
        if self.case:
            return _("Line {line}, case {case}: {cause}", line=self.line(index), case=self.case, cause=cause)
        return _("Line {line}: {cause}", line=self.line(index), cause=cause)

    def _block_end(self, start: int) -> int:
        gap = _GAP.search(self._text, start + _BLOCK)
        return gap.start() if gap else len(self._text)

    def any_word(self, thing: Text) -> str:
        if self.at_end():
            raise self._ends_early(thing, 0)
        self._at += 1
        self.taken += 1
        return self._words[self._at - 1]

    def _ends_early(self, things: Text, found: int) -> InputError:
        return InputError(
            _(
                "Line {line}: the input ends early: case {case} expects {things}, found {found}.",
                line=self.line(self.taken - 1),
                case=self.case,
                things=things,
                found=found,
            )
        )

    def _refill(self) -> bool:
        """Loads the next block. A bad word is refused only once reading gets to it."""
        self._words, self._numbers, self._at = [], [], 0
        while not self._words:
            if self._offset >= len(self._text):
                return False
            start, self._offset = self._offset, self._block_end(self._offset)
            piece = self._text[start : self._offset]
            self._words = piece.split()
        all_numbers = max(map(len, self._words)) <= MAX_DIGITS and is_plain(piece)
        self._numbers = list(map(int, self._words)) if all_numbers else None
        return True


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= MAX_DIGITS


def _fault(word: str) -> Text:
    shown = quoted(word)
    if word.isascii() and word.isdigit():
        return _("{word} has more than {limit} digits.", word=shown, limit=MAX_DIGITS)
    if re.fullmatch(r"[-−–][0-9.]++", word):
        return _("{word} is negative; expected a whole number from 0 up.", word=shown)
    if re.fullmatch(r"[0-9]*+[./][0-9]++", word):
        return _("{word} is fractional; expected a whole number.", word=shown)
    if re.fullmatch(r"[0-9]++(?:,[0-9]++)++", word):
        return _(
            "{word} could be a fraction, one number or two. Separate whole numbers with spaces.", word=shown
        )
    return _("expected a whole number, found {word}.", word=shown)
