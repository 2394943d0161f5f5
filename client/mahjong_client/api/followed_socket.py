"""What a room's socket and a tournament's share: one hello, and the server's clock."""

from datetime import UTC, datetime, timedelta

from mahjong_protocol.room_stream import RoomHello


class FollowedSocket:
    is_over = is_waiting = False

    def __init__(self, token: str | None) -> None:
        self._token = token
        self._unsent: list[RoomHello] = []
        self._clock_offset: timedelta | None = None

    def on_connect(self) -> None:
        self._unsent = [RoomHello(token=self._token)]

    def outgoing(self) -> list[RoomHello]:
        unsent, self._unsent = self._unsent, []
        return unsent

    def note_server_time(self, now: datetime) -> None:
        # The largest offset is that of the message that was delayed least.
        offset = now - datetime.now(UTC)
        self._clock_offset = max(offset, self._clock_offset or offset)

    def seconds_until(self, instant: datetime) -> float:
        return (instant - datetime.now(UTC) - (self._clock_offset or timedelta())).total_seconds()
