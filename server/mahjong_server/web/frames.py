"""A run as pictures, so that the browser needs none of the rules."""

from typing import Any

from pydantic import Field

from mahjong_art.scorecards import SCORECARDS
from mahjong_engine.timed import TimedRun
from mahjong_protocol.message import Message
from mahjong_protocol.runs import Result
from mahjong_server.play.runs.record import RunRecord

_ENDINGS = {"resigned": "Resigned", "expired": "Out of time"}


class ReplayFrame(Message):
    at_ms: int = Field(description="What the run's clock showed.")
    move: str | None = Field(description="The move that led here. Null for the deal.")
    remaining: int
    view: dict[str, Any] = Field(description="What an onlooker sees, in the game's own terms.")


class ReplayFrames(Message):
    player: str
    game: str
    result: Result | None
    summary: list[tuple[str, str]] = Field(description="The result as labels and values.")
    frames: list[ReplayFrame] = Field(description="The deal, and then one for each move.")


def frames_of(record: RunRecord) -> ReplayFrames:
    run = record.begun()
    frames = [_frame(run, None, 0)]
    for logged, at_ms in zip(record.log, record.times_ms(), strict=True):
        run = run.replay([(logged.move, logged.at)])
        frames.append(_frame(run, logged.move, at_ms))
    return ReplayFrames(
        player=record.player_name,
        game=record.game,
        result=record.result,
        summary=summary_of(record),
        frames=frames,
    )


def summary_of(record: RunRecord) -> list[tuple[str, str]]:
    if (result := record.result) is None:
        return [("Status", "Still being played")]
    lines = SCORECARDS[record.game].itemised(result.elapsed_ms, result.details)
    if lines[-1][1] != (score := f"{result.score:,}"):  # A game's own total may be its score.
        lines.append(("Score", score))
    if result.ended in _ENDINGS:
        lines.append(("Ended", _ENDINGS[result.ended]))
    if record.ranked:
        lines.append(("Rank", f"{result.rank:,}" if result.rank else result.status.capitalize()))
    return lines


def _frame(run: TimedRun, move: str | None, at_ms: int) -> ReplayFrame:
    view = dict(run.game.view(run.state, None))
    return ReplayFrame(at_ms=at_ms, move=move, remaining=run.game.remaining(run.state), view=view)
