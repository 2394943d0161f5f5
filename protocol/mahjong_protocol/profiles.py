"""What is public about a player."""

from datetime import date, datetime

from pydantic import Field

from mahjong_engine.rewards import Tier
from mahjong_engine.timed import Ending
from mahjong_protocol.message import GameMessage, Message
from mahjong_protocol.tournaments import TournamentWin


class DayPlayed(GameMessage):
    day: date
    number: int
    run_id: str
    rank: int
    score: int
    ended: Ending
    elapsed_ms: int


class Award(Message):
    """An achievement. A secret one has neither its name nor its task until it is won."""

    name: str
    task: str
    tier: Tier
    tickets: int
    won_on: date | None


class Profile(Message):
    name: str
    bot: bool = False
    joined_at: datetime
    days_played: int
    points: int
    streak: int
    best_streak: int
    rating: int | None
    races: int
    wins: int
    followed: bool = Field(description="Whether whoever asks follows this player.")
    bests: list[DayPlayed] = Field(description="The three best days, the best first.")
    history: list[DayPlayed] = Field(description="The newest first.")
    tickets: int = 0
    achievements: list[Award] = Field([], description="All of this game's, won or not.")
    tournament_wins: list[TournamentWin] = Field([], description="The newest first.")
    notice: str | None = Field(
        None, description="To the player alone: that today's ranked try is already spent."
    )
