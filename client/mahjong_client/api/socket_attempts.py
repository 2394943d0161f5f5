"""Opening a WebSocket on a network that may be losing everything."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from mahjong_client.api.errors import Unreachable

FAILURES = (OSError, EOFError, Unreachable, WebSocketException)
_GAP_S = 0.25, 0.45  # Jitter keeps a crowd from returning all at once.


async def pause_between_attempts() -> None:
    await asyncio.sleep(random.uniform(*_GAP_S))


async def first_to_open(
    connect: Callable[[], Awaitable[ClientConnection]], on_failure: Callable[[Exception], None]
) -> ClientConnection:
    """Attempts overlap, since one that began in a silence can hang long after it has ended."""
    opened: asyncio.Future[ClientConnection] = asyncio.get_running_loop().create_future()

    async def attempt() -> None:
        try:
            socket = await connect()
        except FAILURES as error:
            on_failure(error)
            return
        if opened.done():
            socket.transport.abort()
        else:
            opened.set_result(socket)

    async def keep_attempting() -> None:
        async with asyncio.TaskGroup() as attempts:
            while True:
                attempts.create_task(attempt())
                await pause_between_attempts()

    attempting = asyncio.create_task(keep_attempting())
    either: list[asyncio.Future[Any]] = [opened, attempting]
    try:
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not opened.done():
            attempting.result()  # Raises what stopped it.
        return opened.result()
    except asyncio.CancelledError:
        if not opened.cancel():
            opened.result().transport.abort()
        raise
    finally:
        attempting.cancel()
