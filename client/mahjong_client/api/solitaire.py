"""The server's solitaire solver and layout readers, as `Client.solitaire`."""

from collections.abc import Sequence

from mahjong_client.api.positions import Dealt, position_of
from mahjong_client.api.transport import HttpTransport
from mahjong_protocol.solitaire import (
    SolitaireAdvice,
    SolitaireDeal,
    SolitaireLayout,
    SolitaireLayouts,
    SolitaireShuffle,
)


class SolitaireRequests:
    def __init__(self, transport: HttpTransport) -> None:
        self._transport = transport

    def hint(self, dealt: Dealt, moves: Sequence[str]) -> SolitaireAdvice:
        """On a daily not yet revealed, the last move must be a `hint` that the server has saved."""
        position = position_of(dealt, moves)
        return self._transport.post("/solitaire/hints", SolitaireAdvice, **position)

    def shuffle(self, dealt: Dealt, moves: Sequence[str]) -> str | None:
        """A move after which the table can be cleared, if its places allow one."""
        position = position_of(dealt, moves)
        return self._transport.post("/solitaire/shuffles", SolitaireShuffle, **position).move

    def read_layouts(self, content: bytes, name: str = "") -> SolitaireLayouts:
        """The boards of a layout file of this name."""
        return self._transport.upload("/solitaire/layouts", SolitaireLayouts, content, name=name)

    def deal(self, layout: SolitaireLayout, number: int | None = None) -> SolitaireDeal:
        asked = layout.model_dump()
        return self._transport.post("/solitaire/deals", SolitaireDeal, **asked, number=number)
