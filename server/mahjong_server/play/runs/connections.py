"""Admits sockets to runs, and keeps one for each run in this process. The newer socket wins."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from mahjong_protocol.run_stream import Close, Hello
from mahjong_server.infra import limits
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.outages import KnownOutages
from mahjong_server.infra.pubsub import PubSub, run_topic
from mahjong_server.infra.sockets import Socket, SocketRefusal
from mahjong_server.infra.storage.move_log import MoveLog
from mahjong_server.play.runs.absences import AbsencePauser
from mahjong_server.play.runs.queries import RunQueries, count_socket
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.play.runs.recorder import RunRecorder
from mahjong_server.play.runs.session import RunSession
from mahjong_server.play.runs.stream import RunStream
from mahjong_server.play.runs.writer import RunWriter
from mahjong_server.players.signed_in_sockets import SignedInSockets

_HANDOVER_TIMEOUT_S = 1
_CHECKS_AT_ONCE = 200


class RunConnections:
    def __init__(
        self,
        signed_in: SignedInSockets,
        run_queries: RunQueries,
        move_log: MoveLog,
        recorder: RunRecorder,
        pubsub: PubSub,
        outages: KnownOutages,
        clock: Clock,
    ) -> None:
        self._signed_in = signed_in
        self._run_queries = run_queries
        self._move_log = move_log
        self._recorder = recorder
        self._pubsub = pubsub
        self._outages = outages
        self._clock = clock
        self._streams: dict[int, RunStream] = {}
        self._unchecked: list[int] = []
        self._absences = AbsencePauser(run_queries, recorder, pubsub, outages, clock)

    async def serve(self, socket: Socket, public_id: str) -> None:
        async with socket.closing_on_failure():
            record = await self._admit(socket, await socket.first_message(Hello), public_id)
            can_pause = record.rules.can_pause and record.result is None
            # The last socket may be lost, and not yet missed.
            if can_pause and (record.sockets or self._absences.was_kept_from_opening(record)):
                if older := self._streams.get(record.id):
                    await older.writer.drain()
                    record = await self._run_queries.by_id(record.id)
                await self._absences.pause(record, older.heard_at if older else record.heard_at)
            number = record.sockets
            if record.result is None:
                counting = partial(count_socket, record.id, can_pause, self._clock)
                number = await self._move_log.share_commit(counting)
            if number > 1:
                self._pubsub.pass_on(run_topic(record.id))
            session = RunSession(record, self._outages)
            writer = RunWriter(socket, number, session, self._run_queries, self._recorder)
            stream = RunStream(socket, writer, self._clock)
            async with self._registered(stream, record.id):
                # An earlier socket may have stored more since the run was read.
                await writer.greet(self._clock, reload=number > 1 or can_pause)
                # In a task of its own, a frame wakes the reader and not every middleware above it.
                while hello := await asyncio.create_task(stream.take_moves()):
                    socket.charge(limits.FRAMES_PER_HELLO)
                    await self._admit(socket, hello, public_id)
                    await writer.greet(self._clock, reload=True)
                await writer.drain()
            if can_pause:
                heard_at, record = stream.heard_at, await self._run_queries.by_id(record.id)
                if record.sockets == number:
                    await self._absences.mark_gone(record, heard_at)

    async def record_presence(self) -> None:
        await self._absences.record_presence(dict(self._streams))

    async def look_for_changes(self) -> None:
        """Reloads runs that another process has changed, in case its notice never came."""
        if not self._unchecked:
            self._unchecked = list(self._streams)
        some, self._unchecked = self._unchecked[:_CHECKS_AT_ONCE], self._unchecked[_CHECKS_AT_ONCE:]
        if streams := {run_id: self._streams[run_id] for run_id in some if run_id in self._streams}:
            stored = await self._run_queries.sockets_and_deadlines(list(streams))
            for run_id, stream in streams.items():
                if stored.get(run_id) != stream.writer.expected_state:
                    stream.writer.catch_up()

    async def _admit(self, socket: Socket, hello: Hello, public_id: str) -> RunRecord:
        player = await self._signed_in.recognise(socket, hello.token or socket.cookie_token())
        socket.count_hello(player.id)
        record = await self._run_queries.by_public_id(public_id)
        if record.player_id != player.id:
            raise SocketRefusal(Close.NOT_YOURS, "That run is another player's.")
        return record

    @asynccontextmanager
    async def _registered(self, stream: RunStream, run_id: int) -> AsyncIterator[None]:
        older, self._streams[run_id] = self._streams.get(run_id), stream
        try:
            if older:
                await _take_over_from(older.writer)
            with self._pubsub.listening(run_topic(run_id), stream.writer.catch_up):
                yield
        finally:
            if self._streams.get(run_id) is stream:
                del self._streams[run_id]


async def _take_over_from(writer: RunWriter) -> None:
    # A dead socket may never take the close. Should it write later, the log's key settles it.
    with suppress(TimeoutError):
        async with asyncio.timeout(_HANDOVER_TIMEOUT_S):
            await writer.give_way()
            await writer.drain()
