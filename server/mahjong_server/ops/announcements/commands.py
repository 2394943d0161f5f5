"""`mahjong-server test-webhook`."""

import argparse
import asyncio

from mahjong_server.infra.identity import read_identity
from mahjong_server.infra.settings import Settings, read_settings
from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage.database import Database, DatabaseUnavailable
from mahjong_server.ops.announcements.delivery import Outcome
from mahjong_server.ops.announcements.destination import destination_of
from mahjong_server.ops.announcements.messages import trial_message


def add_webhook_command(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    testing = commands.add_parser("test-webhook", help="post a test message to Discord or Slack")
    testing.set_defaults(run=lambda _: print(asyncio.run(_send_test(read_settings()))))


async def _send_test(settings: Settings) -> str:
    from mahjong_server.ops.announcements.webhook import post  # httpx is slow to load.

    if (destination := destination_of(settings)) is None:
        raise StartupError("No webhook is set. Put Discord's or Slack's in MAHJONG_WEBHOOK_URL.")
    delivery = await post(destination, trial_message().on_server(await _server_name(settings)))
    if delivery.outcome is not Outcome.POSTED:
        raise StartupError(delivery.report)
    return f"{delivery.report} Check that its link opens this server: {destination.site_url}/"


async def _server_name(settings: Settings) -> str | None:
    """A webhook can be tested before the server has ever run."""
    database = Database(settings.database)
    try:
        if database.sqlite_file and not database.sqlite_file.exists():
            return None
        async with database.read() as connection:
            return (await read_identity(connection)).name
    except DatabaseUnavailable:
        return None
    finally:
        await database.close()
