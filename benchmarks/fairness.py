"""Whether anyone waits on anyone else, under the network's delays and Discord's rate limits."""

import asyncio
import sys
import time
from itertools import count
from statistics import median, quantiles

from benchmarks.load import HEAVY, POSITION
from benchmarks.report import show
from benchmarks.running import running, watching_memory
from benchmarks.solving import with_holes
from bot.describing.model import PATTERNS
from tests.process.crowd import Crowd
from tests.process.harness import answer, next_move, until, waited
from tests.process.network import RealNetwork
from tests.process.payloads import GUILD
from tests.process.standin import StandIn
from tests.process.students import Students
from tests.solver.language.test_safety import RUNAWAYS

_PROBE_SECONDS = 60


async def night() -> None:
    async with running(RealNetwork()) as bot:
        standin, crowd = bot.standin, Crowd(bot.standin, channel=2, size=100, thinking=8)
        lobby = await answer(standin.command(5, "night start", 3, format="team", clock=600))
        await answer(standin.press(5, lobby, lobby.actions("begin")[0]))
        await crowd.gather(rounds=3, clock=30)
        await asyncio.sleep(30)
        await answer(standin.command(crowd.users[0], "night extend", 2))
        asked = await standin.command(5, "move", 3, move="A 1")
        await until(lambda: any("1 of 1 have voted" in card.text for card in standin.messages.values()))
        elsewhere = time.perf_counter() - asked.sent
        await crowd.play_out(900)
        endings = dict(bot.sql("SELECT ending, count(*) FROM matches WHERE channel_id = 2 GROUP BY 1"))
        show(
            "100 people, 3 rounds, a 30 s clock, up to 8 s of thought",
            f"endings {endings}; from a move to the opponent's card, median {median(crowd.latencies):.2f} s, "
            f"p99 {quantiles(crowd.latencies, n=100)[-1]:.2f} s, most {max(crowd.latencies):.2f} s; "
            f"{standin.network.refused.total()} requests got a 429",
            endings == {"played": 300},
        )
        show("  another channel's card during /night extend", f"{elsewhere:.2f} s")
        limited = sum(path.startswith("/channels/2/") for _method, path, _body in standin.requests)
        show(
            "  requests that count against Discord's limits", f"{limited / sum(endings.values()):.1f} a game"
        )


async def _small_requests(standin: StandIn) -> dict[str, float]:
    """The slowest of three of each."""
    times: dict[str, list[float]] = {}
    for turn in range(3):
        card = await answer(standin.command(5, "nim", 10 + turn, position=POSITION))
        for job, send in {
            "a Nim move": lambda card=card: standin.press(5, card, next_move(card)),
            "/play cram": lambda: standin.command(5, "play", 9, game="cram", first="opponent"),
            "/analyze": lambda: standin.command(5, "analyze", game="cram", position="4x5"),
            "/solve": lambda: standin.command(5, "solve", input="1 10 2 1 2 2 3"),
            "/tests": lambda: standin.command(5, "tests"),
        }.items():
            times.setdefault(job, []).append(await waited(send()))
    return {job: max(each) for job, each in times.items()}


async def flood() -> None:
    async with running(RealNetwork()) as bot:
        standin = bot.standin
        quiet = await _small_requests(standin)
        long = await standin.command(66, "analyze", game="cram", position="#.....#/......./......./#......")

        async def pester() -> None:
            for turn in range(600):
                await standin.command(
                    67, "play", 100 + turn, game="cram", position=with_holes(turn % 25), first="opponent"
                )
                await standin.command(68, "solve", file=HEAVY, problem="poj-wythoff")
                await standin.command(69, "tests", problem="cses-nim")
                await asyncio.sleep(0.2)

        pestering = asyncio.create_task(pester())
        await asyncio.sleep(4)
        noisy = await _small_requests(standin)
        noisy["the bot's first move on 5×5"] = await waited(
            standin.command(6, "play", 8, game="cram", position="5x5", first="opponent")
        )
        pestering.cancel()
        for job, seconds in noisy.items():
            alone = f", {seconds / quiet[job]:.1f}× its time alone" if job in quiet else ""
            show(f"Beside a flood, {job}", f"{seconds:.2f} s{alone}", seconds < 5 if job in quiet else None)
        answered = "The player to move" in (await long.answer).text
        show("  the long analysis", f"answered after {long.answered - long.sent:.0f} s", answered)


