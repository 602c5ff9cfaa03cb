"""Posting and editing messages outside the answer to an interaction."""

import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar

import discord

from bot.core import limits, views
from bot.core.cards import Card
from bot.core.errors import ChannelBarred, ChannelGone, Unreachable
from bot.core.language import Voice
from bot.core.network import ARCHIVED_THREAD, NETWORK_ERRORS, UNKNOWN_MESSAGE, UPLOADS_LIMITED
from bot.core.players import Person, Place
from bot.core.views import Payload
from solver.core.text import _

T = TypeVar("T")

TOKEN_SECONDS = 14 * 60
"""Discord honours an interaction's token for 15 minutes."""
_OLD = timedelta(minutes=59)
_MAX_TOKENS = 2000
_UPLOAD_PAUSE_SECONDS = 10 * 60
_NO_PERMISSION = _("I need the Attach Files permission here to show pictures and files.")
_NO_UPLOADS = _("Discord has limited uploads in this server, so pictures and files are left out for now.")


@dataclass(frozen=True)
class Token:
    """An interaction's way to a message. It is only ever held in memory."""

    interaction: Callable[[], discord.Interaction]
    """Few tokens are ever used, so this is made when one is."""
    follow_up_id: int | None
    """None for the original response."""
    expires: float

    async def edit(self, **changes: Any) -> object:
        if self.follow_up_id:
            return await self.interaction().followup.edit_message(self.follow_up_id, **changes)
        return await self.interaction().edit_original_response(**changes)


async def _keeping_pictures(
    card: Card, replacing: discord.Message | None, request: Callable[[Payload], Awaitable[T]]
) -> T:
    payload = views.payload(card, views.pictures_on(replacing))
    try:
        return await request(payload)
    except discord.HTTPException as error:
        # The message may have been edited since the press, and have lost them.
        if error.status != HTTPStatus.BAD_REQUEST or not any(
            isinstance(file, views.Kept) for file in payload.files
        ):
            raise
    return await request(views.payload(card))


