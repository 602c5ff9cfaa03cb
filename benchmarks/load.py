"""The real process under load, against the loopback stand-in, with pictures on and SQLite on disk.

A move here is one press: a person's move, the bot's reply, one commit and one new picture.
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

from benchmarks.report import show
from tests.process.harness import ROOT, RUN, Bot, answer, next_move, until
from tests.process.payloads import GUILD, Message
from tests.process.standin import StandIn

POSITION = "9 8 7 6 5"
HEAVY = b"123456789 987654321\n" * ((4 << 20) // 20)


@asynccontextmanager
async def running(command: tuple[str, ...] = RUN, guilds: int = 1) -> AsyncIterator[Bot]:
    standin = await StandIn().start()
    standin.guilds = [GUILD + n for n in range(guilds)]
    # Beside the project rather than in /tmp, which may be in memory.
    with tempfile.TemporaryDirectory(dir=ROOT, prefix=".bench-") as folder:
        bot = await Bot(standin, Path(folder), command).start()
        try:
            yield bot
        finally:
            await bot.kill()
            await standin.stop()
    assert "ERROR" not in bot.log, bot.log


def megabytes(bot: Bot, field: str = "VmRSS") -> tuple[float, float]:
    """The bot's memory, and that of its workers."""
    own = workers = 0.0
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError, KeyError):
            fields = dict(line.split(":", 1) for line in status.read_text().splitlines())
            size = int(fields[field].split()[0]) / 1024
            own += size * (int(fields["Pid"]) == bot.process.pid)
            workers += size * (int(fields["PPid"]) == bot.process.pid)
    return own, workers


async def play(bot: Bot, user: int, moves: int, sample: Message | None = None) -> list[float]:
    """Each move's seconds from press to new card. With `sample`, presses on copies of that card instead."""
    standin, card, latencies = bot.standin, None, []
    while len(latencies) < moves:
        if sample:
            card = replace(sample)
        elif card is None or not next_move(card):
            card = await answer(standin.command(user, "nim", 100 + user, position=POSITION))
        press = await standin.press(user, card, next_move(card))
        await press.answer
        latencies.append(press.answered - press.sent)
    if card and not sample and next_move(card):
        await answer(standin.press(user, card, card.actions("resign")[0]))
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


async def burst() -> None:
    async with running() as bot:
        standin = bot.standin
        cards = {
            user: await answer(standin.command(user, "nim", 100 + user, position=POSITION))
            for user in range(1, 501)
        }
        heavy = [
            await standin.command(901, "solve", file=HEAVY, problem="poj-wythoff"),
            await standin.command(902, "play", game="cram", position="5x5", first="opponent"),
        ]
        await asyncio.sleep(0.3)
        presses = [await standin.press(user, card, next_move(card)) for user, card in cards.items()]
        await asyncio.gather(*(one.answer for one in presses + heavy))
        assert all(one.answered > presses[-1].sent for one in heavy), (
            "the heavy work was over before the burst"
        )
        slowest, shown = (
            max(getattr(press, at) - presses[0].sent for press in presses)
            for at in ("acknowledged", "answered")
        )
        once = bot.sql("SELECT count(*) FROM matches WHERE game = 'nim' AND json_array_length(moves) = 2")[0][
            0
        ]
        pictures = sum(card.pictures for card in cards.values())
        figures = f"all acknowledged in {slowest:.2f} s (at most 3), all shown in {shown:.1f} s, {once} applied once"
        show(
            "500 presses at once, beside a 4 MiB /solve and a 5×5 Cram search",
            figures,
            slowest < 3 and once == pictures == 500,
        )
        own, workers = megabytes(bot, "VmHWM")
        show(
            "  peak memory then",
            f"{own:.0f} MB, and {workers:.0f} MB in its two workers (under 150)",
            own + workers < 150,
        )


async def throughput() -> None:
    async with running() as bot, running((sys.executable, "-m", "benchmarks.idle_bot")) as idle:
        sample = replace(await answer(bot.standin.command(999, "nim", position=POSITION)))
        for players, moves in ((1, 1000), (32, 3200)):
            show(f"{players} at a time, nimbot", summary(*await crowd(bot, players, moves)))
            show(f"{players} at a time, do-nothing bot", summary(*await crowd(idle, players, moves, sample)))


