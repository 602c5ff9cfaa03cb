"""Running `nimsolve`, and small programs for it to judge."""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile

from tests.forking import CAN_FORK, ROOT, Forked


def _environment():
    return {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1"}


def _checked(status, out, err):
    assert not re.search(rb"solver.cli", err), err.decode()
    return status, out.decode(), err.decode()


def nimsolve_afresh(*arguments, stdin=b"", cwd=None, prelude=""):
    """The exit status, standard output and standard error, from a new interpreter."""
    start = (
        ["-c", f"{prelude}\nimport runpy\nrunpy.run_module('solver', run_name='__main__')"]
        if prelude
        else ["-m", "solver"]
    )
    command = [sys.executable, *start, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, cwd=cwd, env=_environment())
    return _checked(done.returncode, done.stdout, done.stderr)


def nimsolve(*arguments, stdin=b"", cwd=None, prelude=""):
    """The same, and sooner. `prelude` is code that its process runs first."""
    if not CAN_FORK:
        return nimsolve_afresh(*arguments, stdin=stdin, cwd=cwd, prelude=prelude)
    with TemporaryFile() as given, TemporaryFile() as out, TemporaryFile() as err:
        given.write(stdin)
        given.seek(0)
        streams = [file.fileno() for file in (given, out, err)]
        process = Forked(
            "solver", arguments, cwd=cwd or ROOT, env=_environment(), streams=streams, prelude=prelude
        )
        try:
            status = process.wait()
        finally:
            process.terminate()
        out.seek(0)
        err.seek(0)
        return _checked(status, out.read(), err.read())


def python(source):
    return ["--", sys.executable, "-S", "-c", source]


def spawner(folder):
    """Code that starts two children, one in a session of its own, and records their ids."""
    return f"""
import subprocess, sys
for alone in (False, True):
    child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(1000)"], start_new_session=alone)
    print(child.pid, file=open({str(folder / "pids")!r}, "a"), flush=True)
"""


def survivors(folder):
    pids = (folder / "pids").read_text().split()
    assert pids
    return [pid for pid in pids if Path("/proc", pid).exists()]
