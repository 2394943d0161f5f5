"""`LiveTable`: playing at a four-player table, or watching it, over its socket."""

from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from pydantic import BaseModel, ValidationError

from mahjong_client.api.reconnecting_socket import LiveConnection, ReconnectingSocket
from mahjong_engine import IllegalMove
from mahjong_protocol.room_stream import RoomHello
from mahjong_protocol.table_aids import Offer, Switches
from mahjong_protocol.table_stream import (
    FROM_TABLE,
    Declined,
    HandSeatToBot,
    Play,
    Ready,
    SendEmote,
    SetSwitches,
    TableUpdate,
    TakeSeatBack,
    ToTable,
)
from mahjong_protocol.tables import Table


class _TableSync:
    """Keeps a table's state, and resends unanswered requests. It does no I/O."""

    is_over = False

    def __init__(self, token: str | None) -> None:
        self.table: Table | None = None
        self.rejection: Declined | None = None
        self.clock_offset: timedelta | None = None
        self.unanswered: deque[ToTable] = deque()
        self._token = token
        self._switches: Switches | None = None
        self._switched_round: int | None = None
        self._unsent: list[BaseModel] = []

    @property
    def is_waiting(self) -> bool:
        return bool(self.unanswered)

    def ask(self, request: ToTable) -> None:
        self.rejection = None
        self.unanswered.append(request)
        self._unsent.append(request)

    def set_switches(self, switches: Switches) -> None:
        self._switches, self._switched_round = switches, None
        self._send_switches()

    def on_connect(self) -> None:
        # An emote would be shown twice. Any other request does no harm if it is repeated.
        self.unanswered = deque(r for r in self.unanswered if not isinstance(r, SendEmote))
        self._unsent = [RoomHello(token=self._token), *self.unanswered]

    def outgoing(self) -> list[BaseModel]:
        unsent, self._unsent = self._unsent, []
        return unsent

    def receive(self, frame: str | bytes) -> None:
        try:
            message = FROM_TABLE.validate_json(frame)
        except ValidationError:
            return  # A kind of message from a newer server.
        if isinstance(message, TableUpdate):
            self.table = message.table
            # The largest offset is that of the message that was delayed least.
            offset = message.now - datetime.now(UTC)
            self.clock_offset = max(offset, self.clock_offset or offset)
            self._send_switches()
        elif self.unanswered:
            self.unanswered.popleft()
            self.rejection = message if isinstance(message, Declined) else self.rejection

    def _send_switches(self) -> None:
        """Once for each game, when the player is seated at a server that has switches."""
        table = self.table
        if self._switches and table and table.switches and table.round != self._switched_round:
            self._switched_round = table.round
            self.ask(SetSwitches(hand=table.hand, **self._switches.model_dump()))


class LiveTable(LiveConnection):
    """The latest state of a room's table, through any reconnect. Get one from `LiveRoom.table`.

    No request blocks. Each is sent again after a reconnect, until the server has answered it.
    """

    def __init__(self, url: str, token: str | None, on_change: Callable[[], None] | None) -> None:
        self._sync = _TableSync(token)
        self._socket = ReconnectingSocket(url, self._sync, on_change)

    @property
    def table(self) -> Table | None:
        """`None` until the room's first hand is dealt."""
        return self._sync.table

    @property
    def moves(self) -> list[str]:
        """What this player may play now. It is empty from the moment that they have."""
        with self._socket.lock:
            table = self.table
            if table is None or "you" not in table.view or self.pending:
                return []
            return table.view["you"]["moves"]

    @property
    def offers(self) -> list[Offer]:
        """The `moves` that are a choice, with their labels and tiles. The server makes the rest."""
        with self._socket.lock:
            return self.table.offers if self.table and not self.pending else []

    @property
    def pending(self) -> str | None:
        """The move for the current prompt that the server has yet to answer."""
        with self._socket.lock:
            now = self.table and (self.table.hand, self.table.view["prompt"])
            plays = (asked for asked in self._sync.unanswered if isinstance(asked, Play))
            return next((play.move for play in plays if (play.hand, play.prompt) == now), None)

    @property
    def is_saved(self) -> bool:
        """Whether every request has been answered."""
        return not self._sync.unanswered

    @property
    def rejection(self) -> Declined | None:
        """Why the server last said no, until the next request."""
        return self._sync.rejection

    def seconds_until(self, instant: datetime) -> float:
        """By the server's clock."""
        now = datetime.now(UTC) + (self._sync.clock_offset or timedelta())
        return (instant - now).total_seconds()

    def play(self, move: str, seen: Table | None = None) -> None:
        """Answer the prompt of `seen`, by default the latest. Raises `IllegalMove`.

        Pass the table on which the move was chosen, and it can never land on a later one.
        """
        table = seen or self._dealt()
        if "you" not in table.view or move not in table.view["you"]["moves"]:
            raise IllegalMove(f"You cannot play “{move}” now.")
        self._ask(Play(hand=table.hand, prompt=table.view["prompt"], move=move))

    def ready(self, seen: Table | None = None) -> None:
        """After a hand: this player has read the score."""
        self._ask(Ready(hand=(seen or self._dealt()).hand))

    def set_switches(
        self, *, always_win: bool = False, no_chows: bool = False, learner: bool = False
    ) -> None:
        """For this game and any later one at this table. It may be called before the deal."""
        switches = Switches(always_win=always_win, no_chows=no_chows, learner=learner)
        with self._socket.lock:
            self._sync.set_switches(switches)
        self._socket.flush()

    def emote(self, key: str) -> None:
        """Show the table one of the emotes that `Client.table_rules` lists."""
        self._ask(SendEmote(hand=self._dealt().hand, emote=key))

    def hand_over(self, seat: int) -> None:
        """Give one of `table.can_hand_over` to a bot."""
        self._ask(HandSeatToBot(hand=self._dealt().hand, seat=seat))

    def take_back(self) -> None:
        """Dismiss this player's stand-in. So does connecting, and so does a move."""
        self._ask(TakeSeatBack(hand=self._dealt().hand))

    def wait_until(self, condition: Callable[[], object], timeout: float | None = 30) -> None:
        """Block until `condition()` is true. Raises `Unreachable` if it does not become so."""
        self._wait(condition, timeout, "The table did not get that far in time.")

    def _dealt(self) -> Table:
        if (table := self.table) is None:
            raise IllegalMove("No hand has been dealt yet.")
        return table

    def _ask(self, request: ToTable) -> None:
        with self._socket.lock:
            self._sync.ask(request)
        self._socket.flush()
