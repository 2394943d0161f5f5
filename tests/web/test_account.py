"""Names, linking and the account page, by touch on a small phone, over plain http on a network."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.fingers import Fingers
from mahjong_client.screens.account.sign_in import JoinScreen
from mahjong_client.screens.play.race import RaceScreen
from mahjong_client.screens.shared import hosting
from mahjong_engine.match.careless import careless_moves
from mahjong_server.cli import main
from tests.harness.scanning import scanned_in_page, scanned_in_window
from tests.web.accessibility import serious_faults
from tests.web.conftest import SUB_PATH, Site, Visit
from tests.web.playing import shows

pytestmark = pytest.mark.slow

MARKUP = "<b>East</b> & #1?"
SESSION = """import(document.querySelector('link[rel=icon]').href
    .replace(/(static\\/\\w+\\/).*/, '$1account/session.js'))"""


class Phone(Visit):
    def open(self, site, path):
        """By a name that is not loopback's, so the page has no clipboard, share or `crypto`."""
        self.home = f"http://lan.test:{site.port}{SUB_PATH}"
        self.page.goto(self.home + path)
        assert not self.page.evaluate("isSecureContext || navigator.clipboard")
        return self.page

    def link_to(self, player):
        self.open(player.server, f"/link#{player.post('/me/link-code').json()['code']}")
        self.tap("Link this device")
        expect(self.page.locator("#viewer-name")).to_have_text(player.name)

    def tap(self, name):
        (self.dialog if self.dialog.count() else self.page).get_by_role(
            "button", name=name, exact=True
        ).tap()

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    def ask_for_name(self):
        self.page.evaluate(f"void (window.asked = {SESSION}.then(s => s.requirePlayer('Why.')))")
        expect(self.dialog).to_contain_text("Why.")
        expect(self.dialog).to_have_css("display", "block")  # Safari stretches a grid.

    def expect_fault_beside(self, label):
        field = self.page.get_by_label(label, exact=True)
        expect(field).to_have_attribute("aria-invalid", "true")
        expect(field).to_be_focused()
        fault = self.page.locator(f"#{field.get_attribute('aria-describedby')}")
        expect(fault).to_be_in_viewport(ratio=0.99)

    def check_accessible(self):
        assert serious_faults(self.page) == []
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.fixture
def phone(_browser):
    """Name it after the site, so that the tab closes before the server does."""
    size = {"width": 320, "height": 568}
    with _browser.new_context(viewport=size, has_touch=True, is_mobile=True) as context:
        phone = Phone(context.new_page())
        yield phone
    phone.excuse("status of 4")  # Tests ask for refusals, and check how they are shown.
    assert phone.errors == []


def test_a_name_is_asked_once_and_its_recovery_code_is_shown_to_keep(site, phone):
    site.join("Taken")
    page = phone.open(site, "/rooms")
    phone.ask_for_name()
    phone.tap("Not now")
    assert page.evaluate("asked") is None

    phone.ask_for_name()
    expect(page.get_by_label("Invitation code")).to_be_hidden()
    for refused in ("", "TAKEN", "x" * 33):
        page.get_by_label("Name", exact=True).fill(refused)
        phone.tap("Continue")
        phone.expect_fault_beside("Name")
    phone.check_accessible()
    page.get_by_label("Name", exact=True).fill(MARKUP)
    phone.tap("Continue")
    code = phone.dialog.locator("code").inner_text()
    assert site.post("/sessions", name=MARKUP, recovery_code=code).status_code == 201
    phone.check_accessible()
    phone.tap("Copy")
    assert page.evaluate("getSelection().toString()") == code
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as a file").tap()
    assert code in download.value.path().read_text("utf-8")
    phone.tap("I have kept it")
    assert page.evaluate("asked") == {"name": MARKUP}
    expect(page.locator("#viewer-name")).to_have_text(MARKUP)

    page.reload()
    assert page.evaluate("document.cookie") == ""
    assert page.evaluate(f"{SESSION}.then(s => s.currentPlayer())") == {"name": MARKUP}
    assert page.evaluate(f"{SESSION}.then(s => s.requirePlayer('Why.'))") == {"name": MARKUP}


