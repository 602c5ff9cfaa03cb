import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.interactive.guessing import Exchange, Judge
from solver.interactive.interactor import Outcome
from solver.interactive.protocols import PROTOCOLS
from solver.running import dialogue, process
from solver.running.programs import Runnable
from solver.running.stopwatch import State
from tests.forking import ROOT
from tests.solver.programs import nimsolve, python, spawner, survivors

PAGE = (ROOT / "docs" / "interactive.md").read_text(encoding="utf-8")
RIGHT, RIGHT_CPP = (
    re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1] for language in ("python", "cpp")
)
TUTORIAL = (
    RIGHT.replace("low + high", "low + high + 1")
    .replace("high = middle", "low = middle")
    .replace("low = middle + 1", "high = middle - 1")
)
TRUTH = {
    "classic": lambda x, secret: "1" if x >= secret else "0",
    "reversed": lambda x, secret: "1" if x <= secret else "0",
    "codeforces": lambda x, secret: "<" if secret < x else ">=",
    "cses": lambda x, secret: "YES" if x < secret else "NO",
    "kattis": lambda x, secret: "correct" if x == secret else "lower" if secret < x else "higher",
    "dmoj": lambda x, secret: "OK" if x == secret else "FLOATS" if x > secret else "SINKS",
}
every_protocol = pytest.mark.parametrize("protocol", PROTOCOLS.values(), ids=PROTOCOLS)
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc")


def halve(judge):
    while not judge.verdict:
        done = len(judge.left) == 1 and not judge.protocol.ends_on_hit
        judge = judge.hear(f"! {judge.left[0]}" if done else judge.protocol.query(judge.best_query()))
    return judge


def test_the_bots_guesser_is_right_for_every_secret_of_classic():
    """Walks its whole decision tree. A reply is monotone in the secret, so a range's ends speak for it."""
    protocol, truth, leaves = PROTOCOLS["classic"], TRUTH["classic"], []

    def walk(judge):
        assert len(judge.exchanges) < 20
        query = judge.best_query()
        for reply, left in judge.outcomes(query).items():
            assert truth(query, left[0]) == truth(query, left[-1]) == reply
            if len(left) == 1:
                leaves.append(left[0])
            else:
                walk(Judge(protocol, None, (*judge.exchanges, Exchange(query, reply, left, left))))

    walk(Judge(protocol))
    assert sorted(leaves) == list(range(1, 10**6 + 1))


@every_protocol
@given(data=st.data())
def test_replies_are_true_and_the_witness_replays_an_adaptive_game(protocol, data):
    numbers = st.integers(1, protocol.high)
    queries, secret = data.draw(st.lists(numbers, max_size=8)), data.draw(numbers)

    def play(judge):
        for query in queries:
            judge = judge if judge.verdict else judge.hear(protocol.query(query))
        return judge

    adaptive = play(Judge(protocol))
    assert play(Judge(protocol, adaptive.witness)).exchanges == adaptive.exchanges
    assert all(
        reply == TRUTH[protocol.key](x, secret) for x, reply, *_ in play(Judge(protocol, secret)).exchanges
    )
    assert halve(Judge(protocol, secret)).answer == secret


@every_protocol
def test_the_adaptive_judge_forces_the_optimal_count_and_luck_never_wins(protocol):
    judge = halve(Judge(protocol))
    assert judge.verdict is Outcome.ACCEPTED and judge.point_of_no_return() is None
    assert len(judge.exchanges) == {"cses": 30, "kattis": 10, "dmoj": 31}.get(protocol.key, 20)
    for lucky in (1, 2, protocol.high):
        assert (
            Judge(protocol).hear(str(lucky) if protocol.ends_on_hit else f"! {lucky}").verdict
            is not Outcome.ACCEPTED
        )


def test_the_point_of_no_return():
    judge = Judge(PROTOCOLS["classic"])
    for query in range(1, 9):
        judge = judge.hear(f"? {query}")
    assert judge.point_of_no_return() == 6


VERDICTS = [
    ("accepted", RIGHT),
    ("accepted", RIGHT.replace('print("!", low, flush=True)', 'print("!", low, end="")')),
    ("accepted", "import sys\nsys.stderr.write('x' * 10**7)\n" + RIGHT),
    ("wrong answer", "print('! 1'); raise SystemExit(3)"),
    ("wrong answer", RIGHT.replace("1, 10**6", "2, 10**6")),
    ("malformed output", "print('?5')"),
    ("malformed output", "while True: print('x' * 999, end='')"),
    ("malformed output", "import os; os.write(1, b'\\xff\\x1b[2J\\n')"),
    ("out of range", "print('? 0')"),
    ("too many queries", "while True: print('? 1')"),
    ("idle", "import os; os.write(1, b'? 5'); input()"),
    ("time limit", "while True: pass"),
    ("time limit", "while True: print()"),
    ("time limit", RIGHT + "while True: print(1)"),
    ("crash", RIGHT + "raise SystemExit(1)"),
    ("crash", "import os; os.close(0); print('? 1', flush=True); input()"),
    ("early end", "print('? 5')"),
    ("early end", "import os, time; os.close(1); os.close(2); time.sleep(0.3); os._exit(0)"),
    ("extra output", RIGHT + "print('bye')"),
]


@pytest.mark.parametrize(("verdict", "source"), VERDICTS, ids=[verdict for verdict, _ in VERDICTS])
def test_every_verdict_and_its_replay(verdict, source):
    status, out, err = nimsolve(
        "interact", "--time-limit", 0.5 if verdict == "time limit" else 100, *python(source)
    )
    assert f"Verdict: {verdict}." in out and status == (verdict != "accepted")
    assert len(err) < 17_000 and "\x1b" not in out
    if verdict not in ("accepted", "idle", "time limit"):
        replay = shlex.split(out.partition("Replay it with:")[2])
        assert "--secret" in replay and f"Verdict: {verdict}." in nimsolve(*replay[1:])[1]


