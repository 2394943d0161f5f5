"""Work that the server does by itself, about once a second."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, TypeAlias, TypeVar

from mahjong_server.infra.storage.database import DatabaseUnavailable

Chore: TypeAlias = Callable[[], Coroutine[Any, Any, None]]
Returned = TypeVar("Returned")

_log = logging.getLogger(__name__)
_PAUSE_S = 1


async def survive(work: Coroutine[Any, Any, Returned]) -> Returned | None:
    """What `work` returns, or `None` if it fails, which is logged."""
    name = getattr(work, "__qualname__", "A chore")
    try:
        return await work
    except DatabaseUnavailable as error:
        _log.warning("%s waits for the database: %s", name, error)
    except Exception:
        _log.exception("%s failed", name)
    return None


async def do_once(chores: Sequence[Chore]) -> None:
    for chore in chores:
        await survive(chore())


async def do_forever(chores: Sequence[Chore]) -> None:
    while True:
        await asyncio.sleep(_PAUSE_S)
        await do_once(chores)


async def keep_going(loop: Chore) -> None:
    """Start a loop again if it fails. A server without one would look well and store nothing."""
    while True:
        await do_once([loop])
        await asyncio.sleep(_PAUSE_S)
