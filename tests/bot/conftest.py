import logging

import pytest
from discord.app_commands import CommandNotFound

from tests.bot.driver import Server
from tests.bot.lent_workers import LentWorker


@pytest.fixture
def lent_workers(monkeypatch):
    monkeypatch.setattr("bot.core.workers.WorkerProcess", LentWorker)
    monkeypatch.setattr("bot.core.nursery.NICENESS", 0)  # or other tests would starve them


@pytest.fixture
def no_logged_errors(caplog, request):
    """A logged error fails the test, unless it is marked `logs_errors`."""
    yield
    errors = [
        logging.Formatter().format(record)
        for record in caplog.get_records("call")
        if record.levelno >= logging.ERROR
    ]
    if bool(errors) != bool(request.node.get_closest_marker("logs_errors")):
        pytest.fail(errors[0] if errors else "no error was logged")


@pytest.fixture
async def server(tmp_path, lent_workers, no_logged_errors):
    """The real client on real SQLite."""
    running = Server(tmp_path / "nimbot.db")
    await running.start()
    try:
        yield running
    finally:
        await running.stop()
    assert not [error for error in running.env.errors if not isinstance(error, CommandNotFound)]
