import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.store.database import MIGRATIONS, Database, StorageError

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
