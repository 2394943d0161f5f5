"""How a player's runs of one game have gone, one after another."""

from datetime import datetime

from pydantic import Field

from mahjong_engine.timed import Ending
from mahjong_protocol.message import Message
from mahjong_protocol.runs import Result

USUAL_RUNS = 100
MAX_RUNS = 200


class ProgressRun(Message):
    run_id: str
    finished_at: datetime
    ended: Ending
    time_ms: int | None = Field(description="With any penalty. Null if the run does not count.")
    average_ms: int | None = Field(description="The average of five that ends with this run.")
    moves_per_second: float | None = Field(description="Null under a second on the clock.")
    tiles_left: int


class Progress(Message):
    game: str
    runs: list[ProgressRun] = Field(description="The latest, the oldest first.")
    best: Result | None = Field(description="Of all the player's runs, not only of these.")
    best_run_id: str | None
    best_average_ms: int | None = Field(None, description="The record, in a game that keeps one.")
    older: str | None = Field(description="Give it as `before` for the runs before these.")
