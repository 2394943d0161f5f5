"""Replays and their coach in a real browser, under a sub-path."""

import json

import pytest
from playwright.sync_api import expect

from mahjong_art.formatting import clock_text
from mahjong_engine.solitaire.moves import pair_taken_by
from tests.harness.wire import moves_to_finish
from tests.web.boards import after, drawn
from tests.web.playing import sign_in
from tests.web.playing_solitaire import READ_TABLE, shows
from tests.web.solitaire import SOLITAIRE, clear_daily, clearing_moves, daily_table

MARKUP = "<b>East</b> & ../.."

READ_MARKED = "tiles => tiles.flatMap((tile, place) => tile.matches('.next') ? [place] : [])"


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
    expect(page.locator("#ending")).to_be_hidden()

    page.get_by_label("Speed").select_option("8")
    press(page, "To the deal")
    page.keyboard.press("Space")
    expect_move(len(moves))
    final_ms = player.get(f"/runs/{run['id']}").json()["result"]["final_ms"]
    expect(page.locator("#ending dd").nth(2)).to_have_text(clock_text(final_ms))
    expect(page.locator("#ending")).to_be_in_viewport()
    expect(page.locator("#clock")).to_have_text("0:04.0")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the replay").click()
    assert moves[0] in download.value.path().read_text("utf-8")


@pytest.mark.slow
def test_todays_run_opens_in_the_browser_only_to_a_player_who_has_earned_it(site, clock, visit):
    leader, fan = site.join("Leader"), site.join("Fan")
    run = leader.daily()
    leader.play(run, clock, 60_000)
    visit.keep_the_coach_waiting()
    page = visit.open(site, f"/runs/{run['id']}")
    expect(page.locator("#gate")).to_contain_text("3 Mar, 02:00 CET")

    # As release 0.2.0 left it.
    stored = json.dumps({"name": fan.name, "token": fan.token})
    page.evaluate("stored => localStorage.setItem('mahjong-race:/mahjong/', stored)", stored)
    page.reload()
    expect(page.locator("#viewer-name")).to_have_text("Fan")
    expect(page.get_by_role("button", name="Recovery code")).to_have_count(0)
    expect(page.locator(".match-board")).to_have_count(0)

    fan.play(fan.daily(), clock, 1_000, ["a1b1", "resign"])
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Leader")
    assert drawn(page) == after(run, []).board
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the replay").click()
    assert download.value.path().read_bytes() == fan.get(f"/runs/{run['id']}/replay").content
    assert json.loads(page.evaluate("JSON.stringify(localStorage)")) == {}
    visit.excuse("status of 403")


@pytest.mark.slow
def test_the_coach_leads_to_a_position_in_a_run_that_only_a_token_may_see(site, clock, visit):
    clear_daily(site.join("<i>Leader</i>"), clock, 5_000)
    player = site.join("Pupil")
    run = daily_table(player)
    first, second, third, *rest = clearing_moves(run)
    with player.stream(run) as stream:
        waits = [(0, first), (0, "pause"), (60_000, "resume"), (500, second), (7_000, third)]
        for seq, (ms, move) in enumerate(waits, 1):
            clock.advance(ms)
            stream.move(seq, move)
        stream.burst(rest, first_seq=6)
        stream.until("result")

    sign_in(visit.page, site, player)
    page = visit.open(site, f"/runs/{run['id']}")
    expect(page.locator("#pauses .jump")).to_have_text(["Before move 57.0 s"])
    expect(page.locator("#pace-keys")).to_contain_text("<i>Leader</i>, the leader")
    expect(page.locator("#pace-chart path")).to_have_count(3)
    tiles = page.locator("[data-place]")
    assert tiles.evaluate_all(READ_TABLE) == run["deal"]["faces"]

    page.get_by_role("button", name="Before move 5").click()
    expect(page.locator("#clock")).to_have_text("0:00.5")
    state = SOLITAIRE.start(run["deal"]).play(first).play(second)
    assert tiles.evaluate_all(READ_TABLE) == list(state.faces)
    assert tiles.evaluate_all(READ_MARKED) == sorted(pair_taken_by(third))

    page.get_by_role("link", name="Try again from here").click()
    shows(page, state)
    assert player.get("/me/runs").json()[0]["moves"] == [first, second]
    visit.excuse("status of 403")


@pytest.mark.slow
def test_the_coachs_advice_shows_with_its_better_move_on_a_small_phone(site, clock, phone):
    player = site.join()
    run = player.practice()
    player.play(run, clock, 3_000, ["c5d5", "resign"])
    [lesson] = player.get(f"/runs/{run['id']}/coaching").json()["lessons"]
    phone.page.set_viewport_size({"width": 320, "height": 568})
    page = phone.open(site, f"/runs/{run['id']}")
    page.locator("#lessons .jump").tap()
    expect(page.locator("#advice-text")).to_have_text(lesson["text"])
    for part in ("#advice", ".match-board", ".coordinates"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    marked = page.locator(".hinted").evaluate_all("all => all.map(c => c.ariaLabel.slice(0, 2))")
    assert sorted(marked) == sorted([lesson["better"][:2], lesson["better"][2:]])
    retry = page.get_by_role("link", name="Try from here").get_attribute("href")
    assert retry == site.address(f"/play/match?retry={run['id']}&move=2")

    press(page, "To the deal")
    expect(page.locator("#advice")).to_be_hidden()
    expect(page.locator(".hinted")).to_have_count(0)
