"""One interaction, from its first response to its last, inside the one error boundary.

Discord wants a first response within 3 seconds. A quick answer is that response, which saves a
round trip. If the answer is late, or the bot is busy, the interaction is deferred first.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

import discord
from discord.utils import MISSING

from bot.core import limits, views
from bot.core.apologies import apology_message
from bot.core.cards import Card
from bot.core.client import Interaction
from bot.core.errors import Answered, Refusal, StorageError
from bot.core.language import Voice, language_of
from bot.core.messenger import TOKEN_SECONDS, Token
from bot.core.network import NETWORK_ERRORS, for_log
from bot.core.players import Person, Place
from bot.core.traffic import Arrival
from bot.core.views import Payload
from bot.core.workers import requester
from solver.core.text import Text, _

log = logging.getLogger(__name__)
A = TypeVarTuple("A")
T = TypeVar("T")

_PATIENCE_SECONDS = 1.0


class Answer(Enum):
    """What a handler usually answers with. A deferral has to say so beforehand, and a form cannot follow one."""

    PRIVATE = auto()
    PUBLIC = auto()
    FORM = auto()


def is_from_a_menu(interaction: Interaction) -> bool:
    return dict(interaction.data or {}).get("component_type") == discord.ComponentType.select.value


class Call:
    def __init__(self, interaction: Interaction, answer: Answer = Answer.PRIVATE) -> None:
        self.interaction = interaction
        self.client = interaction.client
        self.app = self.client.app
        self.user = Person(interaction.user.id)
        self.say = Voice(language_of(interaction.locale.value))
        shared = (interaction.guild_id and interaction.guild_locale) or interaction.locale
        self.place = Place(interaction.guild_id, interaction.channel_id or 0, language_of(shared.value))
        self._answer = answer
        self._arrival = Arrival(self.place.channel_id, self.user, self.app.clock.elapsed())
        self.arrived_at = self.app.wall_time()
        """For deadlines of the calendar."""
        self._token_expires = time.monotonic() + TOKEN_SECONDS
        self._thinking = False
        """Whether a deferred reply is waiting to be filled."""
        self._follow_up_id: int | None = None
        """Of the last message sent, unless that was the original response."""
        self._responding = asyncio.Lock()
        self._deferral: asyncio.Task[None] | None = None
        self._menu_is_stuck = is_from_a_menu(interaction)
        """A menu keeps its choice, and will not send that one again, until its message is edited."""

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
    def display_name(self) -> str:
        return self.interaction.user.display_name

    @property
    def from_private_card(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def pressed_card(self) -> int | None:
        """The id of the shared message that was pressed."""
        message = self.interaction.message
        return message.id if message and not message.flags.ephemeral else None

    @property
    def seconds_waited(self) -> float:
        """How long the user's clock has run since this arrived."""
        return self.app.clock.elapsed() - self._arrival.at

    def count_wait_from_now(self) -> None:
        """For a press that has queued behind the user's own, whose wait covers the time so far."""
        self._arrival.at = self.app.clock.elapsed()

    def check_coach(self) -> int:
        """Gives the server's id."""
        guild_id = self.guild_id()
        if not self.is_moderator:
            raise Refusal(_("That is for the coach: it takes the Manage Messages permission."))
        return guild_id

    def guild_id(self) -> int:
        if self.place.guild_id is None:
            raise Refusal(_("This works only in a server."))
        return self.place.guild_id

    async def run(self, handler: Callable[["Call", *A], Awaitable[None]], *args: *A) -> None:
        traffic, may_defer = self.client.traffic, self._answer is not Answer.FORM
        timer = (
            asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._defer_late) if may_defer else None
        )
        requester.set(self.user)
        try:
            with traffic.handling(self._arrival):
                if traffic.closing:
                    await self.tell(_("I am restarting, so nothing changed. Try again in a moment."))
                    return
                if may_defer and traffic.is_busy:
                    async with traffic.acknowledging():
                        await self.defer()
                try:
                    await handler(self, *args)
                except Answered:
                    pass
                except Exception as error:
                    if isinstance(error, StorageError):
                        self.client.upkeep.storage_failed()
                    await self.private(apology_message(self.say, error))
        except NETWORK_ERRORS as error:
            log.warning("An interaction could not be answered: %s", for_log(error))
        finally:
            if timer:
                timer.cancel()
            self.client.upkeep.look_now()

    def _defer_late(self) -> None:
        self._deferral = asyncio.create_task(self.defer())

    async def defer(self) -> None:
        """A failure is passed over: a move counts even if Discord has given up on hearing of it."""
        async with self._responding:
            if not self.interaction.response.is_done():
                thinking = self.interaction.message is None
                with suppress(*NETWORK_ERRORS):
                    await self.interaction.response.defer(
                        thinking=thinking, ephemeral=thinking and self._answer is not Answer.PUBLIC
                    )
                    self._thinking = thinking

    def hold_no_clock(self) -> None:
        """Says that this is not a move, so that no deadline waits for it."""
        self._arrival.may_be_a_move = False
        self.client.traffic.set_aside(self._arrival)

    @asynccontextmanager
    async def heavy(self) -> AsyncIterator[None]:
        """For work that may take seconds. A user may have only a few such under way."""
        self.hold_no_clock()
        async with self.app.workers.turn_of(self.user):
            yield

    async def draw(self, make: Callable[[*A], Card], *args: *A) -> Card:
        return await self.app.workers.in_thread(make, *args)

    def stay_in_touch(self) -> None:
        """Lets `Messenger.tell` reach the user here for some minutes."""
        self.client.messenger.remember((self.place.channel_id, self.user), self._token())

    async def tell(self, text: Text) -> None:
        await self.private(self.say(text))

    async def private(self, content: Card | str) -> int:
        """Returns the new message's id."""
        if isinstance(content, str):
            (text,) = limits.shortened([content], limits.MAX_PLAIN_TEXT)
            return await self._send(Answer.PRIVATE, text, Payload(MISSING, []))
        return await self._upload(content, Answer.PRIVATE, partial(self._send, Answer.PRIVATE, MISSING))

    async def public(self, card: Card) -> int:
        """Returns the new message's id."""
        pings = views.pinging(card.pings)
        return await self._upload(
            card, Answer.PUBLIC, partial(self._send, Answer.PUBLIC, MISSING, pings=pings)
        )

    async def ping(self, text: str, person: Person) -> None:
        """A message of its own, since an edit notifies nobody."""
        await self.interaction.followup.send(text, allowed_mentions=views.pinging([person]))

    async def update(self, card: Card) -> None:
        """Replaces the card that was pressed."""

        async def request(payload: Payload) -> None:
            async with self._responding:
                if self.interaction.response.is_done():
                    await self.interaction.edit_original_response(
                        view=payload.view, attachments=payload.files
                    )
                else:
                    await self.interaction.response.edit_message(view=payload.view, attachments=payload.files)
                self._menu_is_stuck = False

        await self._upload(
            card,
            Answer.PRIVATE if self.from_private_card else Answer.PUBLIC,
            request,
            self.interaction.message,
        )
        if self.pressed_card:
            self.client.messenger.remember(self.pressed_card, self._token())

    async def page(self, card: Card) -> int:
        """The next page of a private card, or the first if a shared card was pressed. Returns its message's id."""
        if not (self.from_private_card and self.interaction.message):
            return await self.private(card)
        await self.update(card)
        return self.interaction.message.id

    def keep_reach(self, message_id: int) -> None:
        """Lets `Messenger.edit_private` change a private card that this call has just shown, for some minutes."""
        self.client.messenger.remember(message_id, self._token(self._follow_up_id))

    async def form(self, modal: discord.ui.Modal) -> None:
        modal.stop()
        async with self._responding:
            await self.interaction.response.send_modal(modal)

    def _token(self, follow_up_id: int | None = None) -> Token:
        """For the original response, or for a follow-up. It holds on to nothing that the user sent."""
        kept: Any = {
            name: getattr(self.interaction, name) for name in ("id", "application_id", "token", "version")
        }
        kept |= {
            "type": self.interaction.type.value,
            "attachment_size_limit": self.interaction.filesize_limit,
        }
        bare = partial(discord.Interaction, data=kept, state=self.client._connection)
        return Token(bare, follow_up_id, self._token_expires)

    async def _upload(
        self,
        card: Card,
        kind: Answer,
        request: Callable[[Payload], Awaitable[T]],
        replacing: discord.Message | None = None,
    ) -> T:
        self.client.traffic.set_aside(self._arrival)
        if kind is Answer.PRIVATE:
            place, may_attach = replace(self.place, language=self.say.language), True
        else:
            place, may_attach = (
                self.place,
                not self.place.guild_id or self.interaction.app_permissions.attach_files,
            )
        return await self.client.messenger.upload(place, card, may_attach, request, replacing)

    async def _reset_menu(self) -> None:
        """The edit changes nothing, so it cannot put an old card on top of a newer one."""
        if self._menu_is_stuck:
            self._menu_is_stuck = False
            response = self.interaction.response
            with suppress(*NETWORK_ERRORS):
                await (
                    self.interaction.edit_original_response()
                    if response.is_done()
                    else response.edit_message()
                )

    async def _send(
        self, kind: Answer, text: str, payload: Payload, pings: discord.AllowedMentions = MISSING
    ) -> int:
        self.client.traffic.set_aside(self._arrival)
        interaction, private = self.interaction, kind is Answer.PRIVATE
        view: Any = payload.view  # discord.py's overloads allow text or a layout, and one of ours is MISSING
        files = payload.files
        follow_up_id = None
        async with self._responding:
            await self._reset_menu()
            fits_the_deferral = private == (self._answer is not Answer.PUBLIC) and not (pings and pings.users)
            if not interaction.response.is_done():
                sent = await interaction.response.send_message(
                    text or None, view=view, files=files, ephemeral=private, allowed_mentions=pings
                )
                message_id = sent.message_id or 0
            elif self._thinking and fits_the_deferral:
                message_id = (
                    await interaction.edit_original_response(content=text, view=view, attachments=files)
                ).id
            else:
                if self._thinking:
                    # The deferral fixed who sees the reply, and a first follow-up would only fill it.
                    await interaction.edit_original_response(content="…")
                message = await interaction.followup.send(
                    text, view=view, files=files, ephemeral=private, allowed_mentions=pings, wait=True
                )
                message_id = follow_up_id = message.id
                if self._thinking:
                    with suppress(*NETWORK_ERRORS):
                        await interaction.delete_original_response()
            self._thinking, self._follow_up_id = False, follow_up_id
        if not private:
            self.client.messenger.remember(message_id, self._token(follow_up_id))
        return message_id
