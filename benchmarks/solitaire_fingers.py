"""Playing solitaire in Chromium with real touch events, for the page's benchmark and its tests."""

from playwright.sync_api import Page

from benchmarks.fingers import Touchscreen
from mahjong_engine.solitaire.moves import pair_taken_by

_CENTRE = """place => {
    const box = document.querySelector(`[data-place="${place}"]`).getBoundingClientRect();
    return {x: box.x + box.width / 2, y: box.y + box.height / 2};
}"""


class SolitaireFingers(Touchscreen):
    def __init__(self, page: Page) -> None:
        page.wait_for_selector("button[data-place]:visible")
        super().__init__(page)

    def centre(self, place: int) -> dict[str, float]:
        point: dict[str, float] = self._page.evaluate(_CENTRE, place)
        return point

    def tap(self, *places: int) -> None:
        for place in places:
            self.touch("Start", self.centre(place))
            self.touch("End")

    def take(self, *moves: str) -> None:
        for move in moves:
            self.tap(*pair_taken_by(move) or ())
