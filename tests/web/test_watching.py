"""Live races and tables in a real browser, under a sub-path."""

import pytest
from playwright.sync_api import expect

from mahjong_server.play.rooms.contest import Interruption
from tests.harness.rooms import begin_race, gather
from tests.harness.tables import Chair, deal_from, hurry, lay_table, play_on
from tests.harness.waiting import eventually
from tests.harness.wire import moves_to_finish
from tests.web.boards import after, drawn
from tests.web.reading import signed

MARKUP = "<b>East</b> & ../.."
NAMES = [MARKUP, "South", "West", "North"]

READ_HANDS = "runs => runs.map(run => [...run.children].map(tile => tile.dataset.tile))"


def hands_on(page):
    return page.locator(".held > .run").evaluate_all(READ_HANDS)


def hands_in(view):
    return [seat["hand"] for seat in view["seats"]]


@pytest.mark.slow
def test_a_race_is_watched_from_its_countdown_through_a_restart(start_site, site, clock, visit):
    host, guest = site.join(MARKUP), site.join("West")
    code = host.post("/rooms", game="match", public=True).json()["code"]
    page = visit.open(site, "/rooms")
    page.get_by_role("link", name=f"Watch {MARKUP}").click()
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
    expect(page.locator("#race-note")).to_have_text(Interruption.UNRATED.explanation)
    expect(page.locator("#standings .name")).to_have_text([MARKUP, "West"])
    expect(page.locator("#standings li").last).to_contain_text("Resigned")
    visit.keep_the_coach_waiting()
    page.get_by_role("link", name="Watch West").click()
    expect(page.locator("#move")).to_have_text("0 / 30")
    visit.excuse("ERR_CONNECTION_REFUSED")


@pytest.mark.slow
def test_a_spectator_sees_backs_until_the_end_and_then_replays_it_face_up(site, monkeypatch, visit):
    hurry(monkeypatch)
    deal_from(monkeypatch, "table 9")  # It is soon won.
    path, players = lay_table(site, "hong-kong", *NAMES, minimum_faan=0)
    chairs = [Chair(site, path, player) for player in players]
    first_hand = chairs[0].view["you"]["hand"]
    page = visit.open(site, path)
    expect(page.locator("#phase")).to_have_text(f"{MARKUP} is to discard.")
    expect(page.locator(".plate .name")).to_have_text(NAMES)
    assert hands_on(page) == [["back"] * count for count in (14, 13, 13, 13)]

    view = play_on(chairs)["view"]
    for chair in chairs:
        chair.__exit__()
    expect(page.locator("#phase")).to_have_text(f"{NAMES[view['result']['winner']]} wins")
    assert hands_on(page) == hands_in(view)

    page.get_by_role("link", name="Watch it again").click()
    result = view["result"]
    lines = [f"{line['label']}{signed(line['value'])}" for line in result["lines"]]
    expect(page.locator("#caption")).to_have_text("The deal")
    expect(page.locator(".score-lines div")).to_have_text([*lines, f"Total{result['total']} faan"])
    expect(page.locator(".payments td:nth-child(2)")).to_have_text(
        list(map(signed, result["payments"]))
    )
    assert hands_on(page)[0] == first_hand
    expect(page.locator(".table-grid")).to_have_attribute("data-faces", "american")
    page.get_by_role("button", name="To the end").click()
    assert hands_on(page) == hands_in(view)


@pytest.mark.slow
def test_a_race_that_nobody_played_out_shows_no_winner_and_no_medal(site, clock, visit):
    path, racers = gather(site, "First", "Second")
    for racer, run in zip(racers, begin_race(path, racers, clock), strict=True):
        racer.play(run, clock, 1_000, ["a1b1", "resign"])
    page = visit.open(site, path)
    expect(page.locator("#phase")).to_have_text("Race 1 had no winner")
    expect(page.locator("#standings .name")).to_have_text(["Second", "First"])
    expect(page.locator("#race-note")).to_contain_text("Not rated")
    expect(page.locator(".medal")).to_have_count(0)
