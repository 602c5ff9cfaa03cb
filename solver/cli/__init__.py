"""`nimsolve`: the only part of the solver that touches streams and processes.

Exit status: 0 done or accepted, 1 the user's program or output is wrong, 2 bad input or usage.
A command's module is imported only when it runs.
"""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from solver.core.text import InputError
from solver.running.errors import CompileError


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    arguments = _parsed(sys.argv[1:] if argv is None else list(argv))
    try:
        status: int = import_module(f"{__name__}.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except CompileError as error:
        print(f"Compilation error:\n{error}")
        return 1
    except InputError as error:
        return _fail(str(error))
    except BrokenPipeError:
        # As in `nimsolve tests | head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        return _fail("there is not enough memory for this input.")
    except KeyboardInterrupt:
        return 130
    return status


def _parsed(words: list[str]) -> Any:
    """A plain `solve` goes without argparse, which would take a quarter of its time."""
    if words[:1] == ["solve"] and len(words) <= 2 and not words[-1].startswith("-"):
        unset = dict.fromkeys(("problem", "game", "layout", "words", "range"))
        return SimpleNamespace(command="solve", file=[*words, "-"][1], explain=False, **unset)
    from solver.cli.arguments import parse

    return parse(words)


def _fail(message: str) -> int:
    print(f"nimsolve: {message}", file=sys.stderr)
    return 2
