"""Finds callbacks that hold the event loop, and so every server's presses."""

import asyncio
import gc
import threading
import time
from contextlib import contextmanager
from unittest.mock import patch

from simcord._runtime import _BOT_SCOPE

LONGEST_SECONDS = 0.1
"""Of processor time, so that a busy machine makes no difference."""


@contextmanager
def watching():
    """Gives the list of the bot's callbacks that took longer. Collecting the tests' garbage is not counted."""
    slow, collecting, run = [], [0.0], asyncio.Handle._run

    def note_collection(phase, _info):
        if threading.current_thread() is threading.main_thread():
            collecting[0] += time.thread_time() * (1 if phase == "stop" else -1)

    def timed(handle):
        if not handle._context.get(_BOT_SCOPE):
            run(handle)
            return
        began, collected = time.thread_time(), collecting[0]
        run(handle)
        spent = time.thread_time() - began
        if spent > LONGEST_SECONDS and (spent := spent - (collecting[0] - collected)) > LONGEST_SECONDS:
            slow.append(f"{spent:.3f} s, up to {_where(handle)}")

    gc.callbacks.append(note_collection)
    try:
        with patch.object(asyncio.Handle, "_run", timed):
            yield slow
    finally:
        gc.callbacks.remove(note_collection)


def _where(handle):
    callback = getattr(handle._callback, "__simcord_original_callback__", handle._callback)
    task = getattr(callback, "__self__", None)
    step, names = task.get_coro() if isinstance(task, asyncio.Task) else None, []
    while getattr(step, "cr_frame", None):
        names.append(f"{step.cr_code.co_name}:{step.cr_frame.f_lineno}")
        step = step.cr_await
    return " > ".join(names) or repr(task or callback)
