"""Correct programs in every language, beside 30 processes that want the processor."""

import shutil
import subprocess
import sys

import pytest

from tests.solver.cli.test_programs import C_NIM, JAVA_NIM, PASCAL_NIM, PYTHON_NIM
from tests.solver.programs import nimsolve, python

pytestmark = pytest.mark.slow

MIRRORING = """
n, least, most = map(int, input().split())
print("First\\n", (n - least) // 2 + 1, least, flush=True)
while (move := [*map(int, input().split())])[0] > 0:
    print(n + 2 - sum(move), move[1], flush=True)
"""


@pytest.fixture(autouse=True)
def crowd():
    busy = [subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"]) for _ in range(30)]
    yield
    for process in busy:
        process.kill()
        process.wait()


@pytest.mark.parametrize(
    ("name", "compiler", "source"),
    [
        ("a.c", "gcc", C_NIM % ""),
        ("a.cpp", "g++", C_NIM % ""),
        ("a.py", "python3", PYTHON_NIM % ""),
        ("a.java", "javac", JAVA_NIM),
        ("a.pas", "fpc", PASCAL_NIM),
    ],
    ids=lambda value: value[:7],
)
def test_stress_accepts_within_a_tight_limit(tmp_path, name, compiler, source):
    if not shutil.which(compiler):
        pytest.skip(f"no {compiler}")
    (tmp_path / name).write_text(source, encoding="utf-8")
    status, out, err = nimsolve("stress", "--game", "nim", "--runs", 2, "--time-limit", 2, name, cwd=tmp_path)
    assert status == 0, out + err


def test_interact_accepts_a_long_duel():
    status, out, err = nimsolve(
        "interact", "--protocol", "abc278g", "--position", "2000 2 2", *python(MIRRORING)
    )
    assert status == 0, out[-500:] + err
