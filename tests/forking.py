"""`python -m PACKAGE` as a real process, without the second or so that its imports take.

One process imports the package, and forks a copy of itself for each run. A copy has its own streams, folder,
environment, signals and limits, starts with cold caches, and exits as any interpreter does.
"""

import gc
import json
import os
import pkgutil
import runpy
import select
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CAN_FORK = sys.platform == "linux"


@cache
def _original(package):
    """The socket to the process that is copied, which ends when that closes."""
    ours, theirs = socket.socketpair()
    with theirs:
        command = [sys.executable, "-m", "tests.forking", package]
        process = subprocess.Popen(command, cwd=ROOT, stdin=theirs, stdout=subprocess.DEVNULL)
    return ours, process


class Forked:
    """Like `subprocess.Popen`. `streams` are three descriptors, and `prelude` is code that runs first."""

    def __init__(self, package, arguments, *, cwd, env, streams, prelude=""):
        self.returncode = None
        ours, theirs = socket.socketpair()
        with ours, theirs:
            socket.send_fds(_original(package)[0], [b"."], [theirs.fileno(), *streams])
            self._line = ours.makefile("rwb", buffering=0)
        request = {"arguments": list(map(str, arguments)), "cwd": str(cwd), "env": env, "prelude": prelude}
        self._line.write(json.dumps(request).encode() + b"\n")
        self.pid = int(self._line.readline())

    def poll(self):
        if self.returncode is None and select.select([self._line], [], [], 0)[0]:
            self.wait()
        return self.returncode

    def wait(self):
        if self.returncode is None:
            self.returncode = int(self._line.readline())
            self._line.close()
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _load(package):
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        if not module.name.endswith("__main__") and ".demo" not in module.name:
            import_module(module.name)
    import_module("solver.language.parser").parse("n -> n-1")  # which builds the parser
    gc.freeze()


def _next_copy():
    """Returns only in a copy, with its request. Its parent is there to report how it ended."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(fileno=os.dup(0)) as orders:
        while descriptors := socket.recv_fds(orders, 1, 4)[1]:
            if not os.fork():
                break
            for descriptor in descriptors:
                os.close(descriptor)
        else:
            os._exit(0)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    line, *streams = descriptors
    with open(line, "r+b", buffering=0) as asker:
        request = json.loads(asker.readline())
        copy = os.fork()
        for number, stream in enumerate(streams):
            if not copy:
                os.dup2(stream, number)
            os.close(stream)
        if not copy:
            return request
        with suppress(BrokenPipeError):
            asker.write(b"%d\n" % copy)
            asker.write(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1]))
        os._exit(0)


def _run(package, arguments, cwd, env, prelude):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    exec(prelude, {})
    runpy.run_module(package, run_name="__main__")


if __name__ == "__main__":
    _load(sys.argv[1])
    _run(sys.argv[1], **_next_copy())
