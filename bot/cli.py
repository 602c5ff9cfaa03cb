"""`nimbot`. Exit status: 0 after a clean stop, 2 for bad settings or usage, 1 for any other failure."""

import logging
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path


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
    return parser.parse_args(argv)


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def _database() -> Path:
    return Path(_setting("NIMBOT_DATABASE") or "nimbot.db").expanduser()


def _run(_arguments: Namespace) -> None:
    import asyncio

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
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    asyncio.run(running.run(token, _database(), int(guild) if guild else None))


def _demo(arguments: Namespace) -> None:
    if find_spec("simcord") is None:
        raise _Misconfigured('The demo needs an extra. In the project\'s folder, run: pip install ".[demo]"')
    import asyncio

    from bot.ui import demo

    asyncio.run(demo.run(arguments.database, arguments.language, browser=not arguments.no_browser))
