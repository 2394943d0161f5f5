"""Playing Match alone, from the front page to a result."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.fingers import Fingers, faces_on
from mahjong_art.formatting import clock_text
from mahjong_art.match_guide import LESSONS
from mahjong_engine.match import MatchState
from mahjong_engine.match.solver import replayed
from mahjong_engine.registry import SOLO_GAMES
from tests.harness.rules import SmallMatch, release
from tests.harness.servers import DAY, HOUR
from tests.harness.wire import moves_to_finish
from tests.web.accessibility import serious_faults
from tests.web.playing import (
    MOVES,
    PRACTICE,
    START,
    after,
    result_sheet,
    shows,
    sign_in,
)

slow = pytest.mark.slow


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(
        page.get_by_role("link", name=name, exact=True)
    ).tap()


def test_the_front_page_keeps_todays_board_and_its_old_addresses(site, clock):
    player = site.join("Mei")
    player.play(player.daily(), clock, 60_000)
    for address, is_welcomed in [
        ("/", True),
        ("/?utm_source=chat", True),
        ("/?around=Mei", False),
        ("/days/today", False),
    ]:
        page = site.page(address).text
        assert "<bdi>Mei</bdi>" in page
        assert ('aria-label="Welcome"' in page) == is_welcomed
        assert page.count(">Play</a>") == 1
    assert site.page("/play/chess").status_code == site.page("/rules/chess").status_code == 404
    assert site.page("/play/match?seed=s18664").status_code == 422
    assert site.page("/manifest.webmanifest").json()["start_url"] == "/mahjong/play"


@slow
def test_a_newcomer_goes_by_touch_from_the_front_page_to_a_ranked_result(site, clock, phone):
    leader = site.join("Leader")
    leader.play(daily := leader.daily(), clock, 50_000)
    moves, page = moves_to_finish(daily), phone.open(site, "/")
    assert serious_faults(page) == []
    press(page, "Play")
    expect(page.locator("[data-face]")).to_have_count(35)
    page.go_back()
    press(page, "Today’s daily")
    expect(page.get_by_role("link", name="tutorial")).to_be_visible()
    assert serious_faults(page) == []
    press(page, "Deal")
    page.get_by_label("Name", exact=True).fill("Mei")
    page.keyboard.press("Enter")
    press(page, "I have kept it")

    fingers = Fingers(page)
    expect(page.get_by_text("Clock starts in")).to_be_visible()
    expect(page.get_by_label("Ghost to race")).to_contain_text("Leader")
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    assert serious_faults(page) == []
    clock.advance(75_000)  # The looking runs out, and a minute passes.
    fingers.swipe(*moves)
    sheet = result_sheet(page)
    expect(sheet).to_contain_text("Saved")
    expect(sheet).to_contain_text("Rank 2 of 2")
    entry = site.board()["entries"][1]
    assert (entry["name"], entry["ended"], entry["elapsed_ms"]) == ("Mei", "played", 60_000)
    verified = leader.get(f"/runs/{entry['run_id']}").json()
    assert list(map(sorted, verified["moves"])) == list(map(sorted, moves))
    expect(sheet.locator("[aria-current]")).to_have_text(f"2Mei{clock_text(entry['final_ms'])}")
    assert serious_faults(page) == []

    phone.open(site, "/play")
    expect(page.locator("[data-game=match] .state")).to_contain_text("You are #2 of 2")
    assert serious_faults(page) == []
    press(page, "See your result")
    press(page, "Play again")
    expect(page.get_by_text("This run is not ranked.")).to_be_visible()
    press(page, "Deal")
    expect(page.locator(".play-ghost-board .tile[data-tile]")).to_have_count(35)
    assert all(url.startswith(phone.home) for url in phone.requests if url.startswith("http"))


@slow
def test_a_visitor_taps_drags_and_resigns_and_the_server_stores_nothing(site, phone):
    page = phone.open(site, PRACTICE)
    fingers = Fingers(page)
    fingers.tap("a1")
    fingers.tap("a2")
    fingers.drag("g1", "d1")
    state = replayed(START, ["a1a2", "g1f1", "f1e1", "e1d1"])
    shows(page, state)
    page.reload()
    shows(page, state)
    phone.open(site, "/play/match")
    shows(page, state)

    press(page, "Resign")
    assert serious_faults(page) == []
    page.get_by_role("dialog").get_by_role("button", name="Resign").tap()
    expect(result_sheet(page)).to_contain_text(f"{state.tiles_left} tiles left")
    expect(result_sheet(page)).not_to_contain_text("Saved")
    expect(page.locator(".play-time")).to_contain_text("4 moves")
    press(page, "Same deal")
    expect(page.get_by_text("Starts when you move")).to_be_visible()
    shows(page, START)
    asked = {url.split("/api/v1/")[1] for url in phone.requests if "/api/v1/" in url}
    assert asked == {"scorecards"}


@slow
def test_keys_and_a_screen_readers_clicks_play_it_with_no_motion(site, visit):
    visit.page.emulate_media(reduced_motion="reduce")
    page = visit.open(site, PRACTICE)
    page.wait_for_selector("[data-face]")
    for key in ["ArrowUp", "Shift+ArrowRight", "Space", "KeyW", "Space", "ArrowLeft"]:
        page.keyboard.press(key)
    state = replayed(START, ["d1e1", "e1e2"])
    shows(page, state)
    expect(page.locator("[data-cell=d2]")).to_be_focused()
    expect(page.locator("[data-cell=a5]")).to_have_accessible_name(re.compile(r"a5, \w"))

    for cell in ["c5", "d5", "c5", "c4"]:
        page.locator(f"[data-cell={cell}]").dispatch_event("click")
    state = replayed(state, ["c5d5", "c5c4"])
    shows(page, state)
    expect(page.locator("#announcer")).to_contain_text(f"{state.tiles_left} left")
    assert state.waves
    assert page.evaluate("document.getAnimations().length") == 0
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Keep playing")).to_be_focused()


@slow
def test_the_tutorial_is_learnt_by_doing_and_then_not_offered_again(site, phone):
    page = phone.open(site, "/rules/match")
    assert serious_faults(page) == []
    press(page, "Learn by doing")
    for lesson in LESSONS:
        expect(page.get_by_role("heading", name=lesson.title)).to_be_visible()
        if lesson.claim == "kong":
            Fingers(page).swipe("e1d1")
            expect(page.locator(".play-figures")).to_contain_text(lesson.missed)
            assert serious_faults(page) == []
            press(page, "Start again")
        Fingers(page).swipe(*lesson.solution)
        expect(page.locator(".play-figures")).to_contain_text(lesson.praise)
        press(page, "Play the daily" if lesson is LESSONS[-1] else "Next")
    expect(page.get_by_role("button", name="Deal")).to_be_visible()
    expect(page.get_by_role("link", name="tutorial")).to_be_hidden()


@slow
@pytest.mark.parametrize("is_named", [False, True])
def test_the_coachs_position_opens_in_the_page_with_hints(site, clock, phone, is_named):
    player, number = site.join(), len(MOVES) - 8
    run = player.practice()
    player.play(run, clock, 60_000)
    if is_named:
        sign_in(phone.page, site, player)
    coaching = {"moves": 1, "par": None, "lessons": [], "pauses": [{"move": number, "ms": 9_000}]}
    coaching["paces"] = [{"elapsed_ms": 0}]
    phone.page.route("**/coaching", lambda route: route.fulfill(json=coaching))  # Saves a search.
    page = phone.open(site, f"/runs/{run['id']}")
    press(page, "Try again from here")
    shows(page, before := after(number - 1))
    expect(page.get_by_role("timer")).to_contain_text("1:0")

    fingers, state = Fingers(page), before
    press(page, "Hint")
    while state.tiles_left == before.tiles_left:
        expect(page.locator(".hinted")).to_have_count(2)
        move = "".join(page.locator(".hinted").evaluate_all("all => all.map(c => c.dataset.cell)"))
        fingers.swipe(move)
        shows(page, state := state.play(move))
    expect(page.locator(".hinted")).to_have_count(0)
    page.reload()
    shows(page, state)
    assert len(player.get("/me/runs").json()) == 1 + is_named


@slow
def test_a_revealed_day_is_played_with_no_name(site, clock, phone):
    run = site.join().daily()
    clock.advance(DAY + HOUR)
    page = phone.open(site, "/play")
    press(page, "2 Mar, Mahjong Match")
    press(page, "Deal")
    shows(page, MatchState.from_deck(run["deal"]["deck"]))
    expect(page.get_by_role("button", name="Hint")).to_be_visible()


@slow
def test_a_board_takes_its_size_from_the_game(site, phone, monkeypatch):
    game = SmallMatch()
    game.rules_version = 1  # The page plays this version's rules, in any format.
    release(monkeypatch, SOLO_GAMES, game)
    page, start = phone.open(site, "/play/match?seed=first"), game.start(game.deal("first"))
    Fingers(page).swipe(*(moves := game.demo_moves(start)))
    expect(result_sheet(page)).to_contain_text("Finished")
    shows(page, replayed(start, moves))
    assert len(faces_on(page)) <= page.locator("[data-cell]").count() == len(start.board)
