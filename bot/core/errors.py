"""What the error boundary tells apart, besides the solver's `InputError`."""

from solver.core.text import InputError, _


class Refusal(InputError):
    """A request that changes nothing, with the reason to tell its sender."""


class UnknownButton(Refusal):
    def __init__(self, *_pickled: object) -> None:
        super().__init__(_("I do not know that button. /help lists what I can do."))


class Answered(Exception):
    """The user has been told why nothing more happens."""


class StorageError(Exception):
    """The database cannot be used just now. The text is for whoever runs the bot."""


class Unreachable(Exception):
    """A channel that takes no request from us, so that trying again at once will not help."""


class ChannelBarred(Unreachable):
    """A permission is missing, or the bot is not in the private thread. That may yet change."""


class ChannelGone(Unreachable):
    pass


class CannotConnect(Exception):
    """The text is for whoever runs the bot."""
