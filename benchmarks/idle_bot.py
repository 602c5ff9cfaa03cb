"""The yardstick: a discord.py client that acknowledges each interaction and does nothing else."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    await interaction.response.edit_message(content="ok")


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
