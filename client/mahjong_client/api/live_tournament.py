"""`LiveTournament`: a tournament's state, kept up to date over its socket, and its commands."""

from collections.abc import Callable
from datetime import datetime

from pydantic import ValidationError

from mahjong_client.api.errors import Unreachable
from mahjong_client.api.followed_socket import FollowedSocket
from mahjong_client.api.reconnecting_socket import LiveConnection, ReconnectingSocket
from mahjong_client.api.transport import HttpTransport
from mahjong_protocol.room_stream import RaceStart
from mahjong_protocol.runs import Run
from mahjong_protocol.tournament_stream import (
    FROM_TOURNAMENT,
    LEADERS_SENT,
    RaceUpdate,
    StandingsUpdate,
    TournamentUpdate,
)
from mahjong_protocol.tournaments import Entrant, Tournament, TournamentDetails, tournament_path


class _TournamentSync(FollowedSocket):
    """Keeps a tournament's state from its socket's messages. It does no I/O."""

    def __init__(self, details: TournamentDetails, token: str | None) -> None:
        super().__init__(token)
        self.tournament = details.tournament
        self.standings = StandingsUpdate(
            leaders=details.standings[:LEADERS_SENT], you=details.you, advice=None
        )
        self.race: RaceUpdate | None = None
        self.run: Run | None = None

    def receive(self, frame: str | bytes) -> None:
        try:
            message = FROM_TOURNAMENT.validate_json(frame)
        except ValidationError:
            return  # A kind of message from a newer server.
        match message:
            case TournamentUpdate(tournament=tournament, now=now):
                if tournament.phase != "racing":
                    self.race = self.run = None
                self.tournament = tournament
                self.note_server_time(now)
            case StandingsUpdate():
                self.standings = message
            case RaceStart(run=run):
                self.run = run
            case RaceUpdate():
                self.race = message


class LiveTournament(LiveConnection):
    """A tournament through any reconnect. Its player is dealt in for as long as it is open.

    Get one from `Client.enter_tournament`.
    """

    def __init__(
        self,
        transport: HttpTransport,
        details: TournamentDetails,
        on_change: Callable[[], None] | None,
    ) -> None:
        self.scoring = details.scoring
        self.may_cancel = details.may_cancel
        self._transport = transport
        self._path = tournament_path(details.tournament.code)
        self._taken_run_id: str | None = None
        self._sync = _TournamentSync(details, transport.token)
        self._socket = ReconnectingSocket(
            transport.socket_url(f"{self._path}/stream"), self._sync, on_change
        )

    @property
    def tournament(self) -> Tournament:
        return self._sync.tournament

    @property
    def leaders(self) -> list[Entrant]:
        """The top of the standings. `Client.tournament` has them all."""
        return self._sync.standings.leaders

    @property
    def you(self) -> Entrant | None:
        return self._sync.standings.you

    @property
    def advice(self) -> str | None:
        return self._sync.standings.advice

    @property
    def race(self) -> RaceUpdate | None:
        """The front of the round in play."""
        return self._sync.race

    @property
    def run(self) -> Run | None:
        """This player's run, from “go” until the round ends."""
        return self._sync.run

    def seconds_until(self, instant: datetime) -> float:
        """By the server's clock."""
        return self._sync.seconds_until(instant)

    def take_run(self) -> Run | None:
        """`run`, the first time that it is asked for."""
        if (run := self.run) is None or run.id == self._taken_run_id:
            return None
        self._taken_run_id = run.id
        return run

    def next_run(self, timeout: float | None = None) -> Run | None:
        """Block until this player's next “go”. `None` once the tournament is over."""
        with self._socket.lock:
            self._socket.lock.wait_for(self._has_news_of_a_run, timeout)
            if (run := self.take_run()) or self.tournament.is_over:
                return run
        raise Unreachable(self.trouble or "No round began in time.")

    def join(self) -> None:
        """Stop only watching, or come back after `leave`."""
        self._transport.post(f"{self._path}/join", TournamentDetails)

    def leave(self) -> None:
        """Be dealt in no more, and go on watching. Points already won are kept."""
        self._transport.post(f"{self._path}/leave", TournamentDetails)

    def wait_until(self, condition: Callable[[], object], timeout: float | None = 30) -> None:
        """Block until `condition()` is true. Raises `Unreachable` if it does not become so."""
        self._wait(condition, timeout, "The tournament did not get that far in time.")

    def _has_news_of_a_run(self) -> bool:
        is_new = self.run is not None and self.run.id != self._taken_run_id
        return is_new or self.tournament.is_over or self._socket.has_ended
