"""A run's socket: frames in, through the session and the log, and answers out."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from pydantic import BaseModel, StrictInt, ValidationError

from mahjong_protocol.run_stream import (
    TO_SERVER,
    Ack,
    Close,
    Finished,
    Heartbeat,
    Hello,
    Move,
    Rejected,
    ToServer,
)
from mahjong_server.clock import Clock
from mahjong_server.runs.recorder import Recorder
from mahjong_server.runs.session import RunSession
from mahjong_server.runs.store import RunStore
from mahjong_server.runs.tempo import Tempo
from mahjong_server.sockets import Socket
from mahjong_server.storage.database import AlreadyWritten, DatabaseUnavailable

_RETRY_PAUSE_S = 0.5
_SILENCE_S = 8
_read_frame: Callable[[str | bytes], ToServer] = TO_SERVER.validator.validate_json


class RunStream:
    def __init__(
        self,
        socket: Socket,
        number: int,
        session: RunSession,
        store: RunStore,
        recorder: Recorder,
        tempo: Tempo,
        clock: Clock,
    ) -> None:
        self.socket = socket
        self._session = session
        self._store = store
        self._recorder = recorder
        self._tempo = tempo
        self._clock = clock
        self._saving: asyncio.Task[None] | None = None
        self._is_stale = False
        self._is_greeted = False
        self._is_lingering = False
        self._is_due = False
        self.number = number
        self.can_pause = session.run.game.can_pause
        self._last_frame_at = clock()
        self._silent_at: float | None = None
        self._hanging_up: asyncio.Task[None] | None = None

    @property
    def heard_at(self) -> int:
        """A client that sends no heartbeats is taken to be there for as long as its socket is."""
        return self._clock() if self._silent_at is None else self._last_frame_at

    @property
    def expected_marks(self) -> tuple[int, int | None]:
        return self.number, self._session.record.deadline

    async def greet(self, *, reload: bool) -> None:
        self._is_greeted = False
        if reload:
            await self.drain()
            self._session = RunSession(await self._store.by_id(self._session.record.id))
        await self.socket.send(self._session.welcome(self._clock()))
        self._is_greeted = True
        await self._send_any_result()
        if self._is_stale:
            self.catch_up()

    async def take_moves(self) -> Hello | None:
        """Serve moves until the socket closes, or says hello again."""
        while (frame := await self.socket.receive_unless_taken(self._take_good_move)) is not None:
            at = self._hear()
            try:
                message = _read_frame(frame)
            except ValidationError:
                await self.socket.send(_malformed(frame))
                continue
            if isinstance(message, Hello):
                return message
            if isinstance(message, Heartbeat):
                self._silent_at = time.monotonic() + _SILENCE_S
            elif answer := self._judge(message, at):
                await self.socket.send(answer)
                if isinstance(answer, Ack) and message.seq == answer.seq:
                    await self._send_any_result()
        return None

    def hang_up_if_silent(self) -> None:
        if self._silent_at and time.monotonic() > self._silent_at and not self._hanging_up:
            closing = self.socket.close(Close.TRY_AGAIN, "The heartbeats stopped.")
            self._hanging_up = asyncio.create_task(closing)

    def catch_up(self) -> None:
        """Someone else may have written to this run, moved its deadline or taken it."""
        if not self._session.run.ended:
            self._is_stale = True
            if self._is_greeted:
                self._save_now()

    async def give_way(self) -> None:
        await self.socket.close(Close.REPLACED, "The run was opened somewhere else.")

    async def drain(self) -> None:
        """Wait until every move taken so far has been stored or refused."""
        if self._session.unsaved:
            self._save_now()
        if self._saving:
            await asyncio.wait([self._saving])

    def _hear(self) -> int:
        if self._silent_at:
            self._silent_at = time.monotonic() + _SILENCE_S
        self._last_frame_at = self._clock()
        return self._last_frame_at

    def _take_good_move(self, frame: bytes) -> bool:
        """Nearly every frame needs no answer yet. One that does is judged again, alike."""
        at = self._hear()
        message = _read_frame(frame)
        return type(message) is Move and self._judge(message, at) is None

    def _judge(self, move: Move, at: int) -> Ack | Rejected | None:
        answer = self._session.receive(move.seq, move.move, at)
        # A player waits for a result, and rivals in a race for the sight of each move.
        if self._session.run.ended or self._session.record.round_id:
            self._save_now()
        elif not self._is_lingering:
            self._is_lingering = True
            self._tempo.before_long(self._stop_lingering)
        return answer

    def _stop_lingering(self) -> None:
        self._is_lingering = False
        self._save_now()

    def _save_now(self) -> None:
        self._is_due = self._is_stale or bool(self._session.unsaved)
        # Saving runs beside reading, so that a wait for the disk never delays a timestamp.
        if self._is_due and (self._saving is None or self._saving.done()):
            self._saving = asyncio.create_task(self._save())

    async def _save(self) -> None:
        try:
            while self._is_stale or (self._is_due and self._session.unsaved):
                await (self._reload() if self._is_stale else self._write())
                await self._send_any_result()
        except Exception as failure:
            await self.socket.close_for(failure)

    async def _write(self) -> None:
        self._is_due = False
        try:
            if ack := await self._recorder.save(self._session):
                await self.socket.send(ack)
        except AlreadyWritten:
            self._is_stale = self._is_due = True
        except DatabaseUnavailable:
            self._is_due = True
            if not self.socket.is_open:
                raise
            # The moves keep their stamps while they wait. If the failed commit did land after
            # all, the next try conflicts with it, and the reload acknowledges them.
            await asyncio.sleep(_RETRY_PAUSE_S)

    async def _reload(self) -> None:
        self._is_stale = False
        fresh = RunSession(await self._store.by_id(self._session.record.id))
        answers = fresh.take_over_from(self._session)
        self._session = fresh
        if fresh.record.sockets > self.number:
            await self.give_way()
        for answer in answers:
            await self.socket.send(answer)

    async def _send_any_result(self) -> None:
        if self._session.has_result and self._is_greeted:
            result = await self._store.result_of(self._session.record.id)
            await self.socket.send(Finished(**result.model_dump()))


class _Numbered(BaseModel):
    seq: StrictInt


def _malformed(frame: str) -> Rejected:
    seq = None
    with suppress(ValidationError):
        seq = _Numbered.model_validate_json(frame).seq
    advice = 'Send a JSON text frame such as {"type": "move", "seq": 1, "move": "resign"}.'
    return Rejected(seq=seq, code="malformed", message=advice)
