"""Replays and live races in a real browser, under a sub-path."""

import json

from playwright.sync_api import expect

from mahjong_engine.match import MatchState
from tests.harness.waiting import eventually
from tests.harness.wire import moves_to_finish

MARKUP = "<b>East</b> & ../.."

READ_BOARD = """board => [...board.querySelectorAll("[role=row]")].reverse()
    .flatMap(row => [...row.children])
    .map(cell => cell.firstChild?.src.match(/(..)\\.svg$/)[1] ?? null)"""


def after(run, moves):
    state = MatchState.from_deck(run["deal"]["deck"])
    for move in moves:
        state = state.play(move)
    return state


def drawn(holder):
    return tuple(holder.locator(".match-board").evaluate(READ_BOARD))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_replay_steps_scrubs_and_plays_through_the_engines_own_boards(site, clock, visit):
    player = site.join(MARKUP)
    run = player.practice()
    moves = moves_to_finish(run)
    player.play(run, clock, 4_000)
    visit.keep_the_coach_waiting()
    page = visit.open(site, f"/runs/{run['id']}")

    def expect_move(number):
        expect(page.locator("#move")).to_have_text(f"{number} / {len(moves)}")
        state = after(run, moves[:number])
        expect(page.locator("#remaining")).to_have_text(str(state.tiles_left))
        assert drawn(page) == state.board

    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect_move(0)
    page.keyboard.press("ArrowRight")
    press(page, "Next move")
    expect_move(2)
    expect(page.get_by_role("status")).to_contain_text(
        f"Move 2 of {len(moves)}, Swapped {moves[1][:2]}"
    )
    page.get_by_role("slider").fill("40")
    press(page, "Previous move")
    expect_move(39)

    press(page, "To the deal")
    page.get_by_label("Speed").select_option("8")
    press(page, "Play")
    expect_move(len(moves))
    expect(page.locator("#clock")).to_have_text("0:04.0")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the replay").click()
    assert moves[0] in download.value.path().read_text("utf-8")


def test_todays_run_opens_in_the_browser_only_to_a_player_who_has_earned_it(site, clock, visit):
    leader, fan = site.join("Leader"), site.join("Fan")
    run = leader.daily()
    leader.play(run, clock, 60_000)
    visit.keep_the_coach_waiting()
    page = visit.open(site, f"/runs/{run['id']}")
    expect(page.locator("#gate")).to_contain_text("3 Mar, 02:00 CET")

    page.get_by_label("Name").fill("fan")
    for code, answer in [("wrong", "do not go together"), (fan.recovery_code, "Finish your own")]:
        page.get_by_label("Recovery code").fill(code)
        press(page, "Sign in and watch")
        expect(page.get_by_role("alert")).to_contain_text(answer)
    expect(page.locator(".match-board")).to_have_count(0)

    fan.play(fan.daily(), clock, 1_000, ["a1b1", "resign"])
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Leader")
    assert drawn(page) == after(run, []).board
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the replay").click()
    assert download.value.path().read_bytes() == fan.get(f"/runs/{run['id']}/replay").content

    with page.expect_navigation():
        press(page, "Sign out")
    expect(page.get_by_label("Recovery code")).to_be_visible()
    assert json.loads(page.evaluate("JSON.stringify(localStorage)")) == {}
    assert len(fan.get("/me/sessions").json()) == 1
    visit.excuse("status of 401", "status of 403")


def test_a_race_is_watched_from_its_countdown_through_a_restart(start_site, site, clock, visit):
    host, guest = site.join(MARKUP), site.join("West")
    code = host.post("/rooms", game="match", public=True).json()["code"]
    page = visit.open(site, "/rooms")
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator("#invitation code")).to_have_text(site.address(f"/rooms/{code}"))

    guest.post(f"/rooms/{code}/join")
    expect(page.locator("#members .name")).to_have_text([MARKUP, "West"])
    for racer in (host, guest):
        racer.post(f"/rooms/{code}/ready", ready=True)
    expect(page.locator("#phase")).to_have_text("Race 1 starts in")
    clock.advance(4_000)
    [run] = eventually(lambda: guest.get("/me/runs", open=True).json())
    [hosts_run] = host.get("/me/runs", open=True).json()
    moves = moves_to_finish(run)

    with guest.stream(run) as stream:
        stream.burst(moves[:30])
        stream.until("ack", seq=30)
    state = after(run, moves[:30])
    small_board = page.locator("#boards li", has_text="West")
    expect(small_board).to_contain_text(f"{state.tiles_left} left")
    expect(page.locator("#standings .name")).to_have_text(["West", MARKUP])
    eventually(lambda: drawn(small_board) == state.board)

    site.stop()
    expect(page.get_by_role("alert")).to_contain_text("connection was lost")
    host.server = guest.server = start_site(site.port)
    host.play(hosts_run, clock, 5_000)
    expect(page.locator("#phase")).to_have_text("Race 1: last call")
    expect(page.get_by_role("alert")).to_be_empty()

    with guest.stream(run) as stream:
        stream.move(31, "resign")
    expect(page.locator("#phase")).to_contain_text("won race 1")
    expect(page.locator("#standings .name")).to_have_text([MARKUP, "West"])
    expect(page.locator("#standings li").last).to_contain_text("Resigned")
    visit.keep_the_coach_waiting()
    page.get_by_role("link", name="Watch West").click()
    expect(page.locator("#move")).to_have_text("0 / 31")
    visit.excuse("ERR_CONNECTION_REFUSED")
