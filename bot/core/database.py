"""The connection, its transactions and the migrations.

One lock covers each whole transaction or read: on a shared connection, one task's commit would
otherwise make another's half-done write permanent. A read that can take long has a connection of its own.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.core.errors import StorageError
from bot.core.players import BOT, CHANNEL, OPEN_SEAT, Bot, Channel, Erased, Member, OpenSeat, Person, Player

MIGRATIONS = Path(__file__).resolve().parents[2] / "migrations"
BUSY_SECONDS = 2.0

Row = sqlite3.Row
Parameters = Sequence[Any] | Mapping[str, Any]


def migration_scripts(folder: Path = MIGRATIONS) -> list[Path]:
    """In order. Their number is the format's version."""
    return sorted(folder.glob("[0-9]*.sql"))


_WORDS: dict[Player, str] = {BOT: "bot", CHANNEL: "channel", OPEN_SEAT: "open"}
_PLAYERS: dict[int | str, Player] = {word: player for player, word in _WORDS.items()}


def _stored(value: object) -> object:
    """A player is stored as a Discord user id, or as a word."""
    match value:
        case Person(user_id):
            return user_id
        case Erased(number):
            return f"erased {number}"
        case Bot() | Channel() | OpenSeat():
            return _WORDS[value]
    return value


def member_from(stored: int | str) -> Member:
    return Person(stored) if isinstance(stored, int) else Erased(int(stored.removeprefix("erased ")))


def player_from(stored: int | str) -> Player:
    return _PLAYERS[stored] if stored in _PLAYERS else member_from(stored)


def _bound(parameters: Parameters) -> Parameters:
    if isinstance(parameters, Mapping):
        return {name: _stored(value) for name, value in parameters.items()}
    return list(map(_stored, parameters))


class Outlives(StrEnum):
    """What a commit must, as a value of SQLite's `synchronous`."""

    A_POWER_CUT = "FULL"
    """As anything that someone has been told of must."""
    A_CRASH = "NORMAL"
    """It does not wait for the disk."""


_Statement = tuple[str, Parameters]


class _Preceded(NamedTuple):
    """A statement's parameters, with statements to run first. A trip to the database's thread costs more than most."""

    parameters: Parameters
    earlier: Sequence[_Statement]


class _Connection(sqlite3.Connection):
    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        if isinstance(parameters, _Preceded):
            for statement in parameters.earlier:
                super().execute(*statement)
            parameters = parameters.parameters
        return super().execute(sql, parameters)


class Session:
    def __init__(self, connection: aiosqlite.Connection, queued: list[_Statement] | None = None) -> None:
        """Only a transaction has a queue."""
        self._connection = connection
        self._queued = queued

    def queue(self, sql: str, parameters: Parameters = ()) -> None:
        """For a change that needs no answer. It runs with the next statement, or the commit."""
        assert self._queued is not None
        self._queued.append((sql, _bound(parameters)))

    def _sent(self, parameters: Parameters) -> Any:
        if not self._queued:
            return _bound(parameters)
        earlier, self._queued = self._queued, []
        return _Preceded(_bound(parameters), earlier)

    async def all(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, self._sent(parameters)))

    async def one(self, sql: str, parameters: Parameters = ()) -> Row | None:
        rows = await self.all(sql, parameters)
        return rows[0] if rows else None

    async def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        row = await self.one(sql, parameters)
        return row[0] if row else None

    async def run(self, sql: str, parameters: Parameters = ()) -> int:
        """The number of rows changed."""
        return (await self._connection.execute(sql, self._sent(parameters))).rowcount

    async def insert(self, table: str, values: Mapping[str, Any]) -> int:
        """The new row's id. Table and column names come from code, never from users."""
        marks = ", ".join(f":{name}" for name in values)
        cursor = await self._connection.execute(
            f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", self._sent(values)
        )
        return cursor.lastrowid or 0


