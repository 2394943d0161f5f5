"""A phone that plays Match on the site."""

from playwright.sync_api import expect

from benchmarks.fingers import Fingers, faces_on
from mahjong_engine.match import MatchState
from mahjong_engine.match.careless import careless_moves
from mahjong_engine.match.solver import replayed
from tests.harness.waiting import eventually

SEED = "game-0"
START = MatchState.from_seed(SEED)
MOVES = list(careless_moves(START))
PRACTICE = f"/play/match?seed={SEED}"
# As a screen reader presses them. Each real touch waits for a frame, and a game has hundreds.
PRESS_CELLS = """moves => moves.forEach(move => move.match(/../g)
    .map(name => document.querySelector(`[data-cell=${name}]`))
    .sort((first, second) => !first.dataset.face - !second.dataset.face)
    .forEach(cell => cell.click()))"""


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def sign_in(page, site, player):
    headers = {"Authorization": f"Bearer {player.token}"}
    assert page.context.request.put(site.address("/api/v1/me/cookie"), headers=headers).ok


def shows(page, state):
    """Waits until the buttons and their pictures both have this state's tiles."""
    page.wait_for_selector("[data-cell]")
    tiles = {name: face for name, face in zip(state.grid.names, state.board, strict=True) if face}
    eventually(lambda: faces_on(page) == tiles)
    pictures = """cells => cells.every(({dataset, firstChild: tile}) =>
        tile.dataset.tile === dataset.face && !tile.style.transform)"""
    eventually(lambda: page.locator("[data-cell]").evaluate_all(pictures))


def after(count):
    return replayed(START, MOVES[:count])


def stored(player):
    """The moves of the player's latest run."""
    return player.get("/me/runs").json()[0]["moves"]


def saves(page, player, count):
    """Playwright handles the page's events only while it is being asked something."""
    eventually(lambda: page.evaluate("true") and stored(player) == MOVES[:count])


def begin_practice(visit, site, count=2):
    """A named player who has made some moves, which the server has."""
    player = site.join("Mei")
    sign_in(visit.page, site, player)
    page = visit.open(site, PRACTICE)
    fingers = Fingers(page)
    fingers.swipe(*MOVES[:count])
    saves(page, player, count)
    return player, page, fingers


def result_sheet(page):
    sheet = page.get_by_role("dialog", name="Result")
    expect(sheet).to_be_visible()
    return sheet