async def _probe(standin: StandIn, seconds: float) -> list[float]:
    """Three people in a server of their own, each with a Nim move about every second."""
    latencies: list[float] = []

    async def play(user: int) -> None:
        card, ends = None, time.perf_counter() + seconds
        while time.perf_counter() < ends:
            if card is None or not next_move(card):
                card = await answer(standin.command(user, "nim", 1, position=POSITION))
            await asyncio.sleep(0.7)
            latencies.append(await waited(standin.press(user, card, next_move(card))))

    await asyncio.gather(*map(play, (5, 6, 7)))
    return latencies


async def _hard_requests(standin: StandIn) -> None:
    """Five a second, which keeps every worker busy."""
    described = list(PATTERNS.values())
    for turn in count():
        rule, position, _cause = RUNAWAYS[turn % len(RUNAWAYS)]
        await standin.command(66, "analyze", 4, game=rule, position=position)
        await standin.command(67, "grundy", 4, game=f"n -> n-k for k in 1..n if k % {turn + 2}", upto=10_000)
        pattern = described[turn % len(described)]
        await standin.command(70, "tests", 4, game=pattern.description)
        await standin.command(68, "analyze", 5, game="cram", position=with_holes(turn % 25))
        await standin.command(
            69, "play", 100 + turn, game="cram", position=with_holes(turn % 25), first="opponent"
        )
        await asyncio.sleep(1)


async def busy_evening() -> None:
    async with running(RealNetwork(), guilds=5) as bot:
        standin, racers = bot.standin, range(2001, 2101)
        standin.guild_of = lambda channel: GUILD + min(channel, 5) - 1
        idle = await _probe(standin, _PROBE_SECONDS)
        crowd = Crowd(standin, channel=2, size=100, thinking=8)
        students = Students(standin, thinking=(5, 15), taps=2, accuracy=0.9)
        await crowd.gather(rounds=3, clock=30)
        board = await students.open_race(3, racers)
        work = [_hard_requests(standin), *(students.climb(user, board) for user in racers)]
        tasks, before = list(map(asyncio.create_task, work)), len(standin.interactions)
        standin.requests.clear()
        async with watching_memory(bot, every=0.5) as readings:
            busy = await _probe(standin, _PROBE_SECONDS)
        rate = (len(standin.interactions) - before) / _PROBE_SECONDS
        limited = sum(path.startswith("/channels") for _method, path, _body in standin.requests)
        assert not [task.exception() for task in tasks if task.done() and task.exception()]
        for task in [*tasks, *crowd.tasks]:
            task.cancel()
    ours, alone = (quantiles(latencies, n=100)[-1] for latencies in (busy, idle))
    show(
        "Press to card beside a race of 100, a Swiss night of 100 and a flood",
        f"p99 {ours:.2f} s, {ours / alone:.1f}× the idle bot's {alone:.2f} s (at most 2×); median {median(busy):.2f} s "
        f"beside {median(idle):.2f}; {len(busy)} presses among {rate:.0f} a second",
        ours <= 2 * alone,
    )
    show("  requests that count against Discord's limits", f"{limited / _PROBE_SECONDS:.1f} a second")
    show("  peak memory, every worker counted", f"{max(readings)} (under 200 PSS)", max(readings).pss < 200)


async def main() -> None:
    for part in (night, flood, busy_evening):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            await part()


if __name__ == "__main__":
    asyncio.run(main())
