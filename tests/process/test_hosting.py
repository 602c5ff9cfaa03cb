"""Backups, the Procfile and Litestream."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.forking import ROOT
from tests.process.harness import answer, next_move, until
from tests.process.test_faults import a_card, cards_of, versions

_, _, WORKER = (ROOT / "Procfile").read_text().strip().partition("worker: ")
PROCFILE = ("sh", "-c", f"exec {WORKER}")


def needs_litestream(test):
    skip = pytest.mark.skipif(not shutil.which("litestream"), reason="no litestream on PATH")
    return pytest.mark.slow(skip(test))


async def test_twenty_people_play_through_a_backup_that_can_be_restored(standin, bot, tmp_path):
    cards = await cards_of(standin, range(5, 25))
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

    async def play(moves):
        """Not read off the card: its redraw after a long outage can cover the last move for a moment."""
        assert versions(bot) == [moves - 1], bot.log
        shown = await answer(standin.press(5, card, f"move:1:{moves - 1}:{'ABC'[moves - 1]} 1"))
        assert shown is card and versions(bot) == [moves]

    bot.database, card = disk / "n.db", await a_card(standin)
    for moves in (1, 2):
        await play(moves)
        if ending == "SIGTERM":
            assert await bot.stop() == 0
        else:
            while await replicated_moves() < moves:
                await asyncio.sleep(0.3)
            await bot.kill()
        shutil.rmtree(disk)
        await bot.start()
    await play(3)
    await until(lambda: card.actions("resign") == ["resign:1:3"])
    assert "to move" in card.text and "WILL BE LOST" not in bot.log, bot.log


@needs_litestream
async def test_a_replica_that_cannot_be_read_stops_the_start(make_bot):
    bot = await make_bot(NIMBOT_REPLICA="nonsense://replica").spawn()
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


def on_a_new_disk(make_bot, tmp_path, disk, wait):
    replica, database = f"file://{tmp_path}/replica", tmp_path / disk / "n.db"
    bot = make_bot(
        PROCFILE, NIMBOT_REPLICA=replica, NIMBOT_DATABASE=str(database), NIMBOT_REPLICA_WAIT=str(wait)
    )
    bot.database = database
    return bot


@needs_litestream
async def test_a_new_worker_neither_restores_nor_writes_until_the_old_one_has_gone(
    standin, make_bot, tmp_path
):
    old, new = on_a_new_disk(make_bot, tmp_path, "old", 0), on_a_new_disk(make_bot, tmp_path, "new", 12)
    await old.start()
    card = await a_card(standin)
    await new.spawn()
    await until(lambda: "older worker" in new.log)
    for _move in range(3):
        await answer(standin.press(5, card, next_move(card)))
    assert not new.database.exists() and standin.logins == ["identify"]
    assert await old.stop() == 0
    await until(lambda: len(standin.logins) == 2)
    await answer(standin.press(5, card, next_move(card)))
    assert await new.stop() == 0
    third = await on_a_new_disk(make_bot, tmp_path, "third", 0).start()
    assert third.sql("SELECT version FROM matches") == [(4,)] and third.sql("PRAGMA integrity_check") == [
        ("ok",)
    ]


@needs_litestream
async def test_a_rollback_to_an_old_disk_keeps_the_games_that_were_played_since(standin, make_bot, tmp_path):
    for number, disk in enumerate(["a", "b", "a", "c"], 1):
        bot = await on_a_new_disk(make_bot, tmp_path, disk, 0).start()
        await answer(standin.command(number, "nim"))
        assert await bot.stop() == 0
        assert bot.sql("SELECT count(*) FROM matches") == [(number,)]
        assert ("replica was newer" in bot.log) == (number == 3)


@pytest.mark.parametrize(
    ("version", "said"),
    [("v0.5.2", "Install 0.5.8 or later"), ("v0.5.8", "It said: denied: *** and *** at NIMBOT_REPLICA")],
)
async def test_litestreams_own_error_is_shown_without_secrets(make_bot, tmp_path, version, said):
    replica = "sftp://me:hunter22@127.0.0.1/n"
    fake = tmp_path / "litestream"
    fake.write_text(
        f'#!/bin/sh\n[ "$1" = version ] && echo {version} && exit\n'
        f'echo "denied: hunter22 and $AWS_SECRET_ACCESS_KEY at {replica}" >&2; exit 1\n'
    )
    fake.chmod(0o755)
    bot = await make_bot(NIMBOT_REPLICA=replica, AWS_SECRET_ACCESS_KEY="sesame42", PATH=str(tmp_path)).spawn()
    assert await bot.ended() == 1 and said in bot.log and "hunter22" not in bot.log


@needs_litestream
async def test_a_worker_does_not_start_on_a_replica_that_another_keeps_writing(standin, make_bot, tmp_path):
    old = await on_a_new_disk(make_bot, tmp_path, "old", 0).start()
    new = await on_a_new_disk(make_bot, tmp_path, "new", 9).spawn()
    while new.is_running:
        await answer(standin.command(5, "learn"))
    assert (
        await new.ended() == 1 and "Another worker is still writing" in new.log and not new.database.exists()
    )
    assert await old.stop() == 0


@needs_litestream
async def test_a_replica_that_only_a_full_check_finds_damaged_is_not_started_on(standin, make_bot, tmp_path):
    old = await on_a_new_disk(make_bot, tmp_path, "old", 0).start()
    await a_card(standin)
    with closing(sqlite3.connect(old.database, timeout=10)) as connection:
        # An index that no longer agrees with its table, which SQLite's quick check passes.
        connection.executescript(
            """PRAGMA writable_schema = ON;
               UPDATE sqlite_schema SET sql = replace(sql, '(first,', '(clock,') WHERE name = 'matches_by_first'"""
        )
    await old.stop()
    new = await on_a_new_disk(make_bot, tmp_path, "new", 0).spawn()
    assert await new.ended() == 1 and "integrity check" in new.log and not new.database.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1258"])
async def test_the_env_file_is_read_as_editors_and_shells_save_it(make_bot, tmp_path, encoding):
    (tmp_path / ".env").write_text("NIMBOT_GUILD=tên\r\n# đây là máy chu\u0309\r\n", encoding=encoding)
    bot = await make_bot().spawn()
    assert await bot.ended() == 2 and "NIMBOT_GUILD must be" in bot.log


def test_the_host_files_pin_python_and_keep_a_relative_database_in_the_state_folder():
    unit = dict(
        line.split("=", 1)
        for line in (ROOT / "deploy/nimbot.service").read_text().splitlines()
        if "=" in line
    )
    assert unit["WorkingDirectory"] == f"/var/lib/{unit['StateDirectory']}"
    version = (ROOT / ".python-version").read_text().strip()
    assert f'requires-python = ">={version}"' in (ROOT / "pyproject.toml").read_text()


async def test_a_setting_that_the_locale_cannot_hold_gets_a_plain_message(make_bot, tmp_path):
    (tmp_path / ".env").write_text("NIMBOT_REPLICA=/srv/dữ liệu\n", encoding="utf-8")
    bot = await make_bot(PROCFILE, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0").spawn()
    assert await bot.ended() == 2 and "PYTHONUTF8=1" in bot.log
