"""Where a row sorts, and that place as an opaque cursor."""

import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple, Self

from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem

_CURSOR = struct.Struct(">qqq")


class BoardPosition(NamedTuple):
    """Lower is better. Whoever got there first wins a tie, and no two places are equal."""

    sort_key: int
    reached_at: int
    row_id: int

    @classmethod
    def from_cursor(cls, cursor: str) -> Self:
        try:
            return cls(*_CURSOR.unpack(urlsafe_b64decode(cursor)))
        except (ValueError, struct.error):
            raise Problem(Code.INVALID_REQUEST, "That cursor is not from this board.") from None

    def cursor(self) -> str:
        return urlsafe_b64encode(_CURSOR.pack(*self)).decode()


TOP = BoardPosition(-(2**62), 0, 0)
BOTTOM = BoardPosition(2**62, 0, 0)
"""Above every entry, and below."""
