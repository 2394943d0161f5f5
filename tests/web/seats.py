"""A phone that sits at a four-player table."""

import json

from playwright.sync_api import expect

from tests.harness.tables import lay_table
from tests.harness.waiting import eventually
from tests.web.playing import sign_in

_FACES = "tiles => tiles.map(tile => tile.dataset.tile)"
_CRAMPED = """() => {
    const box = (part) => part.getBoundingClientRect();
    const all = (selector) => [...document.querySelectorAll(`.at-table ${selector}`)]
        .filter(part => part.checkVisibility());
    const within = (inner, outer) => inner.left >= outer.left - 2 && inner.right <= outer.right + 2
        && inner.top >= outer.top - 2 && inner.bottom <= outer.bottom + 2;
    const screen = new DOMRect(0, 0, innerWidth, innerHeight), board = box(all(".table-board")[0]);
    return [
        ...all("button").filter(b => !within(box(b), screen) || box(b).width < 32),
        ...all(".seat .tile").filter(tile => !within(box(tile), box(tile.closest(".seat")))),
        ...all(".table-grid > *").filter(part => !within(box(part), board)),
    ].map(part => part.outerHTML.slice(0, 120));
}"""


def faces_in(part):
    return part.locator("[data-tile]").evaluate_all(_FACES)


def cramped(page):
    """Whatever is off the screen, out of its place or too narrow to tap."""
    return page.evaluate(_CRAMPED)


class Seat:
    """Listens in on the page's sockets, and so knows what the page has been offered."""

    def __init__(self, page):
        self.page = page
        self.heard = []
        self.table = None
        page.on("websocket", lambda socket: socket.on("framereceived", self._hear))

    def _hear(self, frame):
        self.heard.append(message := json.loads(frame))
        self.table = message.get("table", self.table)

    @property
    def latest(self):
        """Playwright handles the page's events only while it is being asked something."""
        self.page.wait_for_timeout(1)
        return self.table

    def when(self, condition):
        return eventually(lambda: (table := self.latest) and condition(table) and table)

    def tile(self, face):
        return self.page.locator(f".own-hand [data-face='{face}']").last

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()

    def play(self, move):
        """By touch. Returns once the server has taken it."""
        verb, _, face = move.partition(" ")
        asked = self.table["hand"], self.table["view"]["prompt"]
        if verb == "discard":
            self.tile(face).tap()
            expect(self.tile(face)).to_have_attribute("aria-pressed", "true")
            self.tile(face).tap()
        else:
            self.page.locator(f"[data-move='{move}']").tap()
        self.when(lambda now: not now["offers"] or (now["hand"], now["view"]["prompt"]) != asked)

    def score_sheet(self):
        sheet = self.page.get_by_role("dialog", name="Score")
        expect(sheet).to_be_visible()
        return sheet


def sit(visit, site, path, player):
    sign_in(visit.page, site, player)
    seat = Seat(visit.page)
    visit.open(site, path)
    return seat


def with_bots(visit, site, game, **options):
    path, [player] = lay_table(site, game, "Mei", **options)
    seat = sit(visit, site, path, player)
    expect(seat.page.locator(".own-turn")).to_be_visible()
    return seat, path, player


def first_discard(seat):
    views = [said["table"]["view"] for said in seat.heard if said.get("table")]
    events = (event for view in views for event in view["events"])
    return next(event["tiles"][0] for event in events if event["kind"] == "discard")


def hand_on(page):
    return sorted(faces_in(page.locator(".own-hand")))
