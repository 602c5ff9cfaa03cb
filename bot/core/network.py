"""What can go wrong between us and Discord."""

from http import HTTPStatus

import aiohttp
import discord

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

UNKNOWN_MESSAGE, TOO_MANY_OLD_EDITS, ARCHIVED_THREAD, UPLOADS_LIMITED = 10008, 30046, 50083, 400001
"""Discord's error codes."""


def is_rejection(error: Exception) -> bool:
    """Discord will not take this message, however often it is sent. Others may still get through."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status == HTTPStatus.BAD_REQUEST and error.code != TOO_MANY_OLD_EDITS


def for_log(error: Exception) -> str:
    """aiohttp's messages can quote a request's address, which holds the interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
