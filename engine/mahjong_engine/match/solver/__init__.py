"""Search for short ways to clear a Match board. docs/match-solver.md has the method."""

from mahjong_engine.match.solver.solving import Solution, find_clear, replayed, solve

__all__ = ["Solution", "find_clear", "replayed", "solve"]
