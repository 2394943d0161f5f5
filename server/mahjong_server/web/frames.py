"""A run as pictures, so that the browser needs none of the rules."""

import pickle
from collections.abc import AsyncIterator
from typing import Any

from pydantic import Field

from mahjong_art.scorecards import SCORECARDS
from mahjong_protocol.message import Message
from mahjong_protocol.runs import Result
from mahjong_server.infra.turns import let_others_run
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.web.frame_texts import frame_text, frames_after, next_frames

_ENDINGS = {"resigned": "Resigned", "expired": "Out of time"}
_FRAMES_AT_ONCE = 100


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


async def frames_of(record: RunRecord, worker: Worker) -> AsyncIterator[bytes]:
    """`ReplayFrames` as JSON, a few frames at a time, since a long run's come to many megabytes."""
    whole = ReplayFrames(
        player=record.player_name,
        game=record.game,
        result=record.result,
        summary=summary_of(record),
        frames=[],
    )
    run = record.begun()
    yield whole.model_dump_json().removesuffix("]}").encode() + frame_text(run)
    times_ms = record.times_ms()
    pickled_run = pickle.dumps(run) if record.is_long else None
    for start in range(0, len(record.log), _FRAMES_AT_ONCE):
        some = slice(start, start + _FRAMES_AT_ONCE)
        timed = zip(record.log[some], times_ms[some], strict=True)
        steps = [(made.move, made.at, at_ms) for made, at_ms in timed]
        if pickled_run:
            pickled_run, text = await worker.run(next_frames, pickled_run, steps)
            yield text
        else:
            texts = []
            for after, text in frames_after(run, steps):
                run = after
                texts.append(text)
                await let_others_run()
            yield b"".join(texts)
    yield b"]}"


def summary_of(record: RunRecord) -> list[tuple[str, str]]:
    if (result := record.result) is None:
        return [("Status", "Still being played")]
    lines = SCORECARDS[record.game].itemised(result.elapsed_ms, result.details)
    score = f"{result.score:,}"
    if result.ended == "played" and lines[-1][1] != score:  # A game's own total may be its score.
        lines.append(("Score", score))
    if result.ended in _ENDINGS:
        lines.append(("Ended", _ENDINGS[result.ended]))
    if record.ranked:
        lines.append(("Rank", f"{result.rank:,}" if result.rank else result.status.capitalize()))
    return lines
