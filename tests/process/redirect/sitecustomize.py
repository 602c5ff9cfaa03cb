"""Points discord.py at the loopback stand-in before the program starts, or stops the program."""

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
