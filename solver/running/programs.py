"""From what a student types to a command that runs anywhere: sources are compiled once, and paths made absolute."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from solver.core.text import InputError, Text
from solver.running.compilers import BUILDERS

_JAVA_MEGABYTES = 256
"""What the runtime may use besides the program's own memory."""
_SHELLS = ("sh", "bash", "dash", "zsh")


class Runnable(NamedTuple):
    command: Sequence[str]
    megabytes: int
    """Its limit, and the size of its stack."""
    files: Sequence[Path] = ()
    """Its sources and binaries, in which the names of the files that it reads may stand."""


def _is_script(path: Path) -> bool:
    """Whether the system can run it by its first line. A judge's template names an interpreter that may not be here."""
    with path.open("rb") as file:
        shebang = re.match(rb"#! *(?:/usr/bin/env +)?(\S+)[^\r\n]*\n", file.read(200))
    is_runnable = sys.platform != "win32" and os.access(path, os.X_OK)
    return bool(is_runnable and shebang and shutil.which(os.fsdecode(shebang[1])))


def _absolute(word: str) -> str:
    """An old input or output beside the program is not the test's, and so is left to mean the scratch folder's."""
    is_data = re.search(r"(?i)\.(inp|in)$|(?<!\ba)\.out$", word) and not os.access(word, os.X_OK)
    return os.path.abspath(word) if word and os.path.exists(word) and not is_data else word


def _anywhere(command: Sequence[str]) -> list[str]:
    first = shutil.which(command[0])
    words = [os.path.abspath(first) if first else _absolute(command[0])]
    for before, word in pairwise(command):
        if before == "-c" and Path(command[0]).name in _SHELLS:
            word = re.sub(r"(?<![^\s<;&|(])[\w./-]*[./][\w./-]+", _in_a_shell, word)
        elif before in ("-cp", "-classpath"):
            word = os.pathsep.join(map(_absolute, word.split(os.pathsep)))
        elif before != "-m":
            option, equals, value = word.rpartition("=") if word.startswith("-") else ("", "", word)
            word = option + equals + _absolute(value)
        words.append(word)
    return words


def _in_a_shell(found: re.Match[str]) -> str:
    return shlex.quote(_absolute(found[0]))


@contextmanager
def prepared(command: Sequence[str], megabytes: int) -> Iterator[Runnable]:
    """Nothing is written beside the student's files."""
    with TemporaryDirectory(prefix="nimsolve-build-") as folder:
        source, build = Path(command[0]).absolute(), Path(folder)
        builder = BUILDERS.get(source.suffix.lower())
        if builder and source.is_file() and not _is_script(source):
            words = [*builder(source, build, megabytes), *_anywhere(command)[1:]]
        else:
            words = _anywhere(command)
        given = map(Path, [str(source), *words])
        own = [
            path
            for path in given
            if os.path.isfile(path) and (path.is_relative_to(build) or not _is_installed(path))
        ]
        classes = [*build.rglob("*.class"), *Path.cwd().glob("*.class")] if _is_java(words) else []
        yield Runnable(
            words, megabytes + (_JAVA_MEGABYTES if _is_java(words) else 0), [*dict.fromkeys(own), *classes]
        )


def _is_installed(path: Path) -> bool:
    return str(path.parent) in os.get_exec_path() or str(path) == sys.executable


def _is_java(words: Sequence[str]) -> bool:
    return Path(words[0]).stem == "java"


def split(text: str) -> list[str]:
    """A command that was given as one argument. A path with spaces in it needs no second pair of quotes."""
    try:
        words = [text] if os.path.isfile(text) else shlex.split(text, posix=sys.platform != "win32")
    except ValueError as error:
        raise InputError(
            Text("cannot read the command {text}: {why}.", {"text": text, "why": error})
        ) from None
    if not words:
        raise InputError(Text("a command cannot be empty.", {}))
    return words
