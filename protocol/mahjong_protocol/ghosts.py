"""The recorded pace of another run. It holds no move and no tile."""

from typing import Literal

from pydantic import Field

from mahjong_protocol.message import Message


class Ghost(Message):
    kind: Literal["leader", "friend", "best"]
    name: str
    run_id: str
    same_deal: bool
    elapsed_ms: int
    pace: list[tuple[int, int]] = Field(description="[time, tiles left], at each change.")
