"""Values as text: in a position, and in a program's output.

>>> kind = Tuple((List(Number()), WORD, List(WORD)))
>>> first, second = parse_parts("[4, -5],ab,..#/... [],'',x", kind)
>>> first
((4, -5), 'ab', ('..#', '...'))
>>> written(second, kind), printed(first)
('[],"",x', '4 -5 ab ..# ...')
"""

import re
from typing import Any

from solver.core import notation
from solver.core.text import Code, NotationError, _, quoted
from solver.language.spelling import in_quotes
from solver.language.value_kinds import WORD, List, Number, Tuple, Unknown, ValueKind, Word

NOTHING = "[]"
_BARE_WORD = r"""[^\s,/\[\]"'@+]+"""
_WORD = re.compile(r""""([^"]*)"|'([^']*)'|([^\s,/\[\]"']+)""")
_NUMBER = re.compile(r"[-−]?[0-9]{1,19}(?![0-9])")


def written(value: Any, kind: ValueKind, is_inside: bool = False) -> str:
    match kind:
        case Word():
            return value if re.fullmatch(_BARE_WORD, value) else in_quotes(value)
        case Tuple(items):
            text = ",".join(
                written(one, item, is_inside=True) for one, item in zip(value, items, strict=False)
            )
            return f"[{text}]" if is_inside else text
        case List(Word()) if value:
            return "/".join(written(row, WORD) for row in value)
        case List(item):
            return f"[{','.join(written(one, item, is_inside=True) for one in value)}]"
    return str(value)


def printed(value: Any) -> str:
    """Items and lists are parted by spaces."""
    if isinstance(value, tuple):
        return " ".join(filter(None, map(printed, value)))
    return str(value)


def largest(value: Any) -> int:
    """The size of the largest number in it."""
    if isinstance(value, int):
        return abs(value)
    if isinstance(value, str) or not value:
        return 0
    try:
        return int(max(max(value), -min(value)))
    except TypeError:  # it holds lists or words
        return max(map(largest, value))


def example_of(kind: ValueKind, at: int = 0) -> Any:
    match kind:
        case Word():
            return "abba"
        case Tuple(items):
            return tuple(example_of(item, place) for place, item in enumerate(items))
        case List(Word()):
            return ("..#", "...")
        case List(item):
            return tuple(
                example_of(item, place) for place in range(4 if isinstance(item, Number | Unknown) else 2)
            )
    return (4, 5, 1, 3)[at % 4]


def parse_parts(text: str, kind: ValueKind) -> tuple[Any, ...]:
    notation.check_length(text)
    bare = text.strip(" \n\t`").replace("…", "...").replace("“", '"').replace("”", '"')
    if isinstance(kind, List) and isinstance(kind.item, Number) and not re.search(r"[(\[]", bare):
        bare = f"[{bare}]"  # one list needs no brackets
    if "".join(bare.split()) == NOTHING and not isinstance(kind, List):
        return ()
    reader = _Reader(bare, kind)
    parts = []
    while reader.skips(r"[\s,;+]*(?=\S)" if not isinstance(kind, Word) else r"[\s,]*(?=\S)"):
        parts.append(reader.value(kind))
        notation.check_count(len(parts))
    if not parts:
        raise notation.empty(written(example_of(kind), kind))
    return tuple(parts)


class _Reader:
    def __init__(self, text: str, part: ValueKind) -> None:
        self._text = text
        self._part = part
        self._at = 0

    def skips(self, pattern: str) -> bool:
        found = re.compile(pattern).match(self._text, self._at)
        self._at = found.end() if found else self._at
        return bool(found)

    def _fault(self) -> NotationError:
        return NotationError(
            _(
                "The position goes wrong at {place}. Write a part like {example}.",
                place=quoted(self._text[self._at :] or self._text),
                example=Code(written(example_of(self._part), self._part)),
            )
        )

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        self.skips(r"\s*")
        if not (found := pattern.match(self._text, self._at)):
            raise self._fault()
        self._at = found.end()
        return found

    def value(self, kind: ValueKind, is_inside: bool = False) -> Any:
        match kind:
            case Word():
                found = self._take(_WORD)
                return found[found.lastindex or 0]
            case Tuple(items):
                return self._tuple(items, is_inside)
            case List(Word()) if not self._text.startswith("[", self._at):
                rows = [self.value(WORD)]
                while self.skips(r"\s*/"):
                    rows.append(self.value(WORD))
                return tuple(rows)
            case List(item):
                return self._list(item)
        number = int(self._take(_NUMBER)[0].replace("−", "-"))
        if abs(number) > notation.MAX_NUMBER:
            raise self._fault()
        return number

    def _tuple(self, items: tuple[ValueKind, ...], is_inside: bool) -> tuple[Any, ...]:
        is_bracketed = (
            self.skips(r"\s*[(\[]" if is_inside else r"\s*\(") if is_inside or items[0] != WORD else False
        )
        found: list[Any] = []
        for item in items:
            self.skips(r"\s*,?\s*" if found else "")
            found.append(self.value(item, is_inside=True))
        if is_bracketed and not self.skips(r"\s*[)\]]"):
            raise self._fault()
        return tuple(found)

    def _list(self, item: ValueKind) -> tuple[Any, ...]:
        if not self.skips(r"\s*[(\[]"):
            raise self._fault()
        found = []
        while not self.skips(r"[\s,]*[)\]]"):
            self.skips(r"[\s,]*")
            found.append(self.value(item, is_inside=True))
        return tuple(found)
