"""The moves that cost most. Each claim is proved by counting tiles, or shown by a replayed line."""

from mahjong_engine.match.coach.selection import lessons

__all__ = ["lessons"]
