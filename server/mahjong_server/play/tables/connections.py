"""Answering the requests on tables' sockets."""

from contextlib import suppress

from pydantic import BaseModel, Field, StrictInt, ValidationError

from mahjong_engine.registry import TABLE_GAMES
from mahjong_protocol.run_stream import Close
from mahjong_protocol.table_stream import TO_TABLE, Accepted, Declined, Play
from mahjong_server.infra import limits
from mahjong_server.infra.sockets import Socket, SocketRefusal
from mahjong_server.play.rooms.connections import RoomConnections
from mahjong_server.play.rooms.frame_reader import FrameReader
from mahjong_server.play.rooms.queries import RoomRow
from mahjong_server.play.rooms.subscriber import FeedSubscriber
from mahjong_server.play.tables.feed import TableFeed
from mahjong_server.play.tables.queries import count_socket, rooms_overdue
from mahjong_server.play.tables.requests import RequestDeclined


class TableConnections(RoomConnections[TableFeed]):
    """Serves tables' sockets, which follow a feed as rooms' do, and also make requests."""

    _FULL = "Too many are watching this table."

    async def open_overdue(self) -> None:
        """Start a feed for each table with a move overdue, since no process may be running it."""
        async with self._database.read() as connection:
            overdue = await rooms_overdue(connection, self._clock())
        for room_id in overdue:
            self._open(room_id)

    def _check_room(self, room: RoomRow) -> None:
        if room.game not in TABLE_GAMES:
            raise SocketRefusal(Close.NOT_FOUND, "That room has no table.")

    async def _listen(
        self, socket: Socket, frames: FrameReader, feed: TableFeed, subscriber: FeedSubscriber
    ) -> None:
        socket_number = 0
        if subscriber.player_id:
            async with self._database.write() as connection:
                socket_number = await count_socket(connection, feed.room_id, subscriber.player_id)
        await feed.welcome(subscriber, socket_number)
        while frame := await frames.next():
            if not await self._answer(feed, subscriber, *frame):
                socket.charge(limits.FRAMES_PER_IDLE_REQUEST)

    async def _answer(self, feed: TableFeed, sender: FeedSubscriber, frame: str, at: int) -> bool:
        """Accept or decline a frame. Returns whether it changed anything."""
        try:
            request = TO_TABLE.validate_json(frame)
        except ValidationError:
            sender.send(_malformed(frame))
            return False
        hand, prompt = request.hand, request.prompt if isinstance(request, Play) else None
        try:
            is_new = await feed.submit(sender, request, at)
        except RequestDeclined as why:
            sender.send(Declined(hand=hand, prompt=prompt, code=why.code, message=str(why)))
            return False
        sender.send(Accepted(hand=hand, prompt=prompt))
        return is_new


class _RequestIds(BaseModel):
    hand: str | None = Field(None, max_length=64)
    prompt: StrictInt | None = None


def _malformed(frame: str) -> Declined:
    ids = _RequestIds()
    with suppress(ValidationError):
        ids = _RequestIds.model_validate_json(frame)
    advice = 'Send a JSON text frame such as {"type": "move", "hand": …, "prompt": 1, "move": …}.'
    return Declined(hand=ids.hand, prompt=ids.prompt, code="malformed", message=advice)
