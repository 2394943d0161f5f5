"""One mahjong set, and the shuffle that every game uses."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeAlias

Tile: TypeAlias = str
"""A rank and a suit letter, such as `5m`. Winds and dragons are `1z` to `7z`."""

SUITS = "mps"
SUITED = tuple(f"{rank}{suit}" for suit in SUITS for rank in range(1, 10))
HONOURS = tuple(f"{rank}z" for rank in range(1, 8))
FACES = SUITED + HONOURS
FULL_SET = tuple(face for face in FACES for _ in range(4))
FLOWERS = ("1f", "2f", "3f", "4f")
SEASONS = ("5f", "6f", "7f", "8f")
ALL_FACES = FACES + FLOWERS + SEASONS

CHOWS = tuple(
    (f"{low}{suit}", f"{low + 1}{suit}", f"{low + 2}{suit}")
    for suit in SUITS
    for low in range(1, 8)
)


def shuffled(tiles: Sequence[Tile], seed: str) -> tuple[Tile, ...]:
    """Sort by SHA-256, which gives one order in every language; `random.shuffle` does not.

    >>> shuffled(FULL_SET, "game-0")[:4]
    ('2s', '8s', '7p', '6m')
    """
    order = sorted(range(len(tiles)), key=lambda i: sha256(f"{seed}:{i}".encode()).digest())
    return tuple(tiles[i] for i in order)


def commitment_to(seed: str) -> str:
    """What a server publishes in advance, to prove later that it did not change the seed."""
    return sha256(seed.encode()).hexdigest()
