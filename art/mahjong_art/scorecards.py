"""The registry of how each game's results are put into words."""

from collections.abc import Mapping
from typing import Protocol

from mahjong_art.match_scorecard import MatchScorecard


class Scorecard(Protocol):
    title: str
    pitch: str
    """The game in a sentence, for someone who has never seen it."""
    reckoning: str
    """How a day's board is ordered."""
    remaining_heading: str
    """What the engine's `remaining` counts."""
    headings: tuple[str, ...]
    """A leaderboard's columns between the name and the score. The last is the one that ranks."""

    def columns(self, elapsed_ms: int, details: Mapping[str, int]) -> tuple[str, ...]:
        """A value for each heading."""

    def itemised(self, elapsed_ms: int, details: Mapping[str, int]) -> list[tuple[str, str]]:
        """The lines that add up to the score, ending with their total."""


SCORECARDS: Mapping[str, Scorecard] = {"match": MatchScorecard()}
