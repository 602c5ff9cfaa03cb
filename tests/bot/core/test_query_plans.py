"""No statement's work grows with what other people, and other servers, have stored."""

import sqlite3
from contextlib import closing, suppress

from tests.record_fixture import use_everything

COPIES = 3000
_OTHERS = {
    "id": "id + 1000 * n",
    "match_id": "match_id + 1000 * n",
    "night_id": "night_id + 1000 * n",
    "puzzle_id": "puzzle_id + 1000 * n",
    "series": "series + 1000 * n",
    "guild_id": "n",
    "channel_id": "n",
    **{
        name: f"iif(typeof({name}) = 'integer', {name} % 99 + 99 * n, {name})"
        for name in ("user_id", "opponent", "first", "second", "host")
    },
    "rematch_of": "rematch_of + 1000 * n",
    "at": "1e12",
    "used_at": "1e12",
    "handle": "handle || n",
    "redraw": "0",
    "deadline": "NULL",
    "status": "iif(n % 2, status, 'finished')",
    "timer": "'stopped'",
}


def crowd(connection):
    """Copies every row many times over, as if for other people in other servers."""
    tables = connection.execute(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite*'"
    ).fetchall()
    for (table,) in tables:
        columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
        if table not in ("process", "guilds"):
            connection.execute(
                f"""WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {COPIES})
                    INSERT INTO {table} SELECT {", ".join(_OTHERS.get(name, name) for name in columns)}
                    FROM {table}, copies"""
            )
    connection.commit()


def steps(connection, statement):
    """Instructions of SQLite's virtual machine, to the nearest hundred. The statement is undone."""
    hundreds = []
    connection.set_progress_handler(lambda: hundreds.append(1), 100)
    with suppress(sqlite3.IntegrityError):  # its row is there already
        connection.execute(statement).fetchall()
    connection.set_progress_handler(None, 0)
    connection.rollback()
    return 100 * len(hundreds)


async def test_every_statement_reaches_its_rows_through_an_index(server, tmp_path):
    statements = set()
    await server.bot.app.db._connection.set_trace_callback(statements.add)
    await server.bot.app.db._for_long_reads.set_trace_callback(statements.add)
    await use_everything(server)
    await server.cat.slash("analyze", game="nim", position="9 9 9")
    await server.mod.slash("night export")
    await server.mod.say_yes(await server.mod.slash("night void", player=server.ann, night=1))
    await server.mod.slash("settings", language="en")
    await server.jump(30)
    with (
        closing(sqlite3.connect(server.database)) as live,
        closing(sqlite3.connect(tmp_path / "large.db")) as large,
    ):
        live.backup(large)
        await server.ann.tap((await server.ann.slash("forget")).note, "Erase my data")
        server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
        await server.env.settle()
        await server.jump(8 * 86400)
        crowd(large)
        large.execute("PRAGMA foreign_keys = ON")
        queries = [one for one in statements if one.split()[0] in ("SELECT", "UPDATE", "DELETE", "INSERT")]
        assert all(
            any(part in one for one in queries) for part in ("SET erased", "DELETE FROM nights", "status IN")
        )
        assert [one for one in queries if steps(large, one) > COPIES] == []
