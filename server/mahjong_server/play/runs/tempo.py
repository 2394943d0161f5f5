"""When a busy process stores the moves that nobody is waiting for.

Clients never wait for an ack, and one write and one ack cost about as much for three moves as for
one. So the more players there are, the longer a move lingers for its followers to join it.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

_LINGER_PER_PLAYER_S = 0.000_5
_LONGEST_LINGER_S = 0.68
_SHORTEST_LINGER_S = 0.05
_BEAT_S = 0.02
_JUDGED_AT_ONCE = 24
_MOST_SAVED_AT_ONCE = 96
_TOO_LATE_S = 0.1


Lingerer = TypeVar("Lingerer")


class Tempo(Generic[Lingerer]):
    def __init__(
        self, count_players: Callable[[], int], save: Callable[[Sequence[Lingerer]], None]
    ) -> None:
        self._count_players = count_players
        self._save = save
        self._lingering: deque[tuple[float, Lingerer]] = deque()
        self._beating: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._beating is not None

    def before_long(self, lingerer: Lingerer) -> None:
        if not self._beating:
            if self._linger_s() < _SHORTEST_LINGER_S:
                self._save([lingerer])
                return
            self._beating = asyncio.create_task(self._beat())
        self._lingering.append((time.monotonic(), lingerer))

    def _linger_s(self) -> float:
        return min(_LONGEST_LINGER_S, self._count_players() * _LINGER_PER_PLAYER_S)

    def _lateness_s(self) -> float:
        """Of whoever has lingered longest. It is negative while nobody is due."""
        if not self._lingering:
            return -1
        return time.monotonic() - self._lingering[0][0] - self._linger_s()

    async def _beat(self) -> None:
        """Those that are due share a commit. The work is cut small, so that results pass it."""
        try:
            while self._lingering:
                due: list[Lingerer] = []
                while self._lateness_s() >= 0:
                    due.append(self._lingering.popleft()[1])
                    if len(due) == _MOST_SAVED_AT_ONCE:
                        break
                self._save(due)
                await asyncio.sleep(_BEAT_S if len(due) < _MOST_SAVED_AT_ONCE else 0)
        finally:
            self._beating = None
