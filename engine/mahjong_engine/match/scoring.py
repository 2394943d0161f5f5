"""What a run is worth."""

TILE_PENALTY_MS = 5_000
_BEST_SCORE = 100_000
_MS_PER_POINT = 10


def final_ms(elapsed_ms: int, tiles_left: int) -> int:
    return elapsed_ms + TILE_PENALTY_MS * tiles_left


def points_for(final: int) -> int:
    """Rounded half up, in whole numbers, so that every language agrees.

    >>> points_for(123_455), points_for(123_456), points_for(2_000_000)
    (87655, 87654, 0)
    """
    return max(0, (_BEST_SCORE * _MS_PER_POINT - final + _MS_PER_POINT // 2) // _MS_PER_POINT)
