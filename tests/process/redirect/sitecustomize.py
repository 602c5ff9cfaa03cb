"""Points discord.py at the loopback stand-in before the program starts, or stops the program.

It also lets a test move the program's clocks, and change its constants.
"""

import os

# Taken out of the environment so that the bot's own child processes skip this.
if address := os.environ.pop("STANDIN_ADDRESS", None):
    try:
        import discord.gateway
        import discord.http
        import yarl

        assert discord.http.Route.BASE and discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY
        discord.http.Route.BASE = f"http://{address}/api"
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    except BaseException:
        os._exit(97)

if address and (clock_file := os.environ.pop("STANDIN_CLOCK", None)):
    import datetime
    import mmap
    import time
    import types

    import discord.ext.tasks

    with open(clock_file, "rb") as file:
        # The seconds that are added to the time of day, and to the monotonic clock.
        added = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("d")

    class Stepped(datetime.datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.datetime.now(tz) + datetime.timedelta(seconds=added[0])

    discord.utils.datetime = discord.ext.tasks.datetime = types.SimpleNamespace(
        **{**vars(datetime), "datetime": Stepped}
    )
    monotonic = time.monotonic
    time.monotonic = lambda: monotonic() + added[1]

if address and (constants := os.environ.pop("STANDIN_CONSTANTS", None)):
    import json
    from unittest.mock import patch

    for name, value in json.loads(constants).items():
        patch(name, value).start()
