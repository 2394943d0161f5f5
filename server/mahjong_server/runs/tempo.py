"""When a busy process stores the moves that nobody is waiting for.

Clients never wait for an ack, and one write and one ack cost about as much for three moves as for
one. So the more players there are, the longer a move lingers for its followers to join it.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

Lingerer = TypeVar("Lingerer")

_LINGER_PER_PLAYER_S = 0.000_5
_LONGEST_LINGER_S = 0.7
_SHORTEST_LINGER_S = 0.05
_BEAT_S = 0.025


class Tempo(Generic[Lingerer]):
    def __init__(
        self, count_players: Callable[[], int], save: Callable[[Sequence[Lingerer]], None]
    ) -> None:
        self._count_players = count_players
        self._save = save
        self._lingering: deque[tuple[float, Lingerer]] = deque()
        self.is_busy = False

    def before_long(self, lingerer: Lingerer) -> None:
        if not self._lingering:
            self.is_busy = self._linger_s() >= _SHORTEST_LINGER_S
            if not self.is_busy:
                self._save([lingerer])
                return
            asyncio.get_running_loop().call_later(_BEAT_S, self._beat)
        self._lingering.append((time.monotonic(), lingerer))

    def _linger_s(self) -> float:
        return min(_LONGEST_LINGER_S, self._count_players() * _LINGER_PER_PLAYER_S)

    def _beat(self) -> None:
        """All that are due go together, and so share a commit."""
        due_if_since, due = time.monotonic() - self._linger_s(), []
        while self._lingering and self._lingering[0][0] <= due_if_since:
            due.append(self._lingering.popleft()[1])
        if self._lingering:
            asyncio.get_running_loop().call_later(_BEAT_S, self._beat)
        self._save(due)
