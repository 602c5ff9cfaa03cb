"""Every recorded database opens whole, and every button posted for it still works."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.database import MIGRATIONS, Database

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
every_format = pytest.mark.parametrize(
    "dump", sorted(FIXTURES.glob("format-*.sql")), ids=lambda path: path.stem
)
SCRIPTS = sorted(MIGRATIONS.glob("*.sql"))


def load(dump, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    return path


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        tables = [row[0] for row in connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        return {
            table: [dict(row) for row in connection.execute(f"SELECT * FROM {table}")] for table in tables
        }


def test_the_current_format_is_recorded():
    assert (FIXTURES / f"format-{len(SCRIPTS)}.sql").exists(), "run python -m tests.record_fixture"


@every_format
def test_released_migrations_are_unedited(dump):
    def schema(script):
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.executescript(script)
            return connection.execute("SELECT name, sql FROM sqlite_schema ORDER BY name").fetchall()

    released = "".join(
        script.read_text(encoding="utf-8") for script in SCRIPTS[: int(dump.stem.partition("-")[2])]
    )
    assert schema(released) == schema(dump.read_text(encoding="utf-8"))


@every_format
async def test_every_row_survives_opening(dump, tmp_path):
    before = contents(path := load(dump, tmp_path / "old.db"))
    await (await Database.open(path)).close()
    after = contents(path)
    for table, rows in before.items():
        assert all(old.items() <= new.items() for old, new in zip(rows, after[table], strict=True)), table


@every_format
async def test_every_posted_button_still_works(dump, server, tmp_path):
    posted = json.loads(dump.with_suffix(".json").read_text())
    assert posted["player"] == server.mod.id  # the simulated server hands out the same ids each time
    card = (await server.mod.slash("puzzle")).card
    server.database = load(dump, tmp_path / "old.db")
    await server.restart()
    for action in posted["moves"]:
        _, match, version, move = action.split(":")
        await server.press_id(server.mod, card, action)
        ((now, moves),) = server.sql("SELECT version, moves FROM matches WHERE id = ?", match)
        assert now == int(version) + 1 and move in json.loads(moves)
    assert len(posted["moves"]) >= 6 and len(posted["buttons"]) >= 40
    for action in posted["buttons"]:
        reply = await server.press_id(server.mod, card, action)
        assert "do not know" not in reply.text and "no longer on record" not in reply.text, action
