"""A program with all its descendants: whether they are working, and ending them all.

Linux reads /proc, and adopts orphans so that even a child in a session of its own is found.
Other Unix systems ask `ps` about the process group. Windows keeps them in a job object.
"""

import ctypes
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Activity(NamedTuple):
    cpu_seconds: float
    occupied: bool
    """Whether any of them wants the processor or sleeps on a timer, and so is not waiting to read."""


if sys.platform == "win32":
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p

    class Family:
        def __init__(self) -> None:
            self._job = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
            # JOBOBJECT_EXTENDED_LIMIT_INFORMATION with KILL_ON_JOB_CLOSE, in case we are killed ourselves.
            limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
            limits[4] = 0x2000
            _kernel.SetInformationJobObject(self._job, 9, limits, ctypes.sizeof(limits))

        def adopt(self, process: "subprocess.Popen[bytes]") -> None:
            self._process = process
            handle = ctypes.c_void_p(_kernel.OpenProcess(0x0101, False, process.pid))  # SET_QUOTA | TERMINATE
            _kernel.AssignProcessToJobObject(self._job, handle)
            _kernel.CloseHandle(handle)

        def activity(self) -> Activity:
            times = (ctypes.c_int64 * 6)()  # JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, in 100 ns
            _kernel.QueryInformationJobObject(self._job, 1, times, ctypes.sizeof(times), None)
            return Activity((times[0] + times[1]) / 1e7, False)

        def kill(self) -> None:
            _kernel.TerminateJobObject(self._job, 1)
            self._process.kill()

else:
    _PR_SET_CHILD_SUBREAPER = 36

    class _Entry(NamedTuple):
        parent: int
        state: str
        cpu_seconds: float

    def _proc_table() -> dict[int, _Entry]:
        table, tick = {}, os.sysconf("SC_CLK_TCK")
        for name in filter(str.isdigit, os.listdir("/proc")):
            with suppress(OSError, IndexError):
                fields = Path("/proc", name, "stat").read_bytes().rpartition(b")")[2].split()
                table[int(name)] = _Entry(
                    int(fields[1]), fields[0].decode(), sum(map(int, fields[11:15])) / tick
                )
        return table

    def _is_napping(pid: int) -> bool:
        with suppress(OSError):
            return "nanosleep" in Path("/proc", str(pid), "wchan").read_text()
        return False

    def ps_activity(group: int) -> Activity:
        listing = subprocess.run(
            ["ps", "-A", "-o", "pgid=,stat=,time="], capture_output=True, text=True
        ).stdout
        rows = [row for row in map(str.split, listing.splitlines()) if row[0] == str(group)]
        seconds = sum(
            float(part) * 60**place for row in rows for place, part in enumerate(row[2].split(":")[::-1])
        )
        return Activity(seconds, any(row[1][0] in "RUD" for row in rows))

    class Family:
        def __init__(self) -> None:
            self._linux = sys.platform == "linux" and os.path.exists("/proc/self/stat")
            self._strangers: set[int] = set()
            if self._linux:
                ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
                self._strangers = set(self._members())

        def adopt(self, process: "subprocess.Popen[bytes]") -> None:
            self._process = process

        def _members(self) -> dict[int, _Entry]:
            """Our descendants, but for those that were there before the program."""
            members: dict[int, _Entry] = {}
            table, parents = _proc_table(), {os.getpid()}
            while parents:
                born = {
                    pid: entry
                    for pid, entry in table.items()
                    if entry.parent in parents and pid not in self._strangers
                }
                members |= born
                parents = set(born)
            return members

        def activity(self) -> Activity:
            if not self._linux:
                return ps_activity(self._process.pid)
            members = self._members()
            return Activity(
                sum(entry.cpu_seconds for entry in members.values()),
                any(entry.state in "RD" or _is_napping(pid) for pid, entry in members.items()),
            )

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
            for _generation in range(100):
                members = self._members() if self._linux else {}
                if not members:
                    return
                for pid, entry in members.items():
                    with suppress(OSError):
                        os.kill(pid, signal.SIGKILL)
                        if entry.parent == os.getpid():
                            os.waitpid(pid, 0)
