"""Solitaire in the browser, by touch and by keys."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.solitaire_fingers import SolitaireFingers
from mahjong_engine.solitaire.help import clearing_matches, hint
from mahjong_engine.solitaire.moves import pair_taken_by, take_text
from mahjong_engine.solitaire.prices import price_of
from tests.harness.waiting import eventually
from tests.web.accessibility import serious_faults
from tests.web.playing import result_sheet, sign_in
from tests.web.playing_solitaire import button, is_covered, saves, shows, stored
from tests.web.solitaire import SOLITAIRE, losing_line, played

pytestmark = pytest.mark.slow

DAY_MS = 86_400_000
SMALL = "/play/solitaire?seed=lantern+1"
LANTERN = SOLITAIRE.start(SOLITAIRE.deal("lantern 1"))
LINE = clearing_matches(LANTERN)


def marked(page, mark):
    return page.locator(mark).evaluate_all("tiles => tiles.map(tile => +tile.dataset.place)")


def test_a_daily_is_cleared_by_touch_through_a_hint_a_rewind_and_a_pause(site, clock, phone):
    clock.advance(3 * DAY_MS)  # Monday's table cannot be lost.
    player = site.join("Mei")
    sign_in(phone.page, site, player)
    phone.page.set_viewport_size({"width": 320, "height": 568})
    page = phone.open(site, "/play")
    page.locator('a[href$="/play/solitaire/daily"]').tap()
    button(page, "Deal").tap()
    fingers = SolitaireFingers(page)
    [run] = player.get("/me/runs").json()
    state = SOLITAIRE.start(run["deal"])
    expect(page.locator(".solitaire-board")).to_be_in_viewport(ratio=0.99)
    expect(button(page, "Zoom in")).to_be_hidden()
    assert page.locator("[data-place]").first.bounding_box()["width"] >= 40

    button(page, "Hint −160").tap()
    eventually(lambda: marked(page, ".hinted") == list(hint(state).pair))
    expect(page.locator(".play-worth strong")).to_have_text("840")
    moves = ["hint", *losing_line(state)]
    fingers.take(*moves)
    expect(page.get_by_role("alert").filter(has_text="No open pairs")).to_be_visible()
    assert serious_faults(page) == []

    button(page, "Find rewind −60").tap()
    state = played(state, [*moves, "hint"])
    rewind = f"rewind {hint(state).rewind}"
    price = price_of(state, rewind, 0)
    button(page, f"Rewind −{price}").tap()
    shows(page, state := state.play(rewind))

    button(page, "Pause").tap()
    is_covered(page)
    saves(page, player, moves := [*moves, "hint", rewind, "pause"])
    assert serious_faults(page) == []
    clock.advance(600_000)
    page.reload()
    is_covered(page)
    button(page, "Resume").tap()
    shows(page, state)
    fingers.take(*(rest := clearing_matches(state)))

    sheet = result_sheet(page)
    expect(sheet).to_contain_text("Rank 1 of 1")
    expect(sheet).to_contain_text("1-day streak")
    expect(sheet).to_contain_text("First Table")
    expect(sheet.get_by_role("link", name="Mei")).to_be_visible()
    assert sheet.evaluate("sheet => sheet.scrollHeight - sheet.clientHeight") == 0
    [run] = player.get("/me/runs").json()
    assert run["moves"] == [*moves, "resume", *rest]
    assert (run["result"]["status"], run["result"]["score"]) == ("ranked", 780 - price)
    assert run["result"]["elapsed_ms"] < 600_000
    sheet.get_by_role("button", name="Share").tap()
    expect(sheet.locator("pre")).to_contain_text(f"{780 - price} points")


def test_a_visitor_undoes_shuffles_leaves_and_finishes_with_nothing_stored(site, phone):
    page = phone.open(site, SMALL)
    fingers = SolitaireFingers(page)
    blocked = next(place for place in range(44) if place not in LANTERN.free)
    fingers.take(LINE[0])
    fingers.tap(pair_taken_by(LINE[1])[0])
    button(page, "Undo −115").tap()
    shows(page, LANTERN)
    page.locator(f'[data-place="{blocked}"]').dispatch_event("click")
    assert marked(page, "[data-place][aria-pressed]") == []

    button(page, "Shuffle −120").tap()
    expect(page.get_by_text("Shuffle for 120 points?")).to_be_visible()
    with page.expect_response("**/solitaire/shuffles") as answer:
        button(page, "Shuffle −120").tap()
    shows(page, state := LANTERN.play(answer.value.json()["move"]))

    page.get_by_role("link", name="Leave", exact=True).tap()
    page.locator('a[href$="/play/solitaire/layouts"]').tap()
    page.get_by_role("link", name="Lantern 1").tap()
    is_covered(page)
    button(page, "Resume").tap()
    fingers.take(*clearing_matches(state))
    sheet = result_sheet(page)
    expect(sheet.locator(".play-figure")).to_have_text("Points765")
    expect(sheet).to_contain_text("Practice with no name is not kept.")
    sheet.get_by_role("link", name="New deal").tap()
    expect(page).to_have_url(re.compile(r"seed=lantern\+\d+$"))


def test_a_lost_network_covers_the_table_and_costs_no_move(site, phone):
    player = site.join()
    sign_in(phone.page, site, player)

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: is_cut or server.send(text))

    is_cut = False
    phone.page.route_web_socket(re.compile("/stream$"), relay)
    page = phone.open(site, SMALL)
    fingers = SolitaireFingers(page)
    fingers.take(LINE[0])
    saves(page, player, LINE[:1])
    is_cut = True
    fingers.take(LINE[1])
    is_covered(page)
    expect(button(page, "Resume")).to_be_disabled()
    saves(page, player, [LINE[0], "pause"])

    page.reload()
    is_covered(page)
    is_cut = False
    button(page, "Resume").tap()
    saves(page, player, [LINE[0], "pause", "resume", LINE[1], "pause", "resume"])
    shows(page, played(LANTERN, LINE[:2]))


def test_another_app_pauses_it_and_a_second_tab_takes_it_over(site, phone):
    player = site.join()
    sign_in(phone.page, site, player)
    page = phone.open(site, SMALL)
    SolitaireFingers(page).take(LINE[0])
    page.evaluate("""() => {
        Object.defineProperty(document, "hidden", {value: true, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
        delete document.hidden;
    }""")
    is_covered(page)
    saves(page, player, [LINE[0], "pause"])

    other = page.context.new_page()
    other.goto(site.address(SMALL))
    button(other, "Resume").tap()
    SolitaireFingers(other).take(LINE[1])
    saves(other, player, [LINE[0], "pause", "resume", LINE[1]])
    page.bring_to_front()
    button(page, "Play here").tap()
    saves(page, player, [LINE[0], "pause", "resume", LINE[1], "pause", "resume"])
    shows(page, played(LANTERN, LINE[:2]))


def test_the_keyboard_and_a_screen_reader_can_play(site, visit):
    player = site.join()
    sign_in(visit.page, site, player)
    page = visit.open(site, SMALL)
    shows(page, LANTERN)
    page.keyboard.press("h")
    eventually(lambda: marked(page, ".hinted"))
    first, second = marked(page, ".hinted")
    expect(page.locator("#announcer")).to_have_text(re.compile(r"Take .* at row .*, and .* at row"))
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Space")
    assert marked(page, "[data-place][aria-pressed]") == [first]

    reached = set()
    for key in ["Up", "Right", "Down", "Left"]:
        for _ in range(3):
            page.keyboard.press(f"Arrow{key}")
            reached.update(marked(page, "[data-place]:focus"))
    assert len(reached) > 4
    assert reached <= set(LANTERN.free)
    page.locator(f'[data-place="{second}"]').press("Enter")
    expect(page.locator("#announcer")).to_have_text(re.compile(r"Matched .*\. 42 left\."))
    assert marked(page, "[data-place]:focus")

    for key in ["Control+z", "s", "Escape", "Escape"]:
        page.keyboard.press(key)
    is_covered(page)
    assert "of characters" not in page.locator("body").aria_snapshot()
    page.keyboard.press("p")
    page.keyboard.press("p")
    button(page, "Resign").click()
    expect(page.get_by_role("dialog")).to_contain_text("It will score nothing.")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(result_sheet(page)).to_contain_text("Saved")
    taken = take_text(first, second)
    assert stored(player) == ["hint", taken, "undo", "pause", "resume", "pause", "resign"]


def test_a_large_table_is_pinched_and_panned_and_neither_picks_a_tile(site, phone):
    page = phone.open(site, "/play/solitaire/layouts")
    page.get_by_label("Deal number").fill("17711")
    page.get_by_role("button", name="Turtle 144 tiles").tap()
    fingers, state = SolitaireFingers(page), SOLITAIRE.start(SOLITAIRE.deal("turtle 17711"))
    shows(page, state)
    top = page.locator('[data-place="143"]')
    small, middle = top.bounding_box()["width"], fingers.centre(143)

    def apart(gap):
        return [middle | {"x": middle["x"] + side * gap} for side in (-1, 1)]

    fingers.touch("Start", *apart(20))
    for gap in range(30, 61, 10):
        fingers.touch("Move", *apart(gap))
    fingers.touch("End")
    eventually(lambda: top.bounding_box()["width"] > 2.5 * small)
    start = fingers.centre(143)
    fingers.touch("Start", start)
    fingers.touch("Move", start | {"x": start["x"] + 80})
    fingers.touch("End")
    eventually(lambda: abs(fingers.centre(143)["x"] - start["x"] - 80) < 1)
    assert marked(page, "[data-place][aria-pressed]") == []
    assert page.evaluate("[visualViewport.scale, scrollX, scrollY]") == [1, 0, 0]

    button(page, "Hint −160").tap()
    expect(page.locator(".hinted")).to_have_count(2)
    fingers.tap(*(pair := marked(page, ".hinted")))
    shows(page, state.play(take_text(*pair)))


@pytest.mark.parametrize("is_named", [False, True])
def test_a_layout_file_is_read_dealt_and_kept_across_a_reload(site, phone, is_named):
    if is_named:
        sign_in(phone.page, site, site.join())
    phone.page.set_viewport_size({"width": 320, "height": 568})
    page = phone.open(site, "/play/solitaire/layouts")
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    def choose(name, text):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        page.get_by_label("Choose a file").set_input_files(file)

    choose("notes.txt", "Shopping")
    expect(page.locator("#refusals")).to_contain_text("notes.txt is refused. It is not a layout")
    choose("big.map", " " * 500_000)
    expect(page.locator("#refusals")).to_contain_text("It is over 1,000,000 bytes")
    odd = '<map name="Odd"><tile x="0" y="0"/></map>'
    choose("mine.map", f'{odd}<map name="&lt;b>Row"><row left="0" right="3" y="0"/></map>')
    expect(page.locator("#refusals")).to_contain_text('"Odd" is refused.')
    assert serious_faults(page) == []
    page.get_by_role("button", name="<b>Row 4 tiles").tap()
    fingers = SolitaireFingers(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Row")
    fingers.tap(0, 3)
    page.reload()
    button(page, "Resume").tap()
    button(page, "Hint −160").tap()
    eventually(lambda: marked(page, ".hinted") == [1, 2])
    fingers.tap(1, 2)
    expect(result_sheet(page)).to_contain_text("1 hint−60")
    button(page, "New deal").tap()
    expect(page.locator("[data-place]:visible")).to_have_count(4)
    phone.excuse("status of 422")


def test_a_daily_left_paused_gives_way_to_the_new_days_and_a_visitor_may_play_it(
    site, clock, phone
):
    player = site.join()
    old = player.post("/runs", game="solitaire", mode="daily").json()
    clock.advance(2 * DAY_MS)
    page = phone.open(site, f"/play/solitaire/daily?day={old['day']}")
    button(page, "Deal").tap()
    shows(page, SOLITAIRE.start(old["deal"]))
    button(page, "Hint −160").tap()
    expect(page.locator(".hinted")).to_have_count(2)

    sign_in(page, site, player)
    phone.open(site, "/play/solitaire/daily")
    expect(page.get_by_text("This is your one ranked try today.")).to_be_visible()
    phone.open(site, "/play/solitaire/layouts")
    page.locator("#carry-on").get_by_role("link", name="Daily").tap()
    expect(page.locator(".play-bar")).to_contain_text("Unranked")


def test_the_rules_have_pictures_and_the_tutorial_is_done_by_touch(site, phone):
    page = phone.open(site, "/rules/solitaire")
    expect(page.locator(".example .piece:not(.blocked)")).to_have_count(4)
    assert serious_faults(page) == []
    page.get_by_role("link", name="Learn by doing").tap()
    fingers = SolitaireFingers(page)
    for is_last in False, False, True:
        expect(page.locator(".hinted")).to_have_count(2)
        fingers.tap(*marked(page, ".hinted"))
        page.get_by_text("Play the daily" if is_last else "Next", exact=True).tap()
    expect(page.get_by_role("heading", name="Ready?")).to_be_visible()
    expect(page.get_by_text("First time?")).to_be_hidden()
