"""The `mahjong-server` command."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Sequence
from contextlib import suppress

from mahjong_server.app import create_app
from mahjong_server.serving import Server, listen, uvicorn_config
from mahjong_server.settings import read_settings
from mahjong_server.startup import StartupError
from mahjong_server.status import VERSION
from mahjong_server.storage.migrate import migrate


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    try:
        with suppress(KeyboardInterrupt):
            arguments.run(arguments)
    except StartupError as error:
        sys.exit(str(error))


def _serve(arguments: argparse.Namespace) -> None:
    if arguments.workers != 1:
        raise StartupError("This release runs one worker. Leave --workers out.")
    settings = read_settings()
    with listen(arguments.host, arguments.port) as listener:
        asyncio.run(migrate(settings.database))
        server = Server(uvicorn_config(create_app(settings)))
        if arguments.stop_with_parent:
            server.stop_when_stdin_closes()
        server.run([listener])


def _migrate(_: argparse.Namespace) -> None:
    asyncio.run(migrate(read_settings().database))
    print("The database is up to date.")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mahjong-server",
        description="Host Mahjong Race. Settings are MAHJONG_* environment variables.",
    )
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="migrate the database, then serve")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
    serve.add_argument("--port", type=_port, default=8000, help="0 picks a free one")
    serve.add_argument("--workers", type=int, default=1, help="server processes")
    serve.add_argument("--stop-with-parent", action="store_true", help=argparse.SUPPRESS)
    serve.set_defaults(run=_serve)

    commands.add_parser("migrate", help="bring the database up to date").set_defaults(run=_migrate)
    return parser
