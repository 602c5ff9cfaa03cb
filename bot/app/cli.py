"""`nimbot`. Exit status: 0 after a clean stop, 2 for bad settings or usage, 1 for any other failure."""

import logging
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from importlib.util import find_spec
from io import StringIO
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
    from charset_normalizer import from_path
    from dotenv import load_dotenv

    from bot.core.errors import CannotConnect, StorageError

    if Path(".env").is_file():
        try:
            load_dotenv(stream=StringIO(str(from_path(".env").best() or "")))
        except UnicodeEncodeError:
            print(
                "nimbot: A setting in .env has letters that this locale lacks. Set PYTHONUTF8=1.",
                file=sys.stderr,
            )
            return 2
    try:
        return int(arguments.run(arguments) or 0)
    except (_Misconfigured, StorageError, CannotConnect) as error:
        print(f"nimbot: {error}", file=sys.stderr)
        return 2 if isinstance(error, _Misconfigured) else 1
    except KeyboardInterrupt:
        return 130


def _parse(argv: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(prog="nimbot", description="A Discord bot that plays Nim-like games perfectly.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    commands.add_parser("run", help="connect to Discord").set_defaults(run=_run)
    demo = commands.add_parser("demo", help="try the bot in the browser, with no token")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--language", choices=["en", "vi"], default="en")
    demo.add_argument("--database", type=Path, default=Path("nimbot-demo.db"), help="default: %(default)s")
    demo.set_defaults(run=_demo)
    doctor = commands.add_parser(
        "doctor", help="check the token, the commands and a channel, and say what to change"
    )
    doctor.add_argument("channel", metavar="CHANNEL_ID", help="the channel's id, or a link to it")
    doctor.add_argument(
        "--wait",
        type=int,
        default=60,
        metavar="SECONDS",
        help="for you to press its button; 0 leaves that check out (default: %(default)s)",
    )
    doctor.set_defaults(run=_doctor)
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


def _token() -> str:
    token = _setting("DISCORD_TOKEN")
    if not token:
        raise _Misconfigured(
            "DISCORD_TOKEN is not set. Put it in the environment or in a .env file (see docs/discord-setup.md), "
            "or try `nimbot demo`, which needs none."
        )
    if not (token.isascii() and token.isprintable()):
        raise _Misconfigured("DISCORD_TOKEN has characters that no token has. Copy it again.")
    return token


def _number(name: str, meaning: str) -> int | None:
    digits = _setting(name)
    if digits and not re.fullmatch("[0-9]{1,19}", digits):
        raise _Misconfigured(f"{name} must be {meaning}, in digits.")
    return int(digits) if digits else None


def _guild_id() -> int | None:
    return _number("NIMBOT_GUILD", "a server's id")


def _run(_arguments: Namespace) -> None:
    token, guild_id = _token(), _guild_id()
    import asyncio

    from bot.app import running
    from bot.app.replication import replicated
    from bot.core.database_files import exclusive

    if (privacy := _setting("NIMBOT_PRIVACY_URL")) and not (
        privacy.startswith("https://") and len(privacy) <= 512
    ):
        raise _Misconfigured("NIMBOT_PRIVACY_URL must begin with https:// and have at most 512 characters.")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    database, replica = _database(), _setting("NIMBOT_REPLICA")
    if _setting("DYNO") and not replica:
        logging.getLogger(__name__).critical(_DYNO_WARNING)
    wait = _number("NIMBOT_REPLICA_WAIT", "a number of seconds")
    replicating = (
        replicated(database, replica, _OVERLAP_SECONDS if wait is None else wait)
        if replica
        else nullcontext()
    )
    with exclusive(database, _OVERLAP_SECONDS), replicating:
        asyncio.run(running.run(token, database, guild_id, privacy or None))


def _doctor(arguments: Namespace) -> int:
    import asyncio

    from bot.app import doctor

    found = re.fullmatch(
        r"(?:<#|https://[a-z.]+/channels/[0-9]+/)?([0-9]{1,19})(?:>|/[0-9]*)?", arguments.channel.strip()
    )
    if not found:
        raise _Misconfigured(
            "CHANNEL_ID is a number. Right-click the channel, and choose Copy Link or Copy Channel ID."
        )
    return 0 if asyncio.run(doctor.run(_token(), int(found[1]), _guild_id(), arguments.wait)) else 1


def _backup(arguments: Namespace) -> None:
    from bot.core.database_files import backup

    backup(_database(), arguments.file)
    print(f"Backed up {_database()} to {arguments.file}")


def _restore(arguments: Namespace) -> None:
    from bot.app.replication import forget_the_replica
    from bot.core.database_files import restore

    aside = restore(arguments.file, _database())
    forget_the_replica(_database())
    print(f"Restored {_database()}." + (f" The database that was there is now {aside}" if aside else ""))


def _demo(arguments: Namespace) -> None:
    if find_spec("simcord") is None:
        raise _Misconfigured('The demo needs an extra. In the project\'s folder, run: pip install ".[demo]"')
    import asyncio

    from bot.app.demo import server
    from bot.core.database_files import exclusive

    with exclusive(arguments.database):
        asyncio.run(server.run(arguments.database, arguments.language, browser=not arguments.no_browser))
