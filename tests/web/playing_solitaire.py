"""A phone that plays solitaire on the site."""

from playwright.sync_api import expect

from tests.harness.waiting import eventually

READ_TABLE = "tiles => tiles.map(tile => (tile.hidden ? null : tile.dataset.tile))"


def faces_on(page):
    return page.locator("[data-place]").evaluate_all(READ_TABLE)


def shows(page, state):
    page.wait_for_selector("[data-place]", state="attached")
    eventually(lambda: faces_on(page) == list(state.faces))


def button(page, name):
    """By the whole of its name, price included."""
    return page.get_by_role("button", name=name, exact=True)


def is_covered(page):
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    assert set(faces_on(page)) - {None} == {"back"}


def stored(player):
    return player.get("/me/runs").json()[0]["moves"]


def saves(page, player, moves):
    """Playwright handles the page's events only while it is being asked something."""
    eventually(lambda: page.evaluate("true") and stored(player) == moves)
