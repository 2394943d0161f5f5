"""The progress page, and the viewer's own day on the front page and the list of games."""

import pytest
from playwright.sync_api import expect

from tests.harness.servers import DAY
from tests.web.accessibility import serious_faults
from tests.web.playing import result_sheet, sign_in
from tests.web.reading import words_of

SHARE_SHEET = "navigator.share = async ({text}) => { window.shared = text; }"


def page_for(site, player, path):
    player.request("PUT", "/me/cookie")
    return site.http.get(site.address(path))


def test_the_progress_page_has_the_viewers_four_charts_and_no_one_elses(site, clock):
    assert "Progress is kept under your name." in words_of(site.page("/progress"))
    player = site.join("Mei")
    for seconds in (90, 80, 70, 60, 100):
        result = player.play(player.practice(), clock, 1_000 * seconds)
    penalty = 5 * result["tiles_left"]
    best, average, last = ("{}:{:02}.00".format(*divmod(s + penalty, 60)) for s in (60, 80, 100))
    page = page_for(site, player, "/progress")
    assert f"Time {last} Best {best}" in words_of(page)
    assert f"Average of five {average} Best here {average}" in words_of(page)
    assert page.text.count("<polyline") == 4
    assert "Play a game, and" in words_of(page_for(site, player, "/progress?game=sprint"))
    assert "Play a game, and" in words_of(page_for(site, site.join("Bo"), "/progress"))


@pytest.mark.parametrize("path", ["/", "/play"])
def test_home_has_the_streak_todays_state_and_the_time_to_the_next_daily(site, clock, path):
    assert "streak" not in words_of(site.page(path))
    player = site.join("Mei")
    player.play(player.daily(), clock, 60_000)
    clock.advance(DAY)
    words = words_of(page_for(site, player, path))
    assert "New dailies in 11:59:00" in words
    assert ("1-day streak" in words, "Share" in words) == (True, False)
    run = player.daily()
    assert "Your ranked run is still open. Resume" in words_of(page_for(site, player, path))
    player.play(run, clock, 60_000)
    words = words_of(page_for(site, player, path))
    assert "2-day streak You are #1 of 1, with" in words
    assert "See your result Share" in words


@pytest.mark.slow
def test_a_phone_shares_all_day_from_home_the_board_and_the_result(site, clock, phone):
    player, rival = site.join("Mei"), site.join("Bo")
    player.play(player.daily(), clock, 60_000)
    sign_in(phone.page, site, player)
    phone.page.add_init_script(SHARE_SHEET)
    rival.play(rival.daily(), clock, 50_000)
    for path in ("/", "/play", "/days/today", "/play/match/daily"):
        page = phone.open(site, path)
        page.get_by_role("button", name="Share").tap()
        shared = page.wait_for_function("() => window.shared").json_value()
        assert shared.startswith("Mahjong Match #1\n🟥🟩")
        assert f"Rank 2 of 2 · 1-day streak\n{site.address('/beat/')}" in shared
        assert serious_faults(page) == []
    expect(result_sheet(page)).to_contain_text("Your first finish")
    expect(phone.open(site, "/progress").get_by_role("img")).to_have_count(3)
    assert serious_faults(page) == []
