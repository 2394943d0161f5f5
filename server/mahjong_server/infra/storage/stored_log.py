"""An instance's moves, as they are held in memory."""

from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple, overload

from mahjong_engine.game import Seat


class LoggedMove(NamedTuple):
    seq: int
    actor: Seat | None
    move: str
    at: int


class StoredLog(Sequence[LoggedMove]):
    """A list of moves, kept by column. An object for each would make garbage collections long."""

    __slots__ = ("_actors", "_moves", "_seqs", "_stamps")

    def __init__(
        self,
        seqs: Sequence[int] = (),
        actors: Sequence[Seat | None] = (),
        moves: Sequence[str] = (),
        stamps: Sequence[int] = (),
    ) -> None:
        """The columns may be in any one order."""
        order = sorted(range(len(seqs)), key=seqs.__getitem__)
        self._seqs = array("l", map(seqs.__getitem__, order))
        self._actors = tuple(map(actors.__getitem__, order))
        self._moves = tuple(map(moves.__getitem__, order))
        self._stamps = array("q", map(stamps.__getitem__, order))

    def __len__(self) -> int:
        return len(self._seqs)

    def __iter__(self) -> Iterator[LoggedMove]:
        return map(LoggedMove, self._seqs, self._actors, self._moves, self._stamps)

    @overload
    def __getitem__(self, at: int) -> LoggedMove: ...

    @overload
    def __getitem__(self, at: slice) -> list[LoggedMove]: ...

    def __getitem__(self, at: int | slice) -> LoggedMove | list[LoggedMove]:
        if isinstance(at, slice):
            columns = self._seqs[at], self._actors[at], self._moves[at], self._stamps[at]
            return list(map(LoggedMove, *columns))
        return LoggedMove(self._seqs[at], self._actors[at], self._moves[at], self._stamps[at])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(self._moves)


def move_texts(log: Sequence[LoggedMove]) -> Sequence[str]:
    return log._moves if isinstance(log, StoredLog) else [logged.move for logged in log]


def stamped_moves(log: Sequence[LoggedMove]) -> Iterator[tuple[str, int]]:
    stamps = log._stamps if isinstance(log, StoredLog) else [logged.at for logged in log]
    return zip(move_texts(log), stamps, strict=True)
