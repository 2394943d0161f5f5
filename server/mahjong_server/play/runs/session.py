"""Judges a run's moves and queues those that are legal. `writer.py` does the I/O for it."""

from collections.abc import Sequence

from mahjong_engine import MalformedMove, MoveError
from mahjong_engine.timed import EXPIRE, PAUSE, SOLO_SEAT, TimedRun
from mahjong_protocol.run_stream import Ack, ClockReading, Rejected, Welcome
from mahjong_server.infra.outages import KnownOutages, Outages
from mahjong_server.infra.storage.move_log import LoggedMove
from mahjong_server.infra.storage.stored_log import move_texts
from mahjong_server.play.runs.long_moves import TOO_MANY_LONG_MOVES, LongMoves
from mahjong_server.play.runs.record import RunRecord

_REASONS = {
    "conflict": "The server holds another move there. Say hello again and take its moves.",
    "finished": "The run is over.",
    "out_of_order": "That is not the next move's number.",
}


class RunSession:
    def __init__(self, record: RunRecord, outages: KnownOutages = Outages) -> None:
        self.record = record
        self.outages = outages
        self.run = record.replayed()
        self.unsaved: list[LoggedMove] = []
        self._moves = list(move_texts(record.log))
        self._long_moves = LongMoves(self._moves)
        self._in_conflict = False
        self._deadline = record.deadline

    @property
    def moves(self) -> Sequence[str]:
        return self._moves

    @property
    def saved_count(self) -> int:
        return len(self._moves) - len(self.unsaved)

    @property
    def has_result(self) -> bool:
        return self.run.ended is not None and not self.unsaved

    def welcome(self, now: int) -> Welcome:
        return Welcome(
            seq=self.saved_count,
            moves=self._moves[: self.saved_count],
            elapsed_ms=self.run.elapsed_ms(now),
            looking_ms=self.run.looking_ms(now),
        )

    def clock_reading(self, now: int) -> ClockReading:
        return ClockReading(
            heard=len(self._moves),
            elapsed_ms=self.run.elapsed_ms(now),
            looking_ms=self.run.looking_ms(now),
        )

    def receive(self, seq: int, move: str, at: int) -> Ack | Rejected | None:
        """The answer that is due at once. `None` means an ack, when the move is on disk."""
        if self._deadline is not None and at >= self._deadline:
            self.expire_if_due(at)
            # An outage can postpone the deadline, but the rules allow no longer run than this.
            at = min(at, self.record.created_at + self.run.game.open_limit_ms)
        if self._in_conflict:
            return _rejection(seq, "conflict")
        if 1 <= seq <= len(self._moves) and self._moves[seq - 1] != EXPIRE:
            return self._receive_again(seq, move)
        if self.run.ended:
            return _rejection(seq, "finished")
        if seq != len(self._moves) + 1:
            return _rejection(seq, "out_of_order")
        if not self._long_moves.has_room_for(move):
            # A client takes back an illegal move, but would send any other again.
            return Rejected(seq=seq, code="illegal", message=TOO_MANY_LONG_MOVES)
        try:
            self._accept(self.run.play(move, at), SOLO_SEAT, move)
        except MoveError as error:
            code = "malformed" if isinstance(error, MalformedMove) else "illegal"
            return Rejected(seq=seq, code=code, message=str(error))
        return None

    def expire_if_due(self, now: int) -> None:
        deadline = self._deadline
        if deadline is None or now < deadline or self.run.ended:
            return
        if self.outages().has_passed(deadline, now) or self.record.is_cut_off_by_reveal(now):
            self._accept(self.run.expire(deadline), None, EXPIRE)

    def pause_in_absence(self, at: int) -> bool:
        """Whether there was a running clock to stop."""
        if self.run.ended or self.run.is_paused:
            return False
        self._accept(self.run.play(PAUSE, at), None, PAUSE)
        return True

    def mark_saved(self, count: int) -> None:
        del self.unsaved[:count]

    def ack(self) -> Ack:
        # Never the server's own move: the player may have had another rejected at that number.
        return Ack(seq=self.saved_count - (self._moves[self.saved_count - 1] == EXPIRE))

    def take_over_from(self, stale: "RunSession") -> list[Ack | Rejected]:
        """Judge a stale session's unsaved moves again, against what the log really holds."""
        answers = [
            self.receive(logged.seq, logged.move, logged.at)
            for logged in stale.unsaved
            if logged.actor is not None
        ]
        self._in_conflict |= stale._in_conflict
        return list(dict.fromkeys(answer for answer in answers if answer))

    def _receive_again(self, seq: int, move: str) -> Ack | Rejected | None:
        if move != self._moves[seq - 1]:
            # Nearly any swap is legal on the wrong board, so trust nothing until a new hello.
            self._in_conflict = True
            return _rejection(seq, "conflict")
        return self.ack() if seq <= self.saved_count else None

    def _accept(self, run: TimedRun, actor: int | None, move: str) -> None:
        assert run.last_move_at is not None
        self.run = run
        self._moves.append(move)
        self._long_moves.add(move)
        self.unsaved.append(LoggedMove(len(self._moves), actor, move, run.last_move_at))


def _rejection(seq: int, code: str) -> Rejected:
    return Rejected(seq=seq, code=code, message=_REASONS[code])
