"""Pasted input, held in memory just long enough for its buttons to work. It never reaches the disk."""

import secrets
from contextlib import suppress
from dataclasses import dataclass

from bot.analysis.model import Stakes
from bot.core.errors import Refusal
from bot.core.players import Person
from solver import games, problems
from solver.problems.solving import Input
from solver.text import TooLarge, _

KEEP_SECONDS = 30 * 60
MAX_BYTES = 12 << 20
MAX_BYTES_A_USER = 5 << 20
MAX_PASTES = 1000


@dataclass(frozen=True)
class Paste:
    user: Person
    problem: str
    data: bytes
    at: float


class Pastes:
    def __init__(self) -> None:
        self._kept: dict[str, Paste] = {}

    def keep(self, paste: Paste) -> str:
        """The paste's token. Room is made from the same user's older pastes first."""
        token = secrets.token_hex(6)
        self._kept[token] = paste
        self._trim([key for key, other in self._kept.items() if other.user == paste.user], MAX_BYTES_A_USER)
        self._trim(list(self._kept), MAX_BYTES)
        return token

    def _trim(self, tokens: list[str], limit: int) -> None:
        size, count = sum(len(self._kept[token].data) for token in tokens), len(tokens)
        for token in tokens:
            if size <= limit and count <= MAX_PASTES:
                return
            size, count = size - len(self._kept.pop(token).data), count - 1

    def get(self, token: str, user: Person) -> Paste:
        paste = self._kept.get(token)
        if paste is None or paste.user != user:
            raise Refusal(_("That input is gone: pasted data is never stored. Send it again with /solve."))
        return paste

    def sweep(self, now: float) -> None:
        self._kept = {token: paste for token, paste in self._kept.items() if paste.at > now - KEEP_SECONDS}

    def forget(self, user: Person) -> None:
        self._kept = {token: paste for token, paste in self._kept.items() if paste.user != user}


def check_stakes(stakes: Stakes, paste: Paste) -> None:
    problem = problems.get(paste.problem)
    for case in Input(problem, paste.data).cases():
        with suppress(TooLarge):
            for game, position in problem.positions(case):
                stakes.check(games.get(game), position)
