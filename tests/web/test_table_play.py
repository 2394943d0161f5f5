"""Four-player tables played on a phone."""

import re

import pytest
from playwright.sync_api import expect

from mahjong_art.faces import FACE_SETS
from mahjong_engine.registry import TABLE_GAMES
from mahjong_engine.tile_names import face_name
from mahjong_engine.tiles import FACES
from tests.client.screens.test_tables import click_for, make_move, shown_table
from tests.harness.tables import Chair, best_move, deal_from, lay_table
from tests.harness.waiting import eventually
from tests.web.accessibility import serious_faults
from tests.web.reading import signed
from tests.web.seats import cramped, faces_in, first_discard, hand_on, sit, with_bots

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("hurried_tables")]

MARKUP = "<b>East</b> & ../.."
SHARED_HANDS = {"fujian": "s48", "hong-kong": "s29"}
"""The second or third seat is offered a claim in these, and someone soon wins."""
CLAIMS = "claims"
"""At Hong Kong, the dealer is offered a chow after a few turns of throwing what they draw."""
GOLD_AND_WAITS = "s1"
"""At Fujian, the dealer holds a Gold, and is soon waiting with a meld on the table."""
COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++buzzes"
NAME_TILES = """async asked => {
    const { tileName } = await import(new URL("tiles.js", document.scripts[0].src));
    return asked.map(each => tileName(...each));
}"""
NOTE_SOUNDS = """window.sounds = [];
const files = new WeakMap();
const { arrayBuffer } = Response.prototype, { decodeAudioData } = AudioContext.prototype;
const naming = (name) => (made) => files.set(made, name) && made;
Response.prototype.arrayBuffer = function () {
    return arrayBuffer.call(this).then(naming(this.url.split("/").pop()));
};
AudioContext.prototype.decodeAudioData = function (bytes) {
    return decodeAudioData.call(this, bytes).then(naming(files.get(bytes)));
};
AudioBufferSourceNode.prototype.start = function () { sounds.push(files.get(this.buffer)); };"""


def play_until(seat, condition, pick=best_move):
    while not condition(table := seat.when(lambda now: now["offers"] or condition(now))):
        seat.play(pick(table["view"]))
    return table


def meekly(view):
    return "pass" if view["offer"] else view["you"]["moves"][-1]


def is_claim(table):
    return bool(table["offers"] and table["view"]["offer"])


@pytest.mark.parametrize("rules", TABLE_GAMES)
def test_two_phones_the_window_and_a_bot_play_a_hand_through_a_reload_mid_claim(
    rules, site, open_game, monkeypatch, phone, small_phone
):
    deal_from(monkeypatch, SHARED_HANDS[rules])
    window = open_game(site.url).join("Window")
    window.click("Four-player")
    click_for(window, rules, "Private table")
    window.see("+ Expert bot")
    path = f"/rooms/{window.screen.live.room.code}"
    seats = []
    for visit, name in (phone, MARKUP), (small_phone, "Bartholomew Longname"):
        seats.append(seat := sit(visit, site, path, site.join(name)))
        seat.tap("Ready")
    window.see("Bartholomew")
    window.click("+ Expert bot")
    window.see("Expert Bot 1")
    window.click("Ready")
    shown, made, reloads = shown_table(window), {0: [], 1: [], 2: []}, 0

    def take_turns():
        nonlocal reloads
        window.app.frame()
        if shown.moves:
            made[0].append(best_move(shown.table.view))
            make_move(window, made[0][-1], by_mouse=True)
        for number, seat in enumerate(seats, 1):
            if not (table := seat.latest) or not table["offers"]:
                continue
            if is_claim(table) and not reloads:
                reloads += 1
                seat.page.reload()
            for offer in table["offers"] if is_claim(table) else ():
                button = seat.page.locator(f"[data-move='{offer['move']}']")
                expect(button).to_have_accessible_name(offer["description"])
                assert faces_in(button) == offer["tiles"]
            expect(seat.page).to_have_title(re.compile("^Your turn"))
            assert hand_on(seat.page) == sorted(table["view"]["you"]["hand"])
            assert cramped(seat.page) == []
            made[number].append(best_move(table["view"]))
            seat.play(made[number][-1])
        return all(seat.table and seat.table["ending"] for seat in seats)

    eventually(take_turns, timeout=240)
    assert reloads == 1
    table = seats[0].table
    result = table["view"]["result"]
    assert result["winner"] is not None
    for seat in seats:
        sheet = seat.score_sheet()
        expect(sheet.get_by_role("heading")).to_have_text(seat.table["ending"]["heading"])
        lines = [f"{line['label']}{signed(line['value'])}" for line in result["lines"]]
        total = f"Total{table['ending']['total']}"
        expect(sheet.locator(".score-lines div")).to_have_text([*lines, total])
        expect(sheet).to_contain_text(table["ending"]["steps"][-1])
        expect(sheet.locator("td:nth-child(2)")).to_have_text([*map(signed, result["payments"])])
        expect(sheet.get_by_role("button", name="Next hand")).to_be_in_viewport(ratio=1)
    window.see(result["lines"][0]["label"])
    stored = eventually(lambda: site.get(f"/hands/{table['hand']}/replay").json().get("moves"))
    actors = site.get(f"/hands/{table['hand']}/replay").json()["actors"]
    for number, moves in made.items():
        own = [move for move, actor in zip(stored, actors, strict=True) if actor == number]
        assert [move for move in own if move != "pass"] == [m for m in moves if m != "pass"]

    window.click("Next hand")
    for seat in seats:
        seat.score_sheet().get_by_role("button", name="Next hand").tap()
    for seat in seats:
        expect(seat.page.locator(".play-bar")).to_contain_text("Hand 2 of 4")
        expect(seat.page.get_by_role("dialog")).to_have_count(0)
    window.stop()


