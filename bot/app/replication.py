"""Litestream, for hosts that wipe their disk: restore at start, replicate while running, flush at the end.

Two writers corrupt a replica, and a host may start the new worker, on a new disk, while it is still stopping
the old one. So nothing is restored or written until the old one must have gone, and the replica is at rest.

The replica's address may hold a password, so it is never logged.
"""

import logging
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.core import database_files
from bot.core.errors import StorageError

log = logging.getLogger(__name__)

_RESTART_SECONDS, _STOP_SECONDS, _FLUSH_SECONDS = 5, 5, 12
_LOOKS_AT_A_BUSY_REPLICA = 6
# Has Linux end Litestream if the bot is killed, so that two never write to one replica.
_DIE_WITH_PARENT = (
    "import ctypes, os, sys; ctypes.CDLL(None).prctl(1, 15); os.execv(sys.argv[1], sys.argv[1:])"
)


@contextmanager
def replicated(database: Path, replica: str, overlap: float) -> Iterator[None]:
    program = shutil.which("litestream")
    if program is None:
        raise StorageError("NIMBOT_REPLICA is set, but litestream is not on PATH (see docs/hosting.md).")
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    path = str(database.resolve())
    if not (database.exists() and database.with_name(f".{database.name}-litestream").exists()):
        files = _once_at_rest([program, "ltx", "-level", "all", replica], environment, overlap)
        if not database.exists():
            _restore(program, replica, database, environment)
        elif files:
            raise StorageError(
                f"{database} was not made from NIMBOT_REPLICA, which is not empty. Replicating would overwrite it. "
                "Move the file away to use the replica, or give a new address to keep the file."
            )
    replicate = [program, "replicate", "-log-level", "warn"]
    stop = threading.Event()
    keeper = threading.Thread(target=_keep_running, args=([*replicate, path, replica], environment, stop))
    keeper.start()
    log.info("Replicating %s with Litestream", database)
    try:
        yield
    finally:
        stop.set()
        keeper.join()
        # Some hosts signal every process at once, and then Litestream has stopped before our last write.
        if database.exists() and not _succeeds([*replicate, "-once", path, replica], environment):
            log.error("Litestream's last sync failed. The replica may lack the latest moves")


def _cannot_restore() -> StorageError:
    # Starting empty would go on to replicate that emptiness.
    return StorageError("Litestream could not restore from NIMBOT_REPLICA, so the bot was not started.")


def _once_at_rest(list_files: list[str], environment: dict[str, str], overlap: float) -> list[bytes]:
    """The replica's files, once they have stopped changing, and an old worker has had its `overlap` to stop."""

    def listing() -> list[bytes]:
        done = subprocess.run(list_files, env=environment, capture_output=True)
        if done.returncode:
            raise _cannot_restore()
        return done.stdout.splitlines()[1:]  # its first line is a heading

    files = listing()
    log.info("Waiting %g s, in case an older worker is still writing to the replica", overlap)
    for look in range(_LOOKS_AT_A_BUSY_REPLICA):
        time.sleep(overlap / 3 if look else overlap)
        earlier, files = files, listing()
        if files == earlier:
            return files
    raise StorageError(
        "Another worker is still writing to NIMBOT_REPLICA. Run exactly one, and start this again."
    )


def _restore(program: str, replica: str, database: Path, environment: dict[str, str]) -> None:
    """The file takes the database's name only once it has passed every check."""
    with tempfile.TemporaryDirectory(".partial", ".nimbot-", database.parent) as folder:
        restored = Path(folder, database.name)
        if subprocess.run(
            [program, "restore", "-if-replica-exists", "-o", restored, replica], env=environment
        ).returncode:
            raise _cannot_restore()
        if not restored.exists():
            return
        if fault := database_files.fault_in(restored):
            raise StorageError(
                f"The database in NIMBOT_REPLICA is unusable: {fault}. The replica was left as it is. "
                "See docs/hosting.md for going back to an earlier state or a backup."
            )
        for leftover in ("-wal", "-shm"):
            Path(f"{database}{leftover}").unlink(missing_ok=True)
        restored.replace(database)


def _succeeds(command: list[str], environment: dict[str, str]) -> bool:
    try:
        return (
            subprocess.run(
                command, env=environment, timeout=_FLUSH_SECONDS, start_new_session=True
            ).returncode
            == 0
        )
    except subprocess.TimeoutExpired:
        return False


def _keep_running(command: list[str], environment: dict[str, str], stop: threading.Event) -> None:
    tether = [sys.executable, "-I", "-c", _DIE_WITH_PARENT] if sys.platform == "linux" else []
    while not stop.is_set():
        with subprocess.Popen([*tether, *command], env=environment, start_new_session=True) as process:
            while process.poll() is None and not stop.wait(0.2):
                pass
            process.terminate()
            try:
                process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
        if not stop.wait(_RESTART_SECONDS):
            log.error(
                "Litestream stopped with status %s, so nothing was being replicated. Restarting it",
                process.returncode,
            )