class Database:
    def __init__(self, connection: aiosqlite.Connection, for_long_reads: aiosqlite.Connection) -> None:
        self._connection = connection
        self._for_long_reads = for_long_reads
        self._long_lock = asyncio.Lock()
        self._session = Session(connection)
        self._lock = asyncio.Lock()
        self._watched: dict[str, Row] = {}

    @classmethod
    async def open(cls, path: Path, migrations: Path = MIGRATIONS) -> "Database":
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            async with AsyncExitStack() as opened:
                connection = await opened.enter_async_context(_connect(path))
                connection.row_factory = Row
                await _prepare(connection, path, migration_scripts(migrations))
                for_long_reads = await opened.enter_async_context(_connect(path))
                for_long_reads.row_factory = Row
                await for_long_reads.execute("PRAGMA query_only = ON")
                opened.pop_all()
        except (sqlite3.Error, OSError) as error:
            raise StorageError(f"Cannot open the database {path}: {error}.{_advice(error)}") from error
        return cls(connection, for_long_reads)

    async def close(self) -> None:
        async with self._long_lock, self._lock:
            await self._for_long_reads.close()
            await self._connection.close()

    async def scrub(self) -> None:
        """Empties the log, which still holds what was just erased. If a backup or Litestream is reading it,
        it stays until new writes go over it."""
        async with self._long_lock, self.read() as session:
            await session.all("PRAGMA busy_timeout = 0")
            try:
                await session.all("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await session.all(f"PRAGMA busy_timeout = {round(BUSY_SECONDS * 1000)}")

    async def watch(self, sql: str) -> Row:
        """The one row of a query that is asked after every press. It is run again only after a transaction."""
        if sql not in self._watched:
            async with self.read() as session:
                (self._watched[sql],) = await session.all(sql)
        return self._watched[sql]

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Session]:
        async with self._lock:
            with _as_storage_errors():
                yield self._session

    @asynccontextmanager
    async def long_read(self) -> AsyncIterator[Session]:
        """One moment of the database, for a report on many people. No press waits for it."""
        async with self._long_lock:
            with _as_storage_errors():
                session = Session(self._for_long_reads)
                try:
                    await session.run("BEGIN")
                    yield session
                finally:
                    await asyncio.shield(self._for_long_reads.rollback())

    @asynccontextmanager
    async def transaction(self, outlives: Outlives = Outlives.A_POWER_CUT) -> AsyncIterator[Session]:
        async with self.read():
            self._watched.clear()
            session = Session(
                self._connection, [(f"PRAGMA synchronous = {outlives}", ()), ("BEGIN IMMEDIATE", ())]
            )
            try:
                yield session
                await session.run("COMMIT")
            except BaseException:
                # A cancelled statement still runs, and would leave its transaction open.
                with suppress(sqlite3.Error):
                    await asyncio.shield(self._connection.rollback())
                raise


def _connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS, factory=_Connection)


@contextmanager
def _as_storage_errors() -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.DatabaseError as error:
        raise StorageError(f"The database failed: {error}.{_advice(error)}") from error


async def _prepare(connection: aiosqlite.Connection, path: Path, scripts: list[Path]) -> None:
    session = Session(connection)
    version = (await session.all("PRAGMA user_version"))[0][0]
    if not scripts:
        raise StorageError("This installation has no migrations folder. Install nimbot again.")
    if version > len(scripts):
        raise StorageError(
            f"{path} was written by a newer nimbot (format {version}; this one reads up to {len(scripts)}). "
            "It was left untouched. Upgrade nimbot."
        )
    if version == 0 and await session.one("SELECT 1 FROM sqlite_schema WHERE name NOT GLOB '_litestream*'"):
        raise StorageError(f"{path} is another program's database. It was left untouched.")
    if (verdict := (await session.all("PRAGMA quick_check(1)"))[0][0]) != "ok":
        raise sqlite3.DatabaseError(f"database disk image is malformed ({' '.join(verdict.split())})")
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON"):
        await session.all(f"PRAGMA {pragma}")
    if version < len(scripts):
        await _migrate(connection, scripts[version:], len(scripts))
    await session.all("PRAGMA foreign_keys = ON")


async def _migrate(connection: aiosqlite.Connection, scripts: list[Path], version: int) -> None:
    """Foreign keys are off, since dropping a table to rebuild it would delete whatever refers to it."""
    session, texts = Session(connection), [script.read_text(encoding="utf-8") for script in scripts]
    await session.all("PRAGMA foreign_keys = OFF")
    # executescript commits an enclosing transaction, so the script opens its own. Closing rolls it back.
    await connection.executescript(
        "\n".join(["BEGIN IMMEDIATE;", *texts, f"PRAGMA user_version = {version};"])
    )
    if broken := await session.one("PRAGMA foreign_key_check"):
        raise sqlite3.IntegrityError(f"the upgrade would leave {broken[0]} referring to missing {broken[2]}")
    await connection.commit()


def _advice(error: Exception) -> str:
    text = str(error)
    if "malformed" in text or "not a database" in text:
        return " The file is damaged: restore a backup (see docs/hosting.md)."
    if "locked" in text:
        return " Another program is writing to it."
    return " Is the disk full?" if "full" in text or "I/O" in text else ""
