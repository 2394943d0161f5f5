"""What phones and networks do to a game, and how the page returns to the same board."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.fingers import PHONE, Fingers
from mahjong_engine.match import MatchState
from mahjong_engine.match.solver import replayed
from mahjong_server.web import assets, links
from tests.harness.servers import HOUR
from tests.harness.waiting import eventually
from tests.harness.wire import moves_to_finish
from tests.web.conftest import OFFLINE, Visit
from tests.web.playing import (
    MOVES,
    PRACTICE,
    after,
    begin_practice,
    result_sheet,
    saves,
    shows,
    sign_in,
    stored,
)

pytestmark = pytest.mark.slow

STOP_TIMERS = "for (let id = setTimeout(() => {}); id; id--) clearTimeout(id); setTimeout = () => 0"
LOST = "ERR_", "WebSocket"
STALL_NEXT_SOCKET = """() => {
    const Real = WebSocket;
    window.stalled = {readyState: Real.CONNECTING, close() { this.wasClosed = true }};
    WebSocket = function () {
        WebSocket = Real;
        return stalled;
    };
}"""


class Network:
    """Stands between the page and its sockets. While `is_silent`, nothing passes or closes."""

    def __init__(self, page):
        self.is_silent = False
        self.opened = 0
        self._page = page
        page.route_web_socket(re.compile("/stream"), self._open)

    def reaches(self, count):
        eventually(lambda: self._page.evaluate("true") and self.opened >= count)

    def _open(self, near):
        self.opened += 1
        if not self.is_silent:
            far = near.connect_to_server()
            near.on_message(lambda frame: self.is_silent or far.send(frame))
            far.on_message(lambda frame: self.is_silent or near.send(frame))


def release_again(site, start_site, monkeypatch):
    """The same server comes back with other scripts."""
    site.stop()
    for module in assets, links:
        monkeypatch.setattr(module, "fingerprint", lambda: "newer")
    return start_site(site.port)


def test_waking_reconnects_at_once_and_takes_the_servers_clock_with_no_timer(site, clock, phone):
    player, page, _ = begin_practice(phone, site)
    page.evaluate(f"() => {{ {STOP_TIMERS} }}")
    for minute, waking in enumerate(
        [
            "document.dispatchEvent(new Event('visibilitychange'))",
            "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))",
            "dispatchEvent(new Event('online'))",
        ],
        1,
    ):
        clock.advance(60_000)
        page.evaluate(waking)
        expect(page.get_by_role("timer")).to_contain_text(f"{minute}:00")
    Fingers(page).swipe(MOVES[2])
    saves(page, player, 3)


def test_the_clock_is_right_after_a_sleep_with_no_ticks_and_no_network(site, phone):
    phone.page.clock.install(time=0)
    page = phone.open(site, PRACTICE)
    Fingers(page).swipe(MOVES[0])
    page.clock.set_system_time(page.evaluate("Date.now() / 1000") + 600)
    expect(page.get_by_role("timer")).to_contain_text(re.compile(r"^10:\d\d"))


def test_a_silent_socket_and_one_that_never_opens_are_replaced(site, phone):
    network = Network(phone.page)
    player, page, fingers = begin_practice(phone, site)
    network.is_silent, before = True, network.opened
    fingers.swipe(MOVES[2])
    page.get_by_role("button", name="Resign").tap()
    page.get_by_role("dialog").get_by_role("button", name="Resign").tap()
    expect(result_sheet(page)).to_contain_text("Not saved yet")
    network.reaches(before + 1)
    expect(page.get_by_text("Offline")).to_be_visible()
    assert stored(player) == MOVES[:2]
    network.is_silent = False
    expect(result_sheet(page).get_by_role("status")).to_have_text("Saved")
    assert stored(player) == [*MOVES[:3], "resign"]
    assert network.opened >= before + 2


def test_a_page_from_the_back_cache_takes_no_move_until_it_has_caught_up(site, phone):
    network = Network(phone.page)
    player, page, fingers = begin_practice(phone, site)
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    with player.stream(player.get("/me/runs").json()[0]) as elsewhere:
        elsewhere.move(3, MOVES[2])
    fingers.swipe("a1a2")
    shows(page, after(2))
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    shows(page, after(3))
    fingers.swipe(MOVES[3])
    saves(page, player, 4)

    page.get_by_role("link", name="Leave").tap()
    page.wait_for_url("**/play")
    page.go_back()
    shows(page, after(4))
    assert network.opened >= 2


def test_back_restores_the_frozen_page_itself_and_it_catches_up(site, phone):
    chromium = phone.page.context.browser.browser_type.launch(
        executable_path=shutil.which("chromium"),
        args=OFFLINE,
        ignore_default_args=["--disable-back-forward-cache"],
    )
    with chromium, chromium.new_context(**PHONE) as context:
        player, page, _ = begin_practice(Visit(context.new_page()), site)
        page.evaluate("window.isTheSamePage = true")
        page.get_by_role("link", name="Leave").tap()
        page.wait_for_url("**/play")
        with player.stream(player.get("/me/runs").json()[0]) as elsewhere:
            elsewhere.move(3, MOVES[2])
        # Playwright's locators do not follow a page out of the cache.
        devtools = context.new_cdp_session(page)
        page.evaluate("history.back()")
        asking = "window.isTheSamePage && document.querySelector('.play-time small').textContent"

        def moves_shown():
            return devtools.send("Runtime.evaluate", {"expression": asking})["result"].get("value")

        eventually(lambda: moves_shown() == "3 moves")


def test_an_unranked_daily_outlives_a_reload_after_midnight(site, clock, phone):
    clock.advance(12 * HOUR - 60_000)
    player = site.join("Mei")
    player.play(ranked := player.daily(), clock, 1_000, ["a1b1", "resign"])
    sign_in(phone.page, site, player)
    page = phone.open(site, "/play/match/daily?again=1")
    page.get_by_role("button", name="Deal").tap()
    Fingers(page).swipe("a1a2")
    clock.advance(120_000)
    assert site.today()["date"] != ranked["day"]
    page.reload()
    shows(page, MatchState.from_deck(ranked["deal"]["deck"]).play("a1a2"))


def test_the_newer_tab_wins_and_the_older_offers_to_play_here(site, phone):
    player, older, fingers = begin_practice(phone, site)
    newer = older.context.new_page()
    newer.goto(site.address("/play/match"))
    expect(older.get_by_role("button", name="Play here")).to_be_visible()
    older.evaluate("dispatchEvent(new Event('online'))")
    Fingers(newer).swipe(MOVES[2])
    saves(newer, player, 3)
    expect(newer.get_by_role("button", name="Play here")).to_have_count(0)

    older.bring_to_front()
    older.get_by_role("button", name="Play here").tap()
    shows(older, after(3))
    expect(newer.get_by_role("button", name="Play here")).to_be_visible()
    fingers.swipe(MOVES[3])
    saves(older, player, 4)


def test_moves_made_while_the_server_is_away_outlive_a_reload(start_site, phone):
    site = start_site()
    player, page, fingers = begin_practice(phone, site)
    site.stop()
    expect(page.get_by_text("Offline")).to_be_visible()
    fingers.swipe(*MOVES[2:5])
    shows(page, after(5))
    with pytest.raises(Exception, match="ERR_CONNECTION_REFUSED"):
        page.reload()
    player.server = site = start_site(site.port)
    assert stored(player) == MOVES[:2]
    eventually(lambda: page.evaluate("document.readyState") == "complete")
    phone.open(site, PRACTICE)
    shows(page, after(5))
    saves(page, player, 5)
    phone.excuse(*LOST)


def test_an_open_game_carries_on_through_a_release_and_mixes_no_scripts(
    start_site, phone, monkeypatch
):
    site = start_site()
    player, page, fingers = begin_practice(phone, site)
    expect(page.get_by_role("button", name="Hint")).to_be_visible()
    old_script = f"/static/{assets.fingerprint()}/play/result.js"
    player.server = site = release_again(site, start_site, monkeypatch)
    fingers.swipe(MOVES[2])
    assert site.page(old_script).status_code == 404
    saves(page, player, 3)
    page.get_by_role("button", name="Resign").tap()
    page.get_by_role("dialog").get_by_role("button", name="Resign").tap()
    expect(result_sheet(page)).to_contain_text("Resigned")
    assert not any("/newer/" in url for url in phone.requests)
    phone.excuse(*LOST)


def test_a_page_that_misses_a_script_reloads_onto_the_same_board(site, phone):
    phone.page.route("**/hints.js", lambda route: route.abort(), times=1)
    page = phone.open(site, PRACTICE)
    Fingers(page).swipe(MOVES[0])
    expect(page.get_by_role("button", name="Hint")).to_be_visible()
    shows(page, after(1))
    phone.excuse(*LOST)


def test_a_browser_with_storage_of_its_own_links_by_code_to_the_open_run(site, phone):
    player = site.join("Mei")
    run = player.daily()
    page = phone.open(site, "/play/match/daily")
    page.get_by_role("button", name="Deal").tap()
    page.get_by_role("button", name="Link by code").tap()
    page.get_by_label("Link code").fill(player.post("/me/link-code").json()["code"])
    page.keyboard.press("Enter")
    page.wait_for_selector("[data-face]")
    assert page.evaluate("history.state.run") == run["id"]


def test_on_plain_http_a_daily_is_played_and_its_share_text_selected(site, phone):
    player = site.join("Mei")
    player.daily()
    arguments = [*OFFLINE, "--no-proxy-server", "--host-resolver-rules=MAP lan.test 127.0.0.1"]
    chromium = phone.page.context.browser.browser_type
    lan = chromium.launch(executable_path=shutil.which("chromium"), args=arguments)
    with lan, lan.new_context(**PHONE) as context:
        visit = Visit(page := context.new_page())
        page.goto(site.address("/play/match/daily").replace("127.0.0.1", "lan.test"))
        assert page.evaluate("[isSecureContext, navigator.clipboard]") == [False, None]
        page.get_by_role("button", name="Deal").tap()
        page.get_by_role("button", name="Recovery code").tap()
        page.get_by_label("Name", exact=True).fill(player.name)
        page.get_by_role("textbox", name="Recovery code").fill(player.recovery_code)
        page.keyboard.press("Enter")
        Fingers(page).swipe("a1a2")
        page.get_by_role("button", name="Resign").tap()
        page.get_by_role("dialog").get_by_role("button", name="Resign").tap()
        page.get_by_role("button", name="Share").tap()
        expect(page.locator(".share-text")).to_contain_text(f"http://lan.test:{site.port}/mahjong/")
        assert page.evaluate("getSelection().toString()").startswith("Mahjong Match #1")
    assert stored(player) == ["a1a2", "resign"]
    assert visit.errors == []


def test_a_socket_that_stays_connecting_is_replaced(site, phone):
    player, page, fingers = begin_practice(phone, site)
    page.evaluate(STALL_NEXT_SOCKET)
    page.evaluate("dispatchEvent(new Event('online'))")
    fingers.swipe(MOVES[2])
    saves(page, player, 3)
    assert page.evaluate("stalled.wasClosed")


def test_a_ranked_daily_outlives_a_change_of_network_and_a_reload(site, clock, phone):
    player = site.join("Mei")
    moves = moves_to_finish(run := player.daily())
    sign_in(phone.page, site, player)
    page = phone.open(site, "/play/match/daily")
    fingers = Fingers(page)
    fingers.swipe(*moves[:2])
    eventually(lambda: stored(player) == moves[:2])
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    expect(page.get_by_text("Offline")).to_be_visible()
    fingers.swipe(*moves[2:5])
    page.goto("about:blank")
    assert stored(player) == moves[:2]
    clock.advance(60_000)
    page.context.set_offline(False)
    page.go_back()
    shows(page, replayed(MatchState.from_deck(run["deal"]["deck"]), moves[:5]))
    expect(page.get_by_role("timer")).to_contain_text("1:0")
    eventually(lambda: stored(player) == moves[:5])
    phone.excuse(*LOST)


def test_a_visitors_two_tabs_show_one_board(site, phone):
    older = phone.open(site, PRACTICE)
    Fingers(older).swipe(*MOVES[:2])
    newer = older.context.new_page()
    newer.goto(site.address("/play/match"))
    shows(newer, after(2))
    Fingers(newer).swipe(MOVES[2])
    older.bring_to_front()
    shows(older, after(3))


@pytest.mark.parametrize("is_invited", [True, False])
def test_a_visitor_who_waits_through_a_release_can_still_join_or_open_a_room(
    start_site, phone, monkeypatch, is_invited
):
    site = start_site()
    code = site.join("Host").post("/rooms", game="match").json()["code"]
    page = phone.open(site, f"/rooms/{code}" if is_invited else "/rooms")
    way_in = page.get_by_role("button", name="Join" if is_invited else "Open a room")
    expect(way_in).to_be_visible()
    page.wait_for_load_state("networkidle")
    release_again(site, start_site, monkeypatch)
    way_in.tap()
    page.get_by_label("Name", exact=True).fill("Mei")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="I have kept it").tap()
    expect(page.locator("#members .own")).to_contain_text("Mei")
    phone.excuse(*LOST)


def test_a_run_that_expires_under_the_player_shows_its_result(site, clock, phone):
    _, page, _ = begin_practice(phone, site)
    clock.advance(2 * HOUR)
    for _ in range(2):
        expect(result_sheet(page)).to_contain_text("expired")
        expect(page.locator(".play-time")).to_contain_text("2 moves")
        page.reload()
