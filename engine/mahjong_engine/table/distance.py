"""How many tiles a hand lacks, and which tiles would bring it nearer.

A suit is one integer of counts, three bits to a rank. Its profile says how many of its tiles fit
into any number of sets, with or without the pair. Profiles are few, so joining them is a look-up.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from mahjong_engine.tiles import FACES, Tile

SuitFit: TypeAlias = tuple[int, ...]
"""The most tiles that fit 0 to 5 sets, and then the same with a pair as well."""

_SLOTS = 6
_SUIT = {face: "mpsz".index(face[1]) for face in FACES}
# Honours lie three ranks apart, where no chow can join them.
_UNIT = {face: 1 << (int(face[0]) - 1) * (9 if face[1] == "z" else 3) for face in FACES}
_FACES_OF = [[face for face in FACES if _SUIT[face] == suit] for suit in range(4)]

# A set of ways to fit tiles is one integer too: bit 16 × tiles + 8 × pairs + sets.
_COLUMN = sum(1 << 16 * tiles for tiles in range(18))
_NOTHING_FITTED = 0b00111111_00111111
_ROOM_FOR_A_SET = 0b00011111_00011111 * _COLUMN
_ROOM_FOR_THE_PAIR = 0b00111111 * _COLUMN
_PLACES = [8 * pairs + sets for pairs in range(2) for sets in range(_SLOTS)]


def distance(tiles: Iterable[Tile], sets: int, gold: Tile | None = None) -> int:
    """The fewest tiles to take in before these hold `sets` sets and a pair: 1 is ready, 0 a win.

    >>> distance(["1m", "2m", "5p", "5p"], sets=1)
    1
    """
    suits, golds = _packed(tiles, gold)
    first, second, third, fourth = map(_profile, suits)
    fitted = _fitted(_joined(first, second), _joined(third, fourth), sets)
    return max(0, 3 * sets + 2 - fitted - golds)


def is_complete(tiles: Sequence[Tile], gold: Tile | None = None) -> bool:
    """Whether the tiles are sets and one pair, with nothing over."""
    return len(tiles) % 3 == 2 and distance(tiles, len(tiles) // 3, gold) == 0


def useful_tiles(tiles: Iterable[Tile], sets: int, gold: Tile | None = None) -> list[Tile]:
    """The faces that would shorten the distance. A Gold always does, and is left out.

    >>> useful_tiles(["2m", "3m", "5p", "5p"], sets=1)
    ['1m', '4m']
    """
    suits, _ = _packed(tiles, gold)
    first, second, third, fourth = map(_profile, suits)
    front, back = _joined(first, second), _joined(third, fourth)
    rests = (_joined(second, back), _joined(first, back), _joined(front, fourth))
    fitted = _fitted(front, back, sets)
    return [
        face
        for suit, rest in enumerate((*rests, _joined(front, third)))
        for profile, faces in _growth(suit, suits[suit])
        if _fitted(profile, rest, sets) > fitted
        for face in faces
        if face != gold
    ]


def _packed(tiles: Iterable[Tile], gold: Tile | None) -> tuple[list[int], int]:
    suits, golds = [0, 0, 0, 0], 0
    for tile in tiles:
        if tile == gold:
            golds += 1
        else:
            suits[_SUIT[tile]] += _UNIT[tile]
    return suits, golds


@lru_cache(maxsize=1 << 13)
def _growth(suit: int, counts: int) -> tuple[tuple[SuitFit, tuple[Tile, ...]], ...]:
    """The profiles that one more tile can give a suit, and the faces that give each."""
    faces: dict[SuitFit, list[Tile]] = {}
    for face in _FACES_OF[suit]:
        faces.setdefault(_profile(counts + _UNIT[face]), []).append(face)
    return tuple((profile, tuple(found)) for profile, found in faces.items())


@lru_cache(maxsize=1 << 15)
def _profile(counts: int) -> SuitFit:
    return _summary(_ways(_lowered(counts)))


@lru_cache(maxsize=1 << 12)
def _summary(ways: int) -> SuitFit:
    return tuple((ways >> place & _COLUMN).bit_length() >> 4 for place in _PLACES)


def _lowered(counts: int) -> int:
    """The same shape, starting at the first rank."""
    return counts and counts >> ((counts & -counts).bit_length() - 1) // 3 * 3


@lru_cache(maxsize=1 << 16)
def _ways(counts: int) -> int:
    """Every way to fit a lowered suit, by what becomes of its lowest tile."""
    if not counts:
        return _NOTHING_FITTED
    rest = _ways(_lowered(counts - 1))
    ways = rest | (rest & _ROOM_FOR_A_SET) << 17 | (rest & _ROOM_FOR_THE_PAIR) << 24
    copies, has_next, has_third = counts & 0o7, counts & 0o70, counts & 0o700
    if copies >= 2:
        rest = _ways(_lowered(counts - 2))
        ways |= (rest & _ROOM_FOR_A_SET) << 33 | (rest & _ROOM_FOR_THE_PAIR) << 40
    if copies >= 3:
        ways |= (_ways(_lowered(counts - 3)) & _ROOM_FOR_A_SET) << 49
    if has_next:
        ways |= (_ways(_lowered(counts - 0o11)) & _ROOM_FOR_A_SET) << 33
    if has_third:
        ways |= (_ways(_lowered(counts - 0o101)) & _ROOM_FOR_A_SET) << 33
    if has_next and has_third:
        ways |= (_ways(_lowered(counts - 0o111)) & _ROOM_FOR_A_SET) << 49
    return ways


@lru_cache(maxsize=1 << 14)
def _joined(one: SuitFit, other: SuitFit) -> SuitFit:
    bare = [max([one[n] + other[sets - n] for n in range(sets + 1)]) for sets in range(_SLOTS)]
    return (*bare, *(_fitted(one, other, sets) for sets in range(_SLOTS)))


@lru_cache(maxsize=1 << 15)
def _fitted(one: SuitFit, other: SuitFit, sets: int) -> int:
    """The most tiles of two profiles that fit `sets` sets and the pair."""
    most = 0
    for mine in range(sets + 1):
        theirs = sets - mine
        most = max(most, one[_SLOTS + mine] + other[theirs], one[mine] + other[_SLOTS + theirs])
    return most
