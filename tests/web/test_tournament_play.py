"""Tournaments played on a phone."""

import csv
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from benchmarks.fingers import Fingers
from mahjong_client.api import Client
from mahjong_client.screens.play.race import TournamentRoundScreen
from mahjong_engine.match.careless import careless_moves
from mahjong_engine.match.solver import replayed
from mahjong_protocol.tournament_words import STAY_HERE
from tests.harness.tournaments import create, turn_to_go
from tests.harness.waiting import eventually
from tests.web.accessibility import serious_faults
from tests.web.playing import shows, sign_in, tap

NAMES = "Phone", "Window", "Program", "Latecomer"
POINTS = {1: 100, 2: 80, 3: 70, 4: 60}
MISSED = 99


def recount(finishes):
    """Each name, with its total and its rounds' points, from when each finished each round."""
    places = {name: [MISSED] * len(finishes) for name in NAMES}
    for number, times in enumerate(finishes):
        for place, name in enumerate(sorted(times, key=times.get), 1):
            places[name][number] = place
    points = {name: [POINTS.get(place, 0) for place in own] for name, own in places.items()}
    order = sorted(places, key=lambda n: (-sum(points[n]), sorted(places[n]), places[n][::-1]))
    return [(name, sum(points[name]), points[name]) for name in order]


def standings_on(page):
    read = """rows => rows.map(row => [
        row.querySelector(".name").textContent,
        Number(row.querySelector(".points span").textContent),
        [...row.querySelectorAll(".rounds b")].map(points => Number(points.textContent)),
    ])"""
    return [tuple(row) for row in page.locator("#standings li").evaluate_all(read)]


@pytest.mark.slow
def test_a_phone_the_window_and_programs_play_three_rounds_with_a_latecomer_and_a_restart(
    start_site, site, clock, open_game, phone
):
    code = create(site.join("Host"), clock, rounds=3).json()["tournament"]["code"]
    path = f"/tournaments/{code}"

    page = phone.open(site, path)
    tap(page, "Join")
    page.get_by_role("dialog").get_by_label("Name").first.fill("Phone")
    page.keyboard.press("Enter")
    tap(page, "I have kept it")
    expect(page.locator("#prompt")).to_have_text(STAY_HERE)

    window = open_game(site.url).join("Window")
    for label in ("Live race", "Code or invitation"):
        window.click(label)
    window.type(site.url + path)
    window.see(STAY_HERE)

    programs, runs, finishes = {}, {}, []

    def enter(name):
        client = stack.enter_context(Client(site.url))
        client.join(name)
        programs[name] = client, stack.enter_context(client.enter_tournament(code))

    def go(here):
        """The phone and the window are put on the same board, with no press."""
        turn_to_go(site, clock, code, here)
        window.reach(TournamentRoundScreen)
        shows(page, start := window.board.state)
        expect(page.locator(".play-bar h1")).to_have_text(f"Round {len(finishes) + 1} of 3")
        for name, (client, live) in programs.items():
            runs[name] = stack.enter_context(client.play(live.next_run(20)))
        return start, list(careless_moves(start))

    def finish(order, line, phone_has_made=0):
        finishes.append({})
        for name in order:
            clock.advance(2_500)
            finishes[-1][name] = clock()
            if name == "Phone":
                Fingers(page).swipe(*line[phone_has_made:])
                expect(page.locator("#standings .own")).to_be_visible()
            elif name == "Window":
                window.play()
                window.until(lambda _: not isinstance(window.screen, TournamentRoundScreen))
            else:
                for move in line:
                    runs[name].play(move)
                runs[name].wait()
        eventually(lambda: standings_on(page) == recount(finishes))

    with ExitStack() as stack:
        enter("Program")
        _, line = go(here=3)
        Fingers(page).swipe(*line[:4])
        enter("Latecomer")
        finish(["Phone", "Window", "Program"], line, phone_has_made=4)

        start, line = go(here=4)
        fingers = Fingers(page)
        fingers.swipe(*line[:3])
        window.play(3)
        page.reload()
        shows(page, replayed(start, line[:3]))
        site.stop()
        fingers.swipe(*line[3:6])
        expect(page.locator(".play-link")).to_contain_text("Offline")
        eventually(lambda: all(run.status != "online" for run in runs.values()))
        clock.advance(8_000)
        site = start_site(site.port)
        expect(page.locator(".play-link")).to_be_empty()
        # A last move that came as soon as its socket did would have the round raced again.
        for run in (window.screen.live, *runs.values()):
            eventually(lambda run=run: window.text() and run.status == "online")
        finish(["Window", "Program", "Latecomer", "Phone"], line, phone_has_made=6)
        expect(page.locator("#own-outcome strong")).to_have_text("You are 2nd of 4")

        _, line = go(here=4)
        finish(["Latecomer", "Phone", "Program", "Window"], line)

        counted = recount(finishes)
        assert [row[:2] for row in counted[:2]] == [("Phone", 240), ("Window", 240)]
        standings = programs["Program"][0].tournament(code).standings
        assert [(e.name, e.points, [r.points for r in e.rounds]) for e in standings] == counted
        assert [entrant.rank for entrant in standings] == [1, 2, 3, 4]

    expect(page.locator("#podium .name")).to_have_text([name for name, *_ in counted[:3]])
    assert "You came 2 of 4, with 240 points." in window.see("Won by Phone")
    window.stop()
    page.reload()
    expect(page.locator("#own-outcome strong")).to_have_text("You won")
    assert standings_on(page) == counted
    assert serious_faults(page) == []

    with page.expect_download() as saving:
        page.get_by_role("link", name="Download the results").tap()
    rows = csv.DictReader(saving.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["Player"], int(row["Points"])) for row in rows] == [row[:2] for row in counted]
    phone.keep_the_coach_waiting()
    page.locator("#standings .own").get_by_role("link", name="Round 3: 2nd").tap()
    expect(page.locator("#move")).to_have_text(f"0 / {len(line)}")
    page.goto(site.address("/players?name=Phone&game=sprint"))
    page.locator("#tournament-wins").get_by_role("link", name="Friday Cup").tap()
    expect(page.locator("#phase")).to_have_text("Won by Phone")
    page.goto("about:blank")
    phone.excuse("ERR_CONNECTION", "WebSocket")