def test_a_discard_takes_two_taps_on_one_tile_and_a_gold_takes_none(site, monkeypatch, phone):
    deal_from(monkeypatch, GOLD_AND_WAITS)
    phone.page.add_init_script(COUNT_BUZZES)
    seat, _, _ = with_bots(phone, site, "fujian")
    page, view = seat.page, seat.latest["view"]
    assert faces_in(page.locator(".own-hand"))[0] == view["gold"]
    assert faces_in(page.locator(".at-table .the-gold")) == [view["gold"]]
    expect(page.locator(".at-table .wall")).to_have_text(f"Wall{view['wall']}")
    for _ in range(2):
        seat.tile(view["gold"]).tap(force=True)
    expect(page.locator(".advice")).to_contain_text("cannot be discarded")
    first, second = (offer["tiles"][0] for offer in seat.table["offers"][-2:])
    for face in (first, second, first):
        seat.tile(face).tap()
    expect(page.locator(".own-hand [aria-pressed=true]")).to_have_attribute("data-face", first)
    assert seat.latest["view"] == view

    seat.tile(first).tap()
    seat.when(lambda now: now["offers"] and now["view"]["prompt"] > view["prompt"])
    assert first_discard(seat) == first
    eventually(lambda: page.evaluate("buzzes") >= 1)


def test_each_turn_makes_its_sound_once_unless_the_table_is_muted(site, monkeypatch, phone):
    deal_from(monkeypatch, CLAIMS)
    phone.page.add_init_script(NOTE_SOUNDS)
    seat, _, _ = with_bots(phone, site, "hong-kong")

    def chimes_at_the_next_turn():
        seat.page.evaluate("sounds.length = 0")
        seat.play(meekly(seat.table["view"]))
        seat.when(lambda now: now["offers"])
        expect(seat.page.locator(".own-turn")).to_be_visible()
        return seat.page.evaluate("sounds").count("go.mp3")

    eventually(chimes_at_the_next_turn)  # The sounds are fetched at the first touch.
    assert chimes_at_the_next_turn() == 1
    seat.tap("Sound")
    assert chimes_at_the_next_turn() == 0


