"""Guess the number, as an interactor. Every transition is in this file.

The candidates are the secrets that fit every reply so far. They are always a range, never empty.
An adaptive judge has no secret: it replies so as to keep the most candidates.

>>> judge = Judge(protocols.get("classic")).hear("? 400000")
>>> judge.exchanges[-1].reply, judge.left
('0', range(400001, 1000001))
>>> judge.hear("! 400001").verdict
<Outcome.WRONG_ANSWER: 'wrong answer'>
"""

import re
from dataclasses import dataclass, replace
from math import log2
from typing import NamedTuple

from solver.core.text import Code, Text, _, quoted
from solver.interactive import protocols
from solver.interactive.interactor import Outcome


class Exchange(NamedTuple):
    query: int
    reply: str
    before: range
    left: range

    @property
    def bits(self) -> float:
        """How many halvings the query was worth."""
        return log2(len(self.before) / len(self.left))


_LINE = re.compile(r"(?:([?!])\s+)?([-+]?[0-9]{1,40})")


@dataclass(frozen=True)
class Judge:
    protocol: protocols.Protocol
    secret: int | None = None
    exchanges: tuple[Exchange, ...] = ()
    answer: int | None = None
    verdict: Outcome | None = None
    why: Text | None = None
    says: tuple[str, ...] = ()
    goal = "found the secret"

    @property
    def left(self) -> range:
        return self.exchanges[-1].left if self.exchanges else range(1, self.protocol.high + 1)

    @property
    def queries_left(self) -> int:
        return self.protocol.limit - len(self.exchanges)

    @property
    def witness(self) -> int:
        """A fixed secret under which all of this would have happened just the same."""
        return self.secret or next((number for number in self.left if number != self.answer), self.left[0])

    def outcomes(self, query: int) -> dict[str, range]:
        """Each reply that a query could get, with the candidates that it would leave."""
        start, stop = self.left.start, self.left.stop
        sides = [(query + 1, stop), (query, query + 1), (start, query)]
        found: dict[str, range] = {}
        for reply, (low, high) in zip(self.protocol.replies, sides, strict=True):
            if side := range(max(low, start), min(high, stop)):
                found[reply] = range(side.start, found.get(reply, side).stop)
        return found

    def best_query(self) -> int:
        """The query that halves the candidates."""
        below, equal, _above = self.protocol.replies
        return (self.left[0] + self.left[-1] + (equal == below)) // 2

    def point_of_no_return(self) -> int | None:
        """The number of the first query after which success was no longer certain."""
        for number, exchange in enumerate(self.exchanges, 1):
            hit = self.verdict is Outcome.ACCEPTED and number == len(self.exchanges)
            if not hit and self.protocol.needed(len(exchange.left)) > self.protocol.limit - number:
                return number
        return None

    def hear(self, line: str) -> "Judge":
        """The state after one line from the guesser."""
        protocol, found = self.protocol, _LINE.fullmatch(line.strip())
        mark = (found[1] or "") if found else None
        if not found or not (mark == protocol.prefix or (mark == "!" and not protocol.ends_on_hit)):
            malformed = _(
                "{line} is not in the protocol's form. {form}", line=quoted(line.strip()), form=form(protocol)
            )
            return self._ended(Outcome.MALFORMED, malformed)
        number = int(found[2])
        if not 1 <= number <= protocol.high:
            return self._ended(
                Outcome.OUT_OF_RANGE, _("{x} is outside the range 1 to {high}.", x=number, high=protocol.high)
            )
        if mark == "!":
            return replace(self, answer=number, says=())._judged(number)
        if not self.queries_left:
            return self._ended(Outcome.TOO_MANY_QUERIES, _("All {n} queries are used up.", n=protocol.limit))
        return self.replied(number, self._reply(number))

    def replied(self, query: int, reply: str) -> "Judge":
        """The state after a query and a reply to it, which must be one of its `outcomes`."""
        exchange = Exchange(query, reply, self.left, self.outcomes(query)[reply])
        after = replace(self, exchanges=(*self.exchanges, exchange), says=(reply,))
        if self.protocol.ends_on_hit and reply == self.protocol.replies[1]:
            return replace(after, answer=query, verdict=Outcome.ACCEPTED)
        return after

    def _reply(self, query: int) -> str:
        outcomes = self.outcomes(query)
        if self.secret:
            return next(reply for reply, left in outcomes.items() if self.secret in left)
        hit = self.protocol.replies[1] if self.protocol.ends_on_hit else None
        return max(outcomes, key=lambda reply: (len(outcomes[reply]), reply != hit))

    def _judged(self, answer: int) -> "Judge":
        if answer == self.witness:
            return replace(self, verdict=Outcome.ACCEPTED)
        if self.secret or len(self.left) == 1:
            why = _("The secret is {secret}, not {answer}.", answer=answer, secret=self.witness)
        else:
            why = _(
                "Saying {answer} was a guess: {n} numbers still fit every reply, and the secret could be {secret}.",
                answer=answer,
                n=len(self.left),
                secret=self.witness,
            )
        return self._ended(Outcome.WRONG_ANSWER, why)

    def _ended(self, verdict: Outcome, why: Text) -> "Judge":
        return replace(self, verdict=verdict, why=why, says=())


def form(protocol: protocols.Protocol) -> Text:
    if protocol.ends_on_hit:
        return _("Send one number, such as {query}.", query=Code(protocol.query(500)))
    return _(
        "Ask with {query} and answer with {answer}.", query=Code(protocol.query("x")), answer=Code("! x")
    )
