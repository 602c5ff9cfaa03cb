"""A replica, for hosts that wipe their disk: restore at start, replicate while running, flush at the end.

Two writers corrupt a replica, and a host may start the new worker, on a new disk, while it is still stopping
the old one. So nothing is restored or written until the old one must have gone, and the replica is at rest.
If the replica cannot be read, nothing starts: that would go on to overwrite whatever it holds.
"""

import logging
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.app.litestream import Litestream, own_folder
from bot.core import database_files
from bot.core.errors import StorageError

log = logging.getLogger(__name__)

_LOOKS_AT_A_BUSY_REPLICA = 6


@contextmanager
def replicated(database: Path, replica: str, overlap: float) -> Iterator[None]:
    litestream = Litestream(replica)
    _catch_up(litestream, database, overlap)
    stop = threading.Event()
    keeper = threading.Thread(target=litestream.keep_replicating, args=(database, stop))
    keeper.start()
    log.info("Replicating %s with Litestream", database)
    try:
        yield
    finally:
        stop.set()
        keeper.join()
        # Some hosts signal every process at once, and then Litestream has stopped before our last write.
        try:
            if database.exists():
                litestream.flush(database)
        except StorageError as error:
            log.error("The replica may lack the latest moves. %s", error)


def _catch_up(litestream: Litestream, database: Path, overlap: float) -> None:
    """Afterwards the database holds all that the replica does."""
    is_from_the_replica = database.exists() and own_folder(database).exists()
    if is_from_the_replica and not _has_moved_on(litestream, database):
        return
    has_files = _wait_until_at_rest(litestream, overlap)
    if is_from_the_replica or not database.exists():
        _restore(litestream, database)
    elif has_files:
        raise StorageError(
            f"{database} was not made from NIMBOT_REPLICA, which is not empty. Replicating would overwrite it. "
            "Move the file away to use the replica, or give a new address to keep the file."
        )


def _has_moved_on(litestream: Litestream, database: Path) -> bool:
    """Whether a worker on another disk has run since this one stopped, as before a rollback."""
    with _copy_of_the_replica(litestream, database) as copy:
        return copy.exists() and database_files.last_seen(copy) > database_files.last_seen(database)


def _wait_until_at_rest(litestream: Litestream, overlap: float) -> bool:
    """An old worker is given its `overlap` to stop. Says whether the replica holds anything."""
    files = litestream.files()
    log.info("Waiting %g s, in case an older worker is still writing to the replica", overlap)
    for look in range(_LOOKS_AT_A_BUSY_REPLICA):
        time.sleep(overlap / 3 if look else overlap)
        earlier, files = files, litestream.files()
        if files == earlier:
            return bool(files)
    raise StorageError(
        "Another worker is still writing to NIMBOT_REPLICA. Run exactly one, and start this again."
    )


@contextmanager
def _copy_of_the_replica(litestream: Litestream, database: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(".partial", ".nimbot-", database.parent) as folder:
        litestream.restore(copy := Path(folder, database.name))
        yield copy


def _restore(litestream: Litestream, database: Path) -> None:
    """The copy takes the database's name only once it has passed every check."""
    with _copy_of_the_replica(litestream, database) as copy:
        if not copy.exists():
            return
        if fault := database_files.fault_in(copy):
            raise StorageError(
                f"The database in NIMBOT_REPLICA is unusable: {fault}. The replica was left as it is. "
                "See docs/hosting.md for going back to an earlier state or a backup."
            )
        forget_the_replica(database)
        if aside := database_files.put_in_place(copy, database):
            log.warning(
                "The replica was newer than this disk, and was restored. The older file is now %s", aside
            )


def forget_the_replica(database: Path) -> None:
    """For when another file takes the database's place, to which Litestream's notes do not apply."""
    shutil.rmtree(own_folder(database), ignore_errors=True)
