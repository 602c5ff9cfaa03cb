"""The words and signs of a description as people type it, and errors that point at one of them.

They are read on demand, since `say` takes the rest of its line as it stands.

>>> source = Source("N --> n−k² if k ≠ 'Ab'")
>>> [source.take().text for _token in range(11)]
['n', '->', 'n', '-', 'k', '**', '2', 'if', 'k', '!=', 'Ab']
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from solver.core.text import AboutARule, Code, NotationError, Text, _, quoted


class Sort(Enum):
    NAME = auto()
    NUMBER = auto()
    QUOTED = auto()
    SIGN = auto()
    END = auto()


class Token(NamedTuple):
    sort: Sort
    text: str
    place: int
    end: int
    gap: str
    """The white space before it."""


_LOOKALIKES = str.maketrans(
    {"²": "**2", "³": "**3", "…": "..", "；": ";", "`": " ", "\u200b": "", "\ufeff": "", "\r": "\n"}
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
)
_SPELLINGS = {
    "→": "->",
    "=>": "->",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "<>": "!=",
    "=": "==",
    "×": "*",
    "·": "*",
    "÷": "/",
    "//": "/",
    "...": "..",
    "&&": "and",
    "||": "or",
    "!": "not",
    **dict.fromkeys("−–—", "-"),
}
_TOKEN = re.compile(
    r"""(?P<gap>(?:\s|(?<![^\s;])\#[^\n]*|(?<=\n)\?[^\n]*=>[^\n]*)*+)
    (?: (?P<NAME>[^\W\d]\w*)
      | (?P<NUMBER>[0-9]+(?:[eE][0-9]{1,2}(?!\w))?)
      | (?P<QUOTED>"[^"\n]*"|'[^'\n]*')
      | (?P<arrow>[-−–—]++\ ?>(?![>=]))
      | (?P<SIGN>\.{2,3}|\*\*|//|<<|>>|<>|[<>=!]=|=>|&&|\|\||\S)
      | (?P<END>) )""",
    re.VERBOSE,
)
"""A comment, and a sample in the form `? input => output`, count as white space."""
_SHOWN_BEFORE = 22


class Source:
    def __init__(self, typed: str) -> None:
        text = typed.replace("\r\n", "\n")
        if fenced := re.fullmatch(r"(?s)\s*```[a-z]*\n(.*)```\s*", text):
            text = fenced[1]
        text = text.translate(_LOOKALIKES).strip()
        if re.fullmatch(r"""(?s)(["'])[^"']*->[^"']*\1\.?""", text.replace("→", "->")):
            text = text.removesuffix(".")[1:-1]
        self.text = text
        self.at = 0
        self.last = Token(Sort.END, "", 0, 0, "")
        self._read: dict[int, Token] = {}

    def peek(self, ahead: int = 0) -> Token:
        token = self._token_at(self.at)
        for _step in range(ahead):
            token = self._token_at(token.end)
        return token

    def take(self) -> Token:
        self.last = self.peek()
        self.at = self.last.end
        return self.last

    def sees(self, *words: str, ahead: int = 0) -> bool:
        token = self.peek(ahead)
        return token.text in words and token.sort is not Sort.QUOTED

    def skips(self, *words: str) -> bool:
        """Takes the next token, if it is one of these."""
        return self.sees(*words) and bool(self.take())

    def expect(self, word: str) -> None:
        if not self.skips(word):
            raise self.fault(_("expected one of {signs}", signs=Code(word)))

    def fault(self, why: Text, place: int | None = None) -> NotationError:
        """By default it points at the next token."""
        place = self.peek().place if place is None else place
        line_start = self.text.rfind("\n", 0, place) + 1
        before = self.text[max(line_start, place - _SHOWN_BEFORE) : place]
        dots = "…" if place - line_start > _SHOWN_BEFORE else ""
        shown = Code(f"{dots}{before}▸{quoted(self.text[place:].partition(chr(10))[0])}")
        fault = _("The rule goes wrong at the ▸ in {place}: {why}.", place=shown, why=why)
        if "\n" in self.text:
            line = self.text.count("\n", 0, place) + 1
            fault = _("Line {line} goes wrong at the ▸ in {place}: {why}.", line=line, place=shown, why=why)
        return NotationError(AboutARule(*fault))

    def _token_at(self, start: int) -> Token:
        if start not in self._read:
            found = _TOKEN.match(self.text, start)
            assert found and found.lastgroup
            word = found[found.lastgroup]
            sort = Sort.__members__.get(found.lastgroup, Sort.SIGN)
            if found.lastgroup == "arrow":
                word = "->"
            word = word[1:-1] if sort is Sort.QUOTED else _SPELLINGS.get(word, word).lower()
            self._read[start] = Token(sort, word, found.end("gap"), found.end(), found["gap"])
        return self._read[start]
