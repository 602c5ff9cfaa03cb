"""Running Litestream. A replica's address may hold a password, so whatever it prints is cleaned first."""

import logging
import os
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from urllib.parse import unquote

from bot.core.errors import StorageError

log = logging.getLogger(__name__)

OLDEST_VERSION = (0, 5, 8)
"""The first with `ltx -level`."""
_RESTART_SECONDS, _STOP_SECONDS, _FLUSH_SECONDS = 5, 5, 12
_SECRET_NAME = re.compile("KEY|SECRET|TOKEN|PASS|CREDENTIAL")
_SHORTEST_SECRET = 4
_RESTORE = "restore from NIMBOT_REPLICA, so the bot was not started"
# Has Linux end Litestream if the bot is killed, so that two never write to one replica.
_DIE_WITH_PARENT = (
    "import ctypes, os, sys; ctypes.CDLL(None).prctl(1, 15); os.execv(sys.argv[1], sys.argv[1:])"
)


def own_folder(database: Path) -> Path:
    """Litestream keeps it beside a database that it has replicated."""
    return database.with_name(f".{database.name}-litestream")


class Litestream:
    def __init__(self, replica: str) -> None:
        program = shutil.which("litestream")
        if program is None:
            raise StorageError("NIMBOT_REPLICA is set, but litestream is not on PATH (see docs/hosting.md).")
        self._program = program
        self._replica = replica
        self._environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
        self._check_version()

    def _check_version(self) -> None:
        """A build from source gives no number, and is tried."""
        found = re.search(r"(\d+)\.(\d+)\.(\d+)", self._run("tell its version", "version"))
        if found and tuple(map(int, found.groups())) < OLDEST_VERSION:
            oldest = ".".join(map(str, OLDEST_VERSION))
            raise StorageError(f"Litestream {found[0]} is too old. Install {oldest} or later.")

    def files(self) -> list[str]:
        return self._run(_RESTORE, "ltx", "-level", "all", self._replica).splitlines()[1:]  # after a heading

    def restore(self, to: Path) -> None:
        """It makes no file if the replica is empty."""
        self._run(_RESTORE, "restore", "-if-replica-exists", "-o", str(to), self._replica)

    def flush(self, database: Path) -> None:
        self._run("sync", *self._replicating(database, "-once"), timeout=_FLUSH_SECONDS)

    def keep_replicating(self, database: Path, stop: threading.Event) -> None:
        tether = [sys.executable, "-I", "-c", _DIE_WITH_PARENT] if sys.platform == "linux" else []
        while not stop.is_set():
            with subprocess.Popen(
                [*tether, self._program, *self._replicating(database)],
                env=self._environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                start_new_session=True,
            ) as process:
                listener = threading.Thread(target=self._pass_on, args=[process])
                listener.start()
                while process.poll() is None and not stop.wait(0.2):
                    pass
                process.terminate()
                try:
                    process.wait(_STOP_SECONDS)
                except subprocess.TimeoutExpired:
                    process.kill()
                listener.join()
            if not stop.wait(_RESTART_SECONDS):
                log.error(
                    "Litestream stopped with status %s, so nothing was being replicated. Restarting it",
                    process.returncode,
                )

    def _pass_on(self, process: "subprocess.Popen[str]") -> None:
        for line in process.stdout or ():
            log.warning("Litestream: %s", self._cleaned(line))

    def _replicating(self, database: Path, *flags: str) -> list[str]:
        return ["replicate", "-log-level", "warn", *flags, str(database.resolve()), self._replica]

    def _run(self, purpose: str, *arguments: str, timeout: float | None = None) -> str:
        try:
            done = subprocess.run(
                [self._program, *arguments],
                env=self._environment,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=timeout,
                start_new_session=timeout is not None,  # a host's signal must not cut the last sync short
            )
        except subprocess.TimeoutExpired:
            raise StorageError(f"Litestream could not {purpose} in {timeout:g} s.") from None
        if done.returncode:
            raise StorageError(
                f"Litestream could not {purpose}. It said: {self._cleaned(done.stderr or done.stdout)}"
            )
        return done.stdout

    def _cleaned(self, text: str) -> str:
        settings = [value for name, value in os.environ.items() if _SECRET_NAME.search(name.upper())]
        found = re.search(r"://([^/]*)@", self._replica)
        in_the_address = [
            *(found[1].split(":") if found else []),
            *re.findall(r"[?&][^=&]*=([^&]*)", self._replica),
        ]
        secrets = {*settings, *in_the_address, *map(unquote, in_the_address)}
        text = text.replace(self._replica, "NIMBOT_REPLICA")
        for secret in sorted(secrets, key=len, reverse=True):
            text = text.replace(secret, "***") if len(secret) >= _SHORTEST_SECRET else text
        return text.strip()
