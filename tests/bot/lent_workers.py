"""Worker processes that outlive a test's bot, since starting one takes far longer than most tests do."""

from bot.core.nursery import Nursery
from bot.core.serving import within_memory
from bot.core.subprocesses import WorkerProcess

_idle = []
_nursery = Nursery()


class LentWorker:
    """In place of a bot's `WorkerProcess`. Each call borrows a real one."""

    closed = False

    def __init__(self, _its_own_nursery):
        pass

    def call(self, function, *args):
        if function is within_memory:
            process = WorkerProcess(_nursery)
            try:
                return process.call(function, *args)
            finally:
                process.end()
        try:
            process = _idle.pop()
        except IndexError:
            process = WorkerProcess(_nursery)
        try:
            return process.call(function, *args)
        finally:
            _idle.append(process)

    def end(self):
        pass

    def close(self):
        self.closed = True
