"""The real process under load, against the loopback stand-in, with pictures on and SQLite on disk.

A move here is one press: a person's move, the bot's reply, their commits, and the pictures of the board and the
table. Where the bot's own work is what is measured, the stand-in has no delay and no limit.
"""

import asyncio
import sys
import time
from dataclasses import replace
from random import Random
from statistics import fmean, median, quantiles

from benchmarks.report import show
from benchmarks.running import (
    FIRST_RELEASE,
    LAST_RELEASE,
    checkout_of,
    megabytes,
    processor_seconds,
    running,
    watching_memory,
)
from tests.process.harness import Bot, answer, next_move, until, waited
from tests.process.network import NoNetwork, RealNetwork
from tests.process.payloads import Message

IDLE_BOT, BURST = (sys.executable, "-m", "benchmarks.idle_bot"), 2000
POSITION = "9 8 7 6 5"
HEAVY = b"123456789 987654321\n" * ((4 << 20) // 20)


async def play(bot: Bot, user: int, moves: int, sample: Message | None = None) -> list[float]:
    """Each move's seconds from press to new card. With `sample`, presses on copies of that card instead."""
    standin, card, latencies = bot.standin, None, []
    while len(latencies) < moves:
        if sample:
            card = replace(sample)
        elif card is None or not next_move(card):
            card = await answer(standin.command(user, "nim", 100 + user, position=POSITION))
        press = await standin.press(user, card, next_move(card))
        await asyncio.wait_for(press.answer, 30)
        latencies.append(press.answered - press.sent)
    if card and not sample and next_move(card):
        await answer(standin.command(user, "end", 100 + user))
    return latencies


async def crowd(
    bot: Bot, players: int, moves: int, sample: Message | None = None
) -> tuple[float, list[float]]:
    started = time.perf_counter()
    each = await asyncio.gather(
        *(play(bot, user, moves // players, sample) for user in range(1, players + 1))
    )
    latencies = [latency for some in each for latency in some]
    return len(latencies) / (time.perf_counter() - started), latencies


def summary(rate: float, latencies: list[float]) -> str:
    return (
        f"{rate:.0f} a second, median {median(latencies) * 1e3:.1f} ms, "
        f"p99 {quantiles(latencies, n=100)[-1] * 1e3:.1f} ms"
    )


async def _tap_out(bot: Bot, rng: Random, matches: int) -> tuple[int, float]:
    """Plays random moves by their two taps, from random starts. Gives their number and processor time."""
    standin, moves = bot.standin, 0
    starts = [
        " ".join(str(rng.randint(4, 9)) for _heap in range(rng.randint(3, 5))) for _match in range(matches)
    ]
    cards = [
        await answer(standin.command(1, "nim", channel, position=start))
        for channel, start in enumerate(starts, 1)
    ]
    before = processor_seconds(bot)
    for card in cards:
        while heaps := [action for action in card.actions("pick") if not action.endswith(":")]:
            if not card.actions("move"):
                await answer(standin.press(1, card, rng.choice(heaps)))
            await answer(standin.press(1, card, rng.choice(card.actions("move")[:3])))
            moves += 1
    return moves, processor_seconds(bot) - before


async def move_cost() -> None:
    """The ratio depends on the machine, so the last release is run too."""
    with checkout_of(FIRST_RELEASE) as first_source, checkout_of(LAST_RELEASE) as last_source:
        async with (
            running(NoNetwork()) as ours,
            running(NoNetwork(), source=first_source) as first,
            running(NoNetwork(), source=last_source) as last,
        ):
            costs: dict[Bot, list[float]] = {ours: [], first: [], last: []}
            for turn in range(7):
                for bot, its_costs in costs.items():
                    moves, seconds = await _tap_out(bot, Random(turn), 10)
                    its_costs.append(seconds / moves)
    mine, theirs, latest = (fmean(its_costs[1:]) for its_costs in costs.values())  # the first warms up
    figures = (
        f"{mine * 1e3:.1f} ms beside {theirs * 1e3:.1f}: {theirs / mine:.2f}× as cheap as {FIRST_RELEASE} "
        f"(at least 2×); {LAST_RELEASE} is {theirs / latest:.2f}×"
    )
    show("A whole Nim move by taps, in processor time", figures, theirs >= 2 * mine)


async def _acknowledged(bot: Bot, cards: dict[int, Message]) -> float:
    """The seconds until a press on every card has been."""
    presses = [await bot.standin.press(user, card, next_move(card)) for user, card in cards.items()]
    await until(lambda: all(press.acknowledged for press in presses))
    return max(press.acknowledged for press in presses) - presses[0].sent


async def burst() -> None:
    times: dict[Bot, list[float]] = {}
    async with running(NoNetwork()) as bot, running(NoNetwork(), IDLE_BOT) as idle:
        cards = {
            user: await answer(bot.standin.command(user, "nim", 100 + user, position="19 18 17 16 15"))
            for user in range(1, BURST + 1)
        }
        for turn in range(1, 4):
            copies = {user: replace(card) for user, card in cards.items()}
            for one, its_cards in ((idle, copies), (bot, cards)):
                one.standin.requests.clear()
                one.standin.network = RealNetwork()
                one.standin.network.patience = 60  # so that lateness is measured, and not refused
                started = time.perf_counter()
                times.setdefault(one, []).append(await _acknowledged(one, its_cards))
            await until(lambda turn=turn: all(f":{turn}:" in next_move(card) for card in cards.values()))
            shown = time.perf_counter() - started
            await asyncio.sleep(3)
        ((once,),) = bot.sql("SELECT count(*) FROM matches WHERE json_array_length(moves) = 6")
    ours, theirs = median(times[bot]), median(times[idle])
    show(
        f"{BURST} presses at once",
        f"acknowledged in {ours:.2f} s, {ours / theirs:.2f}× the do-nothing bot's (at most 1.5×); "
        f"all shown in {shown:.0f} s, {once} applied once",
        ours <= 1.5 * theirs and once == BURST,
    )


async def burst_beside_heavy_work() -> None:
    async with running(NoNetwork()) as bot:
        standin = bot.standin
        cards = {
            user: await answer(standin.command(user, "nim", 100 + user, position=POSITION))
            for user in range(1, 501)
        }
        standin.network = RealNetwork()
        heavy = [
            await standin.command(901, "solve", file=HEAVY, problem="poj-wythoff"),
            await standin.command(902, "play", game="cram", position="5x5", first="opponent"),
        ]
        await asyncio.sleep(0.3)
        presses = [await standin.press(user, card, next_move(card)) for user, card in cards.items()]
        await until(lambda: all("take 1 from A" in card.text for card in cards.values()))
        shown = time.perf_counter() - presses[0].sent
        await asyncio.gather(*(one.answer for one in heavy))
        assert all(one.answered > presses[-1].sent for one in heavy), (
            "the heavy work was over before the burst"
        )
        in_time = [press.acknowledged - press.sent for press in presses if press.acknowledged]
        ((once,),) = bot.sql(
            "SELECT count(*) FROM matches WHERE game = 'nim' AND json_array_length(moves) = 2"
        )
        show(
            "500 presses at once, beside a 4 MiB /solve and a 5×5 Cram search",
            f"{len(in_time)} acknowledged within {max(in_time):.2f} s (at most 3), all shown in {shown:.1f} s, "
            f"{once} applied once",
            len(in_time) == once == sum("take 1 from A" in card.text for card in cards.values()) == 500,
        )


async def throughput() -> None:
    async with (
        running(NoNetwork()) as bot,
        running(NoNetwork(), IDLE_BOT) as idle,
    ):
        sample = replace(await answer(bot.standin.command(999, "nim", position=POSITION)))
        for players, moves in ((1, 400), (32, 960)):
            show(f"{players} at a time, nimbot", summary(*await crowd(bot, players, moves)))
            show(f"{players} at a time, do-nothing bot", summary(*await crowd(idle, players, moves, sample)))


async def large_database() -> None:
    async with running(NoNetwork()) as empty, running(NoNetwork()) as full:
        for bot in (empty, full):
            await play(bot, 1, 50)
        await full.stop()
        columns = (
            "play, game, start, second, level, clock, seed, language, "
            "status, moves, marks, ending, winner, version"
        )
        # Half of them as games of old nights, spread over 500 servers and 50,000 people.
        full.sql(
            f"""WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000)
                INSERT INTO matches (first, guild_id, channel_id, occasion, host_seat, timer, {columns})
                SELECT 1 + i % 50000, 1000 + i % 500, 101 + i % 500,
                       iif(i % 2, 'casual', 'night'), 0, timer, {columns}
                FROM n, matches WHERE id = 1"""
        )
        await full.start()
        await play(full, 1, 50)

        async def analyses(bot: Bot, _turn: int) -> list[float]:
            return [
                await waited(bot.standin.command(1, "analyze", game="nim", position="3 4 5"))
                for _ in range(10)
            ]

        async def erasure(bot: Bot, turn: int) -> list[float]:
            question = await answer(bot.standin.command(100 + turn, "forget"))
            return [await waited(bot.standin.press(100 + turn, question, "forget:1"))]

        for job, timed in [
            ("a move", lambda bot, _turn: play(bot, 1, 50)),
            ("/analyze", analyses),
            ("/forget", erasure),
        ]:
            times: dict[Bot, list[float]] = {empty: [], full: []}
            for turn in range(20):
                for bot in times:
                    times[bot] += await timed(bot, turn)
            ratio = median(times[full]) / median(times[empty])
            figures = f"{median(times[full]) * 1e3:.1f} ms, {ratio:.2f}× that with an empty database"
            show(f"A million stored matches, {job}", figures, ratio <= 1.2 if job == "a move" else None)


async def endurance() -> None:
    async with running(NoNetwork()) as bot:
        samples = []
        for _stretch in range(10):
            await crowd(bot, 16, 2000)
            bot.standin.requests.clear()
            samples.append(megabytes(bot))
        figures = f"{samples[0]} after 2,000; {samples[-1]} at the end (under 150 PSS, and flat)"
        is_flat = samples[-1].pss < samples[4].pss * 1.05
        show("Memory over 20,000 moves", figures, max(samples).pss < 150 and is_flat)


async def worst_memory() -> None:
    """The heaviest request of each lane, all at once."""
    async with running(NoNetwork()) as bot, watching_memory(bot) as readings:
        standin, lines = bot.standin, 1 << 20
        lobby = await answer(standin.command(1, "night start", 2))
        for user in range(1, 101):
            await answer(standin.press(user, lobby, "join:1"))
        one_case = b"1 2000000 " + b"3 " * 2_000_000
        solved = await answer(standin.command(203, "solve", file=one_case, problem="cses-nim2"))
        asked = [
            await standin.press(1, lobby, "begin:1"),
            await standin.command(200, "play", game="cram", position="5x5", first="opponent"),
            await standin.command(201, "tests", problem="cses-nim"),
            await standin.command(
                202, "check", input=b"1 2\n" * lines, output=b"0\n" * lines, problem="poj-wythoff"
            ),
            await standin.press(203, solved, solved.actions("share")[0].replace("share", "case")[:-1] + "1"),
        ]
        await asyncio.gather(*(one.answer for one in asked))
        job = "Peak memory, every worker counted: pairing 100, a 5×5 Cram search, /tests, and two 4 MiB jobs at once"
        show(job, f"{max(readings)} (under 200 PSS)", max(readings).pss < 200)


async def servers() -> None:
    sizes = []
    for guilds in (1, 1001):
        async with running(NoNetwork(), guilds=guilds) as bot:
            await until(lambda bot=bot: "Ready as" in bot.log)
            sizes.append(megabytes(bot).pss)
    show("1,000 more servers of 30 channels and 15 roles", f"{sizes[1] - sizes[0]:.0f} MB more")


async def main() -> None:
    for part in (
        move_cost,
        burst,
        burst_beside_heavy_work,
        throughput,
        large_database,
        endurance,
        worst_memory,
        servers,
    ):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            await part()


if __name__ == "__main__":
    asyncio.run(main())
