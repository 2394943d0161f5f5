"""The player's side of a run's socket: which moves are made, sent and saved. It does no I/O."""

from collections.abc import Callable, Sequence
from typing import Any

from pydantic import ValidationError

from mahjong_engine.game import SoloGame
from mahjong_engine.timed import PAUSE, RESUME, TimedRun
from mahjong_protocol.run_stream import (
    TO_CLIENT,
    Ack,
    Finished,
    Heartbeat,
    Hello,
    Move,
    Rejected,
    ToServer,
    Welcome,
)
from mahjong_protocol.runs import Result, Run

_HEARTBEAT_MS = 900


def merge_moves(stored: Sequence[str], own: Sequence[str]) -> list[str]:
    """Merges the server's moves with the player's own.

    The server pauses a run whose socket it has lost. That must not cost the player a move.

    >>> merge_moves(["a", "pause"], ["a", "b"])
    ['a', 'pause', 'resume', 'b']
    """
    stored, own = list(stored), list(own)
    if own[: len(stored)] == stored:
        return own
    if [*own[: len(stored) - 1], PAUSE] == stored:
        return [*stored, RESUME, *own[len(stored) - 1 :]]
    return stored


class RunSync:
    """Sends a run's moves, again after a reconnect, and adopts the server's on a conflict."""

    def __init__(self, game: SoloGame[Any], run: Run, token: str, clock: Callable[[], int]) -> None:
        self.result = run.result
        self.moves: list[str] = []
        self.saved_count = len(run.moves)
        self._token = token
        self._clock = clock
        self._sent_count = self._heartbeat_due = 0
        self._must_send_hello = self._is_welcomed = False
        # The clock here is for show. Each welcome sets it from the server's.
        looking_until = clock() + game.looking_limit_ms if run.ranked or game.can_pause else None
        self.timed = self._start = TimedRun.begin(game, run.deal, looking_until)
        self._adopt(run.moves)
        if run.times_ms:
            self._set_clock(run.times_ms[-1], looking_ms=None)

    @property
    def is_over(self) -> bool:
        return self.result is not None

    @property
    def is_waiting(self) -> bool:
        return self.saved_count < len(self.moves)

    def play(self, move: str) -> None:
        self.timed = self.timed.play(move, self._clock())
        self.moves.append(move)

    def on_connect(self) -> None:
        self._must_send_hello, self._is_welcomed = True, False

    def outgoing(self) -> list[ToServer]:
        if self._must_send_hello:
            self._must_send_hello = False
            return [Hello(token=self._token)]
        if not self._is_welcomed:
            return []
        unsent = enumerate(self.moves[self._sent_count :], self._sent_count + 1)
        self._sent_count = len(self.moves)
        messages: list[ToServer] = [Move(seq=seq, move=move) for seq, move in unsent]
        if self.timed.game.can_pause and self._clock() >= self._heartbeat_due:
            self._heartbeat_due = self._clock() + _HEARTBEAT_MS
            messages.append(Heartbeat())
        return messages

    def receive(self, frame: str | bytes) -> None:
        try:
            message = TO_CLIENT.validate_json(frame)
        except ValidationError:
            return  # A kind of message from a newer server.
        match message:
            case Welcome():
                self._on_welcome(message)
            case Ack():
                self.saved_count = max(self.saved_count, message.seq)
            case Rejected() if self._is_welcomed:
                if message.code in ("illegal", "malformed") and message.seq:
                    self._adopt(self.moves[: message.seq - 1])
                self.on_connect()
            case Finished():
                self._adopt(self.moves[: self.saved_count])
                self.timed = self.timed._replace(
                    ended=message.ended, clock_started_at=0, last_move_at=message.elapsed_ms
                )
                self.result = Result(**message.model_dump(exclude={"type"}))

    def _on_welcome(self, welcome: Welcome) -> None:
        self._adopt(merge_moves(welcome.moves, self.moves))
        self.saved_count = self._sent_count = welcome.seq
        self._is_welcomed = True
        self._set_clock(welcome.elapsed_ms, welcome.looking_ms)

    def _adopt(self, moves: Sequence[str]) -> None:
        if moves == self.moves:
            return
        now = self._clock()
        start = self._start._replace(clock_started_at=self.timed.clock_started_at)
        self.moves = list(moves)
        self.timed = start.replay((move, now) for move in moves)

    def _set_clock(self, elapsed_ms: int, looking_ms: int | None) -> None:
        now = self._clock()
        if self.moves:
            self.timed = self.timed._replace(clock_started_at=now - elapsed_ms, last_move_at=now)
        elif looking_ms is not None:
            self.timed = self.timed._replace(clock_starts_by=now + looking_ms - elapsed_ms)
