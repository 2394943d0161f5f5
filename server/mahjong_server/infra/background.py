"""Runs the server's background jobs, logging their failures and starting them again."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, TypeAlias, TypeVar

from mahjong_server.infra.storage.database import DatabaseUnavailable

Job: TypeAlias = Callable[[], Coroutine[Any, Any, None]]
Returned = TypeVar("Returned")

_log = logging.getLogger(__name__)
_PAUSE_S = 1


async def survive(work: Coroutine[Any, Any, Returned]) -> Returned | None:
    """What `work` returns, or `None` if it fails, which is logged."""
    name = getattr(work, "__qualname__", "A background job")
    try:
        return await work
    except DatabaseUnavailable as error:
        _log.warning("%s waits for the database: %s", name, error)
    except Exception:
        _log.exception("%s failed", name)
    return None


async def do_once(jobs: Sequence[Job]) -> None:
    for job in jobs:
        await survive(job())


async def do_forever(jobs: Sequence[Job]) -> None:
    while True:
        await asyncio.sleep(_PAUSE_S)
        await do_once(jobs)


async def keep_going(loop: Job) -> None:
    """Start a loop again if it fails. A server without one would look well and store nothing."""
    while True:
        await do_once([loop])
        await asyncio.sleep(_PAUSE_S)
