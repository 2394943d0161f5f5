"""A finished run as a file. Version 1 must open for ever: see docs/formats.md."""

import json
from collections.abc import Mapping
from datetime import date
from hashlib import sha256
from typing import Annotated, Any

from pydantic import AfterValidator, Field, StrictBool, StrictInt

from mahjong_engine.timed import Ending
from mahjong_protocol.message import GameMessage, Message
from mahjong_protocol.names import has_control_characters
from mahjong_protocol.runs import Run, Status

FORMAT = "mahjong-race-replay"
VERSION = 2
RUN_VERSION = 1
"""Version 2 only added hands, so a run's file still opens in the first release."""


class BadReplay(ValueError):
    """The message says why the file is refused."""


def _printable(text: str) -> str:
    if has_control_characters(text):
        raise ValueError("it holds a control character")
    return text


# Files come from strangers, and their text is printed to a terminal.
Printable = Annotated[str, Field(max_length=200), AfterValidator(_printable)]
MoveText = Annotated[str, Field(max_length=2_000), AfterValidator(_printable)]


class Outcome(GameMessage):
    """A result without its rank, which changes as others finish."""

    status: Status
    ended: Ending
    score: StrictInt
    elapsed_ms: StrictInt


class ReplayFile(Message):
    """What the files of all games begin with."""

    format: str
    version: StrictInt
    game: Printable
    rules_version: StrictInt

    def as_file(self) -> bytes:
        """A field to a line, with the digest worked out. ASCII survives any editor's encoding."""
        document = self.model_dump(mode="json")
        document["digest"] = digest_of(document)
        lines = (f'"{name}": {_compact(value)}' for name, value in document.items())
        return ("{\n  " + ",\n  ".join(lines) + "\n}\n").encode()


class Replay(ReplayFile):
    run_id: Printable
    player: Printable
    mode: Printable
    ranked: StrictBool
    # A number, since JSON tools respell instants, and that would spoil the digest.
    created_at_ms: StrictInt = Field(description="Milliseconds since 1970, in UTC.")
    day: date | None
    commitment: Printable | None = Field(description="For a daily: the SHA-256 of its seed.")
    seed: Printable | None = Field(description="Null for a daily that is not yet revealed.")
    deal: dict[str, Any]
    moves: list[MoveText]
    times_ms: list[StrictInt] = Field(description="What the run's clock showed at each move.")
    result: Outcome
    digest: str = Field(description="The SHA-256 of all other fields. It is no signature.")


def file_name_of(run: Run) -> str:
    """It leaves out the player's name, which may hold anything."""
    return f"{run.game}-{run.day or run.mode}-{run.id[:8]}.json"


def digest_of(document: Mapping[str, Any]) -> str:
    """Over canonical JSON, so that spacing, key order and encoding make no difference."""
    content = {name: value for name, value in document.items() if name != "digest"}
    return sha256(_compact(content).encode()).hexdigest()


def _compact(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))
