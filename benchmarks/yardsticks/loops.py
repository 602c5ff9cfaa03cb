"""What a student would write in Python. Each function reads the judge's input and gives its output."""

import sys
from functools import cache, reduce
from math import isqrt
from operator import xor


def mex(seen):
    value = 0
    while value in seen:
        value += 1
    return value


def squares(text):
    values = []
    for n in range(int(text) + 1):
        values.append(mex({values[n - k * k] for k in range(1, isqrt(n) + 1)}))
    return values[-1]


def grundy(text):
    values = []
    for n in range(int(text) + 1):
        values.append(mex({values[a] ^ values[n - a] for a in range(1, (n + 1) // 2)}))
    return values[-1]


def sheet(text):
    side = int(text)
    values = [[0] * (side + 1) for _w in range(side + 1)]
    for w in range(2, side + 1):
        for h in range(2, side + 1):
            seen = {values[k][h] ^ values[w - k][h] for k in range(2, w - 1)}
            seen |= {values[w][k] ^ values[w][h - k] for k in range(2, h - 1)}
            values[w][h] = mex(seen)
    return values[side][side]


def ends(text):
    n, *a = map(int, text.split())
    lead = [[0] * (n + 1) for _left in range(n + 1)]
    for left in reversed(range(n)):
        for right in range(left + 1, n + 1):
            lead[left][right] = max(a[left] - lead[left + 1][right], a[right - 1] - lead[left][right - 1])
    return lead[0][n]


def grid(text):
    h, w, *a = text.split()
    h, w = int(h), int(w)
    lead = [[0] * w for _r in range(h)]
    for r in reversed(range(h)):
        for c in reversed(range(w)):
            options = []
            if r + 1 < h:
                options.append((1 if a[r + 1][c] == "+" else -1) - lead[r + 1][c])
            if c + 1 < w:
                options.append((1 if a[r][c + 1] == "+" else -1) - lead[r][c + 1])
            lead[r][c] = max(options, default=0)
    return lead[0][0]


def slices(text):
    @cache
    def lead(p):
        return max(p[0] - lead(p[1:]), p[-1] - lead(p[:-1])) if p else 0

    sys.setrecursionlimit(9999)
    return lead(tuple(map(int, text.split()[1:])))


def subsets(text):
    @cache
    def lead(p):
        return max((p[i] * len(p) % 7 - lead(p[:i] + p[i + 1 :]) for i in range(len(p))), default=0)

    return lead(tuple(map(int, text.split()[1:])))


def _heaps(wins, words=("first", "second")):
    def solution(text):
        lines = text.split("\n")[2::2]
        return "\n".join(words[not wins(list(map(int, line.split())))] for line in lines)

    return solution


cses_nim = _heaps(lambda heaps: reduce(xor, heaps))
cses_nim2 = _heaps(lambda heaps: reduce(xor, heaps) % 4)
cses_stair = _heaps(lambda heaps: reduce(xor, heaps[1::2], 0))
cses_another = _heaps(lambda heaps: any(heap % 2 for heap in heaps))
mmmgame = _heaps(lambda heaps: bool(reduce(xor, heaps)) == (max(heaps) > 1), ("John", "Brother"))
