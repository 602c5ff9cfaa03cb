"""`stress`, `interact` and the demo's start, in a folder with a Vietnamese name. Wine is not Windows."""

import fcntl
import re
from urllib.request import urlopen

import pytest

from tests.solver.cli.test_programs import BY_FILES, C_NIM, PYTHON_NIM
from tests.solver.interactive.test_duels import NIM, RIGHT
from tests.windows import wine

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not wine.IS_AVAILABLE, reason="no wine or micromamba")]

STRESS = ["stress", "--game", "nim", "--runs", 2]
DEEP = "struct Up { static int by(int n) { volatile int one = 1; return n ? by(n - 1) + one : 0; } }; Up::by(2000000);"


@pytest.fixture(scope="module", autouse=True)
def windows(tmp_path_factory):
    """One worker has it at a time, since they share its processes."""
    with (tmp_path_factory.getbasetemp().parent / "wine.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        wine.install()
        wine.start_services()
        yield
        wine.stop_everything()


@pytest.fixture
def judged(tmp_path):
    folder = tmp_path / "Bài tập của Nguyễn"
    folder.mkdir()

    def run(name, source, *command):
        (folder / name).write_text(source, encoding="utf-8")
        return wine.nimsolve(*command, name, cwd=folder)

    return run


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("template.py", "#!/bin/python3" + PYTHON_NIM % ""),
        ("bài đầu.cpp", C_NIM % DEEP),
        ("files.c", C_NIM % BY_FILES),
    ],
    ids=["shebang", "cpp", "c"],
)
def test_a_correct_program_is_accepted(judged, name, source):
    status, said = judged(name, source, *STRESS)
    assert status == 0 and "Accepted" in said, said


def test_a_wrong_program_is_shrunk_and_explained(judged):
    status, said = judged("a.c", (C_NIM % "").replace("s ^= x", "s += x"), *STRESS)
    assert status == 1 and "\n1\n2\n1 1\n" in said and "XOR" in said, said


@pytest.mark.parametrize(
    ("body", "verdict"),
    [("for (volatile int i = 0;;) i++;", "Time limit"), ("return 3;", "exited with status 3")],
    ids=["loop", "crash"],
)
def test_a_loop_and_a_crash_are_named(judged, body, verdict):
    status, said = judged("a.c", C_NIM % body, *STRESS, "--time-limit", 0.5)
    assert status == 1 and verdict in said, said


@pytest.mark.parametrize(
    ("flushes", "said"), [(True, "Verdict: accepted"), (False, "Flush after every line")]
)
def test_a_duel_is_judged_and_a_missing_flush_is_named(judged, flushes, said):
    source = (NIM % (RIGHT, flushes)).replace("input()", "__import__('sys').stdin.readline().strip()")
    status, out = judged("a.py", source, "interact", "--game", "nim", "--position", "3 4 5")
    assert status == (not flushes) and said in out, out


def test_the_demo_starts_and_serves_its_page(tmp_path):
    demo = wine.python("-m", "bot", "demo", "--no-browser", cwd=tmp_path)
    try:
        address = re.search(r"http://\S+", demo.stdout.readline())
        assert address, demo.stderr.read()
        with urlopen(address[0]) as page:
            assert b"<html" in page.read()
    finally:
        demo.kill()
