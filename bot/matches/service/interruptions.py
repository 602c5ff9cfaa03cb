"""A move that was being typed when its match ended must not be played in the player's next match."""

from bot.core.application import App
from bot.core.errors import Refusal
from bot.core.players import Person
from bot.matches.model.match import Ending, Match
from solver.core.text import _

_TYPING_SECONDS = 15


class _Interrupted(dict[tuple[int, Person], float]):
    """When each player's turn in a channel was last cut short."""


def note_ending(app: App, match: Match) -> None:
    opponent_gave_up = match.ending in (Ending.RESIGNED, Ending.FORFEIT) and match.winner == match.play.turn
    if isinstance(match.mover, Person) and (
        opponent_gave_up or match.ending in (Ending.TIMEOUT, Ending.VOID)
    ):
        note(app, match.place.channel_id, match.mover)


def note(app: App, channel_id: int, user: Person) -> None:
    interrupted, now = app.memory(_Interrupted), app.clock.elapsed()
    for old in [old for old, at in interrupted.items() if at < now - _TYPING_SECONDS]:
        del interrupted[old]
    interrupted[channel_id, user] = now


def check_not_interrupted(app: App, channel_id: int, user: Person) -> None:
    """Refuses once."""
    at = app.memory(_Interrupted).pop((channel_id, user), None)
    if at is not None and app.clock.elapsed() - at < _TYPING_SECONDS:
        raise Refusal(
            _(
                "Your last game ended a moment ago, so I did not play that. If it is for the next one, send it again."
            )
        )


def forget(app: App, channel_id: int, user: Person) -> None:
    """For when the player has shown that they know."""
    app.memory(_Interrupted).pop((channel_id, user), None)
