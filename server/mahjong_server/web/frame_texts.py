"""A run's frames as JSON. A worker runs this too, so it imports only the engine."""

import json
import pickle
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from mahjong_engine.timed import TimedRun

Step: TypeAlias = tuple[str, int, int]
"""A move, its stamp, and what the run's clock showed."""


def frame_text(run: TimedRun, move: str | None = None, at_ms: int = 0) -> bytes:
    view, remaining = dict(run.game.view(run.state, None)), run.game.remaining(run.state)
    frame = {"at_ms": at_ms, "move": move, "remaining": remaining, "view": view}
    return json.dumps(frame, separators=(",", ":")).encode()


def frames_after(run: TimedRun, steps: Sequence[Step]) -> Iterator[tuple[TimedRun, bytes]]:
    """The run after each step, and its frame with a comma before it."""
    for move, at, at_ms in steps:
        run = run.replay([(move, at)])
        yield run, b"," + frame_text(run, move, at_ms)


def next_frames(pickled_run: bytes, steps: Sequence[Step]) -> tuple[bytes, bytes]:
    """The run stays pickled between calls, so that the server never has to unpack it."""
    runs, texts = zip(*frames_after(pickle.loads(pickled_run), steps), strict=True)
    return pickle.dumps(runs[-1]), b"".join(texts)
