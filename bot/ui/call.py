"""One interaction, from its first response to its last, inside the one error boundary.

Discord wants a first response within 3 seconds. A quick answer is that response, which saves a
round trip. If the answer is late, or the bot is busy, the interaction is deferred first.
"""

import asyncio
import logging
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVarTuple

import aiohttp
import discord

from bot.domain.match import Place, Refusal
from bot.render.card import Card
from bot.render.language import Voice, language_of
from bot.services.worker import WorkerError
from bot.store.database import StorageError
from bot.ui import views
from solver.text import InputError, Text, _

if TYPE_CHECKING:
    from bot.ui.client import NimBot

log = logging.getLogger(__name__)
A = TypeVarTuple("A")

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_PATIENCE_SECONDS = 1.0
_BUSY_CALLS = 8


class Call:
    def __init__(self, interaction: "discord.Interaction[NimBot]", *, public: bool = False) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.app = self.bot.app
        self.user = interaction.user.id
        self.say = Voice(language_of(interaction.locale.value))
        shared = (
            interaction.guild_locale
            if interaction.guild_id and interaction.guild_locale
            else interaction.locale
        )
        self.place = Place(interaction.guild_id, interaction.channel_id or 0, language_of(shared.value))
        self._public = public
        self._thinking = False
        """Whether a deferred reply is waiting to be filled."""
        self._responding = asyncio.Lock()
        self._deferral: asyncio.Task[None] | None = None

    @property
    def is_guest(self) -> bool:
        """Whether the bot is here only through the user's own installation, and so cannot post."""
        interaction = self.interaction
        only_user = interaction.is_user_integration() and not interaction.is_guild_integration()
        return only_user and not interaction.context.dm_channel

    @property
    def is_moderator(self) -> bool:
        return self.interaction.permissions.manage_messages

    @property
    def from_private_card(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    def guild_id(self) -> int:
        if self.place.guild_id is None:
            raise Refusal(_("This works only in a server."))
        return self.place.guild_id

    async def run(
        self, handler: Callable[["Call", *A], Awaitable[None]], *args: *A, form: bool = False
    ) -> None:
        """`form` marks a handler that may open a form, which cannot follow a deferral."""
        timer = None if form else asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._defer_late)
        try:
            with self.bot.traffic.running():
                if self.bot.traffic.closing:
                    await self.tell(_("I am restarting, so nothing changed. Try again in a moment."))
                    return
                if not form and self.bot.traffic.count > _BUSY_CALLS:
                    await self.defer()
                try:
                    await handler(self, *args)
                except Exception as error:
                    await self.tell(_apology(error))
        except NETWORK_ERRORS as error:
            log.warning("An interaction could not be answered: %s", for_log(error))
        finally:
            if timer:
                timer.cancel()
            self.bot.upkeep.stir()

    def _defer_late(self) -> None:
        async def defer() -> None:
            with suppress(*NETWORK_ERRORS):  # the answer itself will meet it again
                await self.defer()

        self._deferral = asyncio.create_task(defer())

    async def defer(self) -> None:
        async with self._responding:
            if not self.interaction.response.is_done():
                thinking = self.interaction.message is None
                await self.interaction.response.defer(
                    thinking=thinking, ephemeral=thinking and not self._public
                )
                self._thinking = thinking

    async def draw(self, make: Callable[[*A], Card], *args: *A) -> Card:
        return await self.app.workers.quick(make, *args)

    async def tell(self, text: Text) -> None:
        await self.private(self.say(text))

    async def private(self, content: Card | str) -> None:
        await self._send(content, public=False)

    async def public(self, card: Card) -> int:
        """Returns the new message's id."""
        return await self._send(card, public=True)

    async def ping(self, text: str, user: int) -> None:
        """A message of its own, since an edit notifies nobody."""
        await self.interaction.followup.send(
            text, allowed_mentions=discord.AllowedMentions(users=[discord.Object(user)])
        )

    async def update(self, card: Card) -> None:
        """Replaces the card that was pressed."""
        payload = self._payload(card, public=not self.from_private_card)
        async with self._responding:
            if self.interaction.response.is_done():
                await self.interaction.edit_original_response(view=payload.view, attachments=payload.files)
            else:
                await self.interaction.response.edit_message(view=payload.view, attachments=payload.files)

    async def page(self, card: Card) -> None:
        """The next page of a private card, or the first if a shared card was pressed."""
        await (self.update(card) if self.from_private_card else self.private(card))

    async def form(self, modal: discord.ui.Modal) -> None:
        modal.stop()
        async with self._responding:
            await self.interaction.response.send_modal(modal)

    def _payload(self, card: Card, *, public: bool) -> views.Payload:
        interaction = self.interaction
        if public and interaction.guild_id and not interaction.app_permissions.attach_files:
            card = views.without_files(card, Voice(self.place.language))
        return views.payload(card)

    async def _send(self, content: Card | str, *, public: bool) -> int:
        interaction = self.interaction
        if isinstance(content, str):
            text, view, files = content, discord.utils.MISSING, []
        else:
            payload = self._payload(content, public=public)
            text, view, files = discord.utils.MISSING, payload.view, payload.files
        async with self._responding:
            if not interaction.response.is_done():
                sent = await interaction.response.send_message(
                    text or None, view=view, files=files, ephemeral=not public
                )
                return sent.message_id or 0
            thinking, self._thinking = self._thinking, False
            if thinking and public == self._public:
                return (
                    await interaction.edit_original_response(content=text, view=view, attachments=files)
                ).id
            if thinking:
                # The deferral fixed who sees the reply, and a first follow-up would only fill it.
                await interaction.edit_original_response(content="…")
            message = await interaction.followup.send(
                text, view=view, files=files, ephemeral=not public, wait=True
            )
            if thinking:
                await interaction.delete_original_response()
            return message.id


def for_log(error: Exception) -> str:
    """aiohttp's messages can quote a request's address, which holds the interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def _apology(error: Exception) -> Text:
    if isinstance(error, InputError):
        return error.text
    if isinstance(error, StorageError):
        log.error("%s", error)
        return _("I cannot reach my records just now. Your games are safe; try again in a moment.")
    if isinstance(error, discord.Forbidden):
        return _("Discord did not let me do that. Here I need View Channel, Send Messages and Attach Files.")
    if isinstance(error, NETWORK_ERRORS):
        log.warning("A request to Discord failed: %s", for_log(error))
        return _("Discord did not take my reply. Your games are safe; /board shows the current position.")
    # The message is left out: it could quote what a user pasted.
    where = error if isinstance(error, WorkerError) else "".join(traceback.format_tb(error.__traceback__))
    log.error("Unexpected %s\n%s", type(error).__name__, where)
    return _("Something went wrong on my side. Your games are safe; /board shows the current position.")
