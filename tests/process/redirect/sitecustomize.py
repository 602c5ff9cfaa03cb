"""Points discord.py at the loopback stand-in before the program starts, or stops the program.

It also lets a test step the time of day, by writing the seconds to a file.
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

if address and (step_file := os.environ.pop("STANDIN_CLOCK", None)):
    import datetime
    import types

    import discord.ext.tasks

    class Stepped(datetime.datetime):
        @classmethod
        def now(cls, tz=None):
            step = 0
            if os.path.exists(step_file):
                with open(step_file) as file:
                    step = float(file.read())
            return datetime.datetime.now(tz) + datetime.timedelta(seconds=step)

    discord.utils.datetime = discord.ext.tasks.datetime = types.SimpleNamespace(
        **{**vars(datetime), "datetime": Stepped}
    )