def test_a_wrong_answer_and_a_crash_never_race():
    outputs = {
        nimsolve("interact", *python("import os; os.write(1, b'! 1\\n'); os._exit(9)"))[1] for _ in range(15)
    }
    assert len(outputs) == 1 and "wrong answer" in outputs.pop()


def test_the_transcript_shows_both_directions_and_the_range():
    _, out, err = nimsolve(
        "interact", "--secret", 7, *python("import sys; print('dbg', file=sys.stderr)\n" + RIGHT)
    )
    assert re.search(r"> \? 500000 +\[1, 1000000\]\n  < 1 +\[1, 500000\]", out) and "> ! 7" in out
    assert err == "The program's standard error:\ndbg\n" and out.count("right, in") == 1


def test_a_missing_flush_gets_advice_in_four_languages():
    _, out, _ = nimsolve(
        "interact",
        *python(
            RIGHT.replace('print("?", middle, flush=True)', 'sys.stdout.write(f"? {middle}\\n")')
            .replace("input()", "sys.stdin.readline()")
            .join(["import sys\n", ""])
        ),
    )
    assert "Verdict: idle" in out and all(name in out for name in ("C++", "Python", "Java", "Pascal"))


def test_the_tutorials_mistake_is_named_and_others_are_not_mistaken_for_it():
    assert "--protocol reversed" in nimsolve("interact", *python(TUTORIAL))[1]
    assert nimsolve("interact", "--protocol", "reversed", *python(TUTORIAL))[0] == 0
    assert "replies are swapped" in nimsolve("interact", *python(RIGHT.replace('"1"', '"0"')))[1]
    assert "passes" not in nimsolve("interact", *python(RIGHT.replace('"!", low', '"!", 77')))[1]


@pytest.mark.skipif(not shutil.which("g++"), reason="no C++ compiler")
@pytest.mark.parametrize(
    ("verdict", "old", "new"),
    [
        ("accepted", "", ""),
        (
            "idle",
            'std::cout << "? " << middle << std::endl;',
            'std::cin.tie(0); std::cout << "? " << middle << "\\n";',
        ),
        ("crash", "std::cin >> reply;", "*(volatile int *)0 = 1;"),
        ("wrong answer", "low = middle + 1", "low = middle + 2"),
    ],
)
def test_cpp_programs(tmp_path, verdict, old, new):
    (tmp_path / "a.cpp").write_text(RIGHT_CPP.replace(old, new))
    subprocess.run(["g++", "a.cpp", "-o", "a"], cwd=tmp_path, check=True)
    assert f"Verdict: {verdict}." in nimsolve("interact", "--", tmp_path / "a")[1]


@on_linux
def test_children_that_hold_the_pipes_neither_hang_the_judge_nor_outlive_it(tmp_path):
    assert nimsolve("interact", "--secret", 5, *python(spawner(tmp_path) + RIGHT))[0] == 0
    assert survivors(tmp_path) == []


@on_linux
def test_a_judge_that_is_told_to_stop_takes_the_program_with_it(tmp_path):
    command = [sys.executable, "-m", "solver", "interact", *python(spawner(tmp_path) + "while True: pass")]
    with subprocess.Popen(command, cwd=ROOT) as judge:
        while judge.poll() is None and not (
            (tmp_path / "pids").exists() and (tmp_path / "pids").read_text().count("\n") == 2
        ):
            time.sleep(0.05)
        judge.send_signal(signal.SIGTERM)
    assert judge.returncode == 143 and survivors(tmp_path) == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a sleep from a wait")
@pytest.mark.parametrize(
    ("then", "state"),
    [
        ("while True: pass", State.WORKING),
        ("import threading\nthreading.Thread(target=exec, args=['while True: pass']).start()", State.WORKING),
        ("import time; time.sleep(1000)", State.SLEEPING),
        ("input()", State.WAITING),
    ],
)
def test_a_program_that_works_or_sleeps_is_told_from_one_that_waits(then, state, tmp_path):
    with process.running(Runnable(python(f"print(flush=True)\n{then}")[1:], 1024), tmp_path) as program:
        program.receive(1000)
        while program.seconds < 0.3 and program.stopwatch.waited < 0.3:
            time.sleep(0.02)
            program.look()
        assert program.tree.activity().state is state


@dataclass(frozen=True)
class Doubling:
    """An interactor that speaks first: it names a number, and wants it doubled."""

    says: tuple[str, ...] = ("21",)
    verdict: Outcome | None = None
    why: str | None = None
    goal = "doubled the number"

    def hear(self, line):
        return (
            Doubling((), Outcome.ACCEPTED) if line == "42" else Doubling((), Outcome.WRONG_ANSWER, "not 42")
        )


@pytest.mark.parametrize(
    ("source", "verdict"),
    [("print(2 * int(input()))", "accepted"), ("print(input())", "wrong answer"), ("input()", "early end")],
)
def test_the_judge_runs_any_interactor(source, verdict):
    assert dialogue.play(Runnable(python(source)[1:], 1024), Doubling(), 5).verdict == verdict


def test_the_time_that_the_judge_thinks_is_not_the_programs():
    class Slow(Doubling):
        def hear(self, line):
            time.sleep(dialogue.IDLE_SECONDS + 0.2)
            return super().hear(line)

    source = "print(2 * int(input()), flush=True)\nimport sys; sys.stdin.read()"
    assert dialogue.play(Runnable(python(source)[1:], 1024), Slow(), 5).verdict == "accepted"
