"""The registry of how each game's results are put into words."""

from collections.abc import Mapping
from typing import Protocol

from mahjong_art.match_scorecard import MatchScorecard


class Scorecard(Protocol):
    title: str
    headings: tuple[str, ...]
    """A leaderboard's columns between the name and the score. The last is the one that ranks."""

    def columns(self, elapsed_ms: int, details: Mapping[str, int]) -> tuple[str, ...]:
        """A value for each heading."""

    def itemised(self, elapsed_ms: int, details: Mapping[str, int]) -> list[tuple[str, str]]:
        """The lines that add up to the score, ending with their total."""


SCORECARDS: Mapping[str, Scorecard] = {"match": MatchScorecard()}
