"""The Discord client: opening and closing everything, and registering the commands."""

import logging
from os import PathLike
from pathlib import Path

import discord
from discord import app_commands

from bot.render.language import LANGUAGES, catalogue
from bot.services import deadlines, privacy, settings
from bot.services.app import App
from bot.store.database import Database
from bot.ui import channels, commands, night_commands, presses
from bot.ui.traffic import Traffic
from bot.ui.translator import Translator
from bot.ui.upkeep import Upkeep

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 10


def now() -> float:
    return discord.utils.utcnow().timestamp()


class NimBot(discord.AutoShardedClient):
    app: App

    def __init__(
        self,
        database_path: str | PathLike[str],
        *,
        guild_id: int | None = None,
        shard_count: int | None = 1,
        privacy_url: str | None = None,
    ) -> None:
        """`guild_id` registers the commands in that server alone. With no `shard_count`, Discord chooses."""
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.shard_count = shard_count  # type: ignore[assignment]
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
        )
        self.tree.error(presses.on_command_error)
        self.traffic = Traffic()
        self.upkeep = Upkeep(self)
        self._database_path = Path(database_path)
        self._guild_id = guild_id
        self.privacy_url = privacy_url
        self._opened = False

    async def setup_hook(self) -> None:
        await self._release()
        self.app = App(await Database.open(self._database_path), now)
        self._opened, self.traffic = True, Traffic()
        await deadlines.check_in(self.app, was_away=True)
        for language in LANGUAGES:
            catalogue(language)
        for command in [*commands.ALL, *night_commands.ALL]:
            self.tree.add_command(command, override=True)
        await self.tree.set_translator(Translator())
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=channels.PERMISSIONS)
        log.info("Invite the bot with %s", invite)
        try:
            await self._sync()
        except discord.HTTPException as error:
            # Exiting would only log in again, and too many logins reset the token.
            log.error(
                "The commands could not be registered (%s). See docs/discord-setup.md, then restart.", error
            )

    async def _sync(self) -> None:
        """Commands live in one server or globally, never both, or each would be listed twice."""
        application = self.application_id or 0
        previous = await settings.synced_guild(self.app)
        if self._guild_id:
            self.tree.copy_global_to(guild=discord.Object(self._guild_id))
            await self.tree.sync(guild=discord.Object(self._guild_id))
            await self.http.bulk_upsert_global_commands(application, [])
        else:
            await self.tree.sync()
        if previous and previous != self._guild_id:
            try:
                await self.http.bulk_upsert_guild_commands(application, previous, [])
            except (discord.Forbidden, discord.NotFound):
                log.info("The bot is no longer in the server that had its own commands")
        await settings.set_synced_guild(self.app, self._guild_id)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
        await privacy.reconcile(self.app, {guild.id for guild in self.guilds})

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await privacy.joined(self.app, guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is another event, `guild_unavailable`, and keeps the data."""
        await privacy.left(self.app, guild.id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.upkeep.shard_changed(shard_id, online=False)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.upkeep.shard_changed(shard_id, online=True)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.upkeep.shard_changed(shard_id, online=True)

    async def on_interaction(self, interaction: "discord.Interaction[NimBot]") -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await presses.dispatch(interaction)

    async def finish_work(self) -> None:
        if not self.traffic.closing:
            await self.traffic.drain(_DRAIN_SECONDS)
        await self.upkeep.stop()

    async def close(self) -> None:
        try:
            await self.finish_work()
            await super().close()
        finally:
            await self._release()

    async def _release(self) -> None:
        if self._opened:
            self._opened = False
            await self.app.close()