@pytest.mark.slow
def test_joining_in_mid_round_leaving_and_coming_back(site, clock, small_phone):
    host, mei = site.join("Host"), site.join("Mei")
    code = create(host, clock, rounds=3).json()["tournament"]["code"]
    path = f"/tournaments/{code}"
    with ExitStack() as stack:
        rivals = [stack.enter_context(Client(site.url)) for _ in range(2)]
        for number, client in enumerate(rivals):
            client.join(f"Rival {number}")
        entered = [stack.enter_context(client.enter_tournament(code)) for client in rivals]

        def rivals_resign():
            for client, live in zip(rivals, entered, strict=True):
                with client.play(live.next_run(20)) as run:
                    run.resign()
                    run.wait()

        turn_to_go(site, clock, code, here=2)
        sign_in(small_phone.page, site, mei)
        page = small_phone.open(site, path)
        expect(page.locator("#boards .name")).to_have_count(2)
        expect(page.get_by_role("button", name="Join")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Join").press("Enter")
        expect(page.locator("#prompt")).to_contain_text("from the next round")
        expect(page.get_by_role("button", name="Leave")).to_be_focused()
        assert serious_faults(page) == []
        rivals_resign()
        expect(page.locator("#standings .own .rounds")).to_contain_text("Missed")

        turn_to_go(site, clock, code, here=3)
        expect(page.locator(".rivals .name")).to_have_text(["Rival 0", "Rival 1"])
        assert serious_faults(page) == []
        tap(page, "Resign")
        page.get_by_role("dialog").get_by_role("button", name="Resign").tap()
        expect(page.locator("#phase")).to_be_focused()
        rivals_resign()
        expect(page.locator("#phase")).to_have_text("Round 3 of 3 starts in")
        replay = page.locator("#standings .own").get_by_role("link", name="Round 2: Resigned")
        expect(replay).to_have_attribute("target", "_blank")

        tap(page, "Leave")
        expect(page.locator("#standings .own")).to_contain_text("Left")
        tap(page, "Join again")
        clock.advance(27_000)
        expect(page.locator(".countdown.own")).to_be_visible()
        turn_to_go(site, clock, code, here=3)
        expect(page.locator(".play-bar h1")).to_have_text("Round 3 of 3")
        host.post(f"{path}/cancel")
        expect(page.locator("#phase")).to_have_text("Cancelled")
        expect(page.locator(".play-screen")).to_have_count(0)
        expect(page.locator("#podium li")).to_have_count(0)
