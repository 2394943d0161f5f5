"""What a server says about itself."""

from datetime import datetime

from pydantic import Field

from mahjong_protocol.message import Message


class ServerInfo(Message):
    version: str
    timezone: str
    now: datetime
    name: str | None = Field(default=None, description="What its host has called it.")
    notice: str | None = Field(default=None, description="One line from its host, as plain text.")