def test_a_whole_game_by_keyboard_is_spoken_and_leads_to_another(site, monkeypatch, visit):
    deal_from(monkeypatch, "table 9")  # It is soon won.
    seat, _, _ = with_bots(visit, site, "hong-kong", minimum_faan=0, length="1-hand")
    page = seat.page
    expect(page.locator("#announcer")).to_contain_text("Your turn")
    while not (table := seat.when(lambda now: now["offers"] or now["ending"]))["ending"]:
        verb, _, face = (move := best_move(table["view"])).partition(" ")
        expect(page.locator(".own-turn")).to_be_visible()
        wanted = f"[data-face='{face}']:focus" if verb == "discard" else f"[data-move='{move}']"
        if verb == "discard" or sum(offer["verb"] == verb for offer in table["offers"]) > 1:
            for _ in range(20):
                page.keyboard.press("ArrowLeft" if verb == "discard" else verb[0])
                if page.locator(f"{wanted}:focus").count():
                    break
            page.keyboard.press("Enter")
        else:
            page.keyboard.press("Shift+Space" if verb == "pass" else verb[0])
        prompt = table["view"]["prompt"]
        seat.when(lambda now, prompt=prompt: now["view"]["prompt"] > prompt)
    expect(page.locator("#announcer")).to_contain_text(" won on ")
    sheet = seat.score_sheet()
    sheet.get_by_role("button", name="Final scores").press("Enter")
    expect(sheet.get_by_role("heading")).to_contain_text("the game")
    assert serious_faults(page) == []
    sheet.get_by_role("button", name="Play again").press("Enter")
    seat.when(lambda now: now["round"] == 2)
    expect(page.locator(".own-hand button")).to_have_count(14)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_learner_is_shown_a_discard_its_reason_the_waits_and_who_fed_a_meld(
    site, monkeypatch, phone, visit
):
    deal_from(monkeypatch, GOLD_AND_WAITS)
    seat, path, _ = with_bots(phone, site, "fujian")
    page, watcher = seat.page, visit.open(site, path)
    seat.tap("Switches and rules")
    page.get_by_role("switch", name="Learner").tap()
    seat.tap("Done")
    suggestion = seat.when(lambda now: now["suggestion"])["suggestion"]
    expect(page.locator(".advice")).to_have_text(suggestion["reason"])
    assert faces_in(page.locator(".advice")) == [suggestion["tile"]]
    expect(page.locator(".own-hand .suggested")).to_have_attribute("data-face", suggestion["tile"])
    expect(watcher.locator(".plate").first).to_contain_text("Learner")

    def fed_in(table):
        melds = (meld for each in table["view"]["seats"] for meld in each["melds"])
        return [meld for meld in melds if meld["fed_by"] is not None]

    table = play_until(seat, lambda now: fed_in(now) and any(o["waits"] for o in now["offers"]))
    offer = next(offer for offer in table["offers"] if offer["waits"])
    seat.tile(offer["tiles"][0]).tap()
    awaited = offer["waits"]["tiles"]
    expect(page.locator(".wait b")).to_have_text([str(wait["unseen"]) for wait in awaited])
    assert faces_in(page.locator(".waits")) == [wait["tile"] for wait in awaited]
    winds = [each["wind"][0] for each in table["view"]["seats"]]
    marks = page.locator(".at-table [data-from]").evaluate_all(
        "tiles => tiles.map(({dataset}) => [dataset.tile, dataset.from])"
    )
    assert marks == [[meld["fed_tile"], winds[meld["fed_by"]]] for meld in fed_in(table)]

    seat.tap("Switches and rules")
    for name in ("Show waits", "No chows", "Always win"):
        page.get_by_role("switch", name=name).tap()
    expect(page.locator(".waits")).to_be_empty()
    seat.when(lambda now: all(now["switches"].values()))
    page.reload()
    seat.tap("Switches and rules")
    expect(page.get_by_role("switch", checked=True)).to_have_count(3)


def test_emotes_are_seen_at_their_seat_until_muted_and_too_many_are_refused(site, phone):
    path, [player, other] = lay_table(site, "fujian", "Mei", "Lan")
    seat = sit(phone, site, path, player)
    page = seat.page
    with Chair(site, path, other) as chair:
        expect(page.locator(".own-turn")).to_be_visible()
        assert chair.ask("emote", emote="hello") == "ack"
        expect(page.locator("[data-side=right] .bubble")).to_have_text("Hello!")
        seat.tap("Emotes")
        page.get_by_role("switch", name="Mute").tap()
        assert chair.ask("emote", emote="oops") == "ack"
        seat.tap("Thanks!")
        expect(page.locator("[data-side=bottom] .bubble")).to_have_text("Thanks!")
        assert "Oops!" not in page.locator(".bubble").all_inner_texts()
        chair.when(lambda table: "thanks" in [emote["key"] for emote in table["emotes"]])
    for _ in range(3):
        seat.tap("Emotes")
        seat.tap("So close!")
    expect(page.locator(".advice.warning")).to_contain_text("Wait a few seconds")
    seat.tile(seat.table["offers"][-1]["tiles"][0]).tap()
    expect(page.locator(".advice")).to_contain_text("Tap again")


def test_a_claim_fits_every_screen_and_has_no_serious_fault(site, monkeypatch, phone):
    deal_from(monkeypatch, CLAIMS)
    seat, _, _ = with_bots(phone, site, "hong-kong")
    page = seat.page
    play_until(seat, is_claim, meekly)
    expect(page.locator("[data-move=pass]")).to_be_visible()
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    for width, height in (320, 568), (390, 844), (844, 390), (1280, 800):
        page.set_viewport_size({"width": width, "height": height})
        eventually(lambda: cramped(page) == [])
    assert serious_faults(page) == []
    for scheme, sheet in ("light", "Emotes"), ("dark", "Switches and rules"):
        page.emulate_media(color_scheme=scheme)
        seat.tap(sheet)
        assert serious_faults(page) == []
        page.keyboard.press("Escape")


def test_the_page_calls_each_tile_what_the_servers_offers_call_it(site, visit):
    page = visit.open(site, "/rules/hong-kong")
    asked = [[face, face_set] for face in FACES for face_set in FACE_SETS]
    names = page.evaluate(NAME_TILES, asked)
    bare = [name.lower().replace(" of ", " ").removesuffix(" wind") for name in names]
    assert bare == [face_name(*each).lower() for each in asked]