class Messenger:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._tokens: dict[int | tuple[int, Person], Token] = {}
        self._requests: Counter[int] = Counter()
        self._to_retire: dict[int, tuple[Place, Card]] = {}
        self._uploads_resume: dict[int | None, float] = {}

    def remember(self, key: int | tuple[int, Person], token: Token) -> None:
        """`key` is a message's id, or a channel's id with someone who may have to be told something there."""
        self._tokens.pop(key, None)
        self._tokens[key] = token
        if len(self._tokens) > _MAX_TOKENS:
            del self._tokens[next(iter(self._tokens))]

    def has_token(self, key: int | tuple[int, Person] | None) -> bool:
        return key in self._tokens and self._tokens[key].expires > time.monotonic()

    def is_old(self, message_id: int) -> bool:
        """Discord takes fewer edits of such messages through a channel."""
        return discord.utils.utcnow() - discord.utils.snowflake_time(message_id) > _OLD

    def can_edit_at_once(self, place: Place, message_id: int) -> bool:
        """discord.py holds on to the request that uses up a channel's limit, so a channel with none has room."""
        return self.has_token(message_id) or not self._requests[place.channel_id]

    async def upload(
        self,
        place: Place,
        card: Card,
        may_attach: bool,
        request: Callable[[Payload], Awaitable[T]],
        replacing: discord.Message | None = None,
    ) -> T:
        """Makes a request with the card, in words alone where its files would be refused."""
        say = Voice(place.language)
        if not may_attach:
            return await request(views.payload(views.without_files(card, say(_NO_PERMISSION))))
        if self._uploads_resume.get(place.guild_id, 0) <= time.monotonic():
            try:
                return await _keeping_pictures(limits.with_whole_text(card), replacing, request)
            except discord.HTTPException as error:
                if error.code != UPLOADS_LIMITED:
                    raise
                self._uploads_resume[place.guild_id] = time.monotonic() + _UPLOAD_PAUSE_SECONDS
        return await request(views.payload(views.without_files(card, say(_NO_UPLOADS))))

    async def edit(self, place: Place, message_id: int, card: Card) -> bool:
        """False if the message takes no edits any more. Raises `Unreachable` if the whole channel does not."""

        async def through(edit: Callable[..., Awaitable[object]]) -> bool:
            def request(payload: Payload) -> Awaitable[object]:
                return edit(view=payload.view, attachments=payload.files, allowed_mentions=views.pinging([]))

            await self.upload(place, card, self._may_attach(place), request)
            return True

        if self.has_token(message_id):
            token = self._tokens[message_id]
            try:
                return await through(token.edit)
            except discord.HTTPException as error:
                if error.status >= 500:
                    raise
                self._tokens.pop(message_id, None)
        with self._through_the_channel(place):
            try:
                return await through(self._channel(place).get_partial_message(message_id).edit)
            except discord.HTTPException as error:
                if error.code in (UNKNOWN_MESSAGE, ARCHIVED_THREAD):
                    return False
                raise

    async def edit_private(self, message_id: int, card: Card) -> None:
        """Only a token reaches a private card, so it may stay as it is."""
        if self.has_token(message_id):
            payload = views.payload(card)
            with suppress(*NETWORK_ERRORS):
                await self._tokens[message_id].edit(view=payload.view, attachments=payload.files)

    async def send(self, place: Place, card: Card, nonce: str) -> int:
        """Discord drops a second message with the same nonce, as after a crash between posting and recording."""

        def request(payload: Payload) -> Awaitable[discord.Message]:
            return self._channel(place).send(
                view=payload.view,
                files=payload.files,
                nonce=nonce,
                allowed_mentions=views.pinging(card.pings),
            )

        with self._through_the_channel(place):
            return (await self.upload(place, card, self._may_attach(place), request)).id

    async def prove_access(self, place: Place) -> None:
        """Posts a silent message and deletes it. In a private thread, the permissions alone do not tell."""
        with self._through_the_channel(place):
            posted = await self._channel(place).send("…", silent=True)
            with suppress(*NETWORK_ERRORS):
                await posted.delete()

    async def tell(self, person: Person, place: Place, text: str) -> None:
        """Reaches someone without the channel: by direct message, or else under their last command there."""
        try:
            await (await self._client.create_dm(discord.Object(person.id))).send(text)
        except discord.HTTPException:
            if self.has_token(key := (place.channel_id, person)):
                await self._tokens[key].interaction().followup.send(text, ephemeral=True)

    def retire(self, place: Place, message_id: int, card: Card) -> None:
        """Has a replaced card turned into `card` in due course. If a restart comes first, its buttons still work."""
        self._to_retire[message_id] = place, card

    def retirements(self) -> list[tuple[int, int, Callable[[], Awaitable[None]]]]:
        """Each one's channel and message, and the work."""
        return [
            (place.channel_id, message_id, partial(self._retire, message_id))
            for message_id, (place, _card) in self._to_retire.items()
        ]

    async def _retire(self, message_id: int) -> None:
        if message_id in self._to_retire:
            place, card = self._to_retire[message_id]
            with suppress(Unreachable):
                await self.edit(place, message_id, card)
            del self._to_retire[message_id]

    def _channel(self, place: Place) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)

    def _may_attach(self, place: Place) -> bool:
        guild = self._client.get_guild(place.guild_id) if place.guild_id else None
        channel = guild.get_channel_or_thread(place.channel_id) if guild else None
        return not (guild and guild.me and channel) or channel.permissions_for(guild.me).attach_files

    @contextmanager
    def _through_the_channel(self, place: Place) -> Iterator[None]:
        self._requests[place.channel_id] += 1
        try:
            yield
        except discord.NotFound as error:
            raise ChannelGone from error
        except discord.HTTPException as error:
            if isinstance(error, discord.Forbidden) or error.code == ARCHIVED_THREAD:
                raise ChannelBarred from error
            raise
        finally:
            self._requests -= Counter([place.channel_id])
