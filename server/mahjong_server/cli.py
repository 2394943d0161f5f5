"""The `mahjong-server` command."""

import argparse
import asyncio
import sys
from collections.abc import Sequence

from fastapi import FastAPI

from mahjong_server.app import create_app
from mahjong_server.infra.settings import read_settings
from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage.migrate import migrate
from mahjong_server.ops.admin.commands import add_admin_commands
from mahjong_server.ops.announcements.commands import add_webhook_command
from mahjong_server.ops.announcements.destination import destination_of
from mahjong_server.ops.backups.commands import add_backup_commands
from mahjong_server.ops.serving.logs import start_logging
from mahjong_server.ops.serving.process import listen, prepare_this_process, require_room_for, serve
from mahjong_server.ops.serving.status import VERSION


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except KeyboardInterrupt:
        sys.exit(0 if arguments.run is _serve else "Interrupted.")
    except StartupError as error:
        sys.exit(str(error))


def _serve(arguments: argparse.Namespace) -> None:
    settings = read_settings()
    require_room_for(arguments.workers, settings)
    destination_of(settings)  # A webhook that cannot work stops the start here, with its cause.
    start_logging(settings.log_level)
    with listen(arguments.host, arguments.port) as listener:
        asyncio.run(migrate(settings.database))
        app_factory = f"{__name__}:{_app_for_this_process.__name__}"
        serve(app_factory, listener, arguments.workers, arguments.stop_with_parent)


def _app_for_this_process() -> FastAPI:
    settings = read_settings()
    start_logging(settings.log_level)
    app = create_app(settings)
    prepare_this_process()
    return app


def _migrate(_: argparse.Namespace) -> None:
    asyncio.run(migrate(read_settings().database))
    print("The database is up to date.")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mahjong-server",
        description="Host Mahjong Race. Settings are MAHJONG_* environment variables.",
    )
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serving = commands.add_parser("serve", help="migrate the database, then serve")
    serving.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
    serving.add_argument("--port", type=_port, default=8000, help="0 picks a free one")
    serving.add_argument(
        "--workers", type=_count, default=1, help="more than 1 needs Postgres and Redis"
    )
    serving.add_argument("--stop-with-parent", action="store_true", help=argparse.SUPPRESS)
    serving.set_defaults(run=_serve)

    commands.add_parser("migrate", help="bring the database up to date").set_defaults(run=_migrate)
    add_backup_commands(commands)
    add_admin_commands(commands)
    add_webhook_command(commands)
    return parser
