"""The database as a file: one process at a time, backups, and putting a backup back."""

import logging
import os
import re
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.core.database import migration_scripts
from bot.core.errors import StorageError

log = logging.getLogger(__name__)

_BACKUP_HEADER = re.compile(rb"SQLite format 3\0..\x01\x01", re.DOTALL)
"""A database that is not in WAL mode, as every live one of ours is."""


@contextmanager
def exclusive(database: Path, wait: float = 0) -> Iterator[None]:
    """The lock is SQLite's own, on a file beside the database: it works everywhere and dies with its process."""
    path = Path(f"{database.resolve()}.lock")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(path, timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot write beside the database {database}: {error}.") from error
    with closing(lock):
        give_up, waiting = time.monotonic() + wait, False
        while not _take(lock, path):
            if time.monotonic() >= give_up:
                raise StorageError(f"Another nimbot is already using {database}. Stop it first.")
            if not waiting:
                log.warning(
                    "Another nimbot is already using %s. Waiting up to %d s for it to stop", database, wait
                )
            waiting = True
            time.sleep(0.2)
        yield


def _take(lock: sqlite3.Connection, path: Path) -> bool:
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise StorageError(f"Cannot lock {path}: {error}.") from error
        return False
    return True


def backup(database: Path, target: Path) -> None:
    """A consistent copy, taken while the bot plays on. An older backup is replaced only by a sound one."""
    if not database.is_file():
        raise StorageError(f"There is no database at {database}. Set NIMBOT_DATABASE.")
    try:
        if target.exists():
            if target.samefile(database):
                raise StorageError("That is the live database. Give another name for the backup.")
            if target.stat().st_size and not _is_backup(target):
                raise StorageError(f"{target} exists and is not a backup, so it was not overwritten.")
        with _checked_copy(database, target.parent) as copy:
            copy.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot back up {database} to {target}: {error}.") from error


def _is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        if not _BACKUP_HEADER.match(file.read(20)):
            return False
    with closing(_read_only(path)) as connection:
        return _is_ours(connection)


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _is_ours(connection: sqlite3.Connection) -> bool:
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}
    return {"matches", "guilds", "process"} <= tables


def restore(source: Path, database: Path) -> Path | None:
    """Puts a backup in the database's place, and says where the database that was there has gone."""
    database = database.resolve()
    try:
        with exclusive(database), _checked_copy(source, database.parent) as copy:
            return put_in_place(copy, database)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot restore {source}: {error}.") from error


def put_in_place(copy: Path, database: Path) -> Path | None:
    """Says where the database that was there has gone."""
    aside = Path(f"{database}.before-restore-{time.strftime('%Y%m%d-%H%M%S')}") if database.exists() else None
    if aside:  # root may be restoring for the bot's own user
        shutil.copymode(database, copy)
        if sys.platform != "win32" and os.geteuid() == 0:
            os.chown(copy, database.stat().st_uid, database.stat().st_gid)
    # A leftover log would be replayed into the restored file, and ruin it.
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{aside}{suffix}") if aside else part.unlink()
    copy.replace(database)
    return aside


def last_seen(path: Path) -> float:
    """When a bot last ran on this file, or 0 if none has or that cannot be read."""
    try:
        with closing(_read_only(path)) as connection:
            return float(connection.execute("SELECT max(last_seen) FROM process").fetchone()[0] or 0)
    except sqlite3.Error:
        return 0


def fault_in(path: Path) -> str | None:
    """Why the file is not a sound database that this nimbot can open."""
    try:
        with closing(sqlite3.connect(path)) as connection:
            # Litestream replicates a new file before the first migration has filled it.
            if connection.execute("PRAGMA user_version").fetchone()[0] or _is_ours(connection):
                _check_in_full(connection)
    except sqlite3.DatabaseError as error:
        return str(error)
    return None


def _check_in_full(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it fails SQLite's integrity check")
    if not _is_ours(connection):
        raise sqlite3.DatabaseError("it is not a nimbot database")
    if connection.execute("PRAGMA user_version").fetchone()[0] > len(migration_scripts()):
        raise sqlite3.DatabaseError("it was written by a newer nimbot")
    if connection.execute("PRAGMA foreign_key_check").fetchone():
        raise sqlite3.DatabaseError("some of its rows refer to others that are missing")


@contextmanager
def _checked_copy(source: Path, folder: Path) -> Iterator[Path]:
    handle, name = tempfile.mkstemp(".partial", ".nimbot-", folder)
    os.close(handle)
    try:
        with (
            closing(_read_only(source)) as original,
            closing(sqlite3.connect(name)) as copy,
        ):
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, whole by itself
            _check_in_full(copy)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
