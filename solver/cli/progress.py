"""A progress bar on standard error, where that is a terminal."""

from typing import NoReturn

from tqdm import tqdm


def progress_bar(what: str, total: int | None = None, delay: float = 0) -> "tqdm[NoReturn]":
    return tqdm(desc=what, total=total, unit="", leave=False, delay=delay, disable=None)
