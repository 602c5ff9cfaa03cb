"""What the network and Discord's rate limits do to a request."""

import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random


@dataclass
class Window:
    limit: int
    seconds: float
    used: int = 0
    resets: float = 0

    def admit(self):
        if time.monotonic() >= self.resets:
            self.used, self.resets = 0, time.monotonic() + self.seconds
        self.used += 1
        return self.used <= self.limit

    @property
    def reset_after(self):
        return round(max(0.001, self.resets - time.monotonic()), 3)


@dataclass
class RealNetwork:
    """100 to 300 ms there and back, 5 requests in 5 s for a channel, 50 a second in all, and 3 s to acknowledge."""

    patience: float = 3.0
    rng: Random = field(default_factory=lambda: Random(0))
    everywhere: Window = field(default_factory=lambda: Window(50, 1))
    channels: dict = field(default_factory=dict)
    refused: Counter = field(default_factory=Counter)

    def one_way(self):
        return self.rng.uniform(0.05, 0.15)

    def admit(self, path):
        """The headers of the reply, and the body of a 429 if it is refused. Replies to interactions are exempt."""
        if path[0] in ("interactions", "webhooks"):
            return {}, None
        if not self.everywhere.admit():
            return self._refuse(
                self.everywhere, {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
            )
        if path[0] != "channels" or len(path) < 3:
            return {}, None
        window = self.channels.setdefault(path[1], Window(5, 5))
        admitted = window.admit()
        headers = {
            "X-RateLimit-Limit": str(window.limit),
            "X-RateLimit-Remaining": str(max(0, window.limit - window.used)),
            "X-RateLimit-Reset": str(time.time() + window.reset_after),
            "X-RateLimit-Reset-After": str(window.reset_after),
            "X-RateLimit-Bucket": "messages",
        }
        return (headers, None) if admitted else self._refuse(window, {**headers, "X-RateLimit-Scope": "user"})

    def _refuse(self, window, headers):
        self.refused[headers["X-RateLimit-Scope"]] += 1
        headers = {**headers, "Via": "1.1 google", "Retry-After": str(int(window.reset_after) + 1)}
        body = {"message": "You are being rate limited.", "retry_after": window.reset_after}
        return headers, {**body, "global": window is self.everywhere}


class NoNetwork:
    """For measuring the bot's own work."""

    patience = float("inf")

    def one_way(self):
        return 0

    def admit(self, _path):
        return {}, None
