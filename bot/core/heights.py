"""About how tall a card is on a phone 390 px wide. The figures were measured in the demo's page.

>>> height(["A line."]), height(["A line.", Row([Button("Yes", "y"), Button("No", "n")])])
(56, 96)
"""

import re
import struct
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.core.cards import Block, Button, File, Menu, Picture, Row, joined
from bot.core.terms import kept_whole

TALLEST = 700
"""Of a usual card."""
_SPARE = 35
"""For what an estimate may miss."""

_WIDTH, _FRAME, _GAP = 254, 26, 8
_BUTTON, _MENU, _FILE = 32, 42, 74
_LINE_OF_CODE, _AROUND_CODE = 19, 24
_STYLES = {"### ": (9.6, 26), "-# ": (7.0, 19), "": (8.1, 22)}
"""By how a line begins: the width of a letter, and the height of a line."""
_PNG_SIZE = struct.Struct(">16xII")
_STAND_INS = {
    r"<@\d+>": "@someone",
    r"<t:\d+:R>": "in 10 minutes",
    r"<t:\d+:d>": "12/31/2026",
    r"<t:\d+:\w>": "Friday, January 1, 2027 7:30 PM",
}


def height(blocks: Sequence[Block]) -> int:
    return _FRAME + sum(_GAP + tall for tall in map(_of_block, blocks) if tall)


def fits(blocks: Sequence[Block], room_left: int = 0) -> bool:
    return height(joined(blocks)) + room_left <= TALLEST - _SPARE


def first_that_fits(layouts: Iterable[Sequence[Block]]) -> list[Block]:
    """Of ways to lay a card out, the fullest first. If none fits, it is the last."""
    for layout in layouts:
        if fits(layout):
            break
    return joined(layout)


def lines_of(buttons: Sequence[Button]) -> int:
    return _lines_taken([_width_of(button) for button in buttons], _GAP) if buttons else 0


def _of_block(block: Block) -> int:
    match block:
        case str():
            return _of_text(block)
        case Row(buttons):
            return lines_of(buttons) * (_BUTTON + _GAP) - _GAP if buttons else 0
        case Picture(png):
            wide, tall = _PNG_SIZE.unpack_from(png)
            return int(tall * _WIDTH // wide)
        case Menu():
            return _MENU
        case File():
            return _FILE


@lru_cache(maxsize=256)
def _of_text(text: str) -> int:
    """A card's layouts share most of their texts, and so do the cards of successive taps."""
    pieces = kept_whole(text).split("```")
    in_code = sum(_AROUND_CODE + _LINE_OF_CODE * (code.count("\n") - 1) for code in pieces[1::2])
    lines = (line for prose in pieces[::2] if prose.strip() for line in prose.strip("\n").split("\n"))
    return in_code + sum(map(_of_line, lines))


def _width_of(button: Button) -> float:
    return 26 + 7.6 * len(button.label)


def _of_line(line: str) -> int:
    start = next(one for one in _STYLES if line.startswith(one))
    letter, tall = _STYLES[start]
    shown = re.sub(r"\*\*|\]\(\S+\)", "", line.removeprefix(start))
    for pattern, stand_in in _STAND_INS.items() if "<" in shown else ():
        shown = re.sub(pattern, stand_in, shown)
    return tall * _lines_taken([letter * len(word) for word in shown.split(" ")], letter * 0.6)


def _lines_taken(widths: Sequence[float], between: float) -> int:
    count, used = 1, -between
    for width in widths:
        used += between + width
        if used > _WIDTH:
            count += (used > width) + int((width - 1) // _WIDTH)
            used = width % _WIDTH
    return count
