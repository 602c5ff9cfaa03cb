"""Litestream, for hosts that wipe their disk: restore at start, replicate while running, flush at the end.

The replica's address may hold a password, so it is never logged.
"""

import logging
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.store.database import StorageError

log = logging.getLogger(__name__)

_RESTART_SECONDS, _STOP_SECONDS, _FLUSH_SECONDS = 5, 5, 12
# Has Linux end Litestream if the bot is killed, so that two never write to one replica.
_DIE_WITH_PARENT = (
    "import ctypes, os, sys; ctypes.CDLL(None).prctl(1, 15); os.execv(sys.argv[1], sys.argv[1:])"
)


@contextmanager
def replicated(database: Path, replica: str) -> Iterator[None]:
    program = shutil.which("litestream")
    if program is None:
        raise StorageError("NIMBOT_REPLICA is set, but litestream is not on PATH (see docs/hosting.md).")
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    path = str(database.resolve())
    if database.exists() and not database.with_name(f".{database.name}-litestream").exists():
        listing = subprocess.run(
            [program, "ltx", "-level", "all", replica], env=environment, capture_output=True
        )
        if listing.returncode or len(listing.stdout.splitlines()) > 1:  # its first line is a heading
            raise StorageError(
                f"{database} was not made from NIMBOT_REPLICA, which is not empty or cannot be read. Replicating "
                "would overwrite it. Move the file away to use the replica, or give a new address to keep the file."
            )
    restore = [program, "restore", "-if-db-not-exists", "-if-replica-exists", "-o", path, replica]
    if subprocess.run(restore, env=environment).returncode:
        # Starting empty would go on to replicate that emptiness.
        raise StorageError("Litestream could not restore from NIMBOT_REPLICA, so the bot was not started.")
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
