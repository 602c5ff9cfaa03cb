"""A rule as people type it, put into the grammar's one spelling.

>>> forgiven(tidied("“N --> n−k² for k in [1, 3] if n is even; n -> n-1 if n mod 3 = 1.”"))
'n -> n-k**2 for k in {1, 3} if n%2 == 0; n-1 if n % 3 == 1'
>>> tidied("n -> n-k for k in 1..2*10^2 if n%2 ^ 1 < 1e3")
'n -> n-k for k in 1..2*10**2 if n%2 ^ 1 < 1e3'
"""

import re

_SIGNS = {"→": "->", "≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "÷": "/", "…": "..", "²": "**2", "³": "**3"}
_TYPED = str.maketrans(
    _SIGNS | dict.fromkeys("−–—", "-") | dict.fromkeys("`\"'“”‘’", " ") | dict.fromkeys("\u200b\ufeff", "")
)
_HABITS = [
    (r"\.{3}", ".."),
    ("//", "/"),
    ("&&", " and "),
    (r"\|\|", " or "),
    (r"(?<![<>=!])=(?![=<>])", "=="),
]
_TERM = r"(\w+|\([^()]*\))"
_OTHER_WORDINGS = [
    (r"-+ ?>", "->"),
    (r"(?<!\.)\.$", ""),
    (r"\bmod\b", "%"),
    (rf"{_TERM} (?:is )?even\b|\beven ?\((\w+)\)", r"\1\2%2 == 0"),
    (rf"{_TERM} (?:is )?odd\b|\bodd ?\((\w+)\)", r"\1\2%2 == 1"),
    (rf"{_TERM} is prime\b", r"prime(\1)"),
    (r"\bin ?[\[(]([^][()]*,[^][()]*)[\])]", r"in {\1}"),
    (r" ?[;,] ?(if|for)\b", r" \1"),
]
_LITERALS = re.compile(r"(?<![\w^])(?<!\^ )([0-9]+) ?\^ ?([0-9]+)\b")


def tidied(typed: str) -> str:
    text = typed.lower().translate(_TYPED)
    for habit, meant in _HABITS:
        text = re.sub(habit, meant, text)
    return _LITERALS.sub(_as_a_power, " ".join(text.split()))


def _as_a_power(found: re.Match[str]) -> str:
    """Nobody raises to 0 or 1 at the end of a longer expression: that flips a bit."""
    ends_an_expression = found.string[: found.start()].rstrip().endswith(tuple("+-*/%&"))
    flips_a_bit = ends_an_expression and found[1] != "10" and found[2] in ("0", "1")
    return found[0] if flips_a_bit else f"{found[1]}**{found[2]}"


def forgiven(text: str) -> str:
    """For text that the grammar has refused, so that a rule which calls a number `mod` keeps its meaning."""
    for wording, meant in _OTHER_WORDINGS:
        text = re.sub(wording, meant, text)
    head, arrow, moves = text.partition("->")
    return head + arrow + re.sub(rf"[;,]? ?(?<!\w){re.escape(head.strip())} ?->", ";", moves)
