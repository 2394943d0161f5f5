"""Keeping a socket's session in step with the log, and telling the socket what has been stored."""

import asyncio
from collections.abc import Sequence

from mahjong_protocol.run_stream import Ack, Close, Finished, Rejected
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.sockets import Socket
from mahjong_server.infra.storage.database import AlreadyWritten, DatabaseUnavailable
from mahjong_server.infra.storage.move_log import Append, MoveLog
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.recorder import RunRecorder
from mahjong_server.play.runs.session import RunSession
from mahjong_server.play.runs.tempo import Tempo

_RETRY_PAUSE_S = 0.5
_HURRY_MS = 5_000  # This near a deadline, a lingering move could lose its place to the expiry.


class RunWriter:
    """Only the task in `_saving` writes or reloads."""

    def __init__(
        self,
        socket: Socket,
        number: int,
        session: RunSession,
        run_queries: RunQueries,
        recorder: RunRecorder,
        tempo: Tempo["RunWriter"],
    ) -> None:
        self._hurry_from = (session.record.deadline or 0) - _HURRY_MS
        self._is_lingering = False
        self._tempo = tempo
        self.session = session
        self._socket = socket
        self._owed: list[Ack | Rejected] = []
        self._saving: asyncio.Task[None] | None = None
        self._is_stale = False
        self._is_due = False
        self._is_greeted = False
        self.number = number
        self._run_queries = run_queries
        self._recorder = recorder

    @property
    def expected_marks(self) -> tuple[int, int | None]:
        return self.number, self.session.record.deadline

    async def greet(self, clock: Clock, *, reload: bool) -> None:
        self._is_greeted = False
        if reload:
            await self.drain()
            self.session = RunSession(await self._run_queries.by_id(self.session.record.id))
        await self._socket.send(self.session.welcome(clock()))
        self._is_greeted = True
        await self._send_any_result()
        if self._is_stale:
            self.catch_up()

    async def answer(self, seq: int, move: str, at: int) -> None:
        answer = self._judge(seq, move, at)
        await self._send_owed()
        if answer:
            await self._socket.send(answer)
            if isinstance(answer, Ack) and answer.seq == seq:
                await self._send_any_result()

    def catch_up(self) -> None:
        """Someone else may have written to this run, moved its deadline or taken it."""
        if not self.session.run.ended:
            self._is_stale = True
            if self._is_greeted:
                self._save_now()

    async def give_way(self) -> None:
        await self._socket.close(Close.REPLACED, "The run was opened somewhere else.")

    async def drain(self) -> None:
        """Wait until every move taken so far has been stored or refused."""
        if self.session.unsaved:
            self._save_now()
        while self._saving:
            await asyncio.wait([self._saving])

    async def _send_any_result(self) -> None:
        if self.session.has_result and self._is_greeted:
            result = await self._run_queries.result_of(self.session.record.id)
            await self._socket.send(Finished(**result.model_dump()))

    @staticmethod
    def save_together(log: MoveLog, keepers: Sequence["RunWriter"]) -> None:
        """End their lingering. Those with nothing unusual to do share one task and one write."""
        plain = {writer: append for writer in keepers if (append := writer._stop_lingering())}

        async def save() -> None:
            try:
                await log.append(*plain.values())
            except Exception:
                for writer in plain:  # Each finds out for itself what went wrong.
                    writer._saving = None
                    writer._save_now()
            else:
                for writer, append in plain.items():
                    writer._acknowledge(append)

        if plain:
            saving = asyncio.create_task(save())
            for writer in plain:
                writer._saving = saving

    def _judge(self, seq: int, move: str, at: int) -> Ack | Rejected | None:
        answer = self.session.receive(seq, move, at)
        if self.session.is_awaited or at >= self._hurry_from:
            self._save_now()
        else:
            self._linger()
        return answer

    def _linger(self) -> None:
        if not self._is_lingering:
            self._is_lingering = True
            self._tempo.before_long(self)

    def _stop_lingering(self) -> Append | None:
        self._is_lingering = False
        session = self.session
        if self._saving or self._is_stale or session.is_awaited or not session.unsaved:
            self._save_now()
            return None
        self._is_due = False
        return Append(session.record.id, tuple(session.unsaved))

    def _acknowledge(self, append: Append) -> None:
        self._saving, seq = None, append.moves[-1].seq
        self.session.mark_saved(len(append.moves))
        self._owed.append(Ack(seq=seq))
        if self._is_due or self._owed:
            self._save_now()

    def _save_now(self) -> None:
        self._is_due = bool(self._is_stale or self.session.unsaved or self._owed)
        # Saving runs beside reading, so that a wait for the disk never delays a timestamp.
        if self._is_due and not self._saving:
            self._saving = asyncio.create_task(self._save())

    async def _save(self) -> None:
        try:
            while self._owed or self._is_stale or (self._is_due and self.session.unsaved):
                if self._owed:
                    await self._send_owed()
                else:
                    await (self._reload() if self._is_stale else self._write())
                    await self._send_owed()
                    await self._send_any_result()
        except Exception as failure:
            await self._socket.close_for(failure)
        finally:
            self._saving = None

    async def _send_owed(self) -> None:
        while self._owed:
            await self._socket.send(self._owed.pop(0))

    async def _write(self) -> None:
        self._is_due = False
        has_own_moves = self.session.unsaved[0].actor is not None
        try:
            await self._recorder.save(self.session)
        except AlreadyWritten:
            self._is_stale = self._is_due = True
        except DatabaseUnavailable:
            self._is_due = True
            if not self._socket.is_open:
                raise
            # The moves keep their stamps while they wait. If the failed commit did land after
            # all, the next try conflicts with it, and the reload acknowledges them.
            await asyncio.sleep(_RETRY_PAUSE_S)
        else:
            if has_own_moves:
                self._owed.append(self.session.ack())

    async def _reload(self) -> None:
        self._is_stale = False
        fresh = RunSession(await self._run_queries.by_id(self.session.record.id))
        self._owed += fresh.take_over_from(self.session)
        self.session = fresh
        if fresh.record.sockets > self.number:
            await self.give_way()
