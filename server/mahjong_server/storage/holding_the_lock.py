"""Keeping SQLite's write lock for as short a time as can be.

aiosqlite hands every step of a statement to a thread. On a busy loop each trip back takes
milliseconds, and all that while no move can be stored. A transaction that holds the lock has
nothing to wait for until it ends, so its statements can run on the loop itself.
"""

from collections.abc import Callable
from typing import Any

from sqlalchemy import event
from sqlalchemy.ext.asyncio import AsyncEngine

_CAN_WAIT = ("Connection.commit", "Connection.rollback", "Connection.close")


def run_on_the_loop(writer: AsyncEngine, is_wanted: Callable[[], bool]) -> None:
    @event.listens_for(writer.sync_engine, "connect")
    def take_over(connection: Any, _: object) -> None:
        driver = connection.driver_connection
        in_the_thread = driver._execute

        async def execute(step: Callable[..., object], *given: object, **named: object) -> object:
            can_wait = step.__qualname__ in _CAN_WAIT
            if is_wanted() and not can_wait and driver.in_transaction:
                return step(*given, **named)
            return await in_the_thread(step, *given, **named)

        driver._execute = execute
