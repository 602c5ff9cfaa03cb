"""Simulated members who join any night and play it, through the same buttons and commands as anyone else."""

from collections.abc import Iterator, Sequence
from random import Random

import simcord

from bot.app.client import NimBot
from bot.attempts.model.marking import NO_WIN
from bot.attempts.service import open_in_channel
from bot.core.cards import action
from bot.core.errors import Refusal
from bot.core.players import CHANNEL, Person
from bot.matches.model import opponent
from bot.matches.model.match import Level, Match, Status
from bot.matches.model.timer import Running
from bot.matches.service.playing import open_matches
from bot.nights.model.night import Phase, Presence, presence_of
from bot.nights.service import hosting, reading, voting

_SKILLS = {"An": Level.PERFECT, "Bình": Level.MEDIUM, "Chi": Level.MEDIUM, "Dũng": Level.EASY}
_RACING_PACE = 0.15
"""The chance of an answer at each look."""


class Classmates:
    def __init__(self, bot: NimBot, guild: simcord.GuildHandle, channel: simcord.ChannelHandle) -> None:
        self._bot, self._channel, self._rng = bot, channel, Random()
        create_user = channel._env.create_user
        self._members = {
            guild.add_member(create_user(f"{name} (sim)")): level for name, level in _SKILLS.items()
        }

    def __iter__(self) -> Iterator[simcord.MemberActor]:
        return iter(self._members)

    async def act(self) -> None:
        """Each does at most one thing."""
        for member, level in self._members.items():
            matches = await open_matches(self._bot.app, self._channel.id, Person(member.id))
            is_busy = (
                await self._accept(member, matches)
                or await self._join(member)
                or await self._race(member, level)
            )
            if matches and not is_busy:
                await self._play(member, level, matches[0])

    async def _accept(self, member: simcord.MemberActor, matches: Sequence[Match]) -> bool:
        for match in matches:
            if match.status is Status.PENDING:
                return await self._press(member, action("accept", match.id, match.version))
        return False

    async def _join(self, member: simcord.MemberActor) -> bool:
        try:
            night = await hosting.latest(self._bot.app, self._channel.id)
        except Refusal:
            return False
        entrants, _host = await reading.roster(self._bot.app, night)
        is_out = presence_of(entrants, Person(member.id)) in (None, Presence.ABSENT)
        is_open = night.phase is not Phase.DONE and not night.is_in_last_round
        return is_out and is_open and await self._press(member, action("join", night.id))

    async def _race(self, member: simcord.MemberActor, level: Level) -> bool:
        for attempt in await open_in_channel(self._bot.app, self._channel.id, Person(member.id)):
            if attempt.shown_at is None:
                await member.slash(self._channel, "board")
            elif self._rng.random() < _RACING_PACE:
                ruleset, position = attempt.task.ruleset, attempt.task.parsed
                move = opponent.choose(ruleset.solver, position, level, self._rng)
                is_won = not ruleset.solver.is_hopeless(position)
                await member.slash(
                    self._channel, "move", move=ruleset.notation.format_move(move) if is_won else NO_WIN
                )
            return True
        return False

    async def _press(self, member: simcord.MemberActor, button: str) -> bool:
        env = self._channel._env
        for message in reversed(env.backend.messages[self._channel.id].values()):
            handle = simcord.ResponseMessage(env, message)
            if not handle.ephemeral and repr(button) in repr(message.components):
                await member.click(handle, custom_id=button)
                return True
        return False

    async def _play(self, member: simcord.MemberActor, level: Level, match: Match) -> None:
        me, app = Person(member.id), self._bot.app
        is_due = match.mover == me or (match.mover == CHANNEL and not await voting.own_vote(app, match, me))
        if is_due and isinstance(match.timer, Running):
            board = match.board
            move = opponent.choose(board.ruleset.solver, board.positions[-1], level, self._rng)
            await member.slash(self._channel, "move", move=board.ruleset.notation.format_move(move))
