"""Reads a room's or a table's socket, stamps each frame, and answers heartbeats."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from pydantic import ValidationError

from mahjong_protocol.room_stream import ServerTime
from mahjong_protocol.run_stream import Heartbeat
from mahjong_server.infra.clock import Clock, to_datetime
from mahjong_server.infra.sockets import Socket

_MOST_WAITING = 16


class StampedFrame(NamedTuple):
    text: str
    at: int


class FrameReader:
    """Runs in a task of its own, so that a wait for the database delays no stamp or heartbeat."""

    def __init__(self, socket: Socket, clock: Clock) -> None:
        self._socket = socket
        self._clock = clock
        self._waiting: asyncio.Queue[StampedFrame | None] = asyncio.Queue(_MOST_WAITING)

    async def read_forever(self) -> None:
        async with self._socket.closing_on_failure():
            while (frame := await self._socket.receive()) is not None:
                at = self._clock()
                if _is_heartbeat(frame):
                    await self._socket.send(ServerTime(now=to_datetime(at)))
                else:
                    await self._waiting.put(StampedFrame(frame, at))
        await self._waiting.put(None)

    async def next(self) -> StampedFrame | None:
        """The next frame that is no heartbeat, or `None` at the end."""
        return await self._waiting.get()


def _is_heartbeat(frame: str) -> bool:
    with suppress(ValidationError):
        return "type" in Heartbeat.model_validate_json(frame).model_fields_set
    return False
