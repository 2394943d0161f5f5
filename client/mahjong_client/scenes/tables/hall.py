"""The way in to four-player mahjong."""

from mahjong_client.ui.controls import Button
from mahjong_client.ui.scene import Scene


class HallScene(Scene):
    title = "Four-player mahjong"

    def controls(self) -> list[Button]:
        return [self.back_button()]
