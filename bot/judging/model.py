"""Pasted input, held in memory just long enough for its buttons to work. It never reaches the disk."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from bot.analysis.model import ReservedPositions
from bot.core.errors import Refusal
from bot.core.players import Person
from solver import games
from solver.core.text import TooLarge, _
from solver.judging import by_game, problems
from solver.judging.by_game import Statement
from solver.judging.solving import Input

KEEP_SECONDS = 30 * 60
MAX_BYTES = 12 << 20
MAX_BYTES_A_USER = 8 << 20
MAX_PASTES = 1000
ASSUMED = ""
"""In place of a problem's key, where none was named."""


class Choosing(NamedTuple):
    """The options by which a command names its problem."""

    problem: str | None
    game: str | None
    statement: Statement

    def key(self) -> str:
        if self.game and self.problem:
            raise Refusal(_("Give either a problem or a game, not both."))
        if self.game:
            return by_game.key_for(self.game, self.statement)
        if any(self.statement):
            raise Refusal(_("The options layout, words and range go with a game."))
        return problems.format_named(self.problem).key if self.problem else ASSUMED


@dataclass(frozen=True)
class Paste:
    user: Person
    named: str
    data: bytes
    at: float
    output: bytes | None = None
    """The program's, if it is to be checked."""
    ignores_case: bool = False
    description: str = ""
    """As it was typed, where this is its sample."""

    @property
    def problem(self) -> str:
        return self.named or problems.DEFAULT

    @property
    def size(self) -> int:
        return len(self.data) + len(self.output or b"")


class Pastes:
    def __init__(self) -> None:
        self._kept: dict[str, Paste] = {}
        self._shared: dict[tuple[str, int], int] = {}

    def keep(self, paste: Paste) -> str:
        """The paste's token. Room is made from the same user's older pastes first."""
        token = secrets.token_hex(6)
        self._kept[token] = paste
        self._trim([key for key, other in self._kept.items() if other.user == paste.user], MAX_BYTES_A_USER)
        self._trim(list(self._kept), MAX_BYTES)
        return token

    def _trim(self, tokens: list[str], limit: int) -> None:
        size, count = sum(self._kept[token].size for token in tokens), len(tokens)
        for token in tokens:
            if size <= limit and count <= MAX_PASTES:
                return
            size, count = size - self._kept.pop(token).size, count - 1

    def get(self, token: str, user: Person) -> Paste:
        paste = self._kept.get(token)
        if paste is None or paste.user != user:
            raise Refusal(_("That input is gone: pasted data is never stored. Send it again with /solve."))
        return paste

    def shared_as(self, token: str, case: int) -> int | None:
        """The message's id."""
        return self._shared.get((token, case))

    def note_shared(self, token: str, case: int, message_id: int) -> None:
        self._shared[token, case] = message_id

    def sweep(self, now: float) -> None:
        self._kept = {token: paste for token, paste in self._kept.items() if paste.at > now - KEEP_SECONDS}
        self._shared = {key: message for key, message in self._shared.items() if key[0] in self._kept}

    def forget(self, user: Person) -> None:
        self._kept = {token: paste for token, paste in self._kept.items() if paste.user != user}


def check_stakes(stakes: ReservedPositions, paste: Paste) -> None:
    problem = problems.get(paste.problem)
    for case in Input(problem, paste.data).cases():
        with suppress(TooLarge):
            for game, position in problem.positions(case):
                stakes.check(games.known(game), position)