async def large_database() -> None:
    async with running() as empty, running() as full:
        for bot in (empty, full):
            await play(bot, 1, 50)
        await full.stop()
        columns = "game, start, second, level, clock, seed, guild_id, language"
        columns += ", status, moves, marks, ending, winner, version"
        full.sql(
            f"""WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
                INSERT INTO matches (first, host, channel_id, {columns})
                SELECT 1 + i % 500, 1 + i % 500, 101 + i % 500, {columns} FROM n, matches WHERE id = 1"""
        )
        await full.start()
        await play(full, 1, 50)
        times: dict[Bot, list[float]] = {empty: [], full: []}
        for _turn in range(20):
            for bot in times:
                times[bot] += await play(bot, 1, 50)
        ratio = median(times[full]) / median(times[empty])
        show(
            "100,000 stored matches",
            f"median latency {ratio:.2f}× that of an empty database (at most 1.2×)",
            ratio <= 1.2,
        )


async def endurance() -> None:
    async with running() as bot:
        samples = []
        for _stretch in range(10):
            await crowd(bot, 16, 2000)
            bot.standin.interactions.clear()
            samples.append(sum(megabytes(bot)))
        figures = (
            f"{samples[0]:.0f} MB after 2,000, {samples[4]:.0f} after 10,000, "
            f"{samples[-1]:.0f} after 20,000 (under 150, flat)"
        )
        show("Memory over 20,000 moves", figures, max(samples) < 150 and samples[-1] < samples[4] * 1.05)


async def spam() -> None:
    async with running() as bot:
        replies: list[str] = []

        async def bystander() -> tuple[float, float]:
            solves = []
            for _solve in range(50):
                asked = await bot.standin.command(2, "solve", input="1 10 2 1 2 2 3")
                await asked.answer
                solves.append(asked.answered - asked.sent)
            return median(await play(bot, 1, 400)), median(solves)

        async def note(asked: asyncio.Future[Message]) -> None:
            replies.append((await asked).text)

        async def spammer(group: asyncio.TaskGroup) -> None:
            for _request in range(600):
                group.create_task(
                    note((await bot.standin.command(66, "solve", file=HEAVY, problem="poj-wythoff")).answer)
                )
                await asyncio.sleep(0.1)

        await bystander()
        quiet = await bystander()
        async with asyncio.TaskGroup() as group:
            spamming = group.create_task(spammer(group))
            await asyncio.sleep(1)
            noisy = await bystander()
            spamming.cancel()
        refused = sum("still being worked on" in reply for reply in replies)
        ratios = [after / before for before, after in zip(quiet, noisy, strict=True)]
        figures = (
            f"{refused} of {len(replies)} told to wait; for others, "
            f"a move takes {ratios[0]:.2f}× as long and a /solve {ratios[1]:.2f}×"
        )
        show("One user sends ten 4 MiB /solve a second", figures)


async def worst_memory() -> None:
    """The heaviest request of each kind, one after another. The pairing worker has gone by the end."""
    async with running() as bot:
        standin, lines = bot.standin, 1 << 20
        lobby = await answer(standin.command(1, "night start", 2))
        for user in range(1, 101):
            await answer(standin.press(user, lobby, "join:1"))
        await answer(standin.press(1, lobby, "begin:1"))
        await answer(standin.command(200, "play", game="cram", position="5x5", first="opponent"))
        await answer(
            standin.command(
                200, "check", input=b"1 2\n" * lines, output=b"0\n" * lines, problem="poj-wythoff"
            )
        )
        own, workers = megabytes(bot, "VmHWM")
        figures = f"{own:.0f} MB, and {workers:.0f} MB in its two workers (under 150)"
        show(
            "Peak memory after a night of 100 begins, a 5×5 Cram search and a /check of a million cases",
            figures,
            own + workers < 150,
        )


async def servers() -> None:
    sizes = []
    for guilds in (1, 1001):
        async with running(guilds=guilds) as bot:
            await until(lambda bot=bot: "Ready as" in bot.log)
            sizes.append(megabytes(bot)[0])
    show("1,000 more servers of 30 channels and 15 roles", f"{sizes[1] - sizes[0]:.0f} MB more")


async def main() -> None:
    for part in (burst, throughput, large_database, endurance, spam, worst_memory, servers):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            await part()


if __name__ == "__main__":
    asyncio.run(main())
