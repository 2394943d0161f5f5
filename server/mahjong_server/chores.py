"""Work that the server does by itself, about once a second."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

from mahjong_server.storage.database import DatabaseUnavailable

Chore: TypeAlias = Callable[[], Awaitable[None]]

_log = logging.getLogger(__name__)
_PAUSE_S = 1


async def do_once(chores: Sequence[Chore]) -> None:
    for chore in chores:
        try:
            await chore()
        except DatabaseUnavailable as error:
            _log.warning("%s waits for the database: %s", chore.__qualname__, error)
        except Exception:
            _log.exception("%s failed", chore.__qualname__)


async def do_forever(chores: Sequence[Chore]) -> None:
    while True:
        await asyncio.sleep(_PAUSE_S)
        await do_once(chores)


async def keep_going(loop: Chore) -> None:
    """Start a loop again if it fails. A server without one would look well and store nothing."""
    while True:
        await do_once([loop])
        await asyncio.sleep(_PAUSE_S)
