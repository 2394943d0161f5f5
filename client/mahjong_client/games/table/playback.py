"""The position in a hand's replay, with play, step and seek. It draws nothing."""

from mahjong_client.api import HandReplay
from mahjong_client.errors import LocalError
from mahjong_engine import MoveError

STEP_MS = 800


class HandPlayback:
    def __init__(self, hand: HandReplay, own_name: str) -> None:
        """Seen from the viewer's seat if they played, and otherwise from the first."""
        self.hand = hand
        seat = next((seat for seat, each in enumerate(hand.players) if each.name == own_name), 0)
        try:
            self.views = [view for _, view in hand.views(seat)]
        except MoveError as error:
            raise LocalError(f"This hand cannot be played through. {error}") from None
        self.place = 0
        self.is_playing = not self.is_at_end
        self.due_at: int | None = None

    @property
    def is_at_end(self) -> bool:
        return self.place == len(self.views) - 1

    @property
    def share(self) -> float:
        return self.place / max(1, len(self.views) - 1)

    def advance(self, now: int) -> None:
        if self.is_playing and self.due_at is not None and now >= self.due_at:
            self._go_to(self.place + 1)
        if self.due_at is None:
            self.due_at = now + STEP_MS

    def toggle(self) -> None:
        wants_to_play = not self.is_playing
        self._go_to(0 if self.is_at_end else self.place)
        self.is_playing = wants_to_play and not self.is_at_end

    def step(self, places: int) -> None:
        self.is_playing = False
        self._go_to(self.place + places)

    def seek(self, share: float) -> None:
        self._go_to(round(share * (len(self.views) - 1)))

    def _go_to(self, place: int) -> None:
        self.place, self.due_at = min(max(place, 0), len(self.views) - 1), None
        self.is_playing = self.is_playing and not self.is_at_end
