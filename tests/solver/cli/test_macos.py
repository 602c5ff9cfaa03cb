"""macOS, played by stubs: it refuses any change of the stack's limit, and calls every process running."""

import sys

import pytest

from tests.solver.cli.test_programs import PYTHON_NIM
from tests.solver.programs import nimsolve, python, survivors

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stubs are for Linux")

MACOS = """
import psutil, resource, sys
import solver.cli.stress, solver.cli.interact
def refuse(*_arguments):
    raise ValueError("current limit exceeds maximum limit")
resource.setrlimit = refuse
psutil.Process.status = lambda _self: psutil.STATUS_RUNNING
sys.platform = "darwin"
"""


def test_stress_accepts_a_right_program(tmp_path):
    command = ["stress", "--game", "nim", "--runs", 2, *python(PYTHON_NIM % "")]
    status, out, err = nimsolve(*command, cwd=tmp_path, prelude=MACOS)
    assert status == 0, out + err


def test_a_missing_flush_is_named_and_the_program_is_ended(tmp_path):
    source = f"""
import os, sys
print(os.getpid(), file=open({str(tmp_path / "pids")!r}, "w"), flush=True)
print("? 5")
sys.stdin.readline()
"""
    status, out, _ = nimsolve("interact", *python(source), prelude=MACOS)
    assert status == 1 and "Verdict: idle" in out and "Flush after every line" in out
    assert "endless loop" not in out and survivors(tmp_path) == []
