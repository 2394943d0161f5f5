"""Solitaire's help and layouts, for a client that has neither the solver nor the file readers."""

from typing import Annotated, Any, Literal

from pydantic import Field

from mahjong_engine.solitaire.layout import MAX_NAME_LENGTH, MAX_TILES
from mahjong_protocol.message import Message


class SolitaireAdvice(Message):
    kind: Literal["safe", "lost", "unproven"]
    move: str | None = Field(description="A match, or on a lost table the rewind, if any helps.")
    notice: tuple[str, str] | None = Field(description="A heading and a sentence, unless safe.")


class SolitaireShuffle(Message):
    move: str | None = Field(description="Null if no arrangement of these places can be cleared.")


class SolitaireLayout(Message):
    name: Annotated[str, Field(max_length=MAX_NAME_LENGTH)]
    places: Annotated[list[tuple[int, int, int]], Field(max_length=MAX_TILES)]


class SolitaireLayouts(Message):
    layouts: list[SolitaireLayout] = Field(description="Never empty. Each can be cleared.")
    refusals: list[str] = Field(description="A sentence for each board that is left out.")


class SolitaireDealRequest(SolitaireLayout):
    number: int | None = Field(None, ge=0, lt=10**18, description="Random if left out.")


class SolitaireDeal(Message):
    game: str
    rules_version: int
    number: int
    deal: dict[str, Any]
