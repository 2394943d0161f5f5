"""One socket at a table. Messages queue here, so that a slow socket delays nobody."""

import asyncio

from mahjong_protocol.run_stream import Close
from mahjong_protocol.table_stream import Accepted, Declined, TableNews
from mahjong_protocol.tables import Table
from mahjong_server.infra import limits
from mahjong_server.infra.clock import Clock, to_datetime
from mahjong_server.infra.sockets import Refusal, Socket


class Viewer:
    def __init__(self, player_id: int | None, socket_number: int, clock: Clock) -> None:
        self.player_id = player_id
        self.socket_number = socket_number
        self.is_welcomed = False
        self._clock = clock
        self._shown: Table | None = None
        self._shown_count = 0
        self._outbox: asyncio.Queue[TableNews | Accepted | Declined | Refusal] = asyncio.Queue()
        self._is_dismissed = False

    def show(self, table: Table | None) -> None:
        """Only a change is sent, so what this viewer cannot see causes no message at all."""
        if table != self._shown or not self._shown_count:
            self._shown, self._shown_count = table, self._shown_count + 1
            now = to_datetime(self._clock())
            self.tell(TableNews(number=self._shown_count, now=now, table=table))

    def tell(self, message: TableNews | Accepted | Declined) -> None:
        if self._outbox.qsize() >= limits.UNREAD_AT_A_TABLE:
            self.dismiss(Close.TRY_AGAIN, "The socket fell too far behind.")
        if not self._is_dismissed:
            self._outbox.put_nowait(message)

    def dismiss(self, code: Close, reason: str) -> None:
        if not self._is_dismissed:
            self._is_dismissed = True
            self._outbox.put_nowait(Refusal(code, reason))

    async def send_forever(self, socket: Socket) -> None:
        async with socket.closing_on_failure():
            while not isinstance(message := await self._outbox.get(), Refusal):
                await socket.send(message)
            raise message
