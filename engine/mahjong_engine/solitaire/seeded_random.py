"""Seeded choices from SHA-256, which are the same in every version of Python."""

from collections.abc import Iterable
from hashlib import sha256
from typing import TypeVar

Item = TypeVar("Item")

_RUNNING_LOW = 1 << 64


class SeededRandom:
    """
    >>> SeededRandom("game-0").shuffled(range(5)) == SeededRandom("game-0").shuffled(range(5))
    True
    """

    def __init__(self, seed: str) -> None:
        self._seed = seed.encode(errors="surrogatepass")
        self._digests = 0
        self._pool = 0

    def below(self, limit: int) -> int:
        if self._pool < _RUNNING_LOW:
            self._pool = int.from_bytes(sha256(b"%s:%d" % (self._seed, self._digests)).digest())
            self._digests += 1
        self._pool, drawn = divmod(self._pool, limit)
        return drawn

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        rest = list(items)
        return [rest.pop(self.below(left)) for left in range(len(rest), 0, -1)]
