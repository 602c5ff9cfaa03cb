"""The public fields of `analyze`, beside those that the last release gives."""

import json
import subprocess
import sys
from random import Random

import pytest

from solver import games
from tests.forking import ROOT
from tests.solver.games.every_game import STATED, playouts

RELEASE = "23b3a79"
NEWER = ("deque", "tictactoe", "domineering", "moore")
FAR = [
    ("wythoff", "{a},{b}"),
    ("euclid", "{a},{b}"),
    ("fibonacci", "{a}"),
    ("kayles", "{a} {b}"),
    ("misere", "{a} 1 1"),
    ("1,3,4", "{a} {b}"),
    ("n -> n-1; n-4", "{c} 7"),
    ("n -> n-k for k in 1..n", "{d} 1200"),
    ("cram", "{e}x8"),
    ("graph", "1>2>3>1 3>4 {f}>4: {f}"),
]
ANALYSE = """
import json, sys, solver
FIELDS = "game position winning outcome move after value winning_moves winning_move_count".split()
for game, position in json.load(sys.stdin):
    found = solver.analyze(game, position)
    print(json.dumps([getattr(found, name) for name in FIELDS]))
"""


@pytest.mark.slow
def test_five_thousand_positions_of_every_released_game(tmp_path):
    archive = subprocess.run(["git", "archive", RELEASE, "solver"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("the release is not in this checkout's history")
    subprocess.run(["tar", "x"], input=archive.stdout, cwd=tmp_path, check=True)
    rng, asked = Random(0), []
    for game in (key for key in [*games.RULESETS, *STATED] if key not in NEWER):
        ruleset = games.get(game)
        reached = list(playouts(ruleset, [ruleset.sample(rng, size % 6) for size in range(90)]))
        asked += [(game, ruleset.notation.format_position(one)) for one in rng.choices(reached, k=200)]
    for game, template in FAR:
        for _case in range(8):
            tops = {"a": 10**9, "b": 10**9, "c": 9000, "d": 1300, "f": 3}
            sizes = {name: rng.randint(1, top) for name, top in tops.items()}
            asked.append((game, template.format(**sizes, e=rng.randint(6, 9))))

    def analysed(folder):
        command = [sys.executable, "-c", ANALYSE]
        done = subprocess.run(command, cwd=folder, input=json.dumps(asked), capture_output=True, text=True)
        assert not done.returncode, done.stderr
        return done.stdout.splitlines()

    assert len(asked) > 5000 and analysed(ROOT) == analysed(tmp_path)
