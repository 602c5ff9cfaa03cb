"""One person cannot stall the bot. The driver fails any of these in which a callback holds the event loop."""

import sqlite3
import sys
import time
from contextlib import closing

import pytest

from bot.core.serving import MAX_MEGABYTES
from bot.core.workers import Lane, Workers
from bot.nights.store import results
from solver import games
from solver.core.text import TooLarge, _
from tests.bot.core.test_limits import long_rule
from tests.bot.steps import lobby_with


def insert(server, table, rows):
    with closing(sqlite3.connect(server.database)) as connection, connection:
        names = list(rows[0])
        values = ", ".join(f":{name}" for name in names)
        connection.executemany(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({values})", rows)


def row_of(server, table):
    with closing(sqlite3.connect(server.database)) as connection:
        connection.row_factory = sqlite3.Row
        return dict(connection.execute(f"SELECT * FROM {table}").fetchone())


async def test_the_driver_notices_a_callback_that_holds_the_loop(server, monkeypatch):
    def spin(_game):
        began = time.thread_time()
        while time.thread_time() - began < 0.12:
            pass
        raise TooLarge(_("Spun."))

    monkeypatch.setattr("bot.charts.model.check_size", lambda game, _upto: spin(game))
    await server.ann.slash("grundy", game="nim")
    assert server.slow_callbacks.pop()


@pytest.mark.parametrize("kind", ["ranges", "rules"])
async def test_a_full_library_of_the_largest_games_is_suggested(server, kind):
    keys = [
        f"1,3..{100_000 - n}" if kind == "ranges" else games.get(long_rule(n % 30)).key for n in range(100)
    ]
    entry = {"guild_id": server.guild.id, "kind": "rule"}
    insert(
        server,
        "library",
        [{**entry, "key": f"r{n}", "name": f"r{n}", "content": key} for n, key in enumerate(keys)],
    )
    for command in ("play", "grundy", "solve"):
        assert await server.ann.suggestions(command, "game", "r9")
    assert (await server.ann.slash("library list")).note


async def test_a_sum_of_eight_wide_sets_is_answered(server):
    position = " + ".join(f"1,3..{100_000 - n} {n + 5}" for n in range(8))
    assert "The player to move" in (await server.ann.slash("analyze", game="sum", position=position)).text


async def test_a_student_with_ten_long_homeworks_is_answered(server):
    for week in range(10):
        positions = "; ".join(f"1,3..{100_000 - 50 * week - n}: 9 5" for n in range(50))
        await server.mod.slash("library set", name=f"w{week}", positions=positions)
        homework = (await server.mod.slash("homework assign", set=f"w{week}", days=1)).card
        await server.ann.tap((await server.ann.tap(homework, "Start")).note, "Begin")
    assert (await server.ann.slash("analyze", game="nim", position="3 4 5")).note.table


async def test_a_report_on_a_thousand_students(server):
    await server.mod.slash("library set", name="w", positions="; ".join(f"nim {n} 30" for n in range(1, 21)))
    homework = (await server.mod.slash("homework assign", set="w", days=1)).card
    await server.ann.tap((await server.ann.tap(homework, "Start")).note, "Begin")
    await server.ann.slash("move", move="none")
    answered = {**row_of(server, "position_attempts"), "id": None}
    rows = [{**answered, "user_id": 10**6 + n, "step": step} for n in range(999) for step in range(20)]
    insert(server, "position_attempts", rows)
    assert "1000 started, 999 finished" in (await server.mod.slash("homework report")).text


async def test_a_years_standings_cost_a_few_steps_for_each_result(server):
    await server.ann.tap(await lobby_with(server, [server.ann, server.bob], rounds=1), "Begin")
    await server.bob.slash("end")
    await server.bob.slash("end")
    night, result = row_of(server, "nights"), row_of(server, "results")
    seats = [{"night_id": night_id, "user_id": 10**6 + n} for night_id in range(2, 12) for n in range(100)]
    insert(server, "nights", [{**night, "id": night_id} for night_id in range(2, 12)])
    insert(server, "entrants", [{**seat, "presence": "in"} for seat in seats])
    insert(server, "results", [{**result, **seat} for seat in seats])
    steps = []
    async with server.bot.app.db.long_read() as db:
        await db._connection.set_progress_handler(lambda: steps.append(1), 100)
        assert len(await results.of_season(db, server.guild.id, night["season"], ["swiss"])) == 102
    assert 100 * len(steps) < 150 * len(seats)


async def test_a_long_read_holds_up_no_press(server):
    card = (await server.ann.slash("nim", position="3")).card
    async with server.bot.app.db.long_read() as db:
        assert len(await db.all("SELECT * FROM matches WHERE status = 'playing'")) == 1
        await server.ann.tap(card, "3")
        assert "wins" in card.text
        assert len(await db.all("SELECT * FROM matches WHERE status = 'playing'")) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it")
async def test_a_worker_that_passes_its_memory_is_refused_in_words_and_the_next_call_works():
    workers = Workers()
    with pytest.raises(TooLarge, match=f"{MAX_MEGABYTES} MB"):
        await workers.run(Lane.SHORT, bytearray, MAX_MEGABYTES << 20)
    assert await workers.run(Lane.SHORT, abs, -3) == 3
    workers.close()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it")
async def test_a_rule_that_builds_huge_lists_gets_less_memory_than_a_large_input(server):
    reply = await server.ann.slash("analyze", game="n -> n-1 if zip(1..n*n, 1..n*n)", position="1000")
    assert "64 MB" in reply.refusal
    slices = "read n; read a[n]; start a; p -> p[1:] gain p[0] if p; p[:-1] gain p[-1] if p; print lead"
    solved = await server.ann.slash("solve", game=slices, input="2000" + " 1 8" * 1000)
    assert "7000" in solved.note.text
