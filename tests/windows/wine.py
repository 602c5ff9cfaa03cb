"""Python and MinGW for Windows, from conda-forge, run under Wine on the checkout's code."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.forking import ROOT

IS_AVAILABLE = sys.platform == "linux" and bool(shutil.which("wine") and shutil.which("micromamba"))
_PROGRAMS = ["python=3.11", "m2w64-gcc"]
_LIBRARIES = [*(ROOT / "requirements.txt").read_text().split(), "colorama", "simcord[preview]==3.2.1"]
_VERSION = hashlib.sha256(" ".join([*_PROGRAMS, *_LIBRARIES]).encode()).hexdigest()[:8]
_HOME = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / f"nimbot-windows-{_VERSION}"
_TOOLS = _HOME / "tools"


def _as_windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def _environment():
    return {
        **os.environ,
        "LC_ALL": "C.UTF-8",
        "WINEDEBUG": "-all",
        "WINEPREFIX": str(_HOME / "prefix"),
        "WINEPATH": _as_windows_path(_TOOLS / "Library/mingw-w64/bin"),
        "PYTHONPATH": _as_windows_path(ROOT),
        "PYTHONPYCACHEPREFIX": _as_windows_path(_HOME / "bytecode"),
    }


def install():
    """It is kept in the user's cache, until the requirements change."""
    if (_HOME / "complete").exists():
        return
    shutil.rmtree(_HOME, ignore_errors=True)
    _HOME.mkdir(parents=True)
    conda = ["micromamba", "create", "-y", "-q", "--platform", "win-64", "-c", "conda-forge", "-p", _TOOLS]
    subprocess.run([*conda, *_PROGRAMS], check=True)
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--platform",
        "win_amd64",
        "--python-version",
        "3.11",
    ]
    subprocess.run(
        [*pip, "--only-binary=:all:", "--target", _TOOLS / "Lib/site-packages", *_LIBRARIES], check=True
    )
    subprocess.run(["wine", "wineboot", "--init"], env=_environment(), check=True)
    (_HOME / "complete").touch()


def start_services():
    """Wine's own processes would otherwise inherit a test's pipes, and hold them open."""
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run(["wineserver", "--persistent"], env=_environment(), **quiet)
    subprocess.run(["wine", "wineboot"], env=_environment(), check=True, **quiet)


def stop_everything():
    subprocess.run(["wineserver", "--kill"], env=_environment())


def python(*arguments, cwd):
    """Python does not start under Wine unless all three of its streams are pipes."""
    command = ["wine", _TOOLS / "python.exe", *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, cwd=cwd, env=_environment(), encoding="utf-8", errors="replace", **pipes)


def nimsolve(*arguments, cwd):
    process = python("-m", "solver", *arguments, cwd=cwd)
    out, err = process.communicate()
    return process.returncode, out + err
