"""Keeps a phone from breaking a rule or a position in the middle of a term, as it would after the - of `n-1`.

The breaks are made beforehand, with new lines alone, so that whatever is copied from a card can still be read.

>>> print(kept_whole("-# Its rule: `n -> n-1; n-3; [a, n-a] for a in 1..n-1`."))
-# Its rule:
-# `n -> n-1; n-3; `
-# `[a, n-a] for a in 1..n-1`.
"""

import re

LINE = 26
"""The characters of inline code that fit a phone's line."""
_BREAKABLE = re.compile(r"`(?=[^`]*(?:-|\+ ))([^`]{10,400})`")
_SPAN = re.compile(r"(`[^`]*`)")
_STYLE = re.compile(r"-# |### |")
_BOUNDARIES = (r"(?<=[;+] )", r"(?<= )(?=for |if )", r"(?<= )")
"""The best places for a break come first."""
_LONGEST_TEXT = 2500
"""A text past this has no room to grow."""


def kept_whole(text: str) -> str:
    if "`" not in text or len(text) > _LONGEST_TEXT:
        return text
    pieces = text.split("```")
    pieces[::2] = ["\n".join(map(_broken, prose.split("\n"))) for prose in pieces[::2]]
    return "```".join(pieces)


def _broken(line: str) -> str:
    (style,) = _STYLE.findall(line)[:1]
    lines = [""]
    for piece in _SPAN.split(line.removeprefix(style)):
        if (span := _BREAKABLE.fullmatch(piece)) and len(lines[-1] + span[1]) > LINE:
            before = lines.pop().rstrip(" ·")
            lines += [*filter(None, [before]), *(f"`{terms}`" for terms in _filled(span[1], _BOUNDARIES))]
        else:
            lines[-1] += piece
    return "\n".join(style + one for one in lines)


def _filled(code: str, boundaries: tuple[str, ...]) -> list[str]:
    if len(code.rstrip()) <= LINE or not boundaries:
        return [code]
    lines: list[str] = []
    for term in filter(None, re.split(boundaries[0], code)):
        if lines and len(lines[-1] + term.rstrip()) <= LINE:
            lines[-1] += term
        else:
            lines += _filled(term, boundaries[1:])
    return lines
