"""Reading the user's files, within a limit."""

import sys

from solver.core.text import Text, TooLarge

MAX_BYTES = 64 << 20


def read(path: str) -> bytes:
    """A file's bytes; `-` is standard input."""
    if path == "-":
        if sys.stdin.isatty():
            print("Paste the input, then press Ctrl+D (Ctrl+Z and Enter on Windows).", file=sys.stderr)
        data = sys.stdin.buffer.read(MAX_BYTES + 1)
    else:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise TooLarge(Text("The input is larger than the limit of {limit} MiB.", {"limit": MAX_BYTES >> 20}))
    return data
