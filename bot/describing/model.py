"""Descriptions to start from, each with a sample that it gives."""

from contextlib import suppress
from textwrap import dedent
from typing import NamedTuple

from solver.core.text import InputError, Text, _
from solver.judging import problems
from solver.judging.recognising import fits

_LONGEST_COMPARED = 4000


class Pattern(NamedTuple):
    name: Text
    about: Text
    """It opens the description, as a comment."""
    lines: str
    input: str
    output: str

    @property
    def description(self) -> str:
        return dedent(self.lines).strip()


PATTERNS = {
    "heaps": Pattern(
        _("Heaps"),
        _("Take up to half of one heap"),
        """
        cases T
        read n in 1..1000
        read a[n] in 1..10^9
        parts a
        h -> h-k for k in 1..h/2
        say Alice | Bob""",
        "2\n1\n3\n3\n10 11 12",
        "Bob\nAlice",
    ),
    "amounts": Pattern(
        _("Given amounts"),
        _("Take one of the listed amounts"),
        """
        read n in 1..100, k in 1..10^5
        read a[n] in rising 1..k
        start k
        h -> h-x for x in a
        say First | Second""",
        "2 5\n2 3",
        "Second",
    ),
    "splitting": Pattern(
        _("Splitting"),
        _("Split a heap into two unequal ones"),
        """
        cases T
        read n in 1..10^6
        start n
        h -> [k, h-k] for k in 1..h-1 if k != h-k
        say first | second""",
        "3\n6\n7\n8",
        "first\nsecond\nfirst",
    ),
    "pairs": Pattern(
        _("Two numbers"),
        _("Lower one number; whoever makes them equal wins"),
        """
        cases until 0 0
        read x in 1..999, y in 1..999
        start (x, y)
        a, b -> win if abs(a-b) == 1
        (a-1, b); (a, b-1)
        say YES | NO""",
        "2 3\n1 3\n0 0",
        "YES\nNO",
    ),
    "grid": Pattern(
        _("A grid"),
        _("Move a piece down or right, never onto a wall"),
        """
        read h in 1..100, w in 1..100
        read g[h] in word(".#", w)
        start (0, 0)
        r, c -> (r+1, c) if r+1 < h and g[r+1][c] == "."
        (r, c+1) if c+1 < w and g[r][c+1] == "."
        say First | Second""",
        "3 4\n....\n.#..\n...#",
        "Second",
    ),
    "string": Pattern(
        _("A string"),
        _("Delete two equal neighbours"),
        """
        read s in word("ab", 1..10^5)
        start s
        w -> w[:i] + w[i+2:] as i for i in range(len(w)-1) if w[i] == w[i+1]
        say Yes | No""",
        "abbaaab",
        "Yes",
    ),
    "ends": Pattern(
        _("Two ends"),
        _("Take the number at either end, and score it"),
        """
        read n in 1..3000
        read a[n] in 1..10^9
        start a
        p -> p[1:] gain p[0] if p
        p[:-1] gain p[-1] if p
        print lead""",
        "4\n4 5 1 3",
        "3",
    ),
    "tree": Pattern(
        _("A tree"),
        _("Walk from vertex 1, never back"),
        """
        read n in 2..10^5
        read g in tree(n)
        start (1, 0)
        v, up -> (u, v) as u for u in g[v] if u != up
        say Alice | Bob""",
        "6\n1 2\n1 3\n2 4\n3 5\n5 6",
        "Alice",
    ),
    "chase": Pattern(
        _("A chase"),
        _("The cat moves first, and has to catch the mouse"),
        """
        read n in 2..50, m in 1..200
        read g in graph(n, m)
        start (1, n)
        c, o -> (u, o) for u in g[c] if turn == 0
        win if turn == 0 and o in g[c]
        (c, u) for u in g[o] if turn == 1 and u != c
        loops draw
        say Cat | Mouse | Draw""",
        "5 5\n1 2\n2 5\n5 3\n3 4\n4 1",
        "Draw",
    ),
    "sides": Pattern(
        _("Two sides"),
        _("One takes up to a, the other up to b"),
        """
        read n in 1..10^5, a in 1..n, b in 1..n
        start n
        h -> h-k as k for k in 1..(a if turn == 0 else b)
        print "Alice" if wins else "Bob"
        print best""",
        "7 3 2",
        "Alice\n1 2 3",
    ),
}


def nearest_to(data: bytes) -> Pattern:
    """The first that can read the input."""
    for pattern in PATTERNS.values() if len(data) <= _LONGEST_COMPARED else ():
        with suppress(InputError):
            if fits(problems.get(pattern.description), data):
                return pattern
    return PATTERNS["heaps"]
