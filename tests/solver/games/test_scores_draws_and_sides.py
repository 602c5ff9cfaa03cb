"""The games that a nim-sum cannot solve, against searches that share nothing with them."""

import json
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pytest

from solver import InputError, analyze
from solver.solving import backward
from tests.solver.programs import nimsolve


def test_deque_against_the_table_of_its_stretches():
    rng = Random(0)
    for _case in range(200):
        coins = [rng.randint(0, 30) for _coin in range(rng.randint(1, 12))]
        lead = [0] * (len(coins) + 1)
        for length in range(1, len(coins) + 1):
            ends = [
                (coins[at] - lead[at + 1], coins[at + length - 1] - lead[at]) for at in range(len(lead) - 1)
            ]
            lead = list(map(max, ends))
        found = analyze("deque", coins)
        assert (found.lead, found.winning, found.value) == (lead[0], lead[0] > 0, None)
        best = [end for end, worth in zip(("left", "right"), ends[0], strict=True) if worth == lead[0]]
        assert found.best_moves == best[: len(coins)] and found.move == best[0]


@pytest.mark.parametrize(("height", "width"), [(3, 3), (2, 4), (1, 6), (4, 2)])
def test_tictactoe_on_every_board_that_play_reaches(height, width):
    squares = list(product(range(height), range(width)))
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)]
    lines = [{(r + i * dr, c + i * dc) for i in range(3)} for r, c in squares for dr, dc in steps]
    seen = {}

    @cache
    def value(own, other):
        free = set(squares) - own - other
        has_lost = any(line <= other for line in lines)
        seen[own, other] = -1 if has_lost else max((-value(other, own | {one}) for one in free), default=0)
        return seen[own, other]

    value(frozenset(), frozenset())
    for (own, other), worth in list(seen.items())[::3]:
        crosses, rings = (own, other) if len(own) == len(other) else (other, own)
        marks = {**dict.fromkeys(crosses, "X"), **dict.fromkeys(rings, "O")}
        board = "/".join("".join(marks.get((r, c), ".") for c in range(width)) for r in range(height))
        assert analyze("tictactoe", board).outcome == ["draw", "win", "loss"][worth], board


def test_domineering_against_a_search_of_sets_of_squares():
    @cache
    def wins(free, down):
        dominoes = ({(r, c), (r + down, c + 1 - down)} for r, c in free)
        return any(not wins(free - domino, 1 - down) for domino in dominoes if domino <= free)

    rng = Random(0)
    for _case in range(150):
        height, width = rng.randint(1, 4), rng.randint(1, 4)
        free = frozenset(square for square in product(range(height), range(width)) if rng.random() < 0.8)
        board = "/".join("".join("#."[(r, c) in free] for c in range(width)) for r in range(height))
        assert analyze("domineering", board).winning == wins(free, 1)
        assert analyze("domineering", f"{board} flat").winning == wins(free, 0)


# Breuker, Uiterwijk and van den Herik, "Solving 8×8 Domineering" (2000), table 1, by rows and then columns from 1.
# 1 and 2 are a win for the first or second player; V and H for the upright or flat side, whoever begins.
PUBLISHED = ["2HHHHHH", "V11HV11", "V11HHH", "VVV1V", "VHVH"]


@pytest.mark.parametrize("rows", range(1, 6))
def test_domineering_has_its_published_outcomes(rows):
    for columns, outcome in enumerate(PUBLISHED[rows - 1], 1):
        begins = tuple(analyze("domineering", f"{rows}x{columns}{side}").winning for side in ("", " flat"))
        assert {(True, True): "1", (False, False): "2", (True, False): "V", (False, True): "H"}[
            begins
        ] == outcome


@pytest.mark.parametrize("most", [1, 2, 3])
def test_moores_nim_against_a_search_of_every_smaller_position(most):
    @cache
    def wins(heaps):
        smaller = product(*(range(heap + 1) for heap in heaps))
        return any(0 < sum(map(int.__ne__, heaps, left)) <= most and not wins(left) for left in smaller)

    for heaps in combinations_with_replacement(range(6), 4):
        found = analyze("moore", f"{most}: {' '.join(map(str, heaps))}")
        assert found.winning == wins(heaps), heaps
        assert not found.winning or not wins(tuple(map(int, found.after.split()[1:])))


def bounded_search(arrows, ends):
    @cache
    def within(one, moves):
        if not arrows[one]:
            return ends[one]
        return max(-within(after, moves - 1) for after in arrows[one]) if moves else 0

    return within


def test_backward_analysis_against_a_search_of_bounded_depth():
    rng = Random(0)
    for _graph in range(300):
        size = rng.randint(1, 8)
        arrows = {one: rng.sample(range(size), rng.randint(0, min(3, size))) for one in range(size)}
        ends = [rng.choice([-1, -1, 0, 1]) for _one in range(size)]

        within = bounded_search(arrows, ends)
        for one, (value, moves_left) in backward.fates(arrows, ends.__getitem__).items():
            assert value == within(one, size)
            assert not value or moves_left == next(moves for moves in range(9) if within(one, moves))


def test_the_command_line_gives_the_lead_the_table_and_a_line_of_best_play():
    fields = json.loads(nimsolve("analyze", "deque", "10 80 90 30", "--json")[1])
    assert (fields["lead"], fields["best_moves"], fields["value"]) == (10, ["right"], None)
    assert "right   30    20   10 <" in fields["explanation"] and "Best play" in fields["explanation"]
    drawn = json.loads(nimsolve("analyze", "tictactoe", "X../.../...", "--json")[1])
    assert (drawn["outcome"], drawn["lead"], drawn["best_moves"], drawn["move"]) == (
        "draw",
        None,
        ["b2"],
        None,
    )


@pytest.mark.parametrize(
    ("game", "position", "cause"),
    [
        ("tictactoe", "XX./.../...", "X begins"),
        ("tictactoe", "XXX/OOO/...", "over before that"),
        ("tictactoe", "9x9", "too many steps"),
        ("sum", "deque 1 2 + nim 3", "no Grundy value"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_its_cause(game, position, cause):
    with pytest.raises(InputError, match=cause):
        analyze(game, position)
