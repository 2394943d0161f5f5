"""Real touch events in Chromium, and Match played with them, for the page's benchmark and tests."""

from typing import Any

from playwright.sync_api import Page

PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
}
_CENTRES = """() => Object.fromEntries([...document.querySelectorAll("[data-cell]")].map(cell => {
    const box = cell.getBoundingClientRect();
    return [cell.dataset.cell, {x: box.x + box.width / 2, y: box.y + box.height / 2}];
}))"""
_FACES = """() => Object.fromEntries([...document.querySelectorAll("[data-face]")]
    .map(cell => [cell.dataset.cell, cell.dataset.face]))"""


class Touchscreen:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._devtools = page.context.new_cdp_session(page)

    def touch(self, kind: str, *points: dict[str, float]) -> None:
        """`kind` is `Start`, `Move`, `End` or `Cancel`, and the points are every finger down."""
        fingers = [point | {"id": number} for number, point in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": fingers}
        self._devtools.send("Input.dispatchTouchEvent", event)


class Fingers(Touchscreen):
    """Make new ones when the board has moved."""

    def __init__(self, page: Page) -> None:
        page.wait_for_selector("[data-face]")
        self.centres: dict[str, dict[str, float]] = page.evaluate(_CENTRES)
        super().__init__(page)

    def tap(self, cell: str) -> None:
        self.touch("Start", self.centres[cell])
        self.touch("End")

    def drag(self, first: str, *others: str) -> None:
        self.touch("Start", self.centres[first])
        for cell in others:
            self.touch("Move", self.centres[cell])
        self.touch("End")

    def swipe(self, *moves: str) -> None:
        for move in moves:
            first, second = move[:2], move[2:]
            if not self._page.query_selector(f"[data-cell={first}][data-face]"):
                first, second = second, first  # A slide starts from its tile.
            self.drag(first, second)


def faces_on(page: Page) -> dict[str, str]:
    faces: dict[str, str] = page.evaluate(_FACES)
    return faces
