import logging

import pytest
from discord.app_commands import CommandNotFound

from tests.bot.driver import Server


@pytest.fixture
async def server(tmp_path, caplog, request):
    """The real client on real SQLite. A logged error fails the test, unless it is marked `logs_errors`."""
    running = Server(tmp_path / "nimbot.db")
    await running.start()
    try:
        yield running
    finally:
        await running.stop()
    assert not [error for error in running.env.errors if not isinstance(error, CommandNotFound)]
    errors = [
        logging.Formatter().format(record)
        for record in caplog.get_records("call")
        if record.levelno >= logging.ERROR
    ]
    if bool(errors) != bool(request.node.get_closest_marker("logs_errors")):
        pytest.fail(errors[0] if errors else "no error was logged")
