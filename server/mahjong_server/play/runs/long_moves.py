"""Limits the bytes that a run's long moves take. The rules limit only how many moves it has."""

from collections.abc import Iterable

from mahjong_server.infra import limits

TOO_MANY_LONG_MOVES = "This run has as many long moves, such as shuffles, as the server keeps."


class LongMoves:
    """Short moves always fit, so any run can be played to its end."""

    def __init__(self, moves: Iterable[str]) -> None:
        self._bytes = sum(map(_counted_length, moves))

    @property
    def is_past_limit(self) -> bool:
        return self._bytes > limits.LONG_MOVES_BYTES

    def has_room_for(self, move: str) -> bool:
        length = _counted_length(move)
        return not length or self._bytes + length <= limits.LONG_MOVES_BYTES

    def add(self, move: str) -> None:
        self._bytes += _counted_length(move)


def _counted_length(move: str) -> int:
    return len(move) if len(move) > limits.SHORT_MOVE_LENGTH else 0
