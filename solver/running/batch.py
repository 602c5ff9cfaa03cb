"""One run of a program on one input, as a judge makes it: in a folder of its own, with a clock and a limit on memory.

The input is on standard input, and in every file that the program may be looking for, such as WINSTRAT.INP.
"""

import re
import shutil
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from solver.core.text import InputError, Text
from solver.running import process
from solver.running.process import Program
from solver.running.programs import Runnable

_SCANNED_BYTES, _MAX_NAMES = 16 << 20, 24
_INPUT_FILE = re.compile(rb"(?i)(?<![\w.-])(?:[\w-]{1,40}\.(?:inp|in)|in(?:put|p)?\.txt)(?![\w.])")
_BARE_SUFFIX = re.compile(rb"""(?i)(?<![\w-])(\.inp?)["'\0]""")
_QUOTED_WORD = re.compile(rb"""["']([\w-]{1,40})["']""")
_OUTPUT_FILE = re.compile(r"(?i).*\.(out|ans)|out(put)?\.txt")


class Exit(Enum):
    FINISHED = auto()
    CRASHED = auto()
    TOO_SLOW = auto()
    TOO_LARGE = auto()
    FLOODED = auto()


class Execution(NamedTuple):
    ending: Exit
    complaint: str
    output: str
    stderr: str
    seconds: float
    megabytes: float
    output_file: str | None = None


class FileNames(NamedTuple):
    inputs: Sequence[str]
    output: str | None = None
    guessed: Sequence[str] = ()
    """Further inputs, which neither the user nor the program has named."""


def file_names(program: Runnable, problem: str, flag: str | None) -> FileNames:
    """`flag` is a name such as GAME, or an input's and an output's such as in.txt,out.txt."""
    given = [name.strip() for name in flag.split(",")] if flag else []
    if len(given) > 2 or not all(re.fullmatch(r"\w[\w .-]{0,60}", name) for name in given):
        raise InputError(
            Text("--files takes a name such as GAME, or two such as in.txt,out.txt, with no folder.", {})
        )
    names, stems = (
        [name for name in given[:1] if "." in name],
        [name for name in given[:1] if "." not in name],
    )
    for path in program.files:
        with path.open("rb") as file:
            text = file.read(_SCANNED_BYTES)
        names += (found.decode() for found in _INPUT_FILE.findall(text) if found.lower() != b"system.in")
        if b"\0" not in text:  # a source may join its name from pieces
            suffixes = set(_BARE_SUFFIX.findall(text))
            names += ((stem + suffix).decode() for stem in _QUOTED_WORD.findall(text) for suffix in suffixes)
    names += (f"{stem}.{suffix}" for stem in stems for suffix in ("INP", "inp"))
    stems += [problem] if re.fullmatch(r"[a-z-]+", problem) else []
    stems += [path.stem for path in program.files[:1]]
    spelled = (
        name
        for stem in stems
        for name in (f"{stem}.INP", f"{stem}.inp", f"{stem.upper()}.INP", f"{stem.upper()}.inp")
    )
    return FileNames(
        list(dict.fromkeys(names))[:_MAX_NAMES], given[1] if given[1:] else None, [*dict.fromkeys(spelled)]
    )


def _lay_out(folder: Path, names: Iterable[str], data: bytes) -> None:
    first = None
    for path in (folder / name for name in names):
        if first is None:
            (first := path).write_bytes(data)
        elif not path.exists():
            try:
                path.hardlink_to(first)
            except OSError:
                shutil.copyfile(first, path)


def _written(folder: Path, names: FileNames, printed: bytes) -> Path | None:
    """A file beats standard output only if it is named after an input that is surely read. Any other may be a log."""
    laid_out = {*names.inputs, *names.guessed}
    files = [
        path
        for path in folder.iterdir()
        if path.is_file() and path.stat().st_size and path.name not in laid_out
    ]
    outputs = [path for path in files if _OUTPUT_FILE.fullmatch(path.name)]

    def named_after(inputs: Iterable[str]) -> list[Path]:
        stems = {"output", *(Path(name).stem.lower() for name in inputs)}
        return [path for path in outputs if path.stem.lower() in stems]

    sure = [path for path in files if path.name == names.output] or named_after(
        [] if names.output else names.inputs
    )
    likely = named_after(names.guessed) or outputs or (files if not laid_out else [])
    return next(iter(sure or ([] if printed.strip() else likely)), None)


def _pause(program: Program) -> float:
    """Between looks. They come quickly at first, or a short run would end with its memory unseen."""
    return min(0.02, 0.001 + program.elapsed / 8)


def _watch(program: Program, folder: Path, seconds: float, room: int) -> tuple[Exit | None, bytes]:
    output, looked_at, is_open = bytearray(), -1.0, True
    while is_open or program.status(_pause(program)) is None:
        if is_open and (chunk := program.receive(_pause(program))) is not None:
            output += chunk
            is_open = bool(chunk)
        if len(output) > room:
            return Exit.FLOODED, bytes(output)
        if program.elapsed - looked_at >= _pause(program):
            looked_at = program.elapsed
            program.look()
            if program.is_too_large:
                return Exit.TOO_LARGE, bytes(output)
            if program.is_too_slow(seconds):
                return Exit.TOO_SLOW, bytes(output)
            if any(_size(path) > room for path in folder.iterdir() if _OUTPUT_FILE.fullmatch(path.name)):
                return Exit.FLOODED, bytes(output)
    return None, bytes(output)


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def run(runnable: Runnable, names: FileNames, seconds: float, data: bytes, room: int) -> Execution:
    """`room` is the most bytes of output that are taken."""
    with process.scratch_folder() as folder, TemporaryFile() as given:
        given.write(data)
        given.seek(0)
        _lay_out(folder, [*names.inputs, *names.guessed], data)
        with process.running(runnable, folder, given) as program:
            ending, output = _watch(program, folder, seconds, room)
            status = program.status(0)
        if written := _written(folder, names, output):
            with written.open("rb") as file:
                output = file.read(room + 1)
    if ending is None:
        ending = Exit.TOO_LARGE if program.is_too_large else Exit.CRASHED if status else Exit.FINISHED
        ending = (
            Exit.FLOODED if len(output) > room else Exit.TOO_SLOW if program.seconds > seconds else ending
        )
    complaint = {
        Exit.FINISHED: "",
        Exit.CRASHED: f"Crash: the program {process.describe_exit(status or 0)}.",
        Exit.TOO_SLOW: f"Time limit: {program.describe_time(seconds)}",
        Exit.TOO_LARGE: f"Memory limit: {program.describe_memory()}",
        Exit.FLOODED: f"Output limit: the program wrote more than {room >> 10} KiB.",
    }[ending]
    return Execution(
        ending,
        complaint,
        output.decode(errors="replace"),
        program.stderr,
        program.seconds,
        program.megabytes,
        written.name if written else None,
    )
