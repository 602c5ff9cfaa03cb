"""Duels, as state machines and against running programs."""

import shlex
from random import Random

import pytest

from solver import analyze, games
from solver.interactive import abc278g, duel
from solver.interactive.interactor import Outcome
from tests.solver import brute
from tests.solver.programs import nimsolve, python

NIM = """
def total(heaps):
    found = 0
    for heap in heaps:
        found ^= heap
    return found
print("first" if total(map(int, input().split())) else "second", flush=True)
while (line := input()) != "end":
    heaps = list(map(int, line.split()))
    at, heap = next((at, heap) for at, heap in enumerate(heaps) if heap ^ total(heaps) < heap)
    print("ABCDEFGH"[at], %s, flush=%s)
"""
RIGHT = "heap - (heap ^ total(heaps))"


@pytest.mark.parametrize("game", [*games.RULESETS, "2..5", "0.137", "n -> n-k for k in 1..n/2"])
def test_perfect_play_wins_from_won_and_lost_starts_in_any_game(game):
    ruleset, sides = games.get(game), set()
    for start in duel.starts(ruleset)[:6]:
        judge = duel.begin(ruleset, start)
        outcome = analyze(game, judge.says[0]).outcome
        side = "first" if outcome == "win" else "second"
        other = judge.hear("second" if side == "first" else "first")
        assert other.verdict is (None if outcome == "draw" else Outcome.WRONG_ANSWER)
        judge = judge.hear(side)
        while not judge.verdict:
            judge = judge.hear(analyze(game, judge.says[0]).best_moves[0])
        assert (judge.verdict, judge.says) == (Outcome.ACCEPTED, ("end",))
        sides.add(side)
    assert sides == {"first", "second"}


def test_the_judge_leaves_the_fewest_winning_replies():
    after = duel.begin(games.get("nim"), (2, 5, 7)).hear("second").says[0]
    assert analyze("nim", after).winning_move_count == 1 and sum(map(int, after.split())) == 13


def test_a_right_program_is_accepted_and_a_slip_is_shown_with_its_table_and_replayed():
    assert nimsolve("interact", "--game", "nim", *python(NIM % (RIGHT, True)))[0] == 0
    status, out, _ = nimsolve("interact", "--game", "nim", *python(NIM % (f"min(2, {RIGHT})", True)))
    assert (
        status == 1
        and "threw the win away" in out
        and "Before" in out
        and "XOR" in out
        and "Winning move" in out
    )
    replay = shlex.split(out.partition("Replay it with:\n")[2])[1:]
    assert nimsolve(*replay)[1].partition("Verdict")[2] == out.partition("Verdict")[2]


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (NIM % ("99", True), "illegal move"),
        (NIM % ("'x'", True), "malformed output"),
        ("input()\nprint('first', flush=True)", "early end"),
        ("import sys\nsys.stdin.readline()\nprint('first')\nsys.stdin.read()", "idle"),
        (NIM % (RIGHT, True) + "raise SystemExit(1)", "crash"),
        ("ballast = b'x' * (200 << 20)\ninput()\ninput()", "memory limit"),
    ],
)
def test_the_verdicts_are_those_of_the_guessing_judge(source, verdict):
    status, out, _ = nimsolve(
        "interact", "--game", "nim", "--position", "3 4 5", "--memory-limit", 100, *python(source)
    )
    assert status == 1 and f"Verdict: {verdict}" in out


def test_abc278g_against_a_search_of_the_cards():
    rng = Random(0)
    for cards, least, most in [
        (n, a, b) for n in range(1, 11) for a in range(1, 5) for b in (a, a + 1, n) if a <= b <= n
    ]:

        def takes(left, least=least, most=most):
            return [
                (x, y) for x in sorted(left) for y in range(least, most + 1) if left >= set(range(x, x + y))
            ]

        value = brute.values_under(
            lambda left, takes=takes: [left - set(range(x, x + y)) for x, y in takes(left)]
        )
        left, judge = frozenset(range(1, cards + 1)), abc278g.begin(f"{cards} {least} {most}")
        assert judge.hear("Second" if value(left) else "First").verdict is Outcome.WRONG_ANSWER
        judge = judge.hear("First" if value(left) else "Second")
        while not judge.verdict:
            for reply in (tuple(map(int, line.split())) for line in judge.says):
                assert reply in takes(left)
                left -= set(range(reply[0], sum(reply)))
            wins = {take: not value(left - set(range(take[0], sum(take)))) for take in takes(left)}
            for (x, y), is_winning in wins.items():
                tried = judge.hear(f"{x} {y}")
                assert (tried.verdict is Outcome.WRONG_ANSWER) == (not is_winning) == bool(tried.lesson)
                assert "-1 -1" not in tried.says
            assert judge.hear(f"{cards} {most + 1}").says == ("-1 -1",)
            x, y = rng.choice([take for take in wins if wins[take]])
            judge, left = judge.hear(f"{x} {y}"), left - set(range(x, x + y))
        assert judge.says == ("0 0",) and not takes(left)


def test_abc278g_catches_a_program_that_only_mirrors():
    mirroring = """
n, least, most = map(int, input().split())
size = next((y for y in range(least, most + 1) if (n - y) % 2 == 0), least)
print("First\\n", (n - size) // 2 + 1, size, flush=True)
while (move := [*map(int, input().split())])[0] > 0:
    print(n + 2 - sum(move), move[1], flush=True)
"""
    assert (
        nimsolve("interact", "--protocol", "abc278g", "--position", "2000 13 40", *python(mirroring))[0] == 0
    )
    status, out, _ = nimsolve("interact", "--protocol", "abc278g", *python(mirroring))
    assert status == 1 and "Start 4 1 1" in out and "--position '4 1 1'" in out
