"""What all wire models share."""

from pydantic import BaseModel, ConfigDict


class Message(BaseModel):
    """Unknown fields are ignored, so that either side can be the newer."""

    model_config = ConfigDict(frozen=True)


class GameMessage(Message):
    """A message to which each game adds fields of its own."""

    model_config = ConfigDict(extra="allow")

    @property
    def details(self) -> dict[str, int]:
        """The game's own fields: for `match`, `tiles_left` and `final_ms`."""
        return dict(self.model_extra or {})
