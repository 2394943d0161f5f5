"""The registry of how each game's results are put into words."""

from collections.abc import Mapping
from datetime import date
from typing import Protocol

from mahjong_art.match_scorecard import MatchScorecard
from mahjong_art.solitaire_scorecard import SolitaireScorecard
from mahjong_engine.game import Setup
from mahjong_engine.match.game import Match
from mahjong_engine.match.sprint import Sprint


class Scorecard(Protocol):
    title: str
    pitch: str
    """The game in a sentence, for someone who has never seen it."""
    reckoning: str
    """How a day's board is ordered."""
    remaining_heading: str
    """What the engine's `remaining` counts."""
    headings: tuple[str, ...]
    """A leaderboard's columns between the name and the score. The last is a time."""
    ranked_by: str
    """One of the headings, or “Score”."""

    def columns(self, elapsed_ms: int, details: Mapping[str, int]) -> tuple[str, ...]:
        """A value for each heading."""

    def ranking_figure(self, score: int, elapsed_ms: int, details: Mapping[str, int]) -> str:
        """The value of `ranked_by`."""

    def itemised(self, elapsed_ms: int, details: Mapping[str, int]) -> list[tuple[str, str]]:
        """The lines that add up to the score, ending with their total."""

    def time_ms(self, elapsed_ms: int, details: Mapping[str, int]) -> int:
        """A run's time, with any penalty."""

    def moves_and_par(
        self, moves: int, deal_par: int | None, details: Mapping[str, int]
    ) -> tuple[int, int | None]:
        """How many of a run's moves par counts, and par, if its deal has one."""

    def moves_text(self, moves: int) -> str: ...

    def par_text(self, day: date, par: int) -> str:
        """What a day's par, which counts moves, says of its deal."""

    def shared_lines(
        self, day: date | None, deal: Setup, score: int, elapsed_ms: int, details: Mapping[str, int]
    ) -> list[str]:
        """A result, to paste anywhere. It gives no tile away."""


SCORECARDS: Mapping[str, Scorecard] = {
    "match": MatchScorecard(Match()),
    "sprint": MatchScorecard(Sprint()),
    "solitaire": SolitaireScorecard(),
}
