"""Whether anyone waits on anyone else, under the network's delays and Discord's rate limits."""

import asyncio
import sys
import time
from statistics import median, quantiles

from benchmarks.load import HEAVY, POSITION
from benchmarks.report import show
from benchmarks.running import running
from tests.process.crowd import Crowd
from tests.process.harness import answer, next_move, until, waited
from tests.process.network import RealNetwork
from tests.process.standin import StandIn


async def night() -> None:
    async with running(RealNetwork()) as bot:
        standin, crowd = bot.standin, Crowd(bot.standin, channel=2, size=100, thinking=8)
        lobby = await answer(standin.command(5, "night start", 3, format="team", clock=600))
        await answer(standin.press(5, lobby, lobby.actions("begin")[0]))
        await crowd.gather(rounds=3, clock=30)
        await asyncio.sleep(30)
        await answer(standin.command(crowd.users[0], "night extend", 2))
        asked = await standin.command(5, "move", 3, move="A 1")
        await until(lambda: any("1 of 1 have voted" in card.text for card in standin.messages.values()), 120)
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
                rows = [
                    "".join("#" if 5 * row + column == turn % 25 else "." for column in range(5))
                    for row in range(5)
                ]
                await standin.command(
                    67, "play", 100 + turn, game="cram", position="/".join(rows), first="opponent"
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


async def main() -> None:
    for part in (night, flood):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            await part()


if __name__ == "__main__":
    asyncio.run(main())
