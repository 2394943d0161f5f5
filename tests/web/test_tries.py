"""Tries on the site: starting the next, and the boards of records."""

import csv
import re

import pytest
from playwright.sync_api import expect

from benchmarks.fingers import Fingers
from mahjong_engine.match.sprint import Sprint
from tests.harness.waiting import eventually
from tests.web.playing import result_sheet, shows, sign_in
from tests.web.reading import words_of

GAME = Sprint()


def showing_try(page, player, number):
    """The state of the player's try of this number, once the page has it."""
    eventually(lambda: page.evaluate("true") and len(player.get("/me/runs").json()) == number)
    state = GAME.start(player.get("/me/runs").json()[0]["deal"])
    shows(page, state)
    return state


def last_five(player):
    return player.get("/records/sprint", name=player.name).json()["last_five"]


@pytest.mark.slow
def test_a_tap_or_r_starts_the_next_try_and_a_reload_does_not(site, phone):
    player = site.join("Mei")
    sign_in(phone.page, site, player)
    page = phone.open(site, "/play/sprint")
    showing_try(page, player, 1)
    page.get_by_role("button", name="Restart").tap()
    showing_try(page, player, 2)
    page.reload()
    Fingers(page).swipe(*GAME.demo_moves(showing_try(page, player, 2)))
    result_sheet(page).get_by_role("button", name="Go again").tap()
    Fingers(page).swipe(*GAME.demo_moves(showing_try(page, player, 3)))
    page.keyboard.press("r")
    showing_try(page, player, 4)
    expect(page.locator(".play-bar p")).to_have_text("Best 0:00.00")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert last_five(player) == [None, 0, 0]


@pytest.mark.slow
def test_a_restart_that_fails_leaves_the_try_in_play(site, phone):
    player = site.join("Mei")
    sign_in(phone.page, site, player)
    page = phone.open(site, "/play/sprint")
    state = showing_try(page, player, 1)
    page.route("**/api/v1/runs", lambda route: route.abort())
    page.get_by_role("button", name="Restart").tap()
    expect(page.locator(".play-tip")).to_contain_text("No new deck yet.")
    Fingers(page).swipe(*GAME.demo_moves(state))
    eventually(lambda: page.evaluate("true") and last_five(player) == [0])
    phone.excuse("ERR_FAILED")


@pytest.mark.slow
def test_a_visitor_sprints_locally_and_is_then_offered_a_name(site, phone):
    page = phone.open(site, "/play/sprint")
    page.wait_for_selector("[data-face]")
    first = page.evaluate("history.state.seed")
    page.get_by_role("button", name="Restart").tap()
    seed = eventually(lambda: (now := page.evaluate("history.state.seed")) != first and now)
    state = GAME.start(GAME.deal(seed))
    shows(page, state)
    Fingers(page).swipe(*GAME.demo_moves(state))
    expect(result_sheet(page)).to_contain_text("not kept")
    expect(result_sheet(page)).to_contain_text(re.compile(r"swaps, .* par"))
    assert not any("/runs" in url for url in phone.requests)

    result_sheet(page).get_by_role("button", name="Keep my times").tap()
    page.get_by_role("textbox").first.fill("Mei")
    page.keyboard.press("Enter")
    eventually(lambda: page.evaluate("true") and site.get("/records/sprint", name="Mei").is_success)


def test_the_front_page_leads_straight_to_a_try(site):
    link = 'href="/mahjong/play/sprint"'
    assert site.page("/").text.count(link) == 1
    site.join("Mei").request("PUT", "/me/cookie")
    assert site.http.get(site.address("/")).text.count(link) == 2


def test_a_resigned_run_is_listed_with_no_score(site, clock):
    player = site.join("Mei")
    run = player.post("/runs", game="sprint", mode="daily").json()
    score = player.play(run, clock, 2_000, [GAME.demo_moves(GAME.start(run["deal"]))[0], "resign"])[
        "score"
    ]
    for page in (
        site.page("/days/today", game="sprint"),
        site.page("/players", name="Mei", game="sprint"),
    ):
        assert "resigned" in words_of(page).lower()
        assert f"{score:,}" not in words_of(page)
    (row,) = csv.DictReader(site.page("/days/today", game="sprint", format="csv").text.splitlines())
    assert (row["Score"], row["Ended"]) == ("", "Resigned")


def test_the_boards_of_records_show_the_viewers_own_row(site, clock):
    player = site.join("Mei")
    for seconds in (20, 21, 22, 26, 40):
        run = player.post("/runs", game="sprint", mode="try").json()
        player.play(run, clock, 1_000 * seconds, GAME.demo_moves(GAME.start(run["deal"])))
    player.request("PUT", "/me/cookie").raise_for_status()
    latest = site.page("/mahjong/progress/latest")
    assert latest.headers["location"] == "/mahjong/progress?game=sprint"
    assert site.page("/records").headers["location"] == "/mahjong/records/single/today?game=sprint"
    assert "0:20.00" in words_of(site.page("/records/single/today"))
    clock.advance(86_400_000)
    assert "No one has an average" in words_of(site.page("/records/average/today"))
    assert "0:23.00" in site.page("/records/average/all-time", format="csv").text
    own = site.page("/mahjong/records/average/all-time")
    assert "Your rank: 1" in words_of(own)
    assert site.page("/records/single/today", game="match").status_code == 404
