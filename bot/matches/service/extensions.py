"""What a feature above provides in order to organise matches, or to add a kind of dialogue."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.core.application import App
from bot.core.cards import Card
from bot.core.database import Session
from bot.core.language import Voice
from bot.core.players import Person
from bot.matches.model.match import Match, Organised
from solver.core.text import Text


@dataclass(frozen=True, kw_only=True)
class Organiser:
    key: str
    changed: Callable[[Session, Match, float], Awaitable[None]]
    """Is called with the time, in the transaction that stores the change."""
    card: Callable[[App, Match, str], Awaitable[Card]]
    """Draws the match, given the taps so far."""
    has_a_say: Callable[[Session, Match, Person], Awaitable[bool]]
    """Whether someone takes part in a match that the channel plays."""
    move_for_channel: Callable[[App, Match], Awaitable[None]]
    """Is called when the channel's time is up."""


@dataclass(frozen=True, kw_only=True)
class DialogueKind:
    key: str
    name: Text
    advance: Callable[[Match, str], Match]
    card: Callable[[Match], Card]
    outcome: Callable[[Match], Text]
    receipt: Callable[[Voice, Match], str]
    """The private answer to `/move`."""


def organiser_of(app: App, match: Match) -> Organiser | None:
    by = match.occasion.by if isinstance(match.occasion, Organised) else None
    return next((organiser for organiser in app.provided(Organiser) if organiser.key == by), None)


def dialogue_kind(app: App, match: Match) -> DialogueKind:
    return next(kind for kind in app.provided(DialogueKind) if kind.key == match.play.game)
