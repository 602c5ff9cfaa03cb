"""`nimbot`. Exit status: 0 after a clean stop, 2 for bad settings or usage, 1 for any other failure."""

import logging
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from importlib.util import find_spec
from pathlib import Path

_OVERLAP_SECONDS = 35
"""A host may start the new process while it gives the old one 30 s to stop."""
_DYNO_WARNING = (
    "\n" + "!" * 72 + "\nWARNING: this is a Heroku dyno, and NIMBOT_REPLICA is not set.\n"
    "The disk is wiped at every restart, at least daily: EVERY GAME WILL BE LOST.\n"
    "Set up Litestream as docs/hosting.md describes.\n" + "!" * 72
)


class _Misconfigured(Exception):
    pass


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parse(argv)
    # The imports wait until here so that --help answers at once.
    from dotenv import load_dotenv

    from bot.store.database import StorageError
    from bot.ui.running import CannotConnect

    try:
        load_dotenv(".env", encoding="utf-8-sig")
    except UnicodeDecodeError:
        load_dotenv(".env", encoding="utf-16")  # what PowerShell's > writes
    try:
        arguments.run(arguments)
    except (_Misconfigured, StorageError, CannotConnect) as error:
        print(f"nimbot: {error}", file=sys.stderr)
        return 2 if isinstance(error, _Misconfigured) else 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parse(argv: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(prog="nimbot", description="A Discord bot that plays Nim-like games perfectly.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    commands.add_parser("run", help="connect to Discord").set_defaults(run=_run)
    demo = commands.add_parser("demo", help="try the bot in the browser, with no token")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--language", choices=["en", "vi"], default="en")
    demo.add_argument("--database", type=Path, default=Path("nimbot-demo.db"), help="default: %(default)s")
    demo.set_defaults(run=_demo)
    for name, run, summary in [
        ("backup", _backup, "copy the database, even while the bot runs"),
        ("restore", _restore, "put a backup in the database's place"),
    ]:
        command = commands.add_parser(name, help=summary)
        command.add_argument("file", type=Path, metavar="FILE")
        command.set_defaults(run=run)
    return parser.parse_args(argv)


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def _database() -> Path:
    return Path(_setting("NIMBOT_DATABASE") or "nimbot.db").expanduser().resolve()


def _run(_arguments: Namespace) -> None:
    import asyncio

    from bot.replication import replicated
    from bot.store.files import exclusive
    from bot.ui import running

    token, guild = _setting("DISCORD_TOKEN"), _setting("NIMBOT_GUILD")
    if not token:
        raise _Misconfigured(
            "DISCORD_TOKEN is not set. Put it in the environment or in a .env file (see docs/discord-setup.md), "
            "or try `nimbot demo`, which needs none."
        )
    if not (token.isascii() and token.isprintable()):
        raise _Misconfigured("DISCORD_TOKEN has characters that no token has. Copy it again.")
    if guild and not (guild.isascii() and guild.isdigit()):
        raise _Misconfigured("NIMBOT_GUILD must be a server's id, in digits.")
    if (privacy := _setting("NIMBOT_PRIVACY_URL")) and not (
        privacy.startswith("https://") and len(privacy) <= 512
    ):
        raise _Misconfigured("NIMBOT_PRIVACY_URL must begin with https:// and have at most 512 characters.")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    database, replica = _database(), _setting("NIMBOT_REPLICA")
    if _setting("DYNO") and not replica:
        logging.getLogger(__name__).critical(_DYNO_WARNING)
    with exclusive(database, _OVERLAP_SECONDS), replicated(database, replica) if replica else nullcontext():
        asyncio.run(running.run(token, database, int(guild) if guild else None, privacy or None))


def _backup(arguments: Namespace) -> None:
    from bot.store.files import backup

    backup(_database(), arguments.file)
    print(f"Backed up {_database()} to {arguments.file}")


def _restore(arguments: Namespace) -> None:
    from bot.store.files import restore

    aside = restore(arguments.file, _database())
    print(f"Restored {_database()}." + (f" The database that was there is now {aside}" if aside else ""))


def _demo(arguments: Namespace) -> None:
    if find_spec("simcord") is None:
        raise _Misconfigured('The demo needs an extra. In the project\'s folder, run: pip install ".[demo]"')
    import asyncio

    from bot.store.files import exclusive
    from bot.ui import demo

    with exclusive(arguments.database):
        asyncio.run(demo.run(arguments.database, arguments.language, browser=not arguments.no_browser))
