"""The pieces that the games' notations share: numbers, pairs and lettered parts."""

import re
from collections.abc import Sequence
from itertools import pairwise

from solver.core.text import Code, IllegalMove, NotationError, TooLarge, _, quoted

MAX_LENGTH = 6000
MAX_NUMBER = 10**18
MAX_PARTS = 200
MAX_PIECES = 1_000_000
"""Coins, edges or arrows."""

_SEPARATORS = re.compile(r"[\s,;()\[\]{}`\"'\u200b\ufeff]+")
_GROUPED_DIGITS = re.compile(r"[0-9],0[0-9]{2}\b")
_THOUSANDS = r"(?<![0-9])(?<![0-9],)[0-9]{1,3}(?:,[0-9]{3})++(?!,?[0-9])"
_MAYBE_THOUSANDS = re.compile(_THOUSANDS)
_PAIR_OF_THOUSANDS = re.compile(rf"[(\[]\s*+({_THOUSANDS}),\s++[0-9,]++\s*+[)\]]")
_LETTERED = re.compile(r"[\s`(\[]*([A-Za-z]{1,2})(?![A-Za-z])[\s:]*(.*)", re.DOTALL)


def check_length(text: str, limit: int = MAX_LENGTH) -> None:
    if len(text) > limit:
        raise TooLarge(_("Notation may have at most {limit} characters.", limit=limit))


def numbers(text: str, example: str) -> tuple[int, ...]:
    """
    >>> numbers("[3, 4,5]", "3 4 5")
    (3, 4, 5)
    """
    check_length(text)
    if _GROUPED_DIGITS.search(text):
        raise NotationError(_("Write large numbers without separators: 1000, not 1,000."))
    words = [word for word in _SEPARATORS.split(text) if word]
    for word in words:
        if not (word.isascii() and word.isdigit()):
            raise NotationError(
                _(
                    "{word} is not a whole number from 0 up. Write it like {example}.",
                    word=quoted(word),
                    example=Code(example),
                )
            )
        if len(word) > 19 or int(word) > MAX_NUMBER:
            raise TooLarge(_("{word} is too large: numbers go up to 10^18.", word=quoted(word)))
    return tuple(map(int, words))


def parts(text: str, example: str) -> tuple[int, ...]:
    """From one to `MAX_PARTS` numbers."""
    values = numbers(text, example)
    if grouped := _MAYBE_THOUSANDS.search(text):
        raise _one_or_several(grouped[0])
    if not values:
        raise empty(example)
    check_count(len(values))
    return values


def _one_or_several(word: str) -> NotationError:
    return NotationError(
        _(
            "{word} could be one number or several. Separate numbers with spaces, and write 1500 for 1,500.",
            word=quoted(word),
        )
    )


def empty(example: str) -> NotationError:
    return NotationError(_("The position is empty. Write it like {example}.", example=Code(example)))


def pairs(text: str, example: str) -> tuple[tuple[int, int], ...]:
    values = numbers(text, example)
    if grouped := _PAIR_OF_THOUSANDS.search(text):
        raise _one_or_several(grouped[1])
    if len(values) % 2:
        raise NotationError(
            _("Each square needs two numbers. Write it like {example}.", example=Code(example))
        )
    check_count(len(values) // 2)
    return tuple(zip(values[::2], values[1::2], strict=True))


def check_count(count: int) -> None:
    if count > MAX_PARTS:
        raise TooLarge(_("A position may have at most {limit} parts, not {n}.", limit=MAX_PARTS, n=count))


def links(text: str, sign: str, example: str) -> list[tuple[int, int]]:
    """Pairs of numbers with a sign between them. A chain is its links.

    >>> links("0-1-2, 1 - 3", "-", "0-1")
    [(0, 1), (1, 2), (1, 3)]
    """
    check_length(text, 20 * MAX_PIECES)
    found: list[tuple[int, int]] = []
    for word in _SEPARATORS.split(sign.join(piece.strip() for piece in text.split(sign))):
        ends = word.split(sign)
        if word and not (
            len(ends) > 1 and word.isascii() and all(end.isdigit() and len(end) < 19 for end in ends)
        ):
            raise NotationError(
                _(
                    "{word} is not two numbers joined by {sign}. Write it like {example}.",
                    word=quoted(word),
                    sign=Code(sign),
                    example=Code(example),
                )
            )
        found += pairwise(map(int, ends if word else ()))
    check_pieces(len(found))
    return found


def check_pieces(count: int) -> None:
    if count > MAX_PIECES:
        raise TooLarge(_("A position may have at most {limit} coins, edges or arrows.", limit=MAX_PIECES))


def spaced(values: Sequence[int]) -> str:
    """A block at a time: `join` would hold every number as a string of its own, and a case may have millions."""
    blocks = (values[start : start + 4096] for start in range(0, len(values), 4096))
    return " ".join(" ".join(map(str, block)) for block in blocks)


def format_numbers(part: int | Sequence[int]) -> str:
    return str(part) if isinstance(part, int) else ",".join(map(str, part))


def format_pairs(squares: Sequence[tuple[int, int]]) -> str:
    return " ".join(f"{a},{b}" for a, b in squares)


def letter(index: int) -> str:
    """
    >>> letter(0), letter(25), letter(26)
    ('A', 'Z', 'AA')
    """
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def lettered(text: str, example: str, counts: tuple[int, ...] = (1,)) -> tuple[int, tuple[int, ...]]:
    """A move that is a part's letter and then one of `counts` many numbers."""
    found = _LETTERED.fullmatch(text)
    values = numbers(found[2], example) if found else ()
    if not found or len(values) not in counts:
        raise not_a_move(text, example)
    index = 0
    for character in found[1].upper():
        index = index * 26 + ord(character) - ord("A") + 1
    return index - 1, values


def not_a_move(text: str, example: str) -> NotationError:
    return NotationError(
        _("{text} is not a move. Write it like {example}.", text=quoted(text), example=Code(example))
    )


def check_part(index: int, count: int) -> None:
    if not 0 <= index < count:
        raise IllegalMove(
            _(
                "There is no {name} here: the last letter is {last}.",
                name=letter(index),
                last=letter(count - 1),
            )
        )


def labelled(values: Sequence[int]) -> list[tuple[str, int]]:
    return [(letter(index), value) for index, value in enumerate(values)]
