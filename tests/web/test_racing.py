"""Live races played on a phone."""

import pytest
from playwright.sync_api import expect

from benchmarks.fingers import Fingers
from mahjong_art.qr_codes import qr_svg
from mahjong_client.screens.play.race import RaceScreen
from mahjong_client.screens.races.room import RaceRoomScreen
from mahjong_engine.match.careless import careless_moves
from mahjong_engine.match.solver import replayed
from mahjong_server.infra import limits
from tests.harness.servers import HOUR
from tests.harness.waiting import eventually
from tests.web.accessibility import serious_faults
from tests.web.boards import after, drawn
from tests.web.playing import PRESS_CELLS, shows, sign_in, stored, tap

MARKUP = "<b>East</b> & ../.."


def members_of(site, code):
    return {member["name"]: member for member in site.get(f"/rooms/{code}").json()["members"]}


def open_room(host):
    return host.post("/rooms", game="match", public=True).json()["code"]


def await_the_end(site, clock, path):
    eventually(lambda: clock.advance(200) or site.get(path).json()["phase"] == "lobby")


@pytest.mark.slow
def test_a_phone_the_window_and_a_bot_finish_a_race_through_a_reload_and_a_restart(
    start_site, site, clock, open_game, phone
):
    window = open_game(site.url).join("Window")
    for label in ("Live race", "Private room", "+ Novice bot"):
        window.click(label)
    window.see("Novice Bot 1")
    path = f"/rooms/{window.screen.invitation.code}"

    page = phone.open(site, path)
    tap(page, "Join")
    page.get_by_role("dialog").get_by_label("Name").first.fill("Phone")
    page.keyboard.press("Enter")
    tap(page, "I have kept it")
    tap(page, "Ready")
    window.see("2 OF 3 READY")
    window.click("Ready")
    expect(page.locator(".countdown.own")).to_be_visible()
    clock.advance(4_000)
    window.reach(RaceScreen)
    start = window.board.state
    line = list(careless_moves(start))
    shows(page, start)
    fingers = Fingers(page)

    fingers.swipe(*line[:6])
    windows_line = window.play(10)
    rival = page.locator(".rivals li", has_text="Window")
    eventually(lambda: drawn(rival) == window.board.state.board)
    page.reload()
    shows(page, replayed(start, line[:6]))

    site.stop()
    fingers.swipe(*line[6:12])
    windows_line += window.play(5)
    expect(page.locator(".play-link")).to_contain_text("Offline")
    clock.advance(600_000)  # Time enough for the bot's whole game.
    site = start_site(site.port)
    expect(page.locator(".play-bar")).to_contain_text("to finish")

    def racers():
        return {racer["name"]: racer for racer in site.get(path).json()["round"]["players"]}

    def moves_of(name):
        return site.get(f"/runs/{racers()[name]['run_id']}").json()["moves"]

    eventually(lambda: window.text() and window.screen.live.status == "online")
    expect(page.locator(".play-link")).to_be_empty()
    clock.advance(2_500)  # A last move that came at once might have been waiting.
    windows_line += window.play()
    page.evaluate(PRESS_CELLS, line[12:])
    expect(page.locator("#standings .own")).to_be_visible()
    window.reach(RaceRoomScreen)
    await_the_end(site, clock, path)

    expect(page.locator("#phase")).to_contain_text("won race 1")
    expect(page.locator("#standings .name")).to_have_text(list(racers()))
    expect(page.locator("#race-note")).to_contain_text("not rated")
    endings = {name: racer["result"]["ended"] for name, racer in racers().items()}
    assert endings == dict.fromkeys(["Novice Bot 1", "Phone", "Window"], "played")
    assert moves_of("Phone") == line
    assert replayed(start, moves_of("Window")).board == replayed(start, windows_line).board
    assert "Phone" in window.see("RACE 1 · A TIME")
    places = {1: "1st", 2: "2nd", 3: "3rd"}
    said = {
        name: f"{'You won' if racer['place'] == 1 else 'Finished'} · {places[racer['place']]} of 3"
        for name, racer in racers().items()
    }
    expect(page.locator("#own-outcome strong")).to_have_text(said["Phone"])
    assert "Your first finish" in window.see(said["Window"])
    window.stop()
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
    await_the_end(site, clock, f"/rooms/{code}")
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
    tap(page, "Ready")
    expect(page.locator("#phase")).to_have_text("1 of 2 ready")
    page.get_by_role("link", name="How to play").tap()
    eventually(lambda: not members_of(site, code)["Guest"]["ready"])
    page.wait_for_url("**/rules/match")
    page.go_back()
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

    guest.request("DELETE", "/me/sessions/current")
    expect(page.locator("#viewer-name")).to_have_text("Sign in")
    host.post(f"/rooms/{code}/leave")
    expect(page.locator("#members li")).to_have_count(0)
    clock.advance(HOUR)
    expect(page.locator("#phase")).to_have_text("This room has closed")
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
