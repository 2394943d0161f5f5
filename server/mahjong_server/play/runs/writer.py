"""Validates, stores and acknowledges the moves that arrive on one run's socket."""

import asyncio

from mahjong_protocol.run_stream import Ack, Close, Finished
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.sockets import Socket
from mahjong_server.infra.storage.database import AlreadyWritten, retry_while_unavailable
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.recorder import RunRecorder
from mahjong_server.play.runs.session import RunSession


class RunWriter:
    """A move is judged at once, queued in the session, stored, and only then acknowledged.

    Storing runs in a task of its own, so that a wait for the disk never delays a stamp.
    """

    def __init__(
        self,
        socket: Socket,
        socket_number: int,
        session: RunSession,
        run_queries: RunQueries,
        recorder: RunRecorder,
    ) -> None:
        self.session = session
        self._socket = socket
        self._socket_number = socket_number
        self._run_queries = run_queries
        self._recorder = recorder
        self._saving: asyncio.Task[None] | None = None
        self._is_stale = False
        self._is_greeted = False

    @property
    def expected_state(self) -> tuple[int, int | None]:
        return self._socket_number, self.session.record.deadline

    async def greet(self, clock: Clock, *, reload: bool) -> None:
        self._is_greeted = False
        if reload:
            await self.drain()
            self.session = await self._stored_session()
        await self._socket.send(self.session.welcome(clock()))
        self._is_greeted = True
        await self._send_any_result()
        self._start_saving()

    async def take(self, seq: int, move: str, at: int) -> None:
        answer = self.session.receive(seq, move, at)
        if self._saving and self.session.run.ended:
            self._recorder.flush_now()  # Or the result would wait behind the moves before it.
        self._start_saving()
        if answer:
            await self._socket.send(answer)
            if isinstance(answer, Ack) and answer.seq == seq:
                await self._send_any_result()

    def catch_up(self) -> None:
        """Someone else may have written to this run, moved its deadline or taken it."""
        if not self.session.run.ended:
            self._is_stale = True
            if self._is_greeted:
                self._start_saving()

    async def give_way(self) -> None:
        await self._socket.close(Close.REPLACED, "The run was opened somewhere else.")

    async def drain(self) -> None:
        """Wait until every move taken so far has been stored or refused."""
        while self._saving:
            await asyncio.wait([self._saving])

    def _start_saving(self) -> None:
        if not self._saving and (self._is_stale or self.session.unsaved):
            self._saving = asyncio.create_task(self._save())

    async def _save(self) -> None:
        try:
            while self._is_stale or self.session.unsaved:
                await retry_while_unavailable(self._reload if self._is_stale else self._write)
                await retry_while_unavailable(self._send_any_result)
        except Exception as failure:
            await self._socket.close_for(failure)
        finally:
            self._saving = None

    async def _write(self) -> None:
        has_own_moves = self.session.unsaved[0].actor is not None
        try:
            await self._recorder.save(self.session, token_hash=self._socket.token_hash)
        except AlreadyWritten:  # Perhaps by a commit of ours that seemed to fail.
            self._is_stale = True
        else:
            if has_own_moves:
                await self._socket.send(self.session.ack())

    async def _reload(self) -> None:
        self._is_stale = False
        fresh = await self._stored_session()
        answers, self.session = fresh.take_over_from(self.session), fresh
        for answer in answers:
            await self._socket.send(answer)
        if fresh.record.sockets > self._socket_number:
            await self.give_way()

    async def _stored_session(self) -> RunSession:
        record = await self._run_queries.by_id(self.session.record.id)
        return RunSession(record, self.session.outages)

    async def _send_any_result(self) -> None:
        if self.session.has_result and self._is_greeted:
            result = await self._run_queries.result_of(self.session.record.id)
            await self._socket.send(Finished(**result.model_dump()))
