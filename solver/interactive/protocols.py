"""The protocols, as data."""

from dataclasses import dataclass, replace

from solver.core.text import InputError, Text, _, quoted


@dataclass(frozen=True)
class Protocol:
    key: str
    high: int
    """Secrets run from 1 to this."""
    prefix: str
    """What a query has before its number."""
    replies: tuple[str, str, str]
    """The reply when the query is below the secret, equal to it, and above it."""
    limit: int
    rule: Text

    @property
    def ends_on_hit(self) -> bool:
        """Whether a query that hits the secret ends the game, so that there is no `! x`."""
        return len(set(self.replies)) == 3

    def query(self, number: int | str) -> str:
        return f"{self.prefix} {number}".lstrip()

    def needed(self, candidates: int) -> int:
        """The queries that are sure to be enough for this many candidates, and no fewer are."""
        return (candidates if self.ends_on_hit else candidates - 1).bit_length()

    def swapped(self) -> "Protocol":
        """The protocol that a program believes in when it has the two replies mixed up."""
        below, equal, above = self.replies
        return replace(self, replies=(above, {below: above, above: below}.get(equal, equal), below))


_TABLE = (
    Protocol(
        "classic", 10**6, "?", ("0", "1", "1"), 25, _("The reply is 1 if x ≥ the secret, and 0 otherwise.")
    ),
    Protocol(
        "reversed", 10**6, "?", ("1", "1", "0"), 25, _("The reply is 1 if x ≤ the secret, and 0 otherwise.")
    ),
    Protocol(
        "codeforces",
        10**6,
        "",
        (">=", ">=", "<"),
        25,
        _("The reply is < if the secret is below x, and >= otherwise."),
    ),
    Protocol(
        "cses",
        10**9,
        "?",
        ("YES", "NO", "NO"),
        30,
        _("The reply is YES if x is below the secret, and NO otherwise."),
    ),
    Protocol(
        "kattis",
        1000,
        "",
        ("higher", "correct", "lower"),
        10,
        _("The reply says whether the secret is lower or higher than x, or correct."),
    ),
    Protocol(
        "dmoj",
        2 * 10**9,
        "",
        ("SINKS", "OK", "FLOATS"),
        31,
        _("The reply is FLOATS if x is too high, SINKS if it is too low, or OK."),
    ),
)
PROTOCOLS = {protocol.key: protocol for protocol in _TABLE}


def get(key: str) -> Protocol:
    try:
        return PROTOCOLS[key.strip().lower()]
    except KeyError:
        raise InputError(
            _(
                "There is no protocol {name}. Choose from: {choices}.",
                name=quoted(key),
                choices=", ".join(PROTOCOLS),
            )
        ) from None