@pytest.mark.parametrize("path", ["/rooms", "/play/match/daily"])
def test_a_name_can_be_typed_on_a_phone_on_its_side(site, phone, path):
    """A game's page has other style sheets than the rest."""
    phone.page.set_viewport_size({"width": 844, "height": 390})
    page = phone.open(site, path)
    phone.ask_for_name()
    field = page.get_by_label("Name", exact=True)
    assert field.bounding_box()["width"] > 300
    field.fill("East")
    phone.tap("Continue")
    assert phone.dialog.locator("code").bounding_box()["height"] < 60
    expect(page.get_by_role("button", name="I have kept it")).to_be_in_viewport(ratio=1)


def test_an_invitation_is_asked_and_a_lost_answer_costs_no_name(
    sqlite_url, clock, running, monkeypatch, capsys, phone
):
    site = running(Site(clock, database_url=sqlite_url, root_path=SUB_PATH, invite_only=True))
    monkeypatch.setenv("MAHJONG_DATABASE_URL", sqlite_url)
    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(main, ["admin", "invite"]).result()
    invitation = re.search(r"\w{4}(-\w{4}){3}", capsys.readouterr().out)[0]
    page = phone.open(site, "/account")
    phone.check_accessible()
    phone.tap("Choose a name")
    page.get_by_label("Name", exact=True).fill("East")
    page.get_by_label("Invitation code").fill("guess")
    phone.tap("Continue")
    phone.expect_fault_beside("Invitation code")

    page.route("**/me/cookie", lambda route: route.abort(), times=1)
    page.get_by_label("Invitation code").fill(invitation)
    phone.tap("Continue")
    expect(phone.dialog.get_by_role("alert")).to_contain_text("cannot be reached")
    phone.tap("Continue")
    phone.tap("I have kept it")
    expect(page.get_by_role("heading", level=1)).to_have_text("East")
    phone.excuse("ERR_FAILED")


def test_two_servers_on_one_host_keep_their_own_players(start_site, phone):
    first, second = start_site(), start_site()
    phone.link_to(first.join("East"))
    phone.link_to(second.join("West"))
    for site, name in ((first, "East"), (second, "West")):
        expect(phone.open(site, "/rooms").locator("#viewer-name")).to_have_text(name)


def test_the_account_page_has_sessions_follows_export_and_signing_out(site, phone):
    player, _ = site.join("East"), site.join(MARKUP)
    phone.link_to(player)
    page = phone.page
    page.get_by_role("link", name="East").tap()
    expect(page.locator("#sessions li")).to_have_count(2)
    phone.tap("Revoke")
    expect(page.locator("#sessions li")).to_have_count(1)
    assert player.get("/me").status_code == 401

    page.get_by_label("A player’s name").fill("Nobody")
    phone.tap("Follow")
    phone.expect_fault_beside("A player’s name")
    page.get_by_label("A player’s name").fill(MARKUP)
    phone.tap("Follow")
    expect(page.locator("#follows li a")).to_have_text([MARKUP])
    phone.check_accessible()
    with page.expect_download() as download:
        phone.tap("Download my data")
    assert json.loads(download.value.path().read_bytes())["following"] == [MARKUP]
    phone.tap(f"Unfollow {MARKUP}")
    expect(page.locator("#follows li")).to_have_count(0)

    phone.open(site, f"/players?{urlencode({'name': MARKUP})}")
    phone.tap("Follow")
    expect(page.locator("#follow")).to_have_text("Unfollow")
    phone.open(site, "/account")
    expect(page.locator("#follows li a")).to_have_text([MARKUP])
    page.get_by_text("Sign out…").tap()
    phone.tap("Sign out of this browser")
    expect(page.locator("#viewer-name")).to_have_text("Sign in")
    assert page.context.cookies() == []


def test_deleting_needs_the_recovery_code(site, phone):
    player = site.join("East")
    phone.link_to(player)
    page = phone.open(site, "/account")
    page.get_by_text("Delete my account…").tap()
    page.get_by_label("Recovery code").fill("wrong")
    phone.tap("Delete for good")
    phone.expect_fault_beside("Recovery code")
    phone.check_accessible()
    page.get_by_label("Recovery code").fill(player.recovery_code)
    phone.tap("Delete for good")
    expect(page.locator("#viewer-name")).to_have_text("Sign in")
    expect(page.get_by_role("main")).to_contain_text("has been deleted")
    assert site.join("East").name == "East"


