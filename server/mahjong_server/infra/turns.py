"""Takes turns between players, on the event loop and wherever else they queue."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Outcome = TypeVar("Outcome")

SLICE_S = 0.001
"""How long one owner's work may hold the event loop before sockets are read again."""

_owner: ContextVar[Hashable] = ContextVar("owner", default=None)
_slices_began_at: dict[asyncio.AbstractEventLoop, dict[Hashable, float]] = {}


def work_for(owner: Hashable) -> None:
    """Name whose work the running task does, as do any tasks that it starts from now on."""
    _owner.set(owner)


def current_owner() -> Hashable:
    """A player's id or an address, or `None` for the server's own work."""
    return _owner.get()


async def let_others_run() -> None:
    """Returns at once, unless the owner's tasks have had their slice of this pass of the loop.

    Call it between the steps of any long computation.
    """
    if _has_time_left():
        return
    async with _waiting_turns.turn((asyncio.get_running_loop(), _owner.get())):
        await asyncio.sleep(0)  # It sits out a pass, so that the owner's other tasks go first.
        await asyncio.sleep(0)
        while not _has_time_left():  # noqa: ASYNC110 (no event marks the next pass)
            await asyncio.sleep(0)


def _has_time_left() -> bool:
    loop, now = asyncio.get_running_loop(), time.perf_counter()
    if (began_at := _slices_began_at.get(loop)) is None:
        began_at = _slices_began_at[loop] = {}
        loop.call_soon(_slices_began_at.pop, loop)
    return now - began_at.setdefault(_owner.get(), now) <= SLICE_S


class TurnsByKey:
    """A semaphore for each key, kept only while it is held or awaited."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._semaphores: dict[Hashable, tuple[asyncio.Semaphore, int]] = {}

    @asynccontextmanager
    async def turn(self, key: Hashable) -> AsyncIterator[None]:
        await self.acquire(key)
        try:
            yield
        finally:
            self.release(key)

    async def acquire(self, key: Hashable) -> None:
        semaphore, users = self._semaphores.get(key) or (asyncio.Semaphore(self._at_once), 0)
        self._semaphores[key] = semaphore, users + 1
        try:
            await semaphore.acquire()
        except asyncio.CancelledError:
            self._leave(key)
            raise

    def release(self, key: Hashable) -> None:
        self._leave(key).release()

    def _leave(self, key: Hashable) -> asyncio.Semaphore:
        semaphore, users = self._semaphores.pop(key)
        if users > 1:
            self._semaphores[key] = semaphore, users - 1
        return semaphore


_thread_turns = TurnsByKey(1)
_waiting_turns = TurnsByKey(8)
"""Only so many of an owner's waiting tasks look at each pass. The rest sleep, and cost nothing."""


async def in_thread(function: Callable[[*Arguments], Outcome], *arguments: *Arguments) -> Outcome:
    """For work that has no steps and needs more than the engine. An owner has one thread at a time.

    Each busy thread slows the event loop, as they share the interpreter.
    """
    async with _thread_turns.turn((asyncio.get_running_loop(), _owner.get())):
        return await asyncio.to_thread(function, *arguments)
