"""What a server says about itself."""

from datetime import datetime

from mahjong_protocol.message import Message


class ServerInfo(Message):
    version: str
    timezone: str
    now: datetime
