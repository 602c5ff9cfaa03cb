"""The Discord client: opening and closing everything, and registering the commands."""

import logging
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path

import discord
from discord import app_commands

from bot.app.features import FEATURES, PRESSES
from bot.core import guilds, permissions, presses
from bot.core.application import App
from bot.core.client import Client, Interaction
from bot.core.clock import Clock
from bot.core.database import Database
from bot.core.delivery import Deliverer, Source
from bot.core.errors import StorageError, Unreachable
from bot.core.language import LANGUAGES, catalogue
from bot.core.messenger import Messenger
from bot.core.traffic import Traffic
from bot.core.translator import Translator
from bot.core.upkeep import Upkeep

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 10


def _wall_time() -> float:
    return discord.utils.utcnow().timestamp()


class NimBot(Client):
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
        self._online_shards: set[int] = set()
        self._database_path = Path(database_path)
        self._guild_id = guild_id
        self.privacy_url = privacy_url
        self._opened = False

    async def setup_hook(self) -> None:
        await self._release()
        database = await Database.open(self._database_path)
        records = [record for feature in FEATURES for record in (feature.erasure, *feature.provides)]
        self.app = App(database, _wall_time, Clock(_wall_time), records)
        self.traffic, self.messenger = Traffic(), Messenger(self)
        self.upkeep, self._opened = self._make_upkeep(), True
        await self.upkeep.prepare()
        for language in LANGUAGES:
            catalogue(language)
        for command in (command for feature in FEATURES for command in feature.commands):
            self.tree.add_command(command, override=True)
        await self.tree.set_translator(Translator())
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=permissions.NEEDED)
        log.info("Invite the bot with %s", invite)
        try:
            await self._sync()
        except discord.HTTPException as error:
            # Exiting would only log in again, and too many logins reset the token.
            log.error(
                "The commands could not be registered (%s). See docs/discord-setup.md, then restart.", error
            )

    def _make_upkeep(self) -> Upkeep:
        async def when_unreachable(channel_id: int, error: Unreachable) -> None:
            for feature in FEATURES:
                if feature.when_unreachable:
                    await feature.when_unreachable(self, channel_id, error)

        sources = [
            Source(partial(kind.find, self), kind.table)
            for feature in FEATURES
            for kind in feature.deliveries
        ]
        deliverer = Deliverer(
            self.app.db, self.messenger, sources, lambda: self.upkeep.look_now(), when_unreachable
        )
        deadlines = [kind for feature in FEATURES for kind in feature.deadlines]
        chores = [partial(feature.chore, self) for feature in FEATURES if feature.chore]
        return Upkeep(self.app, self.traffic, deliverer, deadlines, chores)

    async def _sync(self) -> None:
        """Commands live in one server or globally, never both, or each would be listed twice."""
        application = self.application_id or 0
        async with self.app.db.read() as db:
            previous = await guilds.with_own_commands(db)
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
        async with self.app.db.transaction() as db:
            await guilds.set_with_own_commands(db, self._guild_id)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
        async with self.app.db.transaction() as db:
            await guilds.mark_membership(db, {guild.id for guild in self.guilds}, _wall_time())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        async with self.app.db.transaction() as db:
            await guilds.mark_present(db, guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is another event, `guild_unavailable`, and keeps the data."""
        async with self.app.db.transaction() as db:
            await guilds.mark_removed(db, guild.id, _wall_time())

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._online_shards.discard(shard_id)
        self.upkeep.set_online(False)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._online_shards.add(shard_id)
        self.upkeep.set_online(len(self._online_shards) >= self.shard_count)

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await presses.dispatch(PRESSES, interaction)

    async def finish_work(self) -> None:
        if self._opened and not self.traffic.closing:
            self.upkeep.stop_the_clock()
            await self.traffic.drain(_DRAIN_SECONDS)
            with suppress(StorageError):  # the next run then gives back a few seconds more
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
