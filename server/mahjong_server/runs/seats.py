"""Which socket holds each run in this process. The newer socket wins."""

import asyncio
from contextlib import suppress

from mahjong_protocol.run_stream import Close, Hello
from mahjong_server.clock import Clock
from mahjong_server.news import News, run_topic
from mahjong_server.players.accounts import Accounts
from mahjong_server.runs.record import RunRecord
from mahjong_server.runs.recorder import Recorder
from mahjong_server.runs.session import RunSession
from mahjong_server.runs.store import RunStore
from mahjong_server.runs.stream import RunStream
from mahjong_server.sockets import Refusal, Socket

_HANDOVER_TIMEOUT_S = 1


class Seats:
    def __init__(
        self, accounts: Accounts, store: RunStore, recorder: Recorder, news: News, clock: Clock
    ) -> None:
        self._accounts = accounts
        self._store = store
        self._recorder = recorder
        self._news = news
        self._clock = clock
        self._streams: dict[str, RunStream] = {}

    async def serve(self, socket: Socket, run_id: str) -> None:
        async with socket.closing_on_failure():
            hello = await socket.first_message(Hello)
            # A stream that leaves while the run is being read may have stored more since.
            was_taken = run_id in self._streams
            await self._seat(socket, await self._admit(hello, run_id), was_taken)

    async def _admit(self, hello: Hello, run_id: str) -> RunRecord:
        player = await self._accounts.holder_of(hello.token)
        if player is None:
            raise Refusal(Close.BAD_HELLO, "This server does not know that token.")
        record = await self._store.by_public_id(run_id)
        if record is None:
            raise Refusal(Close.NOT_FOUND, "There is no such run.")
        if record.player_id != player.id:
            raise Refusal(Close.NOT_YOURS, "That run is another player's.")
        return record

    async def _seat(self, socket: Socket, record: RunRecord, was_taken: bool) -> None:
        run_id = record.public_id
        stream = RunStream(socket, RunSession(record), self._store, self._recorder, self._clock)
        older = self._streams.get(run_id)
        self._streams[run_id] = stream
        try:
            if older:
                await _unseat(older)
            with self._news.listening(run_topic(record.id), stream.catch_up):
                await stream.greet(reload=was_taken or older is not None)
                while hello := await stream.take_moves():
                    await self._admit(hello, run_id)
                    await stream.greet(reload=True)
            await stream.drain()
        finally:
            if self._streams.get(run_id) is stream:
                del self._streams[run_id]


async def _unseat(stream: RunStream) -> None:
    # A dead socket may never take the close. Should it write later, the log's key settles it.
    with suppress(TimeoutError):
        async with asyncio.timeout(_HANDOVER_TIMEOUT_S):
            await stream.socket.close(Close.REPLACED, "The run was opened somewhere else.")
            await stream.drain()
