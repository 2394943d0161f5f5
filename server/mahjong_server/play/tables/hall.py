"""The tables that are open in this process, and the sockets that come to them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from pydantic import BaseModel, Field, StrictInt, ValidationError
from sqlalchemy import update

from mahjong_engine.registry import TABLE_GAMES
from mahjong_protocol.room_stream import RoomHello
from mahjong_protocol.run_stream import Close
from mahjong_protocol.table_stream import TO_TABLE, Accepted, Declined, Play
from mahjong_server.infra import background, limits
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.sockets import Refusal, Socket
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import members
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.rooms.queries import find_room, with_code
from mahjong_server.play.tables.judging import Objecting
from mahjong_server.play.tables.open_table import OpenTable
from mahjong_server.play.tables.queries import rooms_overdue
from mahjong_server.play.tables.steward import Steward
from mahjong_server.play.tables.viewer import Viewer
from mahjong_server.players.service import Accounts

_SWEEP_S = 1


class Hall:
    def __init__(
        self,
        database: Database,
        accounts: Accounts,
        new_table: Callable[[int, Steward], OpenTable],
        bots: Worker,
        clock: Clock,
    ) -> None:
        self._database = database
        self._accounts = accounts
        self._new_table = new_table
        self._bots = bots
        self._clock = clock
        self._started_at = clock()
        self._tables: dict[int, tuple[OpenTable, asyncio.Task[None]]] = {}

    async def sweep_forever(self) -> None:
        try:
            while True:
                await background.survive(self._sweep())
                await asyncio.sleep(_SWEEP_S)
        finally:
            for _, keeping in self._tables.values():
                keeping.cancel()

    async def serve(self, socket: Socket, code: str) -> None:
        async with socket.closing_on_failure():
            hello = await socket.first_message(RoomHello)
            player = await self._accounts.recognise(hello.token) if hello.token else None
            async with self._database.read() as connection:
                room = await find_room(connection, with_code(code))
            if room.game not in TABLE_GAMES:
                raise Refusal(Close.NOT_FOUND, "That room has no table.")
            number = await self._count_socket(room.id, player.id) if player else 0
            viewer = Viewer(player.id if player else None, number, self._clock)
            table = self._open(room.id)
            if not number and len(table.viewers) >= limits.VIEWERS_PER_ROOM:
                raise Refusal(Close.TRY_AGAIN, "Too many are watching this table.")
            table.viewers.add(viewer)
            sending = asyncio.create_task(viewer.send_forever(socket))
            try:
                await table.welcome(viewer)
                while (frame := await socket.receive()) is not None:
                    if not await self._answer(table, viewer, frame):
                        socket.charge(limits.FRAMES_PER_IDLE_REQUEST)
            finally:
                sending.cancel()
                table.viewers.remove(viewer)

    async def _answer(self, table: OpenTable, viewer: Viewer, frame: str) -> bool:
        """Whether the frame changed anything."""
        at = self._clock()
        try:
            request = TO_TABLE.validate_json(frame)
        except ValidationError:
            viewer.tell(_malformed(frame))
            return False
        hand, prompt = request.hand, request.prompt if isinstance(request, Play) else None
        try:
            is_new = await table.take(viewer, request, at)
        except Objecting as why:
            viewer.tell(Declined(hand=hand, prompt=prompt, code=why.code, message=str(why)))
            return False
        viewer.tell(Accepted(hand=hand, prompt=prompt))
        return is_new

    async def _count_socket(self, room_id: int, player_id: int) -> int:
        """Zero for anyone who is not a member."""
        own = update(members).filter_by(room_id=room_id, player_id=player_id)
        counting = own.values(sockets=members.c.sockets + 1).returning(members.c.sockets)
        async with self._database.write() as connection:
            return await connection.scalar(counting) or 0

    async def _sweep(self) -> None:
        async with self._database.read() as connection:
            overdue = await rooms_overdue(connection, self._clock())
        for room_id in overdue:
            self._open(room_id)

    def _open(self, room_id: int) -> OpenTable:
        if room_id not in self._tables:
            table = self._new_table(room_id, Steward(self._bots, self._started_at))
            self._tables[room_id] = table, asyncio.create_task(self._keep(room_id, table))
        return self._tables[room_id][0]

    async def _keep(self, room_id: int, table: OpenTable) -> None:
        try:
            await table.keep()
        finally:
            del self._tables[room_id]


class _Addressed(BaseModel):
    hand: str | None = Field(None, max_length=64)
    prompt: StrictInt | None = None


def _malformed(frame: str) -> Declined:
    about = _Addressed()
    with suppress(ValidationError):
        about = _Addressed.model_validate_json(frame)
    advice = 'Send a JSON text frame such as {"type": "move", "hand": …, "prompt": 1, "move": …}.'
    return Declined(hand=about.hand, prompt=about.prompt, code="malformed", message=advice)
