"""Reads a run's socket, stamps each frame, and hands each move to the run's writer."""

import asyncio
import time
from contextlib import suppress

from pydantic import BaseModel, StrictInt, ValidationError

from mahjong_protocol.run_stream import TO_SERVER, Close, Heartbeat, Hello, Rejected
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.sockets import Socket
from mahjong_server.play.runs.writer import RunWriter

_SILENCE_S = 8


class RunStream:
    def __init__(self, socket: Socket, writer: RunWriter, clock: Clock) -> None:
        self.writer = writer
        self._clock = clock
        self._last_frame_at = clock()
        self._silent_at: float | None = None
        self._socket = socket
        self._hanging_up: asyncio.Task[None] | None = None
        self.can_pause = writer.session.run.game.can_pause

    @property
    def heard_at(self) -> int:
        """A client that sends no heartbeats is taken to be there for as long as its socket is."""
        return self._clock() if self._silent_at is None else self._last_frame_at

    async def take_moves(self) -> Hello | None:
        """Serve moves until the socket closes, or says hello again."""
        while (frame := await self._socket.receive()) is not None:
            at = self._hear()
            try:
                message = TO_SERVER.validate_json(frame)
            except ValidationError:
                await self._socket.send(_malformed(frame))
                continue
            if isinstance(message, Hello):
                return message
            if isinstance(message, Heartbeat):
                self._silent_at = time.monotonic() + _SILENCE_S
                await self._socket.send(self.writer.session.clock_reading(at))
            else:
                await self.writer.take(message.seq, message.move, at)
        return None

    def hang_up_if_silent(self) -> None:
        if self._silent_at and time.monotonic() > self._silent_at and not self._hanging_up:
            closing = self._socket.close(Close.TRY_AGAIN, "The heartbeats stopped.")
            self._hanging_up = asyncio.create_task(closing)

    def _hear(self) -> int:
        if self._silent_at:
            self._silent_at = time.monotonic() + _SILENCE_S
        self._last_frame_at = self._clock()
        return self._last_frame_at


class _FrameWithSeq(BaseModel):
    seq: StrictInt


def _malformed(frame: str) -> Rejected:
    seq = None
    with suppress(ValidationError):
        seq = _FrameWithSeq.model_validate_json(frame).seq
    advice = 'Send a JSON text frame such as {"type": "move", "seq": 1, "move": "resign"}.'
    return Rejected(seq=seq, code="malformed", message=advice)
