"""`LiveRun`: playing a run over its socket."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from mahjong_client.api.errors import UpgradeNeeded
from mahjong_client.api.reconnecting_socket import LiveConnection, ReconnectingSocket
from mahjong_client.api.run_sync import RunSync, merge_moves
from mahjong_engine import IllegalMove, MoveError
from mahjong_engine.registry import solo_rules
from mahjong_engine.timed import PAUSE, RESIGN, RESUME, TimedRun
from mahjong_protocol.runs import Result, Run


def monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000


class LiveRun(LiveConnection):
    """Moves apply at once and are sent in the background, again if the connection drops.

    Get one from `Client.play`.
    """

    def __init__(
        self,
        run: Run,
        url: str,
        token: str,
        earlier_moves: Sequence[str],
        on_change: Callable[[], None] | None,
    ) -> None:
        game = solo_rules(run.game, run.rules_version)
        if game is None:
            raise UpgradeNeeded
        self.run = run
        self._sync = RunSync(game, run, token, monotonic_ms)
        if earlier_moves:
            with suppress(MoveError):
                for move in merge_moves(run.moves, earlier_moves)[len(run.moves) :]:
                    self._sync.play(move)
        self._socket = ReconnectingSocket(url, self._sync, on_change)

    @property
    def state(self) -> Any:
        """The position after every move so far: for `match`, a `MatchState`."""
        return self._sync.timed.state

    @property
    def is_over(self) -> bool:
        return self._sync.timed.ended is not None or self.result is not None

    @property
    def is_paused(self) -> bool:
        return self._sync.timed.is_paused

    @property
    def moves(self) -> list[str]:
        return list(self._sync.moves)

    @property
    def saved_count(self) -> int:
        """How many of `moves` are on the server's disk."""
        return self._sync.saved_count

    @property
    def result(self) -> Result | None:
        """The server's result, once it has come."""
        return self._sync.result

    def play(self, move: str) -> None:
        """Never waits. Raises `MalformedMove` or `IllegalMove`, and then sends nothing."""
        with self._socket.lock:
            if self.result:
                raise IllegalMove("The run is over.")
            self._sync.play(move)
        self._socket.flush()

    def pause(self) -> None:
        """Stop the clock, in a game that allows it."""
        self.play(PAUSE)

    def resume(self) -> None:
        self.play(RESUME)

    def resign(self) -> None:
        self.play(RESIGN)

    def wait(self, timeout: float | None = 30) -> Result:
        """Block until the result comes. Raises `Unreachable` if it does not."""
        failure = "The server sent no result. The run can be resumed."
        self._wait(lambda: self.result, timeout, failure)
        assert self.result
        return self.result


def timed_run_of(live: LiveRun) -> TimedRun:
    """The run with its clock, on the scale of `monotonic_ms`. For the game's own screens."""
    return live._sync.timed
