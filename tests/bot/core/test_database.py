import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.core.database import MIGRATIONS, Database, Outlives
from bot.core.errors import StorageError

LATEST = len(list(MIGRATIONS.glob("*.sql")))


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
async def path(tmp_path):
    await (await Database.open(tmp_path / "nimbot.db")).close()
    return tmp_path / "nimbot.db"


def test_a_new_database_is_in_wal_mode_at_the_latest_version(path):
    assert query(path, "PRAGMA journal_mode") == [("wal",)]
    assert query(path, "PRAGMA user_version") == [(LATEST,)]
    assert [int(file.name[:4]) for file in sorted(MIGRATIONS.glob("*.sql"))] == list(range(1, LATEST + 1))


@pytest.mark.parametrize(("version", "cause"), [(LATEST + 1, "newer nimbot"), (0, "another program")])
async def test_a_database_that_is_not_ours_to_open_is_left_untouched(path, version, cause):
    query(path, f"PRAGMA user_version = {version}")
    query(path, "PRAGMA journal_mode = DELETE")
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_a_failing_migration_leaves_nothing_behind(path, tmp_path):
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    (folder / "9998_good.sql").write_text("CREATE TABLE extra (x);")
    (folder / "9999_bad.sql").write_text("DROP TABLE matches; INSERT INTO missing VALUES (1);")
    schema = query(path, "SELECT sql FROM sqlite_schema")
    with pytest.raises(StorageError, match="missing"):
        await Database.open(path, folder)
    assert query(path, "SELECT sql FROM sqlite_schema") == schema
    assert query(path, "PRAGMA user_version") == [(LATEST,)]


async def test_a_cancelled_transaction_is_not_committed_by_the_next(path):
    database, written = await Database.open(path), asyncio.Event()

    async def write(guild, then):
        async with database.transaction() as db:
            await db.insert("guilds", {"id": guild})
            written.set()
            await asyncio.sleep(then)

    abandoned = asyncio.create_task(write(1, 60))
    await written.wait()
    following = asyncio.create_task(write(2, 0))
    abandoned.cancel()
    await following
    await database.close()
    assert query(path, "SELECT id FROM guilds") == [(2,)]


REBUILD = """
CREATE TABLE rebuilt (id INTEGER PRIMARY KEY, guild_id, day, game, position, ends);
INSERT INTO rebuilt SELECT * FROM puzzles WHERE {kept};
DROP TABLE puzzles;
ALTER TABLE rebuilt RENAME TO puzzles;
"""


@pytest.mark.parametrize("kept", ["true", "false"])
async def test_a_migration_may_rebuild_a_table_but_not_leave_rows_dangling(path, tmp_path, kept):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            "INSERT INTO puzzles VALUES (1, 1, 1, 'nim', '1', 0); INSERT INTO attempts VALUES (1, 5, 'A 1', 1, 1)"
        )
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    (folder / "9999_rebuild.sql").write_text(REBUILD.format(kept=kept))
    if kept == "true":
        database = await Database.open(path, folder)
        async with database.read() as db:
            assert await db.value("PRAGMA foreign_keys") == 1
        await database.close()
    else:
        with pytest.raises(StorageError, match="attempts referring to missing puzzles"):
            await Database.open(path, folder)
    assert query(path, "SELECT count(*) FROM attempts JOIN puzzles ON id = puzzle_id") == [(1,)]
    assert query(path, "PRAGMA user_version") == [(LATEST + (kept == "true"),)]


async def test_only_a_transaction_that_says_so_does_not_wait_for_the_disk(path):
    database, settings = await Database.open(path), []
    for outlives in ([], [Outlives.A_CRASH], [], [Outlives.A_CRASH], []):
        async with database.transaction(*outlives) as db:
            settings.append(await db.value("PRAGMA synchronous"))
    await database.close()
    assert settings == [2, 1, 2, 1, 2]


async def test_queued_changes_keep_their_order_and_stand_or_fall_with_their_transaction(path):
    query(path, "CREATE TABLE numbers (n UNIQUE)")
    database, add = await Database.open(path), "INSERT INTO numbers VALUES (?)"
    async with database.transaction() as db:
        db.queue(add, [1])
        assert await db.run("UPDATE numbers SET n = n + 10") == 1
        db.queue(add, [2])
    with pytest.raises(ZeroDivisionError):
        async with database.transaction() as db:
            db.queue(add, [3])
            db.queue(add, [1 / 0])
    with pytest.raises(sqlite3.IntegrityError):
        async with database.transaction() as db:
            for number in (4, 2, 5):
                db.queue(add, [number])
    async with database.transaction() as db:
        db.queue(add, [6])
    await database.close()
    assert query(path, "SELECT n FROM numbers ORDER BY rowid") == [(11,), (2,), (6,)]
