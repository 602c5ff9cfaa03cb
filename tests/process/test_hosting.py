"""Backups, the Procfile and Litestream."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.process.harness import ROOT, answer, next_move, until
from tests.process.test_faults import a_card

_, _, WORKER = (ROOT / "Procfile").read_text().strip().partition("worker: ")
PROCFILE = ("sh", "-c", f"exec {WORKER}")
needs_litestream = pytest.mark.skipif(not shutil.which("litestream"), reason="no litestream on PATH")


async def test_twenty_people_play_through_a_backup_that_can_be_restored(standin, bot, tmp_path):
    cards = {user: await a_card(standin, user) for user in range(5, 25)}
    backing_up = asyncio.create_task(bot.tool("backup", "copy.db"))

    async def play(user):
        while not backing_up.done():
            if action := next_move(cards[user]):
                await answer(standin.press(user, cards[user], action))
            else:
                cards[user] = await a_card(standin, user)

    await asyncio.gather(*map(play, cards))
    assert (await backing_up)[0] == 0 and all(one.acknowledged for one in standin.interactions.values())
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        saved = copy.execute("SELECT id, moves FROM matches").fetchall()
    assert len(saved) >= 20 and "Another nimbot" in (await bot.tool("restore", "copy.db"))[1]
    await a_card(standin, 99)
    await bot.kill()  # which leaves a log behind that must not be replayed into the backup
    assert (await bot.tool("restore", "copy.db"))[0] == 0
    assert bot.sql("SELECT id, moves FROM matches") == saved and list(tmp_path.glob("*.before-restore-*"))
    await bot.start()
    assert "to move" in (await a_card(standin, 99)).text


async def test_backup_and_restore_refuse_to_destroy_anything(standin, make_bot, tmp_path):
    bot = make_bot()
    assert "no database" in (await bot.tool("backup", "copy.db"))[1]
    await bot.start()
    await a_card(standin)
    await bot.stop()
    (tmp_path / "notes.txt").write_text("mine")
    shutil.copy(bot.database, tmp_path / "another-bots.db")
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE precious (x)")
    assert [(await bot.tool("backup", "copy.db"))[0] for _night in range(2)] == [0, 0]
    for command in [
        ("backup", "notes.txt"),
        ("backup", "nimbot.db"),
        ("backup", "other.db"),
        ("backup", "another-bots.db"),
        ("restore", "other.db"),
        ("backup", "no/folder.db"),
        ("restore", "notes.txt"),
    ]:
        status, log = await bot.tool(*command)
        assert status == 1 and log.startswith("nimbot: ")
    assert (tmp_path / "notes.txt").read_text() == "mine" and bot.sql("SELECT count(*) FROM matches") == [
        (1,)
    ]


async def test_the_procfile_runs_the_bot_and_warns_on_a_dyno_with_no_replica(standin, make_bot):
    bot = await make_bot(PROCFILE, DYNO="worker.1").start()
    await a_card(standin)
    assert await bot.stop() == 0 and "EVERY GAME WILL BE LOST" in bot.log


@needs_litestream
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
async def test_litestream_brings_the_games_back_to_a_wiped_disk(standin, make_bot, tmp_path, ending):
    disk, replica = tmp_path / "disk", f"file://{tmp_path}/replica"
    bot = await make_bot(
        PROCFILE, DYNO="worker.1", NIMBOT_REPLICA=replica, NIMBOT_DATABASE=str(disk / "n.db")
    ).start()

    async def replicated_moves():
        (copy := tmp_path / "peek.db").unlink(missing_ok=True)
        restoring = await asyncio.create_subprocess_exec(
            "litestream", "restore", "-if-replica-exists", "-o", copy, replica
        )
        if await restoring.wait() or not copy.exists():
            return 0
        with closing(sqlite3.connect(copy)) as peek:
            return peek.execute("SELECT coalesce(sum(version), 0) FROM matches").fetchone()[0]

    card = await a_card(standin)
    for moves in (1, 2):
        await answer(standin.press(5, card, next_move(card)))
        if ending == "SIGTERM":
            assert await bot.stop() == 0
        else:
            async with asyncio.timeout(60):
                while await replicated_moves() < moves:
                    await asyncio.sleep(0.3)
            await bot.kill()
        shutil.rmtree(disk)
        await bot.start()
    assert "to move" in (await answer(standin.press(5, card, next_move(card)))).text
    assert card.actions("resign") == ["resign:1:3"] and "WILL BE LOST" not in bot.log


@needs_litestream
async def test_a_replica_that_cannot_be_read_stops_the_start(make_bot):
    bot = await make_bot(NIMBOT_REPLICA="nonsense://replica").spawn()
    await until(lambda: bot.process.returncode is not None)
    assert await bot.ended() == 1 and "could not restore" in bot.log and not bot.database.exists()


@needs_litestream
async def test_a_database_from_elsewhere_never_overwrites_a_replica(standin, make_bot, tmp_path):
    replica, elsewhere = f"file://{tmp_path}/replica", str(tmp_path / "elsewhere.db")
    for settings in ({}, {"NIMBOT_REPLICA": replica}, {"NIMBOT_DATABASE": elsewhere}):
        bot = await make_bot(**settings).start()
        await a_card(standin)
        assert await bot.stop() == 0
    bot = await make_bot(NIMBOT_REPLICA=replica, NIMBOT_DATABASE=elsewhere).spawn()
    assert await bot.ended() == 1 and "would overwrite it" in bot.log
