"""“Beat my time”: a finished run, as an invitation to play its deal against its ghost."""

from pydantic import Field

from mahjong_protocol.ghosts import Ghost
from mahjong_protocol.message import Message


def challenge_path(run_id: str) -> str:
    """The page to share, under the server's address."""
    return f"/beat/{run_id}"


class Challenge(Message):
    run_id: str
    player: str
    game: str
    heading: str = Field(description="Such as “Beat Mei’s time”.")
    occasion: str = Field(description="The game, and the daily's number if it was one.")
    figure: tuple[str, str] = Field(description="What there is to beat, as a label and a value.")
    standing: str | None = Field(description="Its rank, or why it has none that counts.")
    terms: str = Field(description="What taking it up means, or why that must wait.")
    ghost: Ghost | None = Field(description="Null while the deal is a secret from the asker.")
