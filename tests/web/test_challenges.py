"""Following a “Beat my time” link in a browser, and making one."""

import pytest
from playwright.sync_api import expect

from benchmarks.fingers import Fingers
from mahjong_engine.registry import SOLO_GAMES
from tests.web.playing import MOVES, SEED, START, after, result_sheet, shows, sign_in

pytestmark = pytest.mark.slow


@pytest.fixture
def run(site, clock):
    friend = site.join("Mei")
    run = friend.post("/runs", game="match", mode="practice", seed=SEED).json()
    friend.play(run, clock, 60_000, MOVES)
    return run


def resign(page):
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    return result_sheet(page)


def follow(visit, site, run):
    page = visit.open(site, f"/beat/{run['id']}")
    expect(page.get_by_role("heading", level=1)).to_have_text("Beat Mei’s time")
    page.get_by_role("link", name="Race the ghost").click()
    expect(page.get_by_label("Ghost to race")).to_have_value("friend:Mei")
    return page


def test_a_visitor_with_no_name_races_the_ghost_on_the_same_deck(site, run, phone):
    page = follow(phone, site, run)
    shows(page, START)
    Fingers(page).swipe(*MOVES[:2])
    page.reload()
    shows(page, after(2))
    expect(page.get_by_label("Ghost to race")).to_have_value("friend:Mei")
    page.keyboard.press("H")  # As with Caps Lock on.
    expect(page.get_by_text("full clear").first).to_be_visible()
    sheet = resign(page)
    expect(page.locator(".play-time small")).to_have_text("2 moves")
    expect(sheet).to_contain_text("Final time")
    expect(sheet).not_to_contain_text("Score")
    sheet.get_by_role("link", name="Rematch").click()
    shows(page, START)


def test_a_player_who_races_no_ghost_gets_this_one_and_can_pass_their_own_run_on(site, run, visit):
    player = site.join("Bo")
    sign_in(visit.page, site, player)
    visit.open(site, "/play/match").evaluate(
        """async () => (await import(
            document.querySelector("script[src$='practice.js']").src.replace("practice", "storage")
        )).remember("ghost", "none")"""
    )
    page = follow(visit, site, run)
    sheet = resign(page)
    sheet.get_by_role("button", name="Beat my time").click()
    own = player.get("/me/runs").json()[0]
    assert (own["retry_of"], own["ranked"]) == (run["id"], False)
    expect(sheet).to_contain_text(site.address(f"/beat/{own['id']}"))

    visit.keep_the_coach_waiting()
    sheet.get_by_role("link", name="Replay").click()
    expect(page.locator("#move")).to_have_text("0 / 0")  # Resigning is not one.
    expect(page.locator("#challenge code")).to_have_text(site.address(f"/beat/{own['id']}"))


def test_a_visitor_races_a_solitaire_ghost(site, clock, visit):
    friend = site.join("Mei")
    run = friend.post("/runs", game="solitaire", mode="practice", seed="lantern 1").json()
    rules = SOLO_GAMES["solitaire"]
    friend.play(run, clock, 60_000, rules.demo_moves(rules.start(run["deal"])))
    page = visit.open(site, f"/beat/{run['id']}")
    page.get_by_role("link", name="Race the ghost").click()
    expect(page.get_by_label("Ghost to race")).to_have_value("friend:Mei")
