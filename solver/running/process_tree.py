"""A program with all its descendants: whether they are working, and ending them all.

Linux adopts orphans, so that even a child in a session of its own is found. Windows keeps them in a job object.
"""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from solver.running.stopwatch import State


class Activity(NamedTuple):
    cpu_seconds: float
    state: State
    """Of whichever of them is the busiest."""
    resident_bytes: int


_PR_SET_CHILD_SUBREAPER = 36


class ProcessTree:
    """Made before the program starts, so that our earlier children are not taken for its own."""

    def __init__(self) -> None:
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self._strangers = set(psutil.Process().children())

    def adopt(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process
        if sys.platform == "win32":
            self._job = _Job(process.pid)

    def _members(self) -> list[psutil.Process]:
        members = []
        for child in set(psutil.Process().children()) - self._strangers:
            with suppress(psutil.Error):
                members += [child, *child.children(recursive=True)]
        return members

    def activity(self) -> Activity:
        seconds = 0.0
        resident = 0
        members = self._members()
        for member in members:
            with suppress(psutil.Error):
                seconds += _processor_seconds(member)
                resident += _peak_resident(member)
        return Activity(seconds, _state_of(members), resident)

    def kill(self) -> None:
        if sys.platform == "win32":
            self._job.terminate()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        for _generation in range(100):
            members = self._members()
            if not members:
                return
            for member in members:
                with suppress(psutil.Error):
                    member.kill()
            psutil.wait_procs(members, timeout=0.05)


def _processor_seconds(process: psutil.Process) -> float:
    """It includes that of the children which the process has waited for."""
    if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        # Asked for any process's time, Wine gives the asker's own. It is right about threads.
        return sum(thread.user_time + thread.system_time for thread in process.threads())
    return sum(process.cpu_times()[:4])


def _peak_resident(process: psutil.Process) -> int:
    """Linux and Windows keep the peak, so that one between two looks is not missed."""
    with suppress(OSError, IndexError):
        return int(Path("/proc", str(process.pid), "status").read_text().split("VmHWM:")[1].split()[0]) << 10
    memory = process.memory_info()
    return int(getattr(memory, "peak_wset", memory.rss))


def _state_of(members: Sequence[psutil.Process]) -> State:
    """psutil sees only a main thread, and gives one status to a sleep and a wait. Elsewhere it calls all running."""
    if sys.platform != "linux":
        return State.UNKNOWN
    state = State.WAITING
    for member in members:
        with suppress(OSError):
            for thread in Path("/proc", str(member.pid), "task").iterdir():
                if (thread / "stat").read_bytes().rpartition(b")")[2].split()[0] in (b"R", b"D"):
                    return State.WORKING
                if b"nanosleep" in (thread / "wchan").read_bytes():
                    state = State.SLEEPING
    return state


if sys.platform == "win32":
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p

    class _Job:
        def __init__(self, pid: int) -> None:
            self._handle = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
            # JOBOBJECT_EXTENDED_LIMIT_INFORMATION with KILL_ON_JOB_CLOSE, in case we are killed ourselves.
            limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
            limits[4] = 0x2000
            _kernel.SetInformationJobObject(self._handle, 9, limits, ctypes.sizeof(limits))
            process = ctypes.c_void_p(_kernel.OpenProcess(0x0101, False, pid))  # SET_QUOTA | TERMINATE
            _kernel.AssignProcessToJobObject(self._handle, process)
            _kernel.CloseHandle(process)

        def terminate(self) -> None:
            _kernel.TerminateJobObject(self._handle, 1)