def test_a_phone_links_the_desktop_game(site, phone, open_game):
    phone.link_to(site.join("East"))
    page = phone.open(site, "/account")
    phone.tap("Show a code")
    expect(page.locator("#link-qr")).to_be_in_viewport()
    code = page.locator("#link-code").inner_text()
    assert scanned_in_page(page) == [f"{phone.home}/link#{code}"]
    assert not any(code in address for address in phone.requests)
    phone.check_accessible()

    game = open_game(site.address(""))
    game.reach(JoinScreen)
    game.click("I have a link code")
    game.type(code)
    assert "East" in game.see("Race today’s deck")
    expect(page.locator("#link-offer")).to_be_hidden()
    expect(page.locator("#sessions")).to_contain_text("Mahjong Race on")


@pytest.fixture
def private_game(open_game, data_dir, stock_private_server, monkeypatch):
    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(stock_private_server, data_dir).result()
    # Another loopback address stands in for the network: only an open server answers there.
    monkeypatch.setattr(hosting, "network_address", lambda: "127.0.0.2")
    return open_game().join("Host")


def test_a_friend_scans_the_hosts_window_and_races_over_plain_http(private_game, phone):
    game, page = private_game, phone.page
    for label in ("Live race", "Host for friends", "Open it"):
        game.click(label)
    game.see("ROOM CODE")
    (address,) = scanned_in_window(game)
    page.goto(address.replace("127.0.0.2", "lan.test"))
    assert not page.evaluate("isSecureContext")
    phone.tap("Join")
    phone.dialog.get_by_label("Name", exact=True).fill("Friend")
    phone.tap("Continue")
    phone.tap("I have kept it")
    expect(phone.dialog).to_have_count(0)
    phone.tap("Ready")
    game.see("1 OF 2 READY")
    game.click("Ready")
    game.reach(RaceScreen)
    shows(page, game.board.state)
    moves = list(careless_moves(game.board.state))[:3]
    Fingers(page).swipe(*moves)
    client = game.context.session.client
    racers = game.stack.below_top.live.room.round.players
    run_id = next(racer.run_id for racer in racers if racer.name == "Friend")
    game.until(lambda _: client.run(run_id).moves == moves)
    page.goto("about:blank")


def test_the_desktop_game_opens_its_private_server_and_links_a_phone(private_game, phone):
    game = private_game
    for label in ("Settings", "Link a device", "Open to this network", "Open it"):
        game.click(label)
    game.see("It works once")
    (address,) = scanned_in_window(game)
    phone.page.goto(address)
    phone.check_accessible()
    assert "#" not in phone.page.url
    phone.tap("Link this device")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Hello, Host")
    game.see("Chrome on Linux now plays as Host")


def test_a_board_marks_your_row_and_jumps_to_it(crowded_site, clock, phone):
    player = crowded_site.join("Latecomer")
    rank = player.play(player.daily(), clock, 1_000, ["a1b1", "resign"])["rank"]
    leader = crowded_site.standing()[0]
    player.request("PUT", "/me/follows", params={"name": leader})
    phone.link_to(player)
    page = phone.open(crowded_site, "/days/today")
    expect(page.locator("#you")).to_have_count(0)
    jump = page.get_by_role("link", name=f"Your rank: {rank}")
    assert jump.bounding_box()["height"] >= 44
    jump.tap()
    expect(page.locator("#you[aria-current]")).to_contain_text("Latecomer")
    expect(page.locator("#you")).to_be_in_viewport(ratio=0.99)
    phone.check_accessible()

    page.get_by_role("link", name="Following").tap()
    expect(page.locator("#listing tbody .name")).to_have_text([leader, "Latecomer"])
    phone.open(crowded_site, "/days/today?search=latec")
    box = page.locator("#you .rank a").bounding_box()
    assert min(box["width"], box["height"]) >= 44


def test_a_wrong_recovery_code_on_a_hidden_replay_is_refused_on_screen(site, clock, phone):
    leader = site.join("Leader")
    leader.play(run := leader.daily(), clock, 60_000)
    page = phone.open(site, f"/runs/{run['id']}")
    phone.check_accessible()
    phone.tap("Recovery code")
    page.get_by_label("Name", exact=True).fill("leader")
    page.get_by_label("Recovery code", exact=True).fill("wrong")
    phone.tap("Sign in")
    phone.expect_fault_beside("Recovery code")
    phone.keep_the_coach_waiting()
    page.get_by_label("Recovery code", exact=True).fill(leader.recovery_code)
    phone.tap("Sign in")
    expect(page.get_by_role("heading", level=1)).to_have_text("Leader")
