"""Worker processes that outlive a test's bot, since starting one takes far longer than most tests do."""

from contextlib import closing

from bot.core.subprocesses import WorkerProcess, within_memory

_idle = []


class LentWorker:
    """In place of a bot's `WorkerProcess`. Each call borrows a real one."""

    closed = False

    def call(self, function, *args):
        if function is within_memory:
            with closing(WorkerProcess()) as process:
                return process.call(function, *args)
        try:
            process = _idle.pop()
        except IndexError:
            process = WorkerProcess()
        try:
            return process.call(function, *args)
        finally:
            _idle.append(process)

    def end(self):
        pass

    def close(self):
        self.closed = True
