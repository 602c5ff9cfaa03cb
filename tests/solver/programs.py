"""Running `nimsolve`, and small programs for it to judge."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def nimsolve(*arguments, stdin=b"", cwd=None):
    """The exit status, standard output and standard error."""
    command = [sys.executable, "-m", "solver", *map(str, arguments)]
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1"}
    done = subprocess.run(command, input=stdin, capture_output=True, cwd=cwd, env=environment, timeout=120)
    assert b"solver/cli" not in done.stderr, done.stderr.decode()
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def python(source):
    return ["--", sys.executable, "-S", "-c", source]


def spawner(folder):
    """Code that starts two children, one in a session of its own, and records their ids."""
    return f"""
import subprocess, sys
for alone in (False, True):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"], start_new_session=alone)
    print(child.pid, file=open({str(folder / "pids")!r}, "a"), flush=True)
"""


def survivors(folder):
    pids = (folder / "pids").read_text().split()
    assert pids
    return [pid for pid in pids if Path("/proc", pid).exists()]
