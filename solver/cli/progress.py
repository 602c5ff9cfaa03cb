"""A progress bar on standard error: redrawn on a terminal, and rarely in a log."""

import sys
from typing import NoReturn

from tqdm import tqdm


def progress_bar(what: str, total: int | None = None, delay: float = 0) -> "tqdm[NoReturn]":
    pause = 0.1 if sys.stderr.isatty() else 2
    return tqdm(desc=what, total=total, unit="", leave=False, delay=delay, mininterval=pause)
