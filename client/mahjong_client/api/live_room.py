"""`LiveRoom`: a room's state, kept up to date over its socket, and its commands."""

from collections.abc import Callable, Mapping
from datetime import datetime

from pydantic import ValidationError

from mahjong_client.api.followed_socket import FollowedSocket
from mahjong_client.api.live_table import LiveTable
from mahjong_client.api.reconnecting_socket import LiveConnection, ReconnectingSocket
from mahjong_client.api.transport import HttpTransport
from mahjong_engine.game import Level
from mahjong_protocol.room_stream import (
    FROM_ROOM,
    Progress,
    RacerView,
    RaceStart,
    RoomUpdate,
)
from mahjong_protocol.rooms import Room
from mahjong_protocol.runs import Run


class _RoomSync(FollowedSocket):
    """Keeps a room's state from its socket's messages. It does no I/O."""

    def __init__(self, room: Room, token: str | None) -> None:
        super().__init__(token)
        self.room = room
        self.run: Run | None = None
        self.glimpses: dict[str, RacerView] = {}

    def receive(self, frame: str | bytes) -> None:
        try:
            message = FROM_ROOM.validate_json(frame)
        except ValidationError:
            return  # A kind of message from a newer server.
        match message:
            case RoomUpdate(room=room, now=now):
                if _round_number(room) != _round_number(self.room):
                    self.glimpses, self.run = {}, None
                self.room = room
                self.note_server_time(now)
            case RaceStart(run=run):
                self.run = run
            case Progress(players=players):
                self.glimpses = self.glimpses | {glimpse.name: glimpse for glimpse in players}


def _round_number(room: Room) -> int:
    return room.round.number if room.round else 0


class LiveRoom(LiveConnection):
    """The latest state of a room, through any reconnect. Get one from `Client.enter_room`."""

    def __init__(
        self, transport: HttpTransport, room: Room, on_change: Callable[[], None] | None
    ) -> None:
        self._transport = transport
        self._path = f"/rooms/{room.code}"
        self._sync = _RoomSync(room, transport.token)
        self._socket = ReconnectingSocket(
            transport.socket_url(f"{self._path}/stream"), self._sync, on_change
        )

    @property
    def room(self) -> Room:
        return self._sync.room

    @property
    def run(self) -> Run | None:
        """This player's run, from “go” until they are ready again."""
        return self._sync.run

    @property
    def glimpses(self) -> dict[str, RacerView]:
        """Each racer's board and what they have left, by name."""
        return self._sync.glimpses

    def seconds_until(self, instant: datetime) -> float:
        """By the server's clock."""
        return self._sync.seconds_until(instant)

    def join(self) -> None:
        """Stop only watching."""
        self._transport.post(f"{self._path}/join", Room)

    def ready(self, ready: bool = True) -> None:
        """Also asks for a rematch. The countdown begins when every member is ready."""
        self._sync.run = None  # So that waiting for `run` waits for the next one.
        self._transport.post(f"{self._path}/ready", Room, ready=ready)

    def start(self) -> None:
        """As the host, begin with those who are ready."""
        self._transport.post(f"{self._path}/start", Room)

    def set_options(self, options: Mapping[str, object]) -> None:
        """As the host, between games. The others must then say again that they are ready."""
        self._transport.post(f"{self._path}/options", Room, options=dict(options))

    def move_seat(self, name: str, seat: int) -> None:
        """As the host, between games. The member swaps with whoever sits there."""
        self._transport.post(f"{self._path}/seats", Room, name=name, seat=seat)

    def add_bot(self, level: Level, seat: int | None = None) -> None:
        """As the host, seat one of the server's bots."""
        self._transport.post(f"{self._path}/bots", Room, level=level, seat=seat)

    def fill_with_bots(self, level: Level) -> None:
        """As the host of a table, put a bot in every empty seat."""
        room = self._transport.get(self._path, Room)
        for _ in range(room.capacity - len(room.members)):
            self.add_bot(level)

    def remove_bot(self, name: str) -> None:
        self._transport.request("DELETE", f"{self._path}/bots", params={"name": name})

    def table(self, on_change: Callable[[], None] | None = None) -> LiveTable:
        """Open the socket of a four-player room's table, without waiting for it."""
        url = self._transport.socket_url(f"{self._path}/table")
        return LiveTable(url, self._transport.token, on_change)

    def leave(self) -> None:
        self.close()
        self._transport.request("POST", f"{self._path}/leave")

    def wait_until(self, condition: Callable[[], object], timeout: float | None = 30) -> None:
        """Block until `condition()` is true. Raises `Unreachable` if it does not become so."""
        self._wait(condition, timeout, "The room did not get that far in time.")
