"""Live races played on a phone."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from benchmarks.fingers import Fingers
from mahjong_art.qr_codes import qr_svg
from mahjong_client.screens.play.race import RaceScreen
from mahjong_client.screens.races.room import RaceRoomScreen
from mahjong_engine.match.careless import careless_moves
from mahjong_engine.match.solver import replayed
from mahjong_server.infra import limits
from tests.harness.servers import ProcessServer
from tests.harness.waiting import eventually
from tests.web.accessibility import serious_faults
from tests.web.boards import after, drawn
from tests.web.playing import shows, sign_in, stored

MARKUP = "<b>East</b> & ../.."
# As a screen reader presses them. Each real touch waits for a frame, and a game has hundreds.
PRESS_CELLS = """moves => moves.forEach(move => move.match(/../g)
    .map(name => document.querySelector(`[data-cell=${name}]`))
    .sort((first, second) => !first.dataset.face - !second.dataset.face)
    .forEach(cell => cell.click()))"""


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def members_of(site, code):
    return {member["name"]: member for member in site.get(f"/rooms/{code}").json()["members"]}


def open_room(host):
    return host.post("/rooms", game="match", public=True).json()["code"]


@pytest.mark.slow
def test_a_phone_the_window_and_a_bot_finish_a_race_through_a_reload_and_a_restart(
    sqlite_url, running, stock_deals, open_game, phone
):
    with ThreadPoolExecutor() as elsewhere:  # Playwright has this thread's event loop.
        elsewhere.submit(stock_deals, sqlite_url).result()
    server = running(ProcessServer(database_url=sqlite_url))
    window = open_game(server.url).join("Window")
    for label in ("Live race", "Private room", "+ Novice bot"):
        window.click(label)
    window.see("Novice Bot 1")
    invitation = window.screen.invitation

    page = phone.page
    page.goto(str(invitation))
    tap(page, "Join")
    page.get_by_role("dialog").get_by_label("Name").first.fill("Phone")
    page.keyboard.press("Enter")
    tap(page, "I have kept it")
    tap(page, "Ready")
    window.see("2 OF 3 READY")
    window.click("Ready")
    window.reach(RaceScreen)
    start = window.board.state
    line = list(careless_moves(start))
    shows(page, start)
    fingers = Fingers(page)

    fingers.swipe(*line[:6])
    window.play(10)
    rival = page.locator(".rivals li", has_text="Window")
    eventually(lambda: drawn(rival) == window.board.state.board)
    page.reload()
    shows(page, replayed(start, line[:6]))

    server.kill()
    fingers.swipe(*line[6:12])
    window.play(5)
    expect(page.locator(".play-link")).to_contain_text("Offline")
    server.start()
    window.play()
    window.reach(RaceRoomScreen)
    expect(page.locator(".play-bar")).to_contain_text("to finish")
    page.evaluate(PRESS_CELLS, line[12:])

    expect(page.locator("#race-note")).to_contain_text("not rated", timeout=60_000)
    racers = server.get(f"/rooms/{invitation.code}").json()["round"]["players"]
    names = [racer["name"] for racer in racers]
    assert sorted(names) == ["Novice Bot 1", "Phone", "Window"]
    # On some deals the novice is stopped by the last call.
    assert [racer["result"]["ended"] for racer in racers if not racer["bot"]] == ["played"] * 2
    own = racers[names.index("Phone")]
    assert server.get(f"/runs/{own['run_id']}").json()["moves"] == line
    assert own["result"]["tiles_left"] == replayed(start, line).tiles_left
    expect(page.locator("#standings .name")).to_have_text(names)
    assert own["rating"] is None
    assert "Phone" in window.see("RACE 1 · A ROW")
    page.goto("about:blank")
    phone.excuse("ERR_CONNECTION", "WebSocket")


@pytest.mark.slow
def test_a_host_opens_a_room_arranges_it_starts_without_one_and_has_a_rematch(site, clock, phone):
    host, guest = site.join("Host"), site.join(MARKUP)
    sign_in(phone.page, site, host)
    page = phone.open(site, "/rooms")
    page.get_by_label("List it here").check()
    tap(page, "Open a room")
    expect(page.locator("#prompt")).to_have_text("Invite a friend, or add a bot.")
    [room] = site.get("/rooms").json()
    code = room["code"]
    expect(page.locator("#invitation code")).to_have_text(site.address(f"/rooms/{code}"))
    assert site.page(page.locator("#invitation img").get_attribute("src")).text == qr_svg(page.url)

    guest.post(f"/rooms/{code}/join")
    for label in ("Novice", "Novice", "Remove Novice Bot 1", "Ready"):
        tap(page, label)
    expect(page.locator("#members .name")).to_have_text(["Host", MARKUP, "Novice Bot 2"])
    expect(page.locator("#prompt")).to_contain_text(MARKUP)
    assert serious_faults(page) == []
    tap(page, "Start now")
    expect(page.locator(".countdown.own")).to_be_visible()
    clock.advance(4_000)
    [run] = eventually(lambda: host.get("/me/runs", open=True).json())
    shows(page, after(run, []))
    expect(page.locator(".rivals .name")).to_have_text(["Novice Bot 2"])
    assert serious_faults(page) == []

    second = page.context.new_page()
    second.goto(page.url)
    Fingers(second).swipe(*(moves := list(careless_moves(after(run, [])))[:3]))
    eventually(lambda: stored(host) == moves)
    tap(page, "Play here")
    shows(page, after(run, moves))
    tap(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").tap()
    eventually(lambda: clock.advance(200) or site.get(f"/rooms/{code}").json()["phase"] == "lobby")
    for tab in (second, page):
        expect(tab.locator("#phase")).to_contain_text("Novice Bot 2")
        expect(tab.locator("#standings .own")).to_be_visible()
    second.close()
    assert serious_faults(page) == []

    guest.post(f"/rooms/{code}/ready")
    tap(page, "Rematch")
    expect(page.locator("#phase")).to_have_text("Race 2 starts in")
    clock.advance(4_000)
    [rematch] = eventually(lambda: host.get("/me/runs", open=True).json())
    assert rematch["deal"] != run["deal"]
    shows(page, after(rematch, []))
    expect(page.locator(".rivals li")).to_have_count(2)


@pytest.mark.slow
def test_a_link_seats_a_player_unless_they_choose_to_watch(site, clock, phone):
    host, guest = site.join("Host"), site.join("Guest")
    code = open_room(host)
    sign_in(phone.page, site, guest)
    page = phone.open(site, f"/rooms/{code}#start")
    expect(page.locator("#members .own")).to_contain_text("Guest")
    expect(page.get_by_role("group", name="Add a bot")).to_be_hidden()
    assert not members_of(site, code)["Guest"]["ready"]

    guest.post(f"/rooms/{code}/leave")  # As when a phone has been away for a minute.
    expect(page.locator("#members .name")).to_have_text(["Host"])
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tap(page, "Leave")
    expect(page.locator("#prompt")).to_have_text("You are watching.")
    page.reload()
    expect(page.locator("#prompt")).to_have_text("You are watching.")
    assert list(members_of(site, code)) == ["Host"]

    for _ in range(limits.ROOMS_PER_PLAYER):
        open_room(guest)
    tap(page, "Join")
    expect(page.locator("#refusal")).to_have_text(
        guest.post(f"/rooms/{code}/join").json()["detail"]
    )
    expect(page.locator("#refusal")).to_be_in_viewport()
    phone.excuse("status of 409")


@pytest.mark.slow
def test_one_tap_races_three_bots(site, clock, phone):
    player = site.join("Mei")
    sign_in(phone.page, site, player)
    page = phone.open(site, "/rooms")
    page.set_viewport_size({"width": 320, "height": 568})
    tap(page, "Novice")
    expect(page.locator(".countdown.own")).to_be_visible()
    clock.advance(4_000)
    names = page.locator(".rivals .whose")
    expect(names).to_have_text([f"Novice Bot {number}" for number in (1, 2, 3)])
    assert names.evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")
    expect(names.last).to_be_in_viewport(ratio=1)
