"""A day's deal, as far as it is public."""

import datetime as dt

from pydantic import Field

from mahjong_protocol.message import Message

TODAY = "today"


class Daily(Message):
    date: dt.date
    number: int
    rules_version: int
    closes_at: dt.datetime
    reveals_at: dt.datetime
    commitment: str
    seed: str | None
    par: int | None
    par_run_id: str | None = Field(None, description="The solver's line, once it is revealed.")
